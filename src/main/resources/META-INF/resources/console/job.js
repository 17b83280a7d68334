// The panel of one job of a group.

import { actions } from "./action.js";
import { ask, change, path } from "./api.js";
import { places, ruleList, whereOrWhy } from "./decision.js";
import { explanation } from "./explanation.js";
import { fetched } from "./fetched.js";
import { badge, chips, facts, time } from "./parts.js";
import { h } from "./preact.js";

const UNENDED = ["waiting", "running", "stopping"];

/** @param {string} group @param {string} id @param {Overview} overview @param {string} version */
export function jobDetails(group, id, overview, version) {
  const route = path`v1/groups/${group}/jobs/${id}`;
  return fetched({
    version,
    load: () => ask(route),
    show: (/** @type {Job} */ job) => {
      const { state, decision, running } = job;
      const unended = UNENDED.includes(state);
      return [
        facts({
          State: badge(state),
          Started: running && time(running.since),
          [state === "stopping" ? "Must stop by" : "Must shrink by"]: job.stopBy && time(job.stopBy),
          Kind: job.kind,
          Tenant: job.tenant,
          Tags: chips(job.tags),
          "Runs on": running && places(running.placements),
        }),
        state !== "waiting" &&
          decision && [
            h("h3", null, "Its last decision"),
            badge(decision.action),
            whereOrWhy(decision),
            ruleList(decision.rules, overview.revision),
          ],
        unended &&
          fetched({
            key: "explanation",
            // An explanation costs several rounds, so it follows this job's changes and not the group's.
            version: JSON.stringify([state, decision, overview.revision]),
            load: () => ask(`${route}/explanation`),
            show: (/** @type {Explanation} */ explained) => explanation(explained, overview.priorityPrefix),
          }),
        h("details", null, h("summary", null, "As JSON"), h("pre", null, JSON.stringify(job, null, 2))),
        unended &&
          actions(
            ...(running ? [ending(route, job, "finish", "Mark as finished")] : []),
            ending(route, job, "cancel", "Cancel the job"),
          ),
      ];
    },
  });
}

/** @param {string} route @param {Job} job @param {string} verb @param {string} label */
function ending(route, job, verb, label) {
  const run = async () => {
    if (confirm(`${label}: ${job.id}? This cannot be undone.`)) {
      await change(`${route}/${verb}`);
    }
    return null;
  };
  return { label, run };
}
