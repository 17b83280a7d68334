import { section } from "./parts.js";

/** @param {Scene} scene */
export function trendsPage({ group }) {
  return section("Over time", group.name);
}
