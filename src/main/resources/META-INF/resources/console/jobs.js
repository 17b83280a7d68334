import { section } from "./parts.js";

/** @param {Scene} scene */
export function jobsPage({ group }) {
  return section("Jobs", group.name);
}
