// A job's entries in the log, and the explanation of any one of them.

import { groupAddress, panelLink } from "../common/address.js";
import { ask, path } from "../common/api.js";
import { actionBadge, priority, ruleList, whereOrWhy } from "../common/decision.js";
import { explanation } from "../common/explanation.js";
import { fetched } from "../common/fetched.js";
import { empty, number } from "../common/parts.js";
import { entryDetails, entryLink, whatHappened } from "../group/log.js";
import { logFeed } from "../group/log-feed.js";
import { h } from "../preact.js";

/** @param {Scene} scene @param {string} job @param {Decision} [last] the job keeps it, even if the log does not */
export function jobHistory(scene, job, last) {
  const kept = scene.group.keep?.decisions ?? Infinity;
  return h(
    "div",
    { class: "history" },
    h(
      "h3",
      null,
      "History",
      h("span", { class: "quiet" }, "newest first; a time leads to the explanation of that round"),
    ),
    logFeed({
      scene,
      query: path`job=${job}`,
      first: 50,
      none: [
        `The log holds no entry about it${scene.past ? " from before then" : ""}.`,
        last && [" Its last decision: ", actionBadge(last), whereOrWhy(last)],
      ],
      show: (entries) =>
        h(
          "ol",
          null,
          entries.map((entry) => step(entry, scene.overview.priorityPrefix)),
        ),
    }),
    scene.group.status.lastSeq > kept &&
      empty(`The group's log keeps only its last ${number(kept)} ${kept === 1 ? "entry" : "entries"}.`),
  );
}

/** @param {Scene} scene @param {string} job @param {string} seq of one of its entries */
export function pastEntry(scene, job, seq) {
  const { group, overview } = scene;
  const route = path`v1/groups/${group.name}`;
  const then = new URLSearchParams({ round: seq });
  return [
    h(
      "p",
      { class: "links" },
      panelLink({ job }, "Back to the job"),
      h("a", { href: `${groupAddress(group.name).split("?")[0]}?${then}` }, "The cluster in this round"),
    ),
    fetched({
      load: () =>
        ask(route + path`/decisions?order=newest&job=${job}&after=${Number(seq) - 1}&before=${Number(seq) + 1}`),
      show: (/** @type {{decisions: LogEntry[]}} */ { decisions: [entry] }) =>
        entry
          ? h("div", { class: "history" }, h("ol", null, step(entry, overview.priorityPrefix)))
          : empty(`The log has no entry ${seq} about this job.`),
    }),
    explanationAt(scene, job, path`seq=${seq}`),
  ];
}

/** @param {Scene} scene @param {string} job @param {string} when a query of the route "explanation" */
export function explanationAt({ group, overview }, job, when) {
  return fetched({
    key: when,
    load: () => ask(`${path`v1/groups/${group.name}/jobs/${job}/explanation`}?${when}`),
    show: (/** @type {Explanation} */ explained) =>
      explanation(explained, overview.priorityPrefix, "What that round decided"),
    showProblem: (problem) => empty("There is no explanation. ", problem.message),
  });
}

/** @param {LogEntry} entry @param {string} prefix */
function step(entry, prefix) {
  return h(
    "li",
    { key: entry.seq },
    entryLink(entry),
    h(
      "div",
      null,
      whatHappened(entry),
      h(
        "span",
        { class: "quiet" },
        entry.action === "start" && ` run ${entry.run}${entry.priority === undefined ? "" : ","}`,
        entry.priority !== undefined && [" priority ", priority(entry.priority, prefix)],
        entry.by && [" by ", panelLink({ job: entry.by }, entry.by, "name")],
      ),
      entryDetails(entry),
      ruleList(entry.rules, entry.revision),
    ),
  );
}
