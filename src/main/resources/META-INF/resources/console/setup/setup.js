// Where an admin makes a group, and changes its nodes and its policy.

import { withCaller } from "../access/token.js";
import { panelLink, viewAddress } from "../common/address.js";
import { ask, path } from "../common/api.js";
import { fetched } from "../common/fetched.js";
import { code, counted, empty, notice, section } from "../common/parts.js";
import { h } from "../preact.js";
import { AddNodes } from "./add-nodes.js";
import { NodeList } from "./node-list.js";
import { NewGroup, PolicyEditor } from "./policy.js";

/** @param {Scene} scene */
export function setupPage(scene) {
  if (scene.past) {
    return notice(
      "warn",
      "A past round cannot be changed. ",
      h("a", { href: viewAddress({ round: null }) }, "Set up the group as it is now"),
    );
  }
  return withCaller((caller) => page(scene, caller));
}

/** @param {Pulse} pulse */
export function newGroupPage({ groups }) {
  return h(
    "div",
    { class: "new-group" },
    section(
      groups.length === 0 ? "No resource group yet" : "New group",
      null,
      empty(
        "A group is a cluster that this server schedules: a policy, nodes and a queue of jobs. Make the group here, and add its nodes next.",
      ),
      withCaller((caller) => (caller.role === "admin" ? h(NewGroup, { groups }) : onlyAdmins("make a group", caller))),
      groups.length === 0 &&
        empty("For an example, start the server with ", code("--demo"), ". The Rules and What-if pages need no group."),
    ),
  );
}

/** @param {Scene} scene @param {Caller} caller */
function page({ group: { name: group, policyHash, status }, overview: { nodes } }, caller) {
  const editable = caller.role === "admin" && !status.mirrorOf;
  const adding = editable && section("Add nodes", null, h(AddNodes, { group, nodes }));
  const policy = fetched({
    version: policyHash,
    load: () => ask(path`console/data/groups/${group}/policy`),
    show: (/** @type {import("./policy.js").PolicyText} */ live) =>
      editable ? h(PolicyEditor, { group, live }) : h("pre", null, live.text),
  });
  return [
    status.mirrorOf
      ? notice("warn", `This group is a read-only record of ${status.mirrorOf}. Change its nodes and its policy there.`)
      : !editable && onlyAdmins("change this group", caller),
    caller.role === "admin" &&
      h(
        "div",
        { class: "toolbar" },
        h("span", { class: "totals" }, editable && "Each change is tried first, and is made only when you confirm it."),
        h("a", { href: "#/new-group", class: "button" }, "New group"),
      ),
    h(
      "div",
      { class: "columns even setup" },
      h("div", null, section("Nodes", counted(nodes.length, "node"), h(NodeList, { group, nodes, editable })), adding),
      section("Policy", null, policy),
    ),
  ];
}

/** @param {string} task @param {Caller} caller */
function onlyAdmins(task, { name, role }) {
  return notice(
    "warn",
    `Only an admin can ${task}, and `,
    code(name),
    ` is a ${role}. `,
    panelLink({ token: "" }, "Use an admin's token"),
  );
}
