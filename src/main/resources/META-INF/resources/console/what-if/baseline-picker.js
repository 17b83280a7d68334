// Where What-if takes its baseline from.

import { h } from "../preact.js";

/** @typedef {import("./trial.js").Source} Source */

/** No group can have these names. */
const [EXAMPLE, PASTED] = ["/example", "/pasted"];

/** A new count of `loads` resets the round that was typed. @param {Source} source @param {string[]} groups @param {number} loads @param {(source: Source) => void} choose */
export function baselinePicker(source, groups, loads, choose) {
  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  const onChange = ({ currentTarget: { value } }) =>
    choose(
      value === EXAMPLE || value === PASTED
        ? { kind: value === EXAMPLE ? "example" : "pasted" }
        : { kind: "group", group: value, round: "" },
    );
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const round = String(new FormData(event.currentTarget).get("round")).trim();
    choose(source.kind === "group" ? { ...source, round } : source);
  };
  return h(
    "form",
    { class: "toolbar", onSubmit },
    h(
      "label",
      null,
      "Baseline ",
      h(
        "select",
        { value: source.kind === "group" ? source.group : `/${source.kind}`, onChange },
        groups.map((name) => h("option", { value: name }, `group ${name}`)),
        h("option", { value: EXAMPLE }, "the example"),
        h("option", { value: PASTED }, "a pasted snapshot"),
      ),
    ),
    source.kind === "group" && [
      h(
        "label",
        { key: loads },
        "Round ",
        h("input", { name: "round", defaultValue: source.round, placeholder: "now, or a log entry or time" }),
      ),
      h("button", null, "Load"),
    ],
    h("span", { class: "quiet" }, "You edit a copy. Nothing here changes the server."),
  );
}
