// What a dry run has found that a change would do.

import { actionBadge, whereOrWhy } from "../common/decision.js";
import { counted, firstOf, grouped, number, row, table, warnings } from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {Schemas["Effects"]} Effects */

/** What each action means for its job, as the end of a sentence. @type {Record<string, string>} */
const WOULD = {
  requeue: "be displaced and queued again",
  preempt: "be evicted",
  shrink: "lose replicas",
  stop: "be stopped for good",
  finish: "end",
  reject: "be rejected",
  start: "start",
  grow: "gain replicas",
  wait: "go on waiting, for another reason",
};
const HARMLESS = ["start", "grow", "wait"];
const MOST_NAMED = 4;

/** Whether any job would lose something. @param {Effects} effects */
export function harms({ counts }) {
  return Object.keys(counts).some((action) => !HARMLESS.includes(action));
}

/** Whether the later dry run finds a loss that the earlier one did not show. @param {Effects} later @param {Effects} earlier */
export function isWorse(later, earlier) {
  /** @param {Effects} effects */
  const losses = ({ decisions, nodes }) => [
    ...decisions.filter(({ action }) => !HARMLESS.includes(action)).map(({ action, job }) => `${action} ${job}`),
    ...(nodes?.changed ?? []),
  ];
  const shown = new Set(losses(earlier));
  // The decisions are only those about the first jobs, and the counts are of all.
  const more = Object.entries(later.counts).some(
    ([action, count]) => !HARMLESS.includes(action) && count > (earlier.counts[action] ?? 0),
  );
  return more || losses(later).some((loss) => !shown.has(loss));
}

/** Such as "16 nodes (gpu-01, gpu-02, gpu-03, …, gpu-16)". @param {string[]} names */
export function nodeNames(names) {
  const some = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), "…", names.at(-1)] : names;
  return names.length === 1 ? `node ${names[0]}` : `${counted(names.length, "node")} (${some.join(", ")})`;
}

/** A sentence for each thing that would happen to the group's jobs. @param {Effects} effects @param {string} noun for such a job */
export function summary({ counts, hidden }, noun) {
  const lines = Object.entries(WOULD).flatMap(([action, what]) => {
    const count = counts[action];
    return count ? [`${counted(count, noun)} would ${what}.`] : [];
  });
  if (hidden > 0) {
    lines.push(`${counted(hidden, "job")} of other tenants would be affected.`);
  }
  return (lines.length > 0 ? lines : [`No ${noun} would start, stop or move now.`]).map((line) => h("div", null, line));
}

/** The warnings, and each of the group's jobs that would be affected. @param {Effects} effects */
export function details({ decisions, affected, warnings: all }) {
  const jobs = grouped(decisions, ({ job }) => [job]);
  /** @param {Decision} decision */
  const step = (decision) => h("div", { class: "step" }, actionBadge(decision), h("div", null, whereOrWhy(decision)));
  /** @param {[string, Decision[]]} entry */
  const line = ([job, steps]) => row(job, h("span", { class: "name" }, job), steps.map(step));
  return [
    warnings(all),
    jobs.length > 0 && firstOf(jobs, 8, (some) => table(["Job", "What would happen"], some.map(line), "effects")),
    affected > jobs.length &&
      h("p", { class: "quiet" }, `The table has the first ${number(jobs.length)} of ${number(affected)} jobs.`),
  ];
}
