import { code, empty, section } from "./parts.js";
import { h } from "./preact.js";

/** @param {Scene} scene */
export function setupPage({ group }) {
  return section("Set up", group.name);
}

/** @param {Pulse} _pulse */
export function newGroupPage(_pulse) {
  return section(
    "No resource group yet",
    null,
    empty("Start the server with ", code("--demo"), " for an example, or create a group:"),
    h("pre", null, `curl -X PUT ${new URL("v1/groups/default", location.href)} -d '{}'`),
    empty("The rules and what-if pages need no group."),
  );
}
