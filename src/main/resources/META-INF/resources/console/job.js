// The panel of one job of a group.

import { actions } from "./action.js";
import { jobLink } from "./address.js";
import { ask, change, path } from "./api.js";
import { places, ruleList, whereOrWhy } from "./decision.js";
import { explanation } from "./explanation.js";
import { fetched } from "./fetched.js";
import { badge, chips, counted, facts, firstOf, time } from "./parts.js";
import { h } from "./preact.js";

const UNENDED = ["waiting", "running", "stopping"];

/** @param {Scene} scene @param {string} id */
export function jobDetails({ group, overview, version }, id) {
  const route = path`v1/groups/${group.name}/jobs/${id}`;
  return fetched({
    version,
    load: () => ask(route),
    show: (/** @type {Job} */ job) => {
      const { state, decision, running, history } = job;
      const unended = UNENDED.includes(state);
      return [
        facts({
          Job: job.id !== id && job.id,
          State: badge(state),
          Outcome: state === "finished" && job.outcome && badge(job.outcome),
          Started: running && time(running.since),
          [state === "stopping" ? "Must stop by" : "Must shrink by"]: job.stopBy && time(job.stopBy),
          Then: afterTheStop(job),
          Kind: job.kind,
          Tenant: job.tenant,
          User: job.user,
          Tags: chips(job.tags),
          "Comes after": job.after && firstOf(job.after, 6, (some) => some.map(dependency)),
          "Time limit": job.timeLimit && span(job.timeLimit),
          "Saves its work": job.checkpointEvery && `every ${span(job.checkpointEvery)}`,
          Movable: job.movable && "yes",
          History: !!history?.evictions && `${counted(job.runs, "run")}, ${counted(history.evictions, "eviction")}`,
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
          !group.status.mirrorOf &&
          actions(
            ...(running ? [ending(route, job, "finish", "Mark as finished")] : []),
            ...(running ? [ending(route, job, "finish", "Mark as failed", "{outcome: failed}")] : []),
            ending(route, job, "cancel", "Cancel the job"),
          ),
      ];
    },
  });
}

/** What awaits a job that the rules have told to stop. @param {Job} job */
function afterTheStop({ running, reserved }) {
  if (running?.stoppingTo === "end") {
    return "it ends for good";
  }
  return running?.stoppingTo && (reserved ? "it restarts on its reserved place" : "it is queued again");
}

/** @param {After} wanted */
function dependency({ job, outcome }) {
  return h("div", null, jobLink(job), outcome === "any" ? " has ended" : ` has ${outcome}`);
}

/** Such as "1h30m" for PT1H30M. @param {string | number} duration */
function span(duration) {
  return String(duration).replace("PT", "").toLowerCase();
}

/** @param {string} route @param {Job} job @param {string} verb @param {string} label @param {string} [body] */
function ending(route, job, verb, label, body) {
  const run = async () => {
    if (confirm(`${label}: ${job.id}? This cannot be undone.`)) {
      await change(`${route}/${verb}`, body);
    }
    return null;
  };
  return { label, run };
}
