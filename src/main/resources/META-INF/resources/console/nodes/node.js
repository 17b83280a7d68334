// The panel of one node.

import { jobLink } from "../common/address.js";
import { moment } from "../common/clock.js";
import { ranges } from "../common/decision.js";
import { badge, chips, code, empty, facts, gibibytes, notice, number, row, table } from "../common/parts.js";
import { h } from "../preact.js";
import { nodeActions } from "../setup/node-actions.js";
import { colourOf, drawing, entriesOf, jobName } from "./devices.js";
import { losses } from "./losses.js";
import { jobLabels, openJob } from "./nodes.js";

/** A node that has been removed still has its losses. @param {Scene} scene @param {string} name */
export function nodeDetails(scene, name) {
  const { overview, past } = scene;
  const node = overview.nodes.find((each) => each.name === name);
  return [
    past && notice("warn", `As it was at ${moment(overview.now)}.`),
    node ? state(node) : empty(past ? "The group had no such node then." : "The group has no such node now."),
    node && !past && nodeActions(scene.group, node),
    losses(scene, name, node),
  ];
}

/** @param {Machine} node */
function state(node) {
  const entries = entriesOf(node);
  const rows = [
    ...node.replicas.map((replica) => ({ replica, word: replica.stopping ? "stopping" : "" })),
    ...(node.reserved ?? []).map((replica) => ({ replica, word: "reserved" })),
  ];
  return [
    h("div", { class: "roomy", onClick: openJob }, drawing(node, { wanted: () => true, label: jobLabels([node]) })),
    facts({
      State: node.unschedulable ? "cordoned" : "schedulable",
      Reserved: node.reservations?.map(reservation),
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
    node.replicas.length === 0 && empty("Nothing runs here."),
    rows.length > 0 && table(["Job", "Kind", "Tenant", "On devices"], rows.map(replicaRow)),
  ];
}

/** @param {NonNullable<Machine["reservations"]>[number]} reservation */
function reservation({ name, tenants, from, to }) {
  return h("div", null, code(name), ` for ${tenants.join(", ") || "nobody"}, from ${moment(from)} to ${moment(to)}`);
}

/** @param {ReturnType<typeof entriesOf>[number]} entry @param {boolean} withIds */
function described({ type, ids, memory, mig }, withIds) {
  const details = [withIds && `ids ${ranges(ids)}`, memory, mig && "MIG"].filter(Boolean).join(", ");
  return `${ids.length} × ${type}${details && ` (${details})`}`;
}

/** @param {{replica: Replica, word: string}} booked @param {number} index */
function replicaRow({ replica: { job, kind, tenant, devices, slot, share }, word }, index) {
  const swatch = h("i", { class: "swatch", style: { backgroundColor: colourOf(job) } });
  return row(
    index,
    [swatch, job ? jobLink(job) : jobName(job), " ", word && badge(word)],
    kind,
    tenant,
    `${share < 1 ? `${number(share)} of device ` : ""}${ranges(devices)}${slot === undefined ? "" : `, slot ${slot}`}`,
  );
}
