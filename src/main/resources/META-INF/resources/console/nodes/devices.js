// The devices of one node, by ring and coloured by job.

import { number } from "../common/parts.js";
import { h } from "../preact.js";

/** How to draw the jobs on devices. Without `label` they have no names. */
/** @typedef {{wanted: (replica: Named) => boolean, label?: (job: string, room: number) => string}} Manner */

export const DEVICES_A_ROW = 8;
const LETTERS_A_DEVICE = 7;

/** @type {WeakMap<Machine, ReturnType<typeof readEntries>>} */
const ENTRIES = new WeakMap();

/** A node's entries that have devices, each with its ids spelt out. @param {Machine} node */
export function entriesOf(node) {
  const entries = ENTRIES.get(node) ?? readEntries(node);
  ENTRIES.set(node, entries);
  return entries;
}

/** @param {Machine} node */
function readEntries(node) {
  let next = 0;
  return [node.devices ?? []]
    .flat()
    .map((entry) => {
      const ids = entry.ids ?? Array.from({ length: entry.count ?? 0 }, (_, i) => next + i);
      next = Math.max(next, ...ids.map((id) => id + 1));
      return { ...entry, ids, unhealthy: entry.unhealthy ?? [], offNetwork: entry.offNetwork ?? [] };
    })
    .filter(({ ids }) => ids.length > 0);
}

/** Ids that differ in one character still get colours that are far apart. Another tenant's jobs are grey. @param {string} job */
export function colourOf(job) {
  let hash = 0;
  for (const character of job) {
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return `oklch(${[74, 81, 88][(hash >>> 20) % 3]}% ${job === "" ? 0 : 0.11} ${(hash >>> 0) % 360})`;
}

/** The server sends no id for a job that the caller may not see. @param {string} job */
export function jobName(job) {
  return job || "another tenant's job";
}

/** Devices that are in no ring come last, entry by entry. @param {Machine} node @param {Manner} manner */
export function drawing(node, manner) {
  const ringed = new Set(node.rings.flat());
  const loose = entriesOf(node).map(({ ids }) => ids.filter((id) => !ringed.has(id)));
  return h(
    "div",
    { class: "devices", "aria-hidden": true },
    node.rings.map((ids) => run(node, ids, "ring", manner)),
    loose.map((ids) => ids.length > 0 && run(node, ids, "loose", manner)),
  );
}

export function legend() {
  /** @param {string} style @param {string} meaning */
  const sample = (style, meaning) => h("span", null, h("i", { class: style }), meaning);
  return h(
    "p",
    { class: "legend quiet" },
    sample("ring", "ring"),
    sample("device", "free"),
    sample("device held", "a job's"),
    sample("device shared", "shared"),
    sample("device held stopping", "stopping"),
    sample("device reserved", "reserved"),
    sample("device reserved-soon", "reserved later"),
    sample("device unhealthy", "unhealthy"),
    sample("device off-network", "off the network"),
  );
}

/** One name spans the neighbouring devices of a row that its job holds whole. @param {Machine} node @param {number[]} ids @param {string} style @param {Manner} manner */
function run(node, ids, style, manner) {
  const holders = ids.map((id) => node.replicas.find(({ devices, share }) => share >= 1 && devices.includes(id))?.job);
  /** @param {number} i */
  const continues = (i) => i % DEVICES_A_ROW > 0 && holders[i] !== undefined && holders[i] === holders[i - 1];
  /** @param {number} i @returns {number} */
  const spanFrom = (i) => (continues(i + 1) ? 1 + spanFrom(i + 1) : 1);
  return h(
    "div",
    { class: style, style: { "--columns": Math.min(ids.length, DEVICES_A_ROW) } },
    ids.map((id, i) => device(node, id, continues(i) ? 0 : spanFrom(i), manner)),
  );
}

/** @param {Machine} node @param {number} id @param {number} span how many devices its label covers @param {Manner} manner */
function device(node, id, span, { wanted, label }) {
  const entries = entriesOf(node);
  const entry = entries.find(({ ids }) => ids.includes(id));
  const fault = entry?.unhealthy.includes(id) ? "unhealthy" : entry?.offNetwork.includes(id) ? "off-network" : "";
  const keptFor = node.reserved?.find(({ devices }) => devices.includes(id));
  const reservation = node.reservations?.find(({ begun }) => begun) ?? node.reservations?.[0];
  const reserved = keptFor || reservation?.begun ? "reserved" : reservation ? "reserved-soon" : "";
  const title = [
    `${entries.length > 1 ? `${entry?.type} ` : ""}device ${id}${fault && ` (${fault})`}`,
    keptFor && `reserved for ${jobName(keptFor.job)}`,
    reservation && `in the ${reservation.begun ? "" : "coming "}reservation ${reservation.name}`,
  ]
    .filter(Boolean)
    .join(", ");
  const slices = node.replicas
    .filter((replica) => replica.devices.includes(id))
    .sort((a, b) => (a.slot ?? 0) - (b.slot ?? 0))
    .map((replica) => {
      const { job, share, stopping } = replica;
      const room = Math.floor(LETTERS_A_DEVICE * share * span);
      return h(
        "span",
        {
          class: `${stopping ? "stopping" : ""} ${wanted(replica) ? "" : "faded"}`,
          style: { width: `${share * 100}%`, backgroundColor: colourOf(job) },
          title: `${jobName(job)}: ${share < 1 ? `${number(share)} of ` : ""}${title}`,
          "data-job": job || undefined,
        },
        label && room >= 3 && h("bdi", { style: { "--span": span } }, label(job, room)),
      );
    });
  return h("div", { class: `device ${fault} ${reserved}`, title, "data-reserved": keptFor?.job || undefined }, slices);
}
