// A resource group at a glance.

import { panelLink, showPanel } from "./address.js";
import { Log } from "./log.js";
import { deviceTotals, hasFault, legend, Nodes, typesOf } from "./nodes.js";
import { button, code, empty, number, section } from "./parts.js";
import { Component, h } from "./preact.js";
import { queue } from "./queue.js";
import { quotas } from "./quotas.js";

/** @extends {Component<Scene, {typed?: string}>} */
export class ClusterPage extends Component {
  render() {
    const { group, overview } = this.props;
    const { mirrorOf } = group.status;
    const filter = (this.state.typed ?? "").trim().toLowerCase();
    /** @param {string} text */
    const found = (text) => text.toLowerCase().includes(filter);
    /** @param {Named} named */
    const matches = ({ job, tenant }) => found(job) || found(tenant ?? "");
    const waiting = overview.queue.filter((job) => matches(job) || job.lanes.some(({ type }) => found(type ?? "")));
    const prefix = overview.priorityPrefix;
    return [
      h(
        "div",
        { class: "toolbar" },
        totals(group, overview, (typed) => this.setState({ typed })),
        this.search(),
        mirrorOf
          ? h("span", { class: "quiet" }, `A read-only record of ${mirrorOf}`)
          : panelLink({ submit: "" }, "Submit a job", "button main"),
      ),
      h(
        "div",
        { class: "columns glance" },
        overview.nodes.length === 0
          ? section(
              "Nodes",
              null,
              empty("None yet.", !mirrorOf && [" Add one with ", code(`PUT /v1/groups/${group.name}/nodes/NAME`), "."]),
            )
          : section(
              "Nodes",
              null,
              h(Nodes, {
                nodes: overview.nodes,
                filtered: filter !== "",
                matchesNode: (node) => found(`${node.name}\n${typesOf(node)}`) || hasFault(node, filter),
                matchesJob: matches,
              }),
              legend(),
            ),
        h(
          "div",
          null,
          section("Queue", overview.queueMode, queue(waiting, prefix, filter !== "")),
          overview.quotas.length > 0 && section("Quotas", null, quotas(overview.quotas)),
        ),
        h(Log, { group, prefix, matches: found }),
      ),
    ];
  }

  search() {
    const typed = this.state.typed ?? "";
    return h("input", {
      type: "search",
      "aria-label": "Filter by job, tenant, node or device type. Enter opens the job with this id.",
      placeholder: "Job, tenant, node or type",
      value: typed,
      onInput: (/** @type {Event & {currentTarget: HTMLInputElement}} */ event) =>
        this.setState({ typed: event.currentTarget.value }),
      onKeyDown: (/** @type {KeyboardEvent} */ event) =>
        event.key === "Enter" && typed.trim() !== "" && showPanel({ job: typed.trim() }),
    });
  }
}

/** @param {Group} group @param {Overview} overview @param {(typed: string) => void} setFilter */
function totals({ status }, overview, setFilter) {
  const { all, used, unhealthy } = deviceTotals(overview.nodes);
  /** @param {string} figure @param {string} label */
  const tile = (figure, label) => h("span", null, h("b", null, figure), ` ${label}`);
  return h(
    "div",
    { class: "totals" },
    tile(number(status.nodes), status.nodes === 1 ? "node" : "nodes"),
    all > 0 && tile(`${Math.round((100 * used) / all)}%`, `of ${number(all)} devices in use`),
    unhealthy > 0 && button(tile(number(unhealthy), "unhealthy"), () => setFilter("unhealthy")),
    tile(number(status.running), "running"),
    status.stopping > 0 && tile(number(status.stopping), "stopping"),
    tile(number(status.waiting), "waiting"),
  );
}
