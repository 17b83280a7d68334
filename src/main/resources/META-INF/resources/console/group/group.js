// A resource group at a glance.

import { groupAddress, viewAddress } from "../common/address.js";
import { scaleOf } from "../common/decision.js";
import { empty, section } from "../common/parts.js";
import { legend, Nodes } from "../nodes/nodes.js";
import { h } from "../preact.js";
import { selection } from "./filter.js";
import { Log } from "./log.js";
import { queue } from "./queue.js";
import { chosenQuotas } from "./quotas.js";
import { toolbar } from "./toolbar.js";

/** @param {Scene} scene */
export function ClusterPage(scene) {
  const { overview } = scene;
  const chosen = selection(overview);
  return [
    toolbar(scene),
    h(
      "div",
      { class: "columns glance" },
      nodes(scene, chosen),
      h(
        "div",
        null,
        section(
          "Queue",
          `${overview.queueMode}; ${scaleOf(overview.priorityPrefix)}`,
          queue(chosen, overview.priorityPrefix),
        ),
        overview.quotas.length > 0 && section("Quotas", null, chosenQuotas(overview, chosen)),
      ),
      h(Log, scene),
    ),
  ];
}

/** @param {Scene} scene @param {import("./filter.js").Selection} chosen */
function nodes({ group, overview, past }, { nodes: some, filter, picksJobs, matchesNode, matchesJob }) {
  if (overview.nodes.length === 0) {
    const setup = h("a", { href: groupAddress(group.name, "setup") }, "Add nodes");
    return section("Nodes", null, empty("None yet.", !group.status.mirrorOf && !past && [" ", setup, "."]));
  }
  return section(
    "Nodes",
    filter.fault && [
      `only those that are ${filter.fault}. `,
      h("a", { href: viewAddress({ fault: null }) }, "Show the others too"),
    ],
    h(Nodes, { nodes: some, filtered: picksJobs, matchesNode, matchesJob }),
    legend(),
  );
}
