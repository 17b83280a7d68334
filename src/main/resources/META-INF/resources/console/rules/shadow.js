// Rules that are not live: those that run in the shadow, and those that were refused.

import { ask } from "../common/api.js";
import { fate } from "../common/decision.js";
import {
  code,
  counted,
  empty,
  facts,
  firstOf,
  folderList,
  grouped,
  notice,
  number,
  row,
  table,
  time,
} from "../common/parts.js";
import { h } from "../preact.js";
import { jobIn } from "./gate-report.js";

/** @typedef {Shadow["differences"][number]} Difference */

/** @param {Refusal} failure @param {View} consequence */
export function refusal({ at, stage, message }, consequence) {
  return notice(
    "bad",
    h("b", null, "The folders were refused at ", time(at), ", at the stage ", code(stage), ". "),
    consequence,
    h("pre", null, message),
  );
}

/** With every job that the server has kept. @returns {Promise<Shadow>} */
export function shadowStatus() {
  return ask("v1/rules/shadow?jobs=500");
}

/** @param {Shadow} status @param {string} live the revision */
export function shadow({ folders, revision, failure, rounds, latest, differences }, live) {
  if (folders.length === 0) {
    return empty(
      "None. Start the server with ",
      code("--shadow-add-rules DIR"),
      " to compare other rules on live rounds.",
    );
  }
  /** @param {{liveRevision: string, shadowRevision: string}} compared */
  const isCurrent = ({ liveRevision, shadowRevision }) => liveRevision === live && shadowRevision === revision;
  const current = differences.filter(isCurrent);
  const earlier = differences.filter((difference) => !isCurrent(difference));
  const counts = latest && isCurrent(latest) ? latest.rounds : undefined;
  return [
    failure && refusal(failure, revision && [code(revision), " goes on in the shadow."]),
    facts({
      Revision: revision && [code(revision), ", against the live ", code(live)],
      Folders: folderList(folders),
      Rounds: counts && outcomes(counts),
      "All revisions":
        (!counts || outcomes(counts) !== outcomes(rounds)) && `${outcomes(rounds)} since the server started`,
    }),
    current.length > 0 ? listed(current) : revision && empty(withoutDifferences(counts)),
    earlier.length > 0 &&
      h(
        "details",
        { class: "earlier" },
        h("summary", null, `Under earlier revisions (${number(earlier.length)})`),
        grouped(earlier, (each) => [`Shadow ${each.shadowRevision}, against the live ${each.liveRevision}`]).map(
          ([pair, some]) => h("div", { key: pair }, h("h3", null, pair), listed(some)),
        ),
      ),
  ];
}

/** @param {Shadow["rounds"]} counts */
function outcomes(counts) {
  return Object.entries(counts)
    .map(([outcome, count]) => `${number(count)} ${outcome}`)
    .join(", ");
}

/** @param {Shadow["rounds"] | undefined} counts of the two revisions in force */
function withoutDifferences(counts) {
  if (!counts) {
    return "These two revisions have not been compared on a round yet.";
  }
  return counts.different + counts.failed === 0
    ? "No round has differed."
    : "None of the differences is listed. They are about jobs that this token may not read, or are no longer kept.";
}

/** @param {Difference[]} differences */
function listed(differences) {
  return firstOf(differences, 5, (some) => some.map(round));
}

/** @param {Difference} difference */
function round({ at, group, priorityScale, error, changedJobs, changes, rounds, lastAt }) {
  /** @param {Difference["changes"]} some */
  const jobs = (some) =>
    table(
      ["Job", "Live", "Shadow"],
      some.map(({ job, tenant, live, shadow }) =>
        row(
          job,
          [jobIn(group, job), tenant && h("div", { class: "quiet" }, tenant)],
          fate(live, priorityScale.prefix),
          fate(shadow, priorityScale.prefix),
        ),
      ),
      "fates",
    );
  return h(
    "details",
    { key: `${at} ${group} ${changes[0]?.job}` },
    h(
      "summary",
      null,
      time(at),
      group && [" in ", code(group)],
      error ? ": the shadow rules failed" : `: ${counted(changedJobs, "job")} would fare differently`,
      changes.length < changedJobs && `, of which the server has kept ${number(changes.length)}`,
      rounds > 1 && [` (${counted(rounds, "round")}, the last at `, time(lastAt), ")"],
    ),
    error ? h("pre", null, error) : changes.length > 0 && firstOf(changes, 50, jobs),
  );
}
