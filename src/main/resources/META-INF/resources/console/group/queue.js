// The waiting jobs, by lane.

import { jobLink } from "../common/address.js";
import { priority, why } from "../common/decision.js";
import { counted, empty, firstOf } from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {{waiting: Waiting, position: number | undefined}} Entry */

/** Each job keeps the number that it has among all the jobs of its lane. @param {import("./filter.js").Selection} chosen @param {string} prefix of priorities */
export function queue({ jobs, filtered, isType }, prefix) {
  /** @type {Map<string, Entry[]>} */
  const lanes = new Map();
  for (const waiting of jobs.flatMap((job) => job.waiting ?? [])) {
    for (const { name, position } of lanesOf(waiting, isType)) {
      const members = lanes.get(name) ?? [];
      members.push({ waiting, position });
      lanes.set(name, members);
    }
  }
  if (lanes.size === 0) {
    return empty(filtered ? "No waiting job matches." : "No job is waiting.");
  }
  return firstOf([...lanes], 20, (some) =>
    some.map(([lane, members]) =>
      h(
        "div",
        { key: lane },
        h("h3", null, lane, h("span", { class: "quiet" }, counted(members.length, filtered ? "matching job" : "job"))),
        firstOf(members, lanes.size > 3 ? 3 : 8, (front) =>
          h(
            "ol",
            { class: "lane", style: { paddingLeft: `${String(front.at(-1)?.position ?? 0).length + 2}ch` } },
            front.map((each) => entry(each, prefix)),
          ),
        ),
      ),
    ),
  );
}

/** Each quota has lanes of its own. @param {Waiting} job @param {(type: string) => boolean} isType @returns {{name: string, position?: number}[]} */
function lanesOf({ lanes, quota, reason, starts }, isType) {
  if (!reason) {
    return [{ name: starts ? "Ready to start" : "Undecided, while the rules fail" }];
  }
  const ofQuota = quota === undefined ? "" : ` · ${quota}`;
  const wanted = lanes.filter(({ type }) => isType(type ?? ""));
  return wanted.length === 0
    ? [{ name: `${lanes.length === 0 ? "In no lane" : "In other lanes"}${ofQuota}` }]
    : wanted.map(({ type, position }) => ({ name: `${type ?? "Without devices"}${ofQuota}`, position }));
}

/** @param {Entry} entry @param {string} prefix */
function entry({ waiting, position }, prefix) {
  const { job, kind, reason } = waiting;
  return h(
    "li",
    { key: job, value: position, class: position === undefined ? "unnumbered" : undefined },
    jobLink(job),
    h(
      "span",
      { class: "quiet" },
      ` ${kind}`,
      waiting.priority !== undefined && [", priority ", priority(waiting.priority, prefix)],
    ),
    reason && why(reason),
  );
}
