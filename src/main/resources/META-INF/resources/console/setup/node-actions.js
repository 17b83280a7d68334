// What an admin can do to the nodes that a group has.

import { withCaller } from "../access/token.js";
import { panelLink } from "../common/address.js";
import { ask, change, path } from "../common/api.js";
import { ranges } from "../common/decision.js";
import { counted } from "../common/parts.js";
import { entriesOf } from "../nodes/nodes.js";
import { Component, h } from "../preact.js";
import { nodeNames } from "./effects.js";
import { proposing } from "./proposal.js";

/** @typedef {import("./proposal.js").Proposal} Proposal */

/** For the panel of one node, as it is now. @param {Group} group @param {Machine} node */
export function nodeActions(group, node) {
  if (group.status.mirrorOf) {
    return h(
      "p",
      { class: "quiet" },
      `This group is a read-only record of ${group.status.mirrorOf}. Change the node there.`,
    );
  }
  return withCaller(({ role }) =>
    role === "admin"
      ? h(NodeActions, { key: node.name, group: group.name, node })
      : h(
          "p",
          { class: "quiet" },
          "Only an admin can cordon or change this node. ",
          panelLink({ token: "" }, "Use an admin's token"),
        ),
  );
}

/** @param {string} group @param {string[]} names */
export function cordon(group, names) {
  const note = "Running jobs stay, and no new job is placed there.";
  return edit(group, names, { patch: { unschedulable: true } }, "Cordon", "Cordoned", note);
}

/** @param {string} group @param {string[]} names */
export function uncordon(group, names) {
  return edit(group, names, { patch: { unschedulable: false } }, "Uncordon", "Uncordoned");
}

/** @param {string} group @param {string[]} names */
export function removal(group, names) {
  return edit(group, names, { remove: true }, "Remove", "Removed");
}

/** @extends {Component<{group: string, node: Machine}>} */
class NodeActions extends Component {
  /** The devices whose boxes differ from the node's, so that the others follow what the server says. @type {Map<number, boolean>} */
  ticked = new Map();

  render() {
    const { group, node } = this.props;
    const entries = entriesOf(node);
    const ids = entries.flatMap((entry) => entry.ids).sort((a, b) => a - b);
    const now = new Set(entries.flatMap((entry) => entry.unhealthy));
    this.ticked = new Map([...this.ticked].filter(([id, unhealthy]) => unhealthy !== now.has(id)));
    const unhealthy = ids.filter((id) => this.ticked.get(id) ?? now.has(id));
    return [
      h("h3", null, "Change this node"),
      proposing({
        subject: JSON.stringify([unhealthy, node.unschedulable]),
        form: () =>
          ids.length > 0 &&
          h(
            "fieldset",
            { class: "ticks" },
            h("legend", null, "Unhealthy devices"),
            ids.map((id) => this.box(id, unhealthy.includes(id))),
          ),
        proposals: [
          ...(this.ticked.size > 0 ? [health(group, node.name, unhealthy)] : []),
          (node.unschedulable ? uncordon : cordon)(group, [node.name]),
          removal(group, [node.name]),
        ],
      }),
    ];
  }

  /** @param {number} id @param {boolean} checked */
  box(id, checked) {
    const onChange = () => {
      this.ticked.set(id, !checked);
      this.forceUpdate();
    };
    return h(
      "label",
      null,
      h("input", { type: "checkbox", "aria-label": `Device ${id} is unhealthy`, checked, onChange }),
      id,
    );
  }
}

/** @param {string} group @param {string} name @param {number[]} unhealthy @returns {Proposal} */
function health(group, name, unhealthy) {
  const note =
    unhealthy.length === 0
      ? "All its devices would be healthy."
      : `Only ${unhealthy.length === 1 ? "device" : "devices"} ${ranges(unhealthy)} would be unhealthy.`;
  const patch = { devices: { unhealthy } };
  return {
    ...edit(group, [name], { patch }, "Mark the devices of", "Marked the devices of", note),
    label: "Mark devices…",
  };
}

/**
 * @param {string} group @param {string[]} names @param {{patch: object} | {remove: true}} what
 * @param {string} verb @param {string} done the verb's past tense @param {string} [note]
 * @returns {Proposal}
 */
function edit(group, names, what, verb, done, note) {
  const route = path`console/data/groups/${group}`;
  const body = JSON.stringify({ names, ...what });
  /** @param {Schemas["EffectsNodes"] | undefined} nodes */
  const touched = (nodes) => [...(nodes?.changed ?? []), ...(nodes?.removed ?? [])];
  return {
    label: `${verb}…`,
    dryRun: () => ask(`${route}/dry-run/node-edit`, body),
    plan: ({ nodes }) => {
      const some = touched(nodes);
      const same = nodes?.unchanged ?? 0;
      return {
        says: [
          ...(some.length > 0 ? [`This would ${verb.toLowerCase()} ${nodeNames(some)}. ${note ?? ""}`] : []),
          ...(same > 0 ? [`${counted(same, "node")} ${same === 1 ? "is" : "are"} like that already.`] : []),
        ],
        confirm: some.length > 0 && `${verb} ${counted(some.length, "node")}`,
        risky: "remove" in what,
      };
    },
    make: async () => {
      const some = touched(await change(`${route}/node-edit`, body));
      return some.length > 0 ? `${done} ${nodeNames(some)}` : "Nothing was left to change";
    },
  };
}
