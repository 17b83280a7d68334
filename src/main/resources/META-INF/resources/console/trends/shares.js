// A plot for each team, of its use against its guarantee or its weight.

import { viewAddress } from "../common/address.js";
import { counted, empty, number } from "../common/parts.js";
import { h } from "../preact.js";
import { plot } from "./plot.js";
import { amountsOf, meanOf, rounded } from "./series.js";

/** @typedef {import("./series.js").Trends} Trends */
/** @typedef {import("./series.js").Frame} Frame */
/** @typedef {Trends["teams"][number]} Team */

/** @param {Trends} trends @param {Frame} frame */
export function teamPlots(trends, frame) {
  const { moreTeams } = trends;
  const teams = [...trends.teams].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  if (teams.length === 0) {
    return empty("No team has used any in this span.");
  }
  return [
    h(
      "div",
      { class: "teams" },
      teams.map((team) => h("div", { key: team.name }, heading(team, trends), teamPlot(team, trends, frame))),
    ),
    moreTeams > 0 &&
      empty(`This leaves out the ${counted(moreTeams, "team")} that used least. Filter by a tenant to see its plot.`),
  ];
}

/** The tenant filter is exact, so it would leave out the other jobs that some quotas count. @param {Team} team @param {Trends} trends */
function heading({ name, quota }, { tenant }) {
  const linked = !tenant && name !== "" && !(quota && (quota.hasChildren || name === "default"));
  const about = [
    quota?.parent && `in ${quota.parent}`,
    quota?.hasChildren && (tenant ? "without the quotas below it" : "with the quotas below it"),
  ];
  return h(
    "h3",
    null,
    linked ? h("a", { href: viewAddress({ tenant: name }), class: "name" }, name) : name || "Without a tenant",
    h("span", { class: "quiet" }, about.filter(Boolean).join(", ")),
  );
}

/** @param {Team} team @param {Trends} trends @param {Frame} frame */
function teamPlot(team, { resource, edges }, frame) {
  const { unit, scaled } = amountsOf(resource);
  const held = scaled(team.held);
  const guaranteed = scaled(team.guaranteed);
  // Its weight is its share only while it has no guarantee.
  const byWeight = scaled(team.byWeight).map((part, i) => (guaranteed[i] === null ? part : null));
  /** @type {import("./plot.js").Line[]} */
  const lines = [
    { label: "In use", values: held, colour: "accent", style: "area" },
    { label: "Guaranteed", values: guaranteed, colour: "good", style: "dashed" },
    { label: "Part by weight", values: byWeight, colour: "warn", style: "dashed" },
    { label: "Max", values: scaled(team.max), colour: "bad" },
  ];
  return plot({
    ...frame,
    height: 150,
    title: `the use of ${team.name || "the jobs without a tenant"}`,
    summary: `On average ${rounded(meanOf(held, edges) ?? 0)} ${unit}. ${share(team, resource, guaranteed.at(-1), byWeight.at(-1))}`,
    unit,
    format: rounded,
    lines: lines.filter(({ values }) => values.some((value) => value !== null)),
  });
}

/** As of the end of the span. @param {Team} team @param {string} resource @param {number | null} [guaranteed] @param {number | null} [byWeight] */
function share({ quota }, resource, guaranteed, byWeight) {
  if (!quota) {
    return "It has no quota, and so no share.";
  }
  const named = quota.guaranteedIn;
  if (typeof guaranteed === "number") {
    const types = named.filter((word) => !/^(cpu|memory|counters\..*)$/.test(word));
    const summed = resource === "devices" && !named.includes(resource);
    return `Guaranteed ${rounded(guaranteed)}${summed ? `, as ${types.join(" and ")}` : ""}.`;
  }
  const none = named.length === 0 ? "No guarantee" : `Guaranteed only in ${named.join(" and ")}`;
  const weight = `weight of ${number(quota.weight)}`;
  return typeof byWeight === "number"
    ? `${none}. By its ${weight}, its part is ${rounded(byWeight)}.`
    : `${none}, with a ${weight}.`;
}
