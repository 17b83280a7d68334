// The table of a group's jobs. The overview has those that have not ended, and the server pages through the others.

import { address, viewAddress } from "../common/address.js";
import { ask, callers, path } from "../common/api.js";
import { priorityHeading } from "../common/decision.js";
import { fetched } from "../common/fetched.js";
import { counted, empty, notice, number, section, table } from "../common/parts.js";
import { queryOf, STATES, selection } from "../group/filter.js";
import { choice } from "../group/filter-bar.js";
import { toolbar } from "../group/toolbar.js";
import { Component, h } from "../preact.js";
import { endedRow, liveRow } from "./job-rows.js";

/** @typedef {Schemas["EndedJobsPageCounts"]} Counts */
/** @typedef {import("./live-jobs.js").LiveJob} LiveJob */

/** @typedef {import("../group/filter.js").Filter} Filter */

const PAGE = 50;
const ALWAYS_COUNTED = ["", "running", "waiting", "ended"];
const { compare } = new Intl.Collator("en", { numeric: true });

/** Each gives what to sort by, of which less comes first. @type {Record<string, (job: LiveJob, overview: Overview) => number | string>} */
const ORDERS = {
  "oldest first": (job) => Date.parse(job.since),
  "most devices first": (job) => -job.devices,
  "most urgent first": (job, { highestPriority }) => Math.abs((job.priority ?? Infinity) - highestPriority),
  "on hold first": (job) => (job.onHold ? 0 : 1),
  "by id": (job) => job.job,
};

/** @param {Scene} scene */
export function jobsPage(scene) {
  return [toolbar(scene), h(JobTable, scene)];
}

/** @extends {Component<Scene, {turned?: {view: string, page: number}, ended?: {question: string, counts: Counts}}>} */
class JobTable extends Component {
  /** @type {{jobs: LiveJob[], order: string, sorted: LiveJob[]} | undefined} */
  last = undefined;
  /** What the ended jobs are being counted for. */
  question = "";

  /** @param {LiveJob[]} jobs @param {string} order */
  sorted(jobs, order) {
    if (this.last?.jobs !== jobs || this.last.order !== order) {
      this.last = { jobs, order, sorted: inOrder(jobs, order, this.props.overview) };
    }
    return this.last.sorted;
  }

  /** Counting takes a while in a large group, and the other jobs are shown meanwhile. @param {Filter} filter */
  countEnded(filter) {
    const route = endedRoute(this.props, "ended-counts", { ...filter, state: "" });
    const question = `${callers.seen} ${route}`;
    this.question = question;
    const load = async () => {
      /** @type {Counts} */
      const counts = await ask(route);
      // The answer to an earlier question may come last.
      if (this.question === question) {
        this.setState({ ended: { question, counts } });
      }
    };
    return {
      ended: this.state.ended?.question === question ? this.state.ended.counts : undefined,
      counting: fetched({ key: question, version: this.props.version, load, show: () => null }),
    };
  }

