// What the what-if page compares with what, and how the two differ.

import { address, jobLink, panelLink } from "../common/address.js";
import { answerTable, fate } from "../common/decision.js";
import { explanation } from "../common/explanation.js";
import { fetched } from "../common/fetched.js";
import { panel } from "../common/panel.js";
import {
  button,
  code,
  counted,
  empty,
  firstOf,
  notice,
  number,
  row,
  section,
  table,
  warnings,
} from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {import("./trial.js").Trial} Trial */
/** @typedef {(change: () => void) => void} Apply it changes the trial, and has it decided again */

/** @param {Trial} trial @param {Apply} apply */
export function sides(trial, apply) {
  /** @param {keyof Case} part @param {string} title */
  const line = (part, title) => {
    const edit = trial.edits[part];
    /** @param {string} text @param {View} origin */
    const described = (text, origin) =>
      /\S/.test(text) ? origin : part === "policy" ? "the snapshot's own" : "nothing yet";
    const discard = () =>
      confirm(`Discard your edit of the ${part}?`) && apply(() => trial.edit(part, trial.baseline[part]));
    return row(
      part,
      h("b", null, title),
      described(trial.baseline[part], trial.origin[part]),
      edit === undefined
        ? h("span", { class: "quiet" }, "the same")
        : [
            described(edit, "your edit"),
            h(
              "div",
              { class: "choices" },
              button(`Make this ${part} the baseline`, () => adopt(trial, part, apply), "jump"),
              button("Discard", discard, "jump"),
            ),
          ],
    );
  };
  return section(
    "What is compared",
    "the live rules decide both",
    table(["Part", "Baseline", "Edited"], [line("policy", "Policy"), line("snapshot", "Snapshot")], "both"),
  );
}

/** @param {Trial} trial @param {keyof Case} part @param {Apply} apply */
function adopt(trial, part, apply) {
  apply(() => trial.editBaseline(part, trial.edited[part]));
}

/** @param {Comparison} comparison @param {Trial} trial @param {Apply} apply */
export function outcome(comparison, trial, apply) {
  const { baseline, edited, answer, changes, minorChanges } = comparison;
  const unrelated = baseline.jobs > 0 && edited.jobs > 0 && baseline.onlyHere.length === baseline.jobs;
  return [
    unrelated &&
      notice(
        "warn",
        "The two snapshots have no job in common. To compare policies on the edited one: ",
        button("Use it on both sides", () => adopt(trial, "snapshot", apply)),
      ),
    warnings(comparison.warnings),
    section(
      "What changes",
      [
        counted(changes.length, "job"),
        minorChanges > 0 && `, ${number(minorChanges)} only in reason, place or priority`,
      ],
      trial.hasEdits && totals(baseline, edited),
      changes.length > 0
        ? firstOf(changes, 25, (some) => changed(some, baseline, edited))
        : empty(
            trial.hasEdits
              ? "Your edits change no decision."
              : "Nothing so far, as both sides are the same. Change the policy or the snapshot under Edited.",
          ),
    ),
    section(
      "All decisions",
      ["as edited, by the rules ", code(answer.revision)],
      answer.decisions.length === 0 ? empty("No job is waiting.") : answerTable(answer, edited.priorityScale.prefix),
    ),
    jobPanel(comparison, trial),
  ];
}

/** @param {Comparison["baseline"]} baseline @param {Comparison["edited"]} edited */
function totals(baseline, edited) {
  /** @param {string} label @param {number} [before] @param {number} [after] */
  const total = (label, before = 0, after = 0) =>
    h("span", null, `${label} `, h("b", null, number(before), before !== after && ` → ${number(after)}`));
  return h(
    "p",
    { class: "tallies" },
    total("jobs", baseline.jobs, edited.jobs),
    Object.keys({ ...baseline.actions, ...edited.actions }).map((action) =>
      total(action, baseline.actions[action], edited.actions[action]),
    ),
  );
}

/** @param {Comparison["changes"]} changes @param {Comparison["baseline"]} baseline @param {Comparison["edited"]} edited */
function changed(changes, baseline, edited) {
  const absent = () => h("span", { class: "quiet" }, "not in the snapshot");
  return table(
    ["Job", "Baseline", "Edited"],
    changes.map(({ job, before, after }) =>
      row(
        job,
        jobLink(job),
        edited.onlyHere.includes(job) ? absent() : fate(before, baseline.priorityScale.prefix),
        baseline.onlyHere.includes(job) ? absent() : fate(after, edited.priorityScale.prefix),
      ),
    ),
    "fates",
  );
}

/** @param {Comparison} comparison @param {Trial} trial */
function jobPanel({ baseline, edited, answer }, trial) {
  const job = address().panel.get("job");
  if (job === null) {
    return null;
  }
  const [removed, added] = [baseline.onlyHere.includes(job), edited.onlyHere.includes(job)];
  const inBaseline = removed || (!added && address().panel.has("baseline"));
  const otherSide = inBaseline
    ? panelLink({ job }, "Explain it as edited")
    : panelLink({ job, baseline: "" }, "Explain it in the baseline");
  return panel(`Job ${job}, ${inBaseline ? "in the baseline" : "as edited"}`, [
    trial.hasEdits && !removed && !added && h("p", null, otherSide),
    fetched({
      version: `${answer.revision} ${trial.version}`,
      load: () => trial.explain(job, inBaseline),
      show: (explained) => explanation(explained, (inBaseline ? baseline : edited).priorityScale.prefix),
    }),
  ]);
}
