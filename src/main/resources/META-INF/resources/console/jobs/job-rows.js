// The rows of the table of jobs.

import { jobLink, panelLink, viewAddress } from "../common/address.js";
import { priority, tonedBadge, toneOf, why } from "../common/decision.js";
import { badge, counted, number, row, time } from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {import("./live-jobs.js").LiveJob} LiveJob */
/** @typedef {import("./live-jobs.js").Summary} Summary */

const NODES_NAMED = 2;
const TAGS_NAMED = 3;

/** @param {LiveJob} job @param {Overview} overview */
export function liveRow(job, { priorityPrefix }) {
  const { waiting, held } = job;
  const tone = waiting && toneOf({ action: "wait", reason: waiting.reason });
  return row(
    job.job,
    named(job),
    [
      waiting ? tonedBadge("waiting", tone) : badge(job.state),
      waiting && placeInLanes(waiting),
      job.onHold && h("div", null, tonedBadge("on hold", "warn")),
    ],
    owners(job),
    job.kind,
    priority(job.priority, priorityPrefix),
    waiting ? asked(job, job.deviceTypes) : [holding(held), replicas(job.placements.length)],
    time(job.since),
    waiting ? (waiting.reason ? why(waiting.reason) : waiting.starts && "ready to start") : nodeLinks(job.nodes),
  );
}

/** @param {Schemas["EndedJobsPageJob"]} job @param {Overview} overview */
export function endedRow(job, { typeKeys }) {
  const types = job.heldTypes.map((key) => Object.keys(typeKeys).find((name) => typeKeys[name] === key) ?? key);
  return row(
    `ended ${job.job}`,
    named(job),
    badge(job.state === "finished" ? job.outcome : job.state),
    owners(job),
    job.kind,
    null,
    asked(job, types.length > 0 ? types : job.deviceTypes),
    time(job.endedAt),
    [nodeLinks(job.nodes), job.reason && why(job.reason), job.message && h("div", { class: "said" }, job.message)],
  );
}

/** Quotas take turns, so only a lane has an order. This is the lane in which the job is furthest ahead. @param {Waiting} job */
function placeInLanes({ lanes, quota }) {
  const [best] = [...lanes].sort((a, b) => a.position - b.position);
  const lane = [best?.type, quota].filter(Boolean).join(" · ");
  return best && h("div", { class: "quiet" }, `no. ${number(best.position)}${lane && ` in ${lane}`}`);
}

/** Such as "8 × A100". @param {LiveJob["held"]} held */
export function holding(held) {
  return held.size === 0 ? none() : [...held].map(([type, count]) => h("div", null, `${number(count)} × ${type}`));
}

/** @param {Summary} job */
function named({ job, tags = {} }) {
  const all = Object.entries(tags).map(([key, value]) => `${key}=${value}`);
  return [
    jobLink(job),
    h(
      "div",
      { class: "tags quiet" },
      all.slice(0, TAGS_NAMED).map((tag) => [only("tag", tag), " "]),
      all.length > TAGS_NAMED && "…",
    ),
  ];
}

/** @param {Summary} job */
function owners({ tenant, user }) {
  return [tenant && h("div", null, only("tenant", tenant)), user && h("div", { class: "quiet" }, only("user", user))];
}

/** @param {string} key @param {string} value */
function only(key, value) {
  return h("a", { href: viewAddress({ [key]: value }), title: `Show only this ${key}`, class: "only" }, value);
}

/** @param {Summary} job @param {string[] | undefined} types */
function asked(job, types) {
  const devices = job.slice ?? `${number(job.devices)} × ${types?.join(" or ") ?? "any type"}`;
  return [job.devices === 0 ? none() : h("div", null, devices), replicas(job.replicas)];
}

function none() {
  return h("div", { class: "quiet" }, "none");
}

/** @param {number} count */
function replicas(count) {
  return count > 1 && h("div", { class: "quiet" }, counted(count, "replica"));
}

/** @param {string[]} nodes */
function nodeLinks(nodes) {
  return [
    nodes.slice(0, NODES_NAMED).map((node) => h("div", null, panelLink({ node }, node))),
    nodes.length > NODES_NAMED &&
      h("div", { class: "quiet" }, `and ${counted(nodes.length - NODES_NAMED, "more node")}`),
  ];
}
