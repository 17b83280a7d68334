// The filters in the address: what they let pass of an overview, and how the server is asked for the same.

import { address } from "../common/address.js";
import { liveJobs } from "../jobs/live-jobs.js";
import { entriesOf, hasFault } from "../nodes/nodes.js";

/** @typedef {import("../jobs/live-jobs.js").LiveJob} LiveJob */
/** @typedef {Record<(typeof FILTERS)[number], string>} Filter a key that is not set is empty */
/** @typedef {ReturnType<typeof selected>} Selection */

export const FILTERS = /** @type {const} */ (["q", "tenant", "user", "state", "kind", "node", "type", "tag", "fault"]);

/** The values of the filter "state", each with the server's states and outcome. @type {Map<string, {states: string[], outcome?: string}>} */
export const STATES = new Map(
  Object.entries({
    running: { states: ["running"] },
    stopping: { states: ["stopping"] },
    waiting: { states: ["waiting"] },
    ended: { states: ["finished", "cancelled", "rejected"] },
    succeeded: { states: ["finished"], outcome: "succeeded" },
    failed: { states: ["finished"], outcome: "failed" },
    cancelled: { states: ["cancelled"] },
    rejected: { states: ["rejected"] },
  }),
);

export function currentFilter() {
  const { view } = address();
  return /** @type {Filter} */ (Object.fromEntries(FILTERS.map((key) => [key, view.get(key) ?? ""])));
}

/** As the log and the ended jobs take it. A fault is a node's alone, so it has no part here. @param {Filter} filter */
export function queryOf({ q, tenant, user, state, kind, node, type, tag }) {
  const { states = [state], outcome = "" } = STATES.get(state) ?? {};
  const all = { search: q, tenant, user, state: states.join(","), outcome, kind, node, deviceType: type, tag };
  return new URLSearchParams(Object.entries(all).filter(([, value]) => value !== "")).toString();
}

/** @type {WeakMap<Overview, {key: string, value: Selection}>} */
const lastSelection = new WeakMap();

/** What the address lets pass. It is worked out once, though the page is drawn every second. @param {Overview} overview */
export function selection(overview) {
  const filter = currentFilter();
  const key = JSON.stringify(filter);
  const last = lastSelection.get(overview);
  const value = last?.key === key ? last.value : selected(overview, filter);
  lastSelection.set(overview, { key, value });
  return value;
}

/** @param {Overview} overview @param {Filter} filter */
function selected(overview, filter) {
  const { q, tenant, user, state, kind, node, type, tag, fault } = filter;
  const isType = typeTest(overview, type);
  const hasTag = tagTest(tag);
  const part = q.toLowerCase();
  /** @param {string} name */
  const found = (name) => name.toLowerCase().includes(part);
  const inAnyState = [...liveJobs(overview).values()].filter(
    (job) =>
      (!tenant || job.tenant === tenant) &&
      (!user || job.user === user) &&
      (!kind || job.kind === kind) &&
      (!node || nodesOf(job).includes(node)) &&
      (!type || typesOf(job).some(isType)) &&
      (!tag || Object.entries(job.tags ?? {}).some(hasTag)) &&
      (!q || found(job.job) || nodesOf(job).some(found)),
  );
  const jobs = inAnyState.filter((job) => !state || job.state === state);
  const ids = new Set(jobs.map(({ job }) => job));
  const ofJobs = !!(tenant || user || state || kind || tag);
  return {
    filter,
    isType,
    jobs,
    inAnyState,
    /** Whether any filter applies to jobs. */
    filtered: ofJobs || !!(q || node || type),
    /** Whether a node's jobs may be left out though the node is not. */
    picksJobs: ofJobs || !!q,
    nodes: overview.nodes.filter(
      (each) =>
        (!node || each.name === node) &&
        (!type || entriesOf(each).some((entry) => isType(entry.type))) &&
        (!fault || hasFault(each, fault)),
    ),
    /** Whether one of those nodes passes with all that is on it. @param {Machine} each */
    matchesNode: (each) => !ofJobs && found(each.name),
    /** @param {Named} replica */
    matchesJob: (replica) => ids.has(replica.job),
  };
}

/** A waiting job belongs to the nodes that it has last lost too, which leads from a faulty node to its jobs. @param {LiveJob} job */
function nodesOf({ nodes, waiting, lastNodes }) {
  return waiting && lastNodes ? [...nodes, ...lastNodes] : nodes;
}

/** @param {LiveJob} job */
function typesOf({ held, waiting, deviceTypes = [] }) {
  return waiting ? [...deviceTypes, ...waiting.lanes.flatMap(({ type }) => type ?? [])] : [...held.keys()];
}

/** Types are compared as the server compares them. @param {Overview} overview @param {string} wanted */
function typeTest({ typeKeys }, wanted) {
  const keys = new Map(Object.entries(typeKeys));
  /** @param {string} name */
  const plain = (name) => folded(name.replace(/^.*\//, "")).replace(/[\s_-]+/g, "");
  const key = [...keys].find(([name]) => plain(name) === plain(wanted))?.[1] ?? plain(wanted);
  return (/** @type {string} */ name) => !wanted || (keys.get(name) ?? plain(name)) === key;
}

/** @param {string} wanted a key, or key=value @returns {(tag: [string, string]) => boolean} */
function tagTest(wanted) {
  const [key, value] = wanted.split(/=(.*)/s, 2).map(folded);
  return ([ownKey, ownValue]) => folded(ownKey) === key && (value === undefined || folded(ownValue) === value);
}

/** As the rules compare tags. @param {string} text */
function folded(text) {
  return text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().normalize("NFKC").trim();
}