  render() {
    const { overview, version, past } = this.props;
    const { filter, jobs, inAnyState, filtered } = selection(overview);
    const view = address().view.toString();
    const order = address().view.get("order") ?? "";
    const live = this.sorted(jobs, order);
    const { ended, counting } = this.countEnded(filter);

    const total = live.length + (ended ? endedCount(ended, filter.state) : 0);
    const lastPage = Math.max(0, Math.ceil(total / PAGE) - 1);
    const page = Math.min(this.state.turned?.view === view ? this.state.turned.page : 0, lastPage);
    const liveRows = live.slice(page * PAGE, (page + 1) * PAGE);
    const skip = Math.max(0, page * PAGE - live.length);
    const limit = Math.min(PAGE, total - page * PAGE) - liveRows.length;
    const route = endedRoute(this.props, "ended", filter, path`skip=${skip}&limit=${limit}`);

    /** @param {Schemas["EndedJobsPageJob"][]} endedRows */
    const rows = (endedRows) =>
      table(
        [
          "Job",
          "State",
          "Tenant, user",
          "Kind",
          priorityHeading(overview.priorityPrefix),
          "Devices",
          "Since",
          "Where or why",
        ],
        [
          liveRows.map((job) => liveRow(job, overview)),
          endedRows.slice(0, limit).map((job) => endedRow(job, overview)),
        ],
        "jobs",
      );
    return section(
      "Jobs",
      live.length > 1 && choice("order", "Running and waiting jobs", Object.keys(ORDERS), order, "by state and queue"),
      states(inAnyState, ended, filter.state),
      !!ended?.unsearched &&
        notice(
          "warn",
          `${counted(ended.unsearched, "job")} that ended under release 0.1.0 cannot be searched in this way.`,
        ),
      limit === 0
        ? total > 0 && rows([])
        : fetched({
            key: `${view} ${page}`,
            version: `${version} ${route} ${total}`,
            load: () => ask(route),
            show: (/** @type {Schemas["EndedJobsPage"]} */ loaded) => rows(loaded.jobs),
          }),
      ended && total === 0 && empty(filtered ? "No job matches." : "The group has no jobs."),
      past &&
        empty("Of the jobs that had ended by then, those that have been queued again or dropped since are left out."),
      counting,
      total > PAGE && pager(page, lastPage, total, (to) => this.setState({ turned: { view, page: to } })),
    );
  }
}

/** @param {Scene} scene @param {string} name @param {Filter} filter @param {string} [paging] */
function endedRoute({ group, overview, past }, name, filter, paging) {
  const query = [queryOf(filter), past && path`by=${overview.now}`, paging].filter(Boolean).join("&");
  return `${path`console/data/groups/${group.name}/${name}`}?${query}`;
}

/** @param {LiveJob[]} jobs @param {string} order @param {Overview} overview */
function inOrder(jobs, order, overview) {
  const keyOf = Object.hasOwn(ORDERS, order) && ORDERS[order];
  if (!keyOf) {
    return jobs;
  }
  return jobs
    .map((job) => ({ job, key: keyOf(job, overview) }))
    .sort((a, b) => (typeof a.key === "string" ? compare(a.key, String(b.key)) : a.key - Number(b.key)))
    .map(({ job }) => job);
}

/** @param {Counts} ended @param {string} state a value of the filter, or empty for any */
function endedCount({ counts }, state) {
  const wanted = STATES.get(state || "ended");
  return counts
    .filter((count) => wanted?.states.includes(count.state) && (wanted.outcome ?? count.outcome) === count.outcome)
    .reduce((sum, count) => sum + count.jobs, 0);
}

/** How many jobs the other filters let pass in each state. @param {LiveJob[]} live @param {Counts | undefined} ended @param {string} chosen */
function states(live, ended, chosen) {
  return h(
    "div",
    { class: "states", role: "group", "aria-label": "Jobs by state" },
    ["", ...STATES.keys()].map((state) => {
      const count = live.filter((job) => !state || job.state === state).length + (ended ? endedCount(ended, state) : 0);
      const known = ended || !["", "ended"].includes(state);
      return (
        (count > 0 || state === chosen || ALWAYS_COUNTED.includes(state)) &&
        h(
          "a",
          { key: state, href: viewAddress({ state }), "aria-current": state === chosen ? "true" : undefined },
          `${state || "all"} `,
          h("b", null, known ? number(count) : "…"),
        )
      );
    }),
  );
}

/** @param {number} page @param {number} last @param {number} total @param {(page: number) => void} turnTo */
function pager(page, last, total, turnTo) {
  /** A button that is really disabled would lose the focus. @param {string} label @param {number} to */
  const turn = (label, to) => {
    const idle = to === page || to < 0 || to > last;
    return h("button", { type: "button", "aria-disabled": idle, onClick: () => idle || turnTo(to) }, label);
  };
  return h(
    "div",
    { class: "pager" },
    h(
      "span",
      { role: "status" },
      `${number(page * PAGE + 1)} to ${number(Math.min(total, (page + 1) * PAGE))} of ${number(total)}`,
    ),
    turn("First", 0),
    turn("Previous", page - 1),
    turn("Next", page + 1),
    turn("Last", last),
  );
}
