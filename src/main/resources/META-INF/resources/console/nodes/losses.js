// The jobs that have lately lost their place on a node, and where they are now.

import { jobLink, panelLink, viewAddress } from "../common/address.js";
import { ask, Problem, path } from "../common/api.js";
import { why } from "../common/decision.js";
import { fetched } from "../common/fetched.js";
import { badge, empty, firstOf, number, row, table, time } from "../common/parts.js";
import { h } from "../preact.js";

const MOST_LOSSES = 50;
const FIRST_SHOWN = 10;
const MOST_PAGES = 30;
const TICKS_TO_A_REFRESH = 30;

/** These only complete an eviction that has an entry of its own. */
const AFTER_AN_EVICTION = ["stopped", "grace-period-ended"];

/** @param {Scene} scene @param {string} name @param {Machine | undefined} node */
export function losses({ group, past, version, pulse }, name, node) {
  const { lastSeq } = group.status;
  return [
    h("h3", null, "Recent losses"),
    fetched({
      key: name,
      // Searching the log is dear, and a loss nearly always changes what the node holds.
      version: past ? lastSeq : JSON.stringify([node, Math.floor(pulse.tick / TICKS_TO_A_REFRESH)]),
      load: () => lossesOf(group.name, name, past ? lastSeq + 1 : undefined),
      show: ({ found, next }) => [
        found.length === 0
          ? next === undefined && empty("The log has no job that was evicted here, lost its place here or failed here.")
          : firstOf(found, FIRST_SHOWN, (some) => lossTable(group.name, some, past ? "past" : version)),
        next !== undefined && empty(`The log was searched back to entry ${number(next)}.`),
      ],
    }),
  ];
}

/** Newest first. @param {string} group @param {string} node @param {number | undefined} before */
async function lossesOf(group, node, before) {
  const route = path`v1/groups/${group}/decisions?node=${node}&action=preempt,requeue,shrink,stop,finish,cancel&order=newest&limit=1000`;
  /** @type {LogEntry[]} */
  const found = [];
  let next = before;
  let pages = 0;
  do {
    /** @type {{decisions: LogEntry[], next?: number}} */
    const page = await ask(next === undefined ? route : `${route}&before=${next}`);
    found.push(...page.decisions.filter((entry) => isLoss(entry, node)));
    next = page.next;
  } while (next !== undefined && found.length < MOST_LOSSES && ++pages < MOST_PAGES);
  return { found, next };
}

/** A job that is moved to the node has an entry there too. @param {LogEntry} entry @param {string} node */
function isLoss({ action, reason, outcome, reserved }, node) {
  if (AFTER_AN_EVICTION.includes(reason?.code ?? "") || reserved?.some((place) => place.node === node)) {
    return false;
  }
  // A job that its client cancels has lost nothing, but one whose pods vanish from a cluster has.
  return action === "cancel" ? reason?.code !== "cancelled" : action !== "finish" || outcome === "failed";
}

/** @param {string} group @param {LogEntry[]} entries @param {string} version */
function lossTable(group, entries, version) {
  /** @param {LogEntry} entry */
  const lossRow = ({ seq, time: when, job, action, reason, outcome }) =>
    row(
      seq,
      h("a", { href: viewAddress({ round: String(seq) }), title: "Show the cluster at that round" }, time(when)),
      jobLink(job),
      [badge(action === "finish" ? (outcome ?? action) : action), reason && why(reason)],
      fetched({
        version,
        load: () => ask(path`v1/groups/${group}/jobs/${job}`).catch(Problem.only(404, () => null)),
        show: whereNow,
      }),
    );
  return table(["When", "Job", "What happened", "Now"], entries.map(lossRow), "losses");
}

/** @param {Job | null} job */
function whereNow(job) {
  if (job === null) {
    return h("span", { class: "quiet" }, "ended, and no longer kept");
  }
  const [first, ...others] = new Set(job.running?.placements.map(({ node }) => node));
  return [
    badge(job.state === "finished" ? (job.outcome ?? job.state) : job.state),
    first !== undefined &&
      h(
        "div",
        null,
        "on ",
        panelLink({ node: first }, first),
        others.length > 0 && ` and ${number(others.length)} more`,
      ),
    job.state === "waiting" && job.decision?.reason && h("div", { class: "quiet" }, job.decision.reason.code),
  ];
}
