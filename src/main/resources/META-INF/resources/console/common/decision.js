// Decisions, wherever they are shown.

import { h } from "../preact.js";
import { jobLink, ruleLink } from "./address.js";
import { firstOf, row, table, time } from "./parts.js";

/** @typedef {"good" | "warn" | "bad"} Tone */

/** @type {Record<string, Tone>} */
const TONES = {
  start: "good",
  grow: "good",
  wait: "warn",
  requeue: "warn",
  shrunk: "warn",
  preempt: "bad",
  shrink: "bad",
  stop: "bad",
  reject: "bad",
};
/** Time alone ends none of these waits: somebody has to change the job, the nodes or the rules. */
const HOPELESS = ["never-fits", "rule-failed"];

/**
 * How a decision turns out for its job, for a badge or a notice. A cancellation has no tone.
 * @param {{action: string, reason?: Reason | undefined, outcome?: string | undefined}} decision @returns {Tone | undefined}
 */
export function toneOf({ action, reason, outcome }) {
  if (outcome === "failed" || HOPELESS.includes(reason?.code ?? "")) {
    return "bad";
  }
  return outcome === "succeeded" ? "good" : TONES[action];
}

/** @param {string} word @param {Tone | undefined} tone */
export function tonedBadge(word, tone) {
  return h("span", { class: `badge ${tone ?? ""}` }, word);
}

/** @param {Parameters<typeof toneOf>[0]} decision */
export function actionBadge(decision) {
  return tonedBadge(decision.action, toneOf(decision));
}

/** Only TI-ONE's scale has a prefix, and only there is less more urgent. @param {string} prefix of priorities */
export function scaleOf(prefix) {
  return prefix === "" ? "higher is more urgent" : `${prefix}0 is the most urgent`;
}

/** Such as "P3", with its scale as a tooltip. @param {number | undefined} value @param {string} prefix of priorities */
export function priority(value, prefix) {
  return value !== undefined && h("span", { title: scaleOf(prefix) }, `${prefix}${value}`);
}

/** The heading of a column of priorities. @param {string} prefix of priorities */
export function priorityHeading(prefix) {
  return `Priority (${prefix === "" ? "high" : `${prefix}0`} first)`;
}

/** Such as "0-3, 6". @param {number[]} ids */
export function ranges(ids) {
  const firsts = ids.filter((id) => !ids.includes(id - 1));
  const lasts = ids.filter((id) => !ids.includes(id + 1));
  return firsts.map((first, i) => (first === lasts[i] ? first : `${first}-${lasts[i]}`)).join(", ");
}

/** @param {Placement} placement */
export function where({ role, node, devices, slot, group, stoppingFor }) {
  const ids = devices.length > 0 && `${devices.length === 1 ? "device" : "devices"} ${ranges(devices)}`;
  return [
    role ? `${role} on ${node}` : node,
    ids,
    slot !== undefined && `slot ${slot}`,
    group && `group ${group}`,
    stoppingFor && `stopping for ${stoppingFor}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Placement[]} placements */
export function places(placements) {
  return firstOf(placements, 4, (some) => some.map((placement) => h("div", null, where(placement))));
}

/** @param {Reason} reason */
export function why(reason) {
  return h(
    "div",
    null,
    h("b", { class: HOPELESS.includes(reason.code) ? "bad" : undefined }, reason.code),
    ": ",
    reason.message,
  );
}

/** @param {Decision} decision */
export function whereOrWhy({ reason, expectedStart, placements, reserved }) {
  return [
    reason && why(reason),
    expectedStart && h("div", null, "expected to start by ", time(expectedStart)),
    placements && places(placements),
    reserved && [h("div", null, "reserved:"), places(reserved)],
  ];
}

/** @param {string[] | undefined} rules @param {string} revision */
export function ruleList(rules, revision) {
  return rules?.length
    ? h(
        "ul",
        { class: "rules" },
        rules.map((rule) => h("li", null, ruleLink(rule, revision))),
      )
    : null;
}

/** All that befalls one job in a round. @param {Decision[]} decisions @param {string} prefix of priorities */
export function fate(decisions, prefix) {
  return decisions.length === 0
    ? h("span", { class: "quiet" }, "keeps running")
    : decisions.map((decision) =>
        h(
          "div",
          { class: "fate" },
          actionBadge(decision),
          decision.priority !== undefined && [
            " priority ",
            priority(decision.priority, prefix),
            h("span", { class: "quiet" }, ` (${scaleOf(prefix)})`),
          ],
          whereOrWhy(decision),
        ),
      );
}

/** @param {Answer} answer @param {string} prefix of priorities @param {(job: string) => View} [name] */
export function answerTable(answer, prefix, name = jobLink) {
  return firstOf(answer.decisions, 50, (some) =>
    table(
      ["Job", "Action", priorityHeading(prefix), "Where or why"],
      some.map((decision, i) =>
        row(i, name(decision.job), actionBadge(decision), priority(decision.priority, prefix), whereOrWhy(decision)),
      ),
    ),
  );
}
