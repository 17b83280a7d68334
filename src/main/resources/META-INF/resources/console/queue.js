// The waiting jobs, by lane.

import { jobLink } from "./address.js";
import { why } from "./decision.js";
import { counted, empty, firstOf, grouped } from "./parts.js";
import { h } from "./preact.js";

/** @param {Waiting[]} jobs @param {string} prefix of priorities @param {boolean} filtered */
export function queue(jobs, prefix, filtered) {
  if (jobs.length === 0) {
    return empty(filtered ? "No waiting job matches." : "No job is waiting.");
  }
  const lanes = grouped(jobs, lanesOf);
  return firstOf(lanes, 20, (some) =>
    some.map(([lane, members]) =>
      h(
        "div",
        { key: lane },
        h("h3", null, lane, h("span", { class: "quiet" }, counted(members.length, "job"))),
        firstOf(members, lanes.length > 3 ? 3 : 8, (front) =>
          h(
            "ol",
            { class: "lane" },
            front.map((job) => entry(job, prefix)),
          ),
        ),
      ),
    ),
  );
}

/** Each quota has lanes of its own. @param {Waiting} job */
function lanesOf({ lanes, quota, reason }) {
  if (!reason) {
    return ["Undecided, while the rules fail"];
  }
  const names = lanes.length === 0 ? ["In no lane"] : lanes.map(({ type }) => type ?? "Without devices");
  return names.map((name) => (quota === undefined ? name : `${name} · ${quota}`));
}

/** @param {Waiting} waiting @param {string} prefix */
function entry({ job, kind, priority, reason }, prefix) {
  return h(
    "li",
    { key: job },
    jobLink(job),
    h("span", { class: "quiet" }, ` ${kind}`, reason && `, priority ${prefix}${priority}`),
    reason && why(reason),
  );
}
