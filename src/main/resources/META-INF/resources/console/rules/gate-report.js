// What each gate file says of each group's history: the limits that new rules exceed, and who would have lost.

import { groupAddress } from "../common/address.js";
import { tonedBadge, why } from "../common/decision.js";
import { code, counted, firstOf, grouped, number, row, table } from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {Schemas["GateReport"]} GateReport */
/** @typedef {GateReport["checks"][number]} Check */
/** @typedef {{write: (amount: number) => string, had: (amount: number) => string, lost?: string}} Measure what a job's own part in a figure is, and what it means to have none */

/** @type {Measure} */
const WAIT = { write: span, had: (wait) => (wait ? `waits ${span(wait)}` : "starts at once"), lost: "never starts" };
/** @type {Measure} */
const COMPLETION = { write: span, had: (took) => `finishes after ${span(took)}`, lost: "never finishes" };
/** @type {Measure} */
const EVICTIONS = { write: number, had: (times) => counted(times, "eviction") };
/** @type {Measure} */
const WORK_LOST = { write: number, had: (hours) => `loses ${counted(hours, "device-hour")}` };
/** @type {Measure} */
const SOUNDNESS = { write: number, had: () => "is decided", lost: "is set aside" };

/** @type {Record<Check["figure"], {label: string, measure: Measure, countsJobs?: true}>} */
const FIGURES = {
  neverStarted: { label: "Jobs that no longer start", measure: WAIT, countsJobs: true },
  neverFinished: { label: "Jobs that no longer finish", measure: COMPLETION, countsJobs: true },
  meanWait: { label: "Mean wait", measure: WAIT },
  p50Wait: { label: "Median wait", measure: WAIT },
  p99Wait: { label: "99th percentile of waits", measure: WAIT },
  maxWait: { label: "Longest wait", measure: WAIT },
  meanCompletion: { label: "Mean time to finish", measure: COMPLETION },
  p99Completion: { label: "99th percentile of times to finish", measure: COMPLETION },
  preemptions: { label: "Evictions", measure: EVICTIONS },
  deviceHoursLost: { label: "Device-hours lost", measure: WORK_LOST },
  ruleFailures: { label: "Jobs that a rule fails on", measure: SOUNDNESS, countsJobs: true },
};

/** A replay tells jobs that have had the same id apart by this ending. */
const REUSED_ID = / \(job \d+\)$/;

/** Those that refuse come first. @param {{reports: GateReport[], notCovered: string[]}} gate */
export function gateReports({ reports, notCovered }) {
  const passed = reports.filter((each) => each.passed);
  return [
    reports.filter((each) => !each.passed).map(report),
    firstOf(passed, 3, (some) => some.map(report)),
    notes(notCovered),
  ];
}

/** @param {GateReport} report */
function report({ gate, history, group, jobs, passed, checks, unlisted, notCovered }) {
  const kept = checks.filter((check) => !check.exceeded);
  const losers = grouped(
    checks.filter((check) => check.exceeded),
    (check) => [partOf(check)],
  );
  return h(
    "div",
    { class: "gate-report", key: `${gate} ${history}` },
    h(
      "h3",
      null,
      group === undefined ? history : `Group ${group}`,
      " ",
      passed ? tonedBadge("passed", "good") : tonedBadge("refused", "bad"),
      h(
        "span",
        { class: "quiet" },
        jobs !== undefined && `${counted(jobs, "job")} replayed, `,
        "by the limits in ",
        code(gate),
      ),
    ),
    firstOf(losers, 4, (some) => some.map(([part, exceeded]) => loser(part, exceeded, group))),
    unlisted > 0 &&
      h(
        "p",
        null,
        `Not listed: ${counted(unlisted, "figure")} over a limit.`,
        jobs === undefined && " This token is shown only the figures that are about its own tenant alone.",
      ),
    kept.length > 0 &&
      h("details", null, h("summary", null, "Within their limits, with whoever comes closest"), figures(kept, true)),
    notes(notCovered),
  );
}

/** @param {string} part @param {Check[]} exceeded @param {string | undefined} group */
function loser(part, exceeded, group) {
  // Several figures can rest on the same wait of the same job.
  const losses = new Map(
    exceeded.flatMap(({ figure, greatestLosses }) =>
      greatestLosses.map((loss) => {
        const { measure } = FIGURES[figure];
        return [`${loss.job} ${measure.had(1)}`, { ...loss, measure }];
      }),
    ),
  );
  const lines = [...losses].map(([key, { job, tenant, before, after, reason, measure }]) =>
    row(
      key,
      [
        jobIn(group, job.replace(REUSED_ID, ""), job),
        exceeded[0]?.per !== "tenant" && tenant && h("div", { class: "quiet" }, tenant),
      ],
      measure.had(before),
      after === undefined ? [h("b", null, measure.lost), reason && why(reason)] : measure.had(after),
    ),
  );
  return h(
    "div",
    { class: "loser", key: part },
    h("h4", null, part),
    figures(exceeded, false),
    lines.length > 0 && firstOf(lines, 5, (some) => table(["Who loses most", "Before", "With the new rules"], some)),
  );
}

/** @param {Check[]} checks @param {boolean} withParts */
function figures(checks, withParts) {
  const line = (/** @type {Check} */ check) => {
    const { label, measure, countsJobs } = FIGURES[check.figure];
    const write = countsJobs ? number : measure.write;
    return row(
      check.figure,
      [label, withParts && h("div", { class: "quiet" }, partOf(check))],
      write(check.before),
      h("span", { class: check.exceeded ? "exceeded" : undefined }, write(check.after)),
      [write(check.allowed), h("span", { class: "quiet" }, ` (${check.limit})`)],
    );
  };
  return table(["Figure", "Before", "With the new rules", "Allowed"], checks.map(line));
}

/** @param {string[]} notCovered */
function notes(notCovered) {
  return firstOf(notCovered, 3, (some) => some.map((note) => h("p", { class: "quiet" }, `Not covered: ${note}.`)));
}

/** A link to the job's panel in its group, from a page that is about no group. @param {string | undefined} group @param {string} job */
export function jobIn(group, job, label = job) {
  return group === undefined
    ? h("span", { class: "name" }, label)
    : h("a", { class: "name", href: `${groupAddress(group, "jobs")}?${new URLSearchParams({ job })}` }, label);
}

/** @param {Check} check */
function partOf({ per, part }) {
  return {
    all: "All jobs",
    tenant: part === undefined ? "Jobs without a tenant" : `Tenant ${part}`,
    priority: `Priority ${part}`,
    size: `Jobs of ${part} ${part === "1" ? "device" : "devices"}`,
  }[per];
}

/** Such as "1h 5m 3s". It goes down to seconds, since a figure can be just over its limit. @param {number} exact */
function span(exact) {
  const seconds = exact < 60 ? exact : Math.round(exact);
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  const parts = [
    days && `${days}d`,
    hours && `${hours}h`,
    minutes && `${minutes}m`,
    seconds % 60 && `${number(seconds % 60)}s`,
  ];
  return parts.filter(Boolean).join(" ") || "0s";
}
