// The jobs of an overview that have not ended, each with its places.

import { entriesOf } from "../nodes/nodes.js";

/**
 * @typedef {Pick<Waiting, keyof Waiting & keyof Schemas["EndedJobsPageJob"]>} Summary
 * @typedef {Summary & LiveParts} LiveJob
 * @typedef {object} LiveParts
 * @property {"running" | "stopping" | "waiting"} state
 * @property {string} since
 * @property {string} [quota]
 * @property {number} [priority]
 * @property {Waiting} [waiting]
 * @property {string[]} nodes those that it runs on, or has a place kept on
 * @property {Map<string, number>} held how many devices of each type it holds
 * @property {Placement[]} placements
 */

/** @type {WeakMap<Overview, Map<string, LiveJob>>} */
const known = new WeakMap();

/** By id. The running ones come first, the latest to start at their head, and then the queue. @param {Overview} overview */
export function liveJobs(overview) {
  const jobs = known.get(overview) ?? gathered(overview);
  known.set(overview, jobs);
  return jobs;
}

/** Gives the type of each of a node's devices. @param {Machine} node @returns {(id: number) => string} */
export function deviceTypesOn(node) {
  const entries = entriesOf(node);
  return (id) => entries.find(({ ids }) => ids.includes(id))?.type ?? "";
}

/** @param {Overview} overview */
function gathered({ running, queue, nodes }) {
  /** @type {Map<string, LiveJob>} */
  const jobs = new Map();
  const latestFirst = running.map((job) => ({ job, at: Date.parse(job.since) })).sort((a, b) => b.at - a.at);
  for (const { job } of latestFirst) {
    jobs.set(job.job, { ...job, state: job.stopping ? "stopping" : "running", ...nowhere() });
  }
  for (const waiting of queue) {
    jobs.set(waiting.job, { ...waiting, state: "waiting", waiting, ...nowhere() });
  }
  for (const node of nodes) {
    const typeOf = deviceTypesOn(node);
    for (const { job: id } of [...node.replicas, ...(node.reserved ?? [])]) {
      const its = jobs.get(id)?.nodes;
      if (its && its.at(-1) !== node.name) {
        its.push(node.name);
      }
    }
    for (const { job: id, devices, slot, share } of node.replicas) {
      const job = jobs.get(id);
      job?.placements.push({ node: node.name, devices, ...(slot !== undefined && { slot }) });
      for (const type of devices.map(typeOf)) {
        job?.held.set(type, (job.held.get(type) ?? 0) + share);
      }
    }
  }
  return jobs;
}

/** @returns {Pick<LiveJob, "nodes" | "held" | "placements">} */
function nowhere() {
  return { nodes: [], held: new Map(), placements: [] };
}
