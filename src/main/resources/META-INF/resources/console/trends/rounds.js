// Stepping back to a past round. In the address, a round is a seq for the group before its decisions, or a time for after.

import { address, viewAddress } from "../common/address.js";
import { ask, path } from "../common/api.js";
import { asTyped, duration, moment, ZONE } from "../common/clock.js";
import { fetched } from "../common/fetched.js";
import { notice, number } from "../common/parts.js";
import { h } from "../preact.js";

/** @typedef {Omit<Schemas["Past"], "overview"> & {overview: Overview}} Past */
/** @typedef {Schemas["PastRound"]} Round */

/** The round on show, if it was the latest. It is loaded again until it has a next. @type {string | null} */
let withoutANext = null;

/**
 * A page as it was at a round, under a bar that says so. The last picture stays until the next has come, and so does the focus.
 * @param {Group} group @param {string} round @param {(then: Pick<Scene, "group" | "overview" | "version" >) => View} page
 */
export function pastRound(group, round, page) {
  const route = path`console/data/groups/${group.name}/past?${/^\d+$/.test(round) ? "seq" : "at"}=${round}`;
  return fetched({
    key: "past",
    version: round === withoutANext ? `${round} ${group.status.round?.time}` : round,
    load: async () => {
      /** @type {Past} */
      const past = await ask(route);
      withoutANext = past.rounds.next ? null : round;
      return { round, past };
    },
    show: ({ round: version, past }) => {
      const status = { ...group.status, lastSeq: lastSeqOf(past) ?? group.status.lastSeq };
      return [roundBar(past), page({ group: { ...group, status }, overview: past.overview, version })];
    },
    showProblem: (problem) => [
      bar([h("b", null, "This round cannot be shown.")], []),
      notice(problem.status === 410 ? "warn" : "bad", problem.message),
    ],
  });
}

/** The way into the past from the present. @param {Group} group */
export function stepBack({ status: { round } }) {
  return (
    round &&
    ["groups", "jobs"].includes(address().tab) &&
    h("p", { class: "present" }, h("a", { href: viewAddress({ round: round.time }) }, "Step back in time"))
  );
}

/** @param {string | undefined} shown @param {string} [tab] the page to go to */
export function timeField(shown, tab) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onSubmit = (event) => {
    event.preventDefault();
    // The field has whole seconds, and a round in the second that was typed is meant too.
    const time = Date.parse(String(new FormData(event.currentTarget).get("time"))) + 999;
    location.hash = viewAddress({ round: new Date(time).toISOString() }, tab);
  };
  return h(
    "form",
    { class: "when", onSubmit },
    h("input", {
      key: shown,
      type: "datetime-local",
      name: "time",
      step: 1,
      required: true,
      max: "9999-12-31T00:00",
      defaultValue: shown && asTyped(shown),
      "aria-label": `Time to go to, in ${ZONE}`,
    }),
    h("button", null, "Go to this time"),
  );
}

/** @param {Past} past */
function roundBar(past) {
  const { beforeDecisions, rulesKept, rounds } = past;
  const time = past.overview.now;
  const ago = duration(Math.max(0, Math.round((Date.now() - Date.parse(time)) / 1000)));
  /** A link without a target keeps the focus. @param {string} label @param {Round | undefined} round */
  const step = (label, round) =>
    h(
      "a",
      {
        class: "button",
        role: "link",
        tabIndex: 0,
        href: round && viewAddress({ round: addressOf(round, beforeDecisions) }),
        "aria-disabled": !round,
      },
      label,
    );
  return bar(
    [
      h("b", null, "The past: ", h("time", { dateTime: time, title: time }, moment(time))),
      h("span", { "aria-hidden": true }, `, ${ago} ago`),
      h("div", null, phase(past)),
      !rulesKept && h("div", null, "The rules of that time cannot be had, so the reasons are those of the live rules."),
    ],
    [step("Previous round", rounds.previous), step("Next round", rounds.next)],
    time,
  );
}

/** @param {View} words @param {View} steps @param {string} [time] */
function bar(words, steps, time) {
  return h(
    "aside",
    { class: "past", "aria-label": "The past" },
    h("div", { role: "status" }, words),
    h(
      "div",
      { class: "steps" },
      steps,
      timeField(time),
      h("a", { class: "button main", href: viewAddress({ round: null }) }, "Back to now"),
    ),
  );
}

/** @param {Past} past */
function phase({ overview, beforeDecisions, rounds: { shown } }) {
  if (!shown) {
    return "Nothing had changed yet in the history that is kept.";
  }
  const first = shown.lastSeq - shown.entries + 1;
  const entries =
    shown.entries === 1 ? `entry ${number(first)}` : `entries ${number(first)} to ${number(shown.lastSeq)}`;
  const which = shown.time === overview.now ? "this round" : `the round of ${moment(shown.time)}`;
  return [
    h("b", null, beforeDecisions ? "Before" : "After"),
    ` the decisions of ${which}, which logged ${shown.entries === 0 ? "nothing" : entries}. `,
    shown.entries > 0 &&
      h(
        "a",
        { href: viewAddress({ round: addressOf(shown, !beforeDecisions) }) },
        beforeDecisions ? "Show after" : "Show before",
      ),
  ];
}

/** A round that has logged nothing has only a time. @param {Round} round @param {boolean} before */
function addressOf({ time, entries, lastSeq }, before) {
  return before && entries > 0 ? String(lastSeq - entries + 1) : time;
}

/** Where the log ended then. Undefined if nothing has changed since. @param {Past} past */
function lastSeqOf({ beforeDecisions, rounds: { shown, next } }) {
  const coming = beforeDecisions ? shown : shown ? undefined : next;
  return coming ? coming.lastSeq - coming.entries : shown?.lastSeq;
}
