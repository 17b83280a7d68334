// The entries of a group's decision log that the filters let pass, newest first.

import { jobLink, panelLink, ruleLink } from "../common/address.js";
import { actionBadge, priority, priorityHeading, whereOrWhy } from "../common/decision.js";
import { badge, button, row, section, table, time } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { currentFilter, queryOf } from "./filter.js";
import { logFeed } from "./log-feed.js";

/** @extends {Component<Scene, {pausedAt?: number | undefined}>} */
export class Log extends Component {
  render() {
    const { group, overview, past } = this.props;
    const { pausedAt } = this.state;
    const query = queryOf(currentFilter());
    const toggle = button(pausedAt === undefined ? "Pause" : "Resume", () =>
      this.setState({ pausedAt: pausedAt === undefined ? group.status.lastSeq : undefined }),
    );
    return section(
      "Decisions",
      past ? "until then, newest first" : ["newest first ", toggle],
      logFeed({
        scene: this.props,
        query,
        first: 25,
        upTo: past ? undefined : pausedAt,
        none: query
          ? "No entry of the log matches."
          : past
            ? "The log holds no entry from before then."
            : "Nothing has been decided yet.",
        show: (entries) => log(entries, overview.priorityPrefix),
      }),
    );
  }
}

/** The entry's time, which leads to the explanation of its round. @param {LogEntry} entry */
export function entryLink(entry) {
  return panelLink({ job: entry.job, seq: String(entry.seq) }, time(entry.time));
}

/** @param {LogEntry} entry */
export function whatHappened(entry) {
  return [actionBadge(entry), entry.action === "finish" && entry.outcome && [" ", badge(entry.outcome)]];
}

/** With what the client has said, if anything. @param {LogEntry} entry */
export function entryDetails(entry) {
  return [whereOrWhy(entry), entry.message && h("div", { class: "said" }, entry.message)];
}

/** @param {LogEntry[]} entries @param {string} prefix */
function log(entries, prefix) {
  return table(
    ["Time", "Job", "Action", priorityHeading(prefix), "Where or why", "Rule"],
    entries.map((entry) =>
      row(
        entry.seq,
        entryLink(entry),
        jobLink(entry.job),
        whatHappened(entry),
        priority(entry.priority, prefix),
        entryDetails(entry),
        entry.rules?.[0] && entry.revision && ruleLink(entry.rules[0], entry.revision),
      ),
    ),
    "log",
  );
}
