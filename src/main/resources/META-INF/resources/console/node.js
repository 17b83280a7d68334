// The panel of one node.

import { jobLink } from "./address.js";
import { ranges } from "./decision.js";
import { colourOf, drawing, entriesOf } from "./nodes.js";
import { badge, chips, code, empty, facts, gibibytes, number, row, table } from "./parts.js";
import { h } from "./preact.js";

/** @param {Scene} scene @param {string} name */
export function nodeDetails({ overview }, name) {
  const node = overview.nodes.find((each) => each.name === name);
  if (!node) {
    return empty("The group has no such node.");
  }
  const entries = entriesOf(node);
  return [
    h(
      "div",
      { class: "roomy" },
      drawing(node, true, () => true),
    ),
    facts({
      State: node.unschedulable ? "cordoned" : "schedulable",
      Devices: entries
        .map((entry) => described(entry, entries.length > 1 || entry.ids.at(-1) !== entry.ids.length - 1))
        .join(", "),
      Rings: node.rings.map(ranges).join(" and "),
      Unhealthy: ranges(entries.flatMap(({ unhealthy }) => unhealthy)),
      "Off the network": ranges(entries.flatMap(({ offNetwork }) => offNetwork)),
      CPU: `${number(node.usedCpu)} in use${node.cpu === undefined ? "" : ` of ${number(node.cpu)}`}`,
      Memory: `${gibibytes(node.usedMemory)} in use${node.memory === undefined ? "" : ` of ${node.memory}`}`,
      Labels: chips(node.labels),
      Taints: node.taints?.map(({ key, value, effect }) => [code(`${key}${value ? `=${value}` : ""}:${effect}`), " "]),
    }),
    node.replicas.length === 0
      ? empty("Nothing runs here.")
      : table(["Job", "Kind", "Tenant", "Devices"], node.replicas.map(replicaRow)),
  ];
}

/** @param {ReturnType<typeof entriesOf>[number]} entry @param {boolean} withIds */
function described({ type, ids, memory, mig }, withIds) {
  const details = [withIds && `ids ${ranges(ids)}`, memory, mig && "MIG"].filter(Boolean).join(", ");
  return `${ids.length} × ${type}${details && ` (${details})`}`;
}

/** @param {Replica} replica @param {number} index */
function replicaRow({ job, kind, tenant, devices, slot, share, stopping }, index) {
  const swatch = h("i", { class: "swatch", style: { backgroundColor: colourOf(job) } });
  return row(
    index,
    [swatch, jobLink(job), " ", stopping && badge("stopping")],
    kind,
    tenant,
    `${share < 1 ? `${number(share)} of device ` : ""}${ranges(devices)}${slot === undefined ? "" : `, slot ${slot}`}`,
  );
}
