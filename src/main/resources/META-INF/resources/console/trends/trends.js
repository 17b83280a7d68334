// A group over time: allocation, the queue, waits, and each team's use against its share.

import { address, viewAddress } from "../common/address.js";
import { ask, path } from "../common/api.js";
import { duration, moment, ZONE } from "../common/clock.js";
import { fetched } from "../common/fetched.js";
import { counted, notice, number, section } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { plot } from "./plot.js";
import { timeField } from "./rounds.js";
import { amountsOf, meanOf, mostOf, rounded } from "./series.js";
import { teamPlots } from "./shares.js";

/** @typedef {import("./series.js").Trends} Trends */
/** @typedef {import("./series.js").Frame} Frame */

const SPANS = { "15m": "15 minutes", "1h": "1 hour", "6h": "6 hours", "1d": "1 day", "7d": "7 days", "30d": "30 days" };
const USUAL_SPAN = "1d";
const TICKS_TO_A_REFRESH = 10;
const WHOLE_STEPS = Array.from({ length: 6 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();
const TIME_STEPS = [
  ...[1, 60].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((hours) => hours * 3600),
  ...WHOLE_STEPS.map((days) => days * 86_400),
];

/** These filters of the other pages do not narrow the plots. */
const UNHEEDED = ["q", "user", "state", "kind", "node", "tag", "fault"];

/** @param {Scene} scene */
export function trendsPage(scene) {
  return h(TrendsPage, scene);
}

/** @extends {Component<Scene>} */
class TrendsPage extends Component {
  stillReading = false;

  render() {
    const { group, pulse } = this.props;
    const { view } = address();
    // A span is a duration, and after a zoom also the time at which it ends.
    const [span, until] = (view.get("span") ?? USUAL_SPAN).split("/");
    const asked = { span, until, resource: view.get("resource") ?? view.get("type"), tenant: view.get("tenant") };
    const query = new URLSearchParams(Object.entries(asked).flatMap(([key, value]) => (value ? [[key, value]] : [])));
    const age = this.stillReading ? pulse.tick : !until && Math.floor(pulse.tick / TICKS_TO_A_REFRESH);
    return fetched({
      version: `${query} ${this.stillReading} ${age}`,
      load: async () => {
        /** @type {Trends} */
        const trends = await ask(`${path`console/data/groups/${group.name}/trends`}?${query}`);
        this.stillReading = trends.coverage.start === "STILL_READING";
        return trends;
      },
      show: (trends) => [toolbar(trends, this.props), plots(trends, this.props)],
      showProblem: (problem) => [
        toolbar(null, this.props),
        notice(problem.status === 410 ? "warn" : "bad", problem.message),
      ],
    });
  }
}

/** @param {Trends | null} trends @param {Scene} scene */
function toolbar(trends, { past }) {
  const { view } = address();
  const chosen = view.get("span") ?? USUAL_SPAN;
  const tenant = trends?.tenant ?? view.get("tenant");
  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  const onChange = (event) => location.assign(viewAddress({ resource: event.currentTarget.value }));
  return h(
    "div",
    { class: "toolbar" },
    h(
      "div",
      { class: "spans", role: "group", "aria-label": "Span" },
      Object.entries(SPANS).map(([span, label]) =>
        h("a", { href: viewAddress({ span }), "aria-current": span === chosen ? "true" : undefined }, label),
      ),
    ),
    trends &&
      h(
        "label",
        null,
        "Resource ",
        h(
          "select",
          { value: trends.resource, onChange },
          [...new Set([...trends.resources, trends.resource])].map((name) => h("option", { value: name }, name)),
        ),
      ),
    tenant &&
      h(
        "span",
        null,
        "Only ",
        h("b", { class: "name" }, tenant),
        view.has("tenant") && [" ", h("a", { href: viewAddress({ tenant: null }) }, "Clear")],
      ),
    !past && timeField(undefined, "groups"),
  );
}

/** @param {Trends} trends @param {Scene} scene */
function plots(trends, { past, overview }) {
  const { edges, stepSeconds } = trends;
  const frame = { edges, height: 210, marked: past ? Date.parse(overview.now) : undefined };
  const unheeded = UNHEEDED.some((key) => address().view.has(key));
  return [
    coverage(trends),
    h(
      "p",
      { class: "quiet" },
      `From ${moment(edges[0] ?? 0)} to ${moment(edges.at(-1) ?? 0)}, in steps of ${duration(stepSeconds)}. `,
      trends.coverage.start === "OLDEST_KEPT" &&
        `The history goes back no further, and is kept for ${trends.coverage.keep}. `,
      `Times are in ${ZONE}. Click a plot to see the cluster at that time, or drag to zoom. `,
      unheeded && "Of the filters, only the tenant and the device type apply here.",
    ),
    section("Allocation", null, allocation(trends, frame)),
    h(
      "div",
      { class: "columns even" },
      section("Queue length", null, queueLength(trends, frame)),
      section("Waits", null, waits(trends, frame)),
    ),
    section("Use against share", null, teamPlots(trends, frame)),
  ];
}

/** @param {Trends} trends */
function coverage({ coverage: { start }, edges }) {
  const since = moment(edges[0] ?? 0);
  return [
    start === "STILL_READING" && notice("warn", `The server is still reading the history before ${since}.`),
    start === "MEMORY" && notice("warn", `The server has the memory only for the history since ${since}.`),
  ];
}

/** @param {Trends} trends @param {Frame} frame */
function allocation({ allocation, resource, edges, tenant }, frame) {
  const { unit, scaled } = amountsOf(resource);
  const [held, usable, total] = [scaled(allocation.held), scaled(allocation.usable), scaled(allocation.total)];
  const [mean, capacity] = [meanOf(held, edges) ?? 0, meanOf(total, edges)];
  const stated = total.every((amount) => amount !== null);
  const part = stated && capacity ? `, which is ${Math.round((100 * mean) / capacity)}% of all` : "";
  return plot({
    ...frame,
    title: "allocation",
    summary: `On average ${rounded(mean)} ${unit} in use${tenant ? ` by ${tenant}` : ""}${part}.${stated ? "" : " Some nodes state no limit."}`,
    unit,
    format: rounded,
    lines: [
      { label: "In use", values: held, colour: "accent", style: "area" },
      { label: "All", values: total, colour: "quiet" },
      { label: "Healthy and not cordoned", values: usable, colour: "good", style: "dashed" },
    ],
  });
}

/** @param {Trends} trends @param {Frame} frame */
function queueLength({ waits: { waiting, mostWaiting }, edges }, frame) {
  const most = mostOf(mostWaiting);
  return plot({
    ...frame,
    title: "queue length",
    summary:
      most === 0
        ? "No job waited."
        : `On average ${rounded(meanOf(waiting, edges) ?? 0)} waiting, and at most ${counted(most, "job")}.`,
    unit: "jobs",
    format: rounded,
    ticks: WHOLE_STEPS,
    lines: [
      { label: "Mean", values: waiting, colour: "accent", style: "area" },
      { label: "Most", values: mostWaiting, colour: "warn" },
    ],
  });
}

/** @param {Trends} trends @param {Frame} frame */
function waits({ waits: { starts, allStarts, longestWaiting } }, frame) {
  const { count, median = 0, p95 = 0 } = allStarts;
  const started = `${counted(count, "start")}, after a median wait of ${duration(median)}; 95% within ${duration(p95)}.`;
  const longest = mostOf(longestWaiting);
  return plot({
    ...frame,
    title: "waits",
    summary: `${count === 0 ? "No job started." : started}${longest > 0 ? ` The longest wait reached ${duration(longest)}.` : ""}`,
    unit: "time waited",
    format: duration,
    ticks: TIME_STEPS,
    lines: [
      { label: "Oldest in the queue", values: longestWaiting, colour: "quiet", style: "dashed" },
      { label: "95% of starts", values: starts.map((each) => each.p95 ?? null), colour: "warn" },
      { label: "Median of starts", values: starts.map((each) => each.median ?? null), colour: "accent", style: "area" },
      { label: "Starts", values: starts.map((each) => each.count), colour: "ink", style: "untraced", format: number },
    ],
  });
}
