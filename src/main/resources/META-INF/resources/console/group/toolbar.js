// The head of the Cluster and Jobs pages: the totals of what the filters let pass, and the filters.

import { panelLink, viewAddress } from "../common/address.js";
import { button, counted, number } from "../common/parts.js";
import { deviceTypesOn } from "../jobs/live-jobs.js";
import { entriesOf } from "../nodes/nodes.js";
import { h } from "../preact.js";
import { FILTERS, selection } from "./filter.js";
import { filterBar } from "./filter-bar.js";

/** @typedef {import("./filter.js").Selection} Selection */

/** @param {Scene} scene */
export function toolbar({ group, overview, past }) {
  const { mirrorOf } = group.status;
  const chosen = selection(overview);
  const unfiltered = viewAddress(Object.fromEntries(FILTERS.map((key) => [key, null])));
  return [
    h(
      "div",
      { class: "toolbar" },
      totals(chosen, overview.nodes.length),
      FILTERS.some((key) => chosen.filter[key]) && h("a", { href: unfiltered, class: "button" }, "Clear the filters"),
      mirrorOf
        ? h("span", { class: "quiet" }, `A read-only record of ${mirrorOf}`)
        : !past && panelLink({ submit: "" }, "Submit a job", "button main"),
    ),
    filterBar(overview),
  ];
}

/** @param {Selection} chosen @param {number} allNodes */
function totals(chosen, allNodes) {
  const { nodes, all, used, unhealthy, cordoned } = hardware(chosen);
  const { fault } = chosen.filter;
  /** @param {number} figure @param {string} label */
  const tile = (figure, label) => h("span", null, h("b", null, number(figure)), ` ${label}`);
  /** @param {string} state */
  const jobs = (state) => chosen.jobs.filter((job) => job.state === state).length;
  /** @param {number} count @param {string} word @param {string} unit */
  const faulty = (count, word, unit) =>
    (count > 0 || fault === word) &&
    button(
      tile(count, `${word} ${unit}${count === 1 ? "" : "s"}`),
      () => location.assign(viewAddress({ fault: fault === word ? null : word })),
      fault === word ? "set" : undefined,
    );
  return h(
    "div",
    { class: "totals" },
    tile(nodes, nodes === allNodes ? (nodes === 1 ? "node" : "nodes") : `of ${counted(allNodes, "node")}`),
    all > 0 &&
      (chosen.picksJobs
        ? tile(used, `of ${counted(all, "device")} held`)
        : h("span", null, h("b", null, `${Math.round((100 * used) / all)}%`), ` of ${counted(all, "device")} in use`)),
    faulty(unhealthy, "unhealthy", "device"),
    faulty(cordoned, "cordoned", "node"),
    tile(jobs("running"), "running"),
    jobs("stopping") > 0 && tile(jobs("stopping"), "stopping"),
    tile(jobs("waiting"), "waiting"),
  );
}

/** @type {WeakMap<Selection, ReturnType<typeof summed>>} */
const sums = new WeakMap();

/** @param {Selection} chosen */
function hardware(chosen) {
  const sum = sums.get(chosen) ?? summed(chosen);
  sums.set(chosen, sum);
  return sum;
}

/** `all` counts the devices of nodes without a matching job too, so that a tenant's use is a part of the whole. @param {Selection} chosen */
function summed({ nodes, matchesNode, matchesJob, isType }) {
  const sum = { nodes: 0, all: 0, used: 0, unhealthy: 0, cordoned: 0 };
  for (const node of nodes) {
    const entries = entriesOf(node).filter(({ type }) => isType(type));
    const whole = matchesNode(node);
    const replicas = whole ? node.replicas : node.replicas.filter(matchesJob);
    const typeOf = deviceTypesOn(node);
    sum.all += entries.flatMap(({ ids }) => ids).length;
    for (const { devices, share } of replicas) {
      sum.used += share * devices.map(typeOf).filter(isType).length;
    }
    if (whole || replicas.length > 0 || node.reserved?.some(matchesJob)) {
      sum.nodes++;
      sum.unhealthy += entries.flatMap(({ unhealthy }) => unhealthy).length;
      sum.cordoned += node.unschedulable ? 1 : 0;
    }
  }
  return sum;
}
