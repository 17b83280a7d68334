// The live revision, its history, and how much each of its rules is used.

import { withCaller } from "../access/token.js";
import { actions, actionsAbout, Outcome } from "../common/action.js";
import { address, panelLink, ruleLink, showPanel } from "../common/address.js";
import { ask, change, Problem, path } from "../common/api.js";
import { fetched } from "../common/fetched.js";
import { panel } from "../common/panel.js";
import {
  badge,
  code,
  empty,
  facts,
  firstOf,
  folderList,
  grouped,
  notice,
  number,
  row,
  section,
  table,
  time,
} from "../common/parts.js";
import { h } from "../preact.js";
import { gateSection, lastVerdict, overrulePanel, refusingGate } from "./gate.js";
import { refusal, shadow, shadowStatus } from "./shadow.js";
import { differences, rulesOf } from "./source.js";

/** @param {Pulse} pulse */
export function rulesPage({ rules, tick }) {
  return [
    rules.failure && !refusingGate(rules) && refusal(rules.failure, "The live revision stays."),
    gateSection(rules),
    h(
      "div",
      { class: "columns even" },
      h(
        "div",
        null,
        live(rules),
        section(
          "History",
          "newest first",
          fetched({ version: tick, load: () => ask("v1/rules/revisions"), show: history }),
        ),
        section(
          "Shadow rules",
          withCaller(({ readsOnlyItsTenant, tenant }) => readsOnlyItsTenant && `only the jobs of ${tenant} are listed`),
          fetched({
            version: Math.floor(tick / 2),
            load: shadowStatus,
            show: (status) => shadow(status, rules.revision),
          }),
        ),
      ),
      section(
        "Use",
        "on this server",
        fetched({
          key: rules.revision,
          version: Math.floor(tick / 2),
          load: () => rulesOf(rules.revision),
          show: use,
        }),
      ),
    ),
    details(rules),
  ];
}

/** @param {RulesStatus} status */
function live(status) {
  const { revision, since, folders, pinned, ignoredRevision, outOfStep } = status;
  return section(
    "Live revision",
    null,
    facts({
      Revision: code(revision),
      Since: time(since),
      Folders: folderList(folders),
    }),
    pinned &&
      notice(
        "warn",
        `Rolled back${pinned.automatic ? " automatically" : ""}, until the folders hold new rules or are reloaded: ${pinned.reason}`,
      ),
    ignoredRevision &&
      notice(
        "warn",
        "This server's folders hold ",
        code(ignoredRevision),
        ", but all servers of a database serve one revision. Reloading the folders puts it in force for all.",
      ),
    outOfStep && notice("bad", `Out of step: ${outOfStep}`),
    lastVerdict(status),
    actionsAbout(standing(status), { label: "Reload the folders", run: () => reload(status) }),
  );
}

/** What the notice of a reload speaks of. @param {RulesStatus} status */
function standing({ revision, since, failure, pinned }) {
  return JSON.stringify([revision, since, failure?.at, pinned]);
}

/** @param {RulesStatus} before */
async function reload(before) {
  try {
    /** @type {RulesStatus} */
    const after = await change("v1/rules/reload");
    const said = after.revision === before.revision ? "The folders hold the live revision, " : "Reloaded as ";
    return new Outcome(standing(after), notice("good", said, code(after.revision), "."));
  } catch (thrown) {
    const { status, message } = Problem.of(thrown);
    if (status !== 422) {
      throw thrown;
    }
    /** @type {RulesStatus} */
    const after = await ask("v1/rules");
    return new Outcome(
      standing(after),
      notice("warn", after.failure ? "The reload was refused, for the reason above." : message),
    );
  }
}

/** @param {{revisions: Revision[]}} kept */
function history({ revisions }) {
  const names = new Set(revisions.map(({ revision }) => revision));
  /** @param {Revision} entry */
  const line = ({ revision, loadedAt, previous, live, rolledBackAutomatically, overruledBy }) =>
    row(
      revision,
      [
        code(revision),
        " ",
        live && badge("live"),
        rolledBackAutomatically && badge("failed"),
        overruledBy && ` gate overruled by ${overruledBy}`,
      ],
      time(loadedAt),
      previous && names.has(previous) && panelLink({ from: previous, to: revision }, "What it changed"),
      !live && panelLink({ rollback: revision }, "Roll back to it…"),
    );
  return firstOf(revisions, 10, (some) => table(["Revision", "Loaded", "Differences", "Roll back"], some.map(line)));
}

/** @param {RuleIndex} index */
function use({ revision, countedSince, rules }) {
  /** @param {number} [count] */
  const figure = (count = 0) => h("span", { class: count === 0 ? "quiet" : undefined }, number(count));
  /** @param {Rule} rule */
  const shipped = (rule) => Number(rule.file.startsWith("<shipped>"));
  const ownFirst = [...rules].sort((a, b) => shipped(a) - shipped(b));
  const rows = grouped(ownFirst, (rule) => [rule.file]).map(([file, members]) => [
    h("tr", null, h("th", { colSpan: 3, scope: "rowgroup" }, code(file))),
    members.map((rule) => row(rule.name, ruleLink(rule.name, revision), figure(rule.decisions), figure(rule.firings))),
  ]);
  return [
    h(
      "p",
      { class: "quiet" },
      countedSince && ["Counted since ", time(countedSince), ". "],
      "Decisions counts those that name the rule. A verdict is reused for like jobs and nodes, so one firing can stand behind many.",
    ),
    table(["Rule", "Decisions", "Firings"], rows, "counts"),
  ];
}

/** @param {RulesStatus} status */
function details(status) {
  const open = address().panel;
  const [from, to, target] = [open.get("from"), open.get("to"), open.get("rollback")];
  if (from !== null && to !== null) {
    return panel(`From ${from} to ${to}`, differences(from, to));
  }
  const overruled = open.get("overrule");
  if (overruled !== null) {
    return overrulePanel(overruled, status);
  }
  return target !== null && panel(`Roll back to ${target}`, rollback(target, status.revision));
}

/** @param {string} target @param {string} current the live revision */
function rollback(target, current) {
  if (target === current) {
    return empty(code(target), " is the live revision already, so there is nothing to roll back.");
  }
  const run = async () => {
    await change(path`v1/rules/rollback?revision=${target}`);
    showPanel({});
    return null;
  };
  return [
    h(
      "p",
      null,
      "This takes effect at once, for every server, group and client, and holds until the folders hold new rules or are reloaded.",
    ),
    actions({ label: "Roll back", style: "main", run }),
    differences(current, target),
  ];
}
