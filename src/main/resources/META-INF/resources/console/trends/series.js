// Sums and units of the series that the server sends for plots.

import { number } from "../common/parts.js";

/** @typedef {Schemas["Trends"]} Trends */
/** @typedef {(number | null)[]} Series */
/** What all the plots of a page have in common. @typedef {{edges: number[], height: number, marked: number | undefined}} Frame */

/** The unit in which a resource is shown. @param {string} resource */
export function amountsOf(resource) {
  const units = new Map(Object.entries({ devices: "devices", cpu: "cores", memory: "GiB" }));
  const size = resource === "memory" ? 2 ** 30 : 1;
  return {
    unit: units.get(resource) ?? `${resource} devices`,
    scaled: (/** @type {Series} */ series) => series.map((value) => (value === null ? null : value / size)),
  };
}

/** Over the intervals that have a value, each by its length. Null if none has. @param {Series} series @param {number[]} edges */
export function meanOf(series, edges) {
  let [sum, time] = [0, 0];
  series.forEach((value, i) => {
    const length = value === null ? 0 : (edges[i + 1] ?? 0) - (edges[i] ?? 0);
    sum += (value ?? 0) * length;
    time += length;
  });
  return time > 0 ? sum / time : null;
}

/** @param {Series} series */
export function mostOf(series) {
  return Math.max(0, ...series.map((value) => value ?? 0));
}

/** To three digits, or to the whole number if that has more. @param {number} value */
export function rounded(value) {
  return number(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}
