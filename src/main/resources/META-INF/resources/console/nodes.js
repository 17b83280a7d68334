// Each node's devices, by ring and coloured by job.

import { panelAddress, showPanel } from "./address.js";
import { button, counted, empty, firstOf, grouped, number } from "./parts.js";
import { Component, h } from "./preact.js";

/** With more nodes than this, devices are drawn small and without names. */
const MOST_ROOMY = 40;
const FIRST_OF_A_TYPE = 600;

/** A node's entries that have devices, each with its ids spelt out. @param {Machine} node */
export function entriesOf(node) {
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

/** Such as "A100 + T4", and empty without devices. @param {Machine} node */
export function typesOf(node) {
  return [...new Set(entriesOf(node).map(({ type }) => type))].join(" + ");
}

/** @param {Machine[]} nodes */
export function deviceTotals(nodes) {
  const totals = { all: 0, used: 0, unhealthy: 0 };
  for (const node of nodes) {
    for (const { ids, unhealthy } of entriesOf(node)) {
      totals.all += ids.length;
      totals.unhealthy += unhealthy.length;
    }
    totals.used += node.replicas.reduce((sum, replica) => sum + replica.share * replica.devices.length, 0);
  }
  return totals;
}

/** Ids that differ in one character still get colours that are far apart. @param {string} job */
export function colourOf(job) {
  let hash = 0;
  for (const character of job) {
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return `oklch(${[74, 81, 88][(hash >>> 20) % 3]}% 0.11 ${(hash >>> 0) % 360})`;
}

/** @extends {Component<{nodes: Machine[], filtered: boolean, matchesNode: (node: Machine) => boolean, matchesJob: (replica: Named) => boolean}, {current?: string}>} */
export class Nodes extends Component {
  /** @param {Nodes["props"]} next */
  shouldComponentUpdate(next) {
    return next.nodes !== this.props.nodes || next.filtered || this.props.filtered;
  }

  render() {
    const { matchesNode: named, matchesJob: matches } = this.props;
    const nodes = this.props.nodes.filter((node) => named(node) || node.replicas.some(matches));
    if (nodes.length === 0) {
      return empty("No node matches, or runs a job that does.");
    }
    const roomy = nodes.length <= MOST_ROOMY;
    const types = grouped(nodes, (node) => [typesOf(node)]).sort(
      ([, a], [, b]) => deviceTotals(b).all - deviceTotals(a).all,
    );
    const drawn = h(
      "div",
      { class: roomy ? "nodes roomy" : "nodes compact", onKeyDown: moveFocus, onClick: openJob },
      types.map(([type, members]) =>
        h(
          "div",
          { key: type },
          heading(type, members),
          firstOf(members, FIRST_OF_A_TYPE, (some) =>
            h(
              "div",
              { class: "grid" },
              some.map((node, i) => card(node, i === 0, roomy, (replica) => named(node) || matches(replica))),
            ),
          ),
        ),
      ),
    );
    return [!roomy && types.length > 1 && contents(types), drawn];
  }
}

/** Devices that are in no ring come last, entry by entry. @param {Machine} node @param {boolean} roomy @param {(replica: Named) => boolean} wanted */
export function drawing(node, roomy, wanted) {
  const ringed = new Set(node.rings.flat());
  const loose = entriesOf(node).map(({ ids }) => ids.filter((id) => !ringed.has(id)));
  /** @param {number[]} ids @param {string} style */
  const run = (ids, style) =>
    h(
      "div",
      { class: style },
      ids.map((id) => device(node, id, roomy, wanted)),
    );
  return h(
    "div",
    { class: "devices", "aria-hidden": true },
    node.rings.map((ids) => run(ids, "ring")),
    loose.map((ids) => ids.length > 0 && run(ids, "loose")),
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
    sample("device unhealthy", "unhealthy"),
    sample("device off-network", "off the network"),
  );
}

/** @param {Machine} node @param {string} word as it was typed into the filter */
export function hasFault(node, word) {
  return (word === "unhealthy" && deviceTotals([node]).unhealthy > 0) || (word === "cordoned" && !!node.unschedulable);
}

/** Most of a large cluster is scrolled out of sight, so this sums up each type and leads to it. @param {[string, Machine[]][]} types */
function contents(types) {
  return h(
    "div",
    { class: "types" },
    types.map(([type, nodes], i) => {
      const { used, all } = deviceTotals(nodes);
      const use = all > 0 ? `, ${Math.round((100 * used) / all)}%` : "";
      return button([h("b", null, type || "Without devices"), ` ${counted(nodes.length, "node")}${use}`], () => {
        const part = document.querySelector(".nodes")?.children[i];
        part?.parentElement?.scrollTo({ top: /** @type {HTMLElement} */ (part).offsetTop });
        part?.querySelector("a")?.focus({ preventScroll: true });
      });
    }),
  );
}

/** @param {string} type @param {Machine[]} nodes */
function heading(type, nodes) {
  const { used, all } = deviceTotals(nodes);
  const use = all > 0 ? `, ${number(used)} of ${counted(all, "device")} in use` : "";
  return h("h3", null, type || "Without devices", h("span", { class: "quiet" }, counted(nodes.length, "node") + use));
}

/** @param {Machine} node @param {boolean} first @param {boolean} roomy @param {(replica: Named) => boolean} wanted */
function card(node, first, roomy, wanted) {
  const { used, all, unhealthy } = deviceTotals([node]);
  const state = [
    all > 0 && `${number(used)} of ${all} in use`,
    unhealthy > 0 && `${unhealthy} unhealthy`,
    node.unschedulable && "cordoned",
  ];
  const cpu = `${number(node.usedCpu)}${node.cpu === undefined ? "" : `/${number(node.cpu)}`} cores`;
  return h(
    "div",
    { key: node.name, class: node.unschedulable ? "node cordoned" : "node" },
    h(
      "div",
      { class: "title" },
      h(
        "a",
        {
          href: panelAddress({ node: node.name }),
          tabIndex: first ? 0 : -1,
          title: [node.name, ...state].filter(Boolean).join(", "),
        },
        node.name,
      ),
      roomy && h("span", { class: "quiet" }, node.unschedulable ? "cordoned" : cpu),
    ),
    all > 0
      ? drawing(node, roomy, wanted)
      : h("span", { class: "quiet" }, roomy ? counted(node.replicas.length, "replica") : cpu),
  );
}

/** @param {Machine} node @param {number} id @param {boolean} roomy @param {(replica: Named) => boolean} wanted */
function device(node, id, roomy, wanted) {
  const entries = entriesOf(node);
  const entry = entries.find(({ ids }) => ids.includes(id));
  const fault = entry?.unhealthy.includes(id) ? "unhealthy" : entry?.offNetwork.includes(id) ? "off-network" : "";
  const label = `${entries.length > 1 ? `${entry?.type} ` : ""}device ${id}${fault && ` (${fault})`}`;
  const slices = node.replicas
    .filter((replica) => replica.devices.includes(id))
    .sort((a, b) => (a.slot ?? 0) - (b.slot ?? 0))
    .map((replica) =>
      h(
        "span",
        {
          class: `${replica.stopping ? "stopping" : ""} ${wanted(replica) ? "" : "faded"}`,
          style: { width: `${replica.share * 100}%`, backgroundColor: colourOf(replica.job) },
          title: `${replica.job}: ${replica.share < 1 ? `${number(replica.share)} of ` : ""}${label}`,
          "data-job": replica.job,
        },
        // A cell has room for a few letters, and the namespace would take them all.
        roomy && replica.share >= 0.5 && replica.job.replace(/^.*\/(gang:)?(?=.)/, ""),
      ),
    );
  return h("div", { class: `device ${fault}`, title: label }, slices);
}

/** @param {MouseEvent} event */
function openJob({ target }) {
  const job = target instanceof HTMLElement ? target.dataset.job : undefined;
  if (job !== undefined) {
    showPanel({ job });
  }
}

/** Each type is one stop for Tab, and the arrow keys go from node to node. @param {KeyboardEvent} event */
function moveFocus(event) {
  if (
    !(event.target instanceof HTMLAnchorElement && event.currentTarget instanceof HTMLElement) ||
    event.altKey ||
    event.metaKey
  ) {
    return;
  }
  const links = [...event.currentTarget.querySelectorAll("a")];
  const at = links.indexOf(event.target);
  const here = event.target.getBoundingClientRect();
  /** @type {Record<string, () => HTMLElement | undefined>} */
  const moves = {
    ArrowRight: () => links[at + 1],
    ArrowLeft: () => links[at - 1],
    ArrowDown: () => nearestInNextRow(here, links.slice(at + 1)),
    ArrowUp: () => nearestInNextRow(here, links.slice(0, at).reverse()),
    Home: () => links[0],
    End: () => links.at(-1),
  };
  const move = moves[event.key];
  if (move) {
    event.preventDefault();
    move()?.focus();
  }
}

/** @param {DOMRect} here @param {HTMLElement[]} onward */
function nearestInNextRow(here, onward) {
  const boxes = onward.slice(0, 100).map((link) => ({ link, box: link.getBoundingClientRect() }));
  const top = boxes.find(({ box }) => box.top !== here.top)?.box.top;
  /** @param {DOMRect} box */
  const aside = (box) => Math.abs(box.left - here.left);
  return boxes.filter(({ box }) => box.top === top).sort((a, b) => aside(a.box) - aside(b.box))[0]?.link;
}
