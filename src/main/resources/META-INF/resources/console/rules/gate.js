// The replay of the groups' history that new rules wait for, and its verdict.

import { actions } from "../common/action.js";
import { panelLink, showPanel } from "../common/address.js";
import { change, path } from "../common/api.js";
import { panel } from "../common/panel.js";
import { code, empty, notice, section, time } from "../common/parts.js";
import { h } from "../preact.js";
import { gateReports } from "./gate-report.js";
import { differences } from "./source.js";

/** @typedef {NonNullable<RulesStatus["gate"]>} Gate */

/** The verdict, if it is what keeps the folders' rules out. @param {RulesStatus} status */
export function refusingGate({ gate, failure }) {
  return failure?.stage === "history" && gate?.revision === failure.revision ? gate : undefined;
}

/** For the top of the page, while new rules wait for the gate or are refused by it. @param {RulesStatus} status */
export function gateSection(status) {
  const gate = status.gate?.state === "running" ? status.gate : refusingGate(status);
  return (
    gate &&
    section(
      "The gate",
      ["the groups' history under ", code(gate.baseline), " and under ", code(gate.revision)],
      gate.state === "running" ? progress(gate, status.revision) : refused(gate, status),
      gateReports(gate),
    )
  );
}

/** A verdict that holds nothing back. @param {RulesStatus} status */
export function lastVerdict(status) {
  const { gate } = status;
  return (
    gate &&
    gate.state !== "running" &&
    !refusingGate(status) &&
    h(
      "details",
      null,
      h("summary", null, "The gate's last verdict, on ", code(gate.revision), `: ${gate.state}`),
      cause(gate),
      gateReports(gate),
    )
  );
}

/** @param {string} revision @param {RulesStatus} status */
export function overrulePanel(revision, status) {
  const gate = refusingGate(status);
  const run = async () => {
    await change(path`v1/rules/overrule?revision=${revision}`);
    showPanel({});
    return null;
  };
  return panel(
    `Overrule the gate for ${revision}`,
    gate?.revision === revision
      ? [
          h(
            "p",
            null,
            "These rules go live at once, without another replay. This needs an admin, whose name stays with the revision. ",
            "The same on the command line: ",
            code(`docket rules overrule ${revision}`),
          ),
          actions({ label: "Overrule", style: "main", run }),
          differences(status.revision, revision),
          gateReports(gate),
        ]
      : empty(
          code(revision),
          status.revision === revision ? " is live already" : " is not being refused by the gate",
          ", so there is nothing to overrule.",
        ),
  );
}

/** @param {Gate} gate @param {string} live */
function progress({ revision, percent, message, deadline }, live) {
  return [
    notice("warn", "The gate is trying ", code(revision), ". Until it passes, ", code(live), " stays live."),
    h(
      "p",
      null,
      h("progress", { max: 100, value: percent, "aria-label": "The replay" }),
      ` ${percent}% done: ${message}. The rules are refused unless the replay ends by `,
      time(deadline),
      ".",
    ),
  ];
}

/** @param {Gate} gate @param {RulesStatus} status */
function refused(gate, { revision, failure }) {
  const why = {
    refused: "it exceeds a limit on the groups' history",
    "timed-out": "the replay ran out of time",
  }[/** @type {string} */ (gate.state)];
  return [
    notice(
      "bad",
      h("b", null, "The gate refused ", code(gate.revision), failure && [" at ", time(failure.at)]),
      `, because ${why ?? "the replay could not be played to its end"}. `,
      code(revision),
      " stays live.",
      cause(gate),
    ),
    h(
      "p",
      null,
      panelLink({ from: revision, to: gate.revision }, "See what it changes"),
      ". Change the rules or the gate file, and the gate runs again. Or an admin can put the rules in force all the same: ",
      panelLink({ overrule: gate.revision }, "Overrule the gate…"),
    ),
  ];
}

/** Where the reports do not tell the whole story. @param {Gate} gate */
function cause({ state, message }) {
  if (state === "passed" || state === "refused") {
    return null;
  }
  return h("pre", { class: "cause" }, state === "failed" ? message : message.split("\n")[0]);
}
