// A group's nodes as a list, from which an admin picks those to change.

import { panelLink } from "../common/address.js";
import { tonedBadge } from "../common/decision.js";
import { button, counted, empty, firstOf, number, row } from "../common/parts.js";
import { entriesOf } from "../nodes/nodes.js";
import { Component, h } from "../preact.js";
import { expanded } from "./name-ranges.js";
import { cordon, removal, uncordon } from "./node-actions.js";
import { proposing } from "./proposal.js";

/** @extends {Component<{group: string, nodes: Machine[], editable: boolean}, {typed: string, picked: Set<string>}>} */
export class NodeList extends Component {
  state = { typed: "", picked: /** @type {Set<string>} */ (new Set()) };

  render() {
    const { group, nodes, editable } = this.props;
    const found = nodes.filter(matcher(this.state.typed));
    // A node that the search hides is not changed, since nobody can see that it is picked.
    const names = found.map(({ name }) => name).filter((name) => this.state.picked.has(name));
    const list = () =>
      nodes.length === 0 ? empty("None yet.") : [this.search(found, names), this.table(found, names)];
    return editable
      ? proposing({
          subject: JSON.stringify(names),
          form: list,
          proposals: names.length === 0 ? [] : [cordon, uncordon, removal].map((proposal) => proposal(group, names)),
        })
      : list();
  }

  /** @param {Machine[]} found @param {string[]} picked */
  search(found, picked) {
    const { nodes, editable } = this.props;
    /** @param {Event & {currentTarget: HTMLInputElement}} event */
    const onInput = (event) => this.setState({ typed: event.currentTarget.value });
    return h(
      "div",
      { class: "buttons" },
      h("input", {
        type: "search",
        "aria-label": "Find nodes",
        placeholder: "Name, range, type or cordoned",
        value: this.state.typed,
        onInput,
      }),
      found.length < nodes.length &&
        h("span", { class: "quiet" }, `${number(found.length)} of ${counted(nodes.length, "node")}`),
      picked.length > 0
        ? [
            h("b", null, `${number(picked.length)} picked`),
            button("Pick none", () => this.setState({ picked: new Set() }), "more"),
          ]
        : editable && h("span", { class: "quiet" }, "Pick nodes to cordon or remove. Open one to mark its devices."),
    );
  }

  /** @param {Machine[]} found @param {string[]} picked */
  table(found, picked) {
    const { editable } = this.props;
    const all = found.map(({ name }) => name);
    const headings = [
      editable && this.box(`Pick all ${counted(all.length, "node")}`, all, picked.length === all.length),
      "Node",
      "Devices",
      "State",
      "Jobs",
    ];
    /** @param {Machine} node */
    const line = (node) =>
      row(
        node.name,
        editable && this.box(`Pick ${node.name}`, [node.name], this.state.picked.has(node.name)),
        panelLink({ node: node.name }, node.name, "name"),
        entriesOf(node)
          .map(({ ids, type }) => `${ids.length} × ${type}`)
          .join(", ") || "none",
        stateOf(node),
        number(new Set(node.replicas.map(({ job }) => job)).size),
      );
    return found.length === 0
      ? empty("No node matches.")
      : firstOf(found, 10, (some) =>
          h(
            "table",
            { class: "node-list" },
            h(
              "thead",
              null,
              h(
                "tr",
                null,
                headings.map((heading) => h("th", { scope: "col" }, heading)),
              ),
            ),
            h("tbody", null, some.map(line)),
          ),
        );
  }

  /** @param {string} label @param {string[]} names @param {boolean} checked */
  box(label, names, checked) {
    const onChange = () => {
      const picked = new Set(this.state.picked);
      for (const name of names) {
        picked[checked ? "delete" : "add"](name);
      }
      this.setState({ picked });
    };
    return h("input", { type: "checkbox", "aria-label": label, checked, onChange });
  }
}

/** @param {Machine} node */
function stateOf(node) {
  const unhealthy = entriesOf(node).flatMap((entry) => entry.unhealthy).length;
  return node.unschedulable || unhealthy > 0
    ? [
        node.unschedulable && tonedBadge("cordoned", "warn"),
        " ",
        unhealthy > 0 && tonedBadge(`${unhealthy} unhealthy`, "bad"),
      ]
    : h("span", { class: "quiet" }, "schedulable");
}

/** A text with brackets names nodes exactly. @param {string} typed @returns {(node: Machine) => boolean} */
function matcher(typed) {
  if (/[[,]/.test(typed)) {
    try {
      const names = new Set(expanded(typed));
      return ({ name }) => names.has(name);
    } catch {
      // The range is still being typed.
    }
  }
  const text = typed.trim().toLowerCase();
  return (node) =>
    node.name.toLowerCase().includes(text) ||
    (text === "cordoned" && !!node.unschedulable) ||
    entriesOf(node).some(
      ({ type, unhealthy }) => type.toLowerCase() === text || (text === "unhealthy" && unhealthy.length > 0),
    );
}
