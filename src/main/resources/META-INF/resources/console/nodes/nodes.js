// The nodes of a cluster, by device type.

import { address, panelAddress, panelLink, showPanel } from "../common/address.js";
import { button, counted, empty, firstOf, grouped, number } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { DEVICES_A_ROW, drawing, entriesOf } from "./devices.js";
import { shortener } from "./names.js";

export { entriesOf, legend } from "./devices.js";

/** @typedef {import("./devices.js").Manner} Manner */

/** With more nodes than this, devices are drawn small and without names. */
const MOST_ROOMY = 40;
const FIRST_OF_A_TYPE = 600;
const FIRST_FAULTS = 6;

/** Such as "A100 + T4", and empty without devices. @param {Machine} node */
function typesOf(node) {
  return [...new Set(entriesOf(node).map(({ type }) => type))].join(" + ");
}

/** `reserved` counts the devices that no job holds, and that are kept for a job or by a reservation. @param {Machine[]} nodes */
function deviceTotals(nodes) {
  const totals = { all: 0, used: 0, unhealthy: 0, reserved: 0 };
  for (const node of nodes) {
    for (const { ids, unhealthy } of entriesOf(node)) {
      totals.all += ids.length;
      totals.unhealthy += unhealthy.length;
    }
    totals.used += node.replicas.reduce((sum, replica) => sum + replica.share * replica.devices.length, 0);
    const kept = inReservation(node)
      ? entriesOf(node).flatMap(({ ids }) => ids)
      : (node.reserved ?? []).flatMap(({ devices }) => devices);
    totals.reserved += new Set(kept.filter((id) => !node.replicas.some(({ devices }) => devices.includes(id)))).size;
  }
  return totals;
}

/** @param {Machine} node @param {string} word as it was typed into the filter */
export function hasFault(node, word) {
  return (word === "unhealthy" && deviceTotals([node]).unhealthy > 0) || (word === "cordoned" && !!node.unschedulable);
}

/** Shortens the ids of the jobs that run on these nodes. @param {Machine[]} nodes */
export function jobLabels(nodes) {
  return shortener(nodes.flatMap(({ replicas }) => replicas.map(({ job }) => job)));
}

/** @extends {Component<{nodes: Machine[], filtered: boolean, matchesNode: (node: Machine) => boolean, matchesJob: (replica: Named) => boolean}>} */
export class Nodes extends Component {
  /** The links hold the view, so they are drawn again when it changes. */
  view = "";

  /** @param {Nodes["props"]} next */
  shouldComponentUpdate(next) {
    return next.nodes !== this.props.nodes || next.filtered || this.props.filtered || this.view !== `${address().view}`;
  }

  render() {
    const { matchesNode, matchesJob } = this.props;
    this.view = `${address().view}`;
    const nodes = this.props.nodes.filter(
      (node) => matchesNode(node) || node.replicas.some(matchesJob) || node.reserved?.some(matchesJob),
    );
    if (nodes.length === 0) {
      return empty("No node matches, or runs a job that does.");
    }
    const roomy = nodes.length <= MOST_ROOMY;
    const label = roomy ? jobLabels(nodes) : undefined;
    /** @param {Machine} node @returns {Manner} */
    const mannerOf = (node) => ({ wanted: (replica) => matchesNode(node) || matchesJob(replica), label });
    const types = grouped(nodes, (node) => [typesOf(node)]).sort(
      ([, a], [, b]) => deviceTotals(b).all - deviceTotals(a).all,
    );
    const drawn = h(
      "div",
      { class: roomy ? "nodes roomy" : "nodes compact", onKeyDown: moveFocus, onClick: openJob },
      types.map(([type, members]) => this.ofType(type, members, roomy, mannerOf)),
    );
    return [!roomy && types.length > 1 && contents(types), !roomy && faults(nodes), drawn];
  }

  /** @param {string} type @param {Machine[]} nodes @param {boolean} roomy @param {(node: Machine) => Manner} mannerOf */
  ofType(type, nodes, roomy, mannerOf) {
    const columns = Math.min(DEVICES_A_ROW, Math.max(...nodes.map((node) => deviceTotals([node]).all)));
    const shorten = shortener(nodes.map(({ name }) => name));
    const room = roomy ? Math.max(14, 5 * columns - 4) : 16;
    /** @param {Machine} node @param {number} i */
    const card = (node, i) => {
      const manner = mannerOf(node);
      const name = shorten(node.name, room);
      // A roomy card's labels depend on the other nodes' jobs, and there are few such cards.
      const look = roomy ? null : JSON.stringify([node, name, i === 0, node.replicas.map(manner.wanted), this.view]);
      return h(Card, { key: node.name, node, name, first: i === 0, manner, look });
    };
    return h(
      "div",
      { key: type, style: { "--columns": columns, "--nodes": nodes.length } },
      heading(type, nodes),
      firstOf(nodes, FIRST_OF_A_TYPE, (some) => h("div", { class: "grid" }, some.map(card))),
    );
  }
}

/** @extends {Component<{node: Machine, name: string, first: boolean, manner: Manner, look: string | null}>} */
class Card extends Component {
  /** Few nodes of a large cluster change from one round to the next. @param {Card["props"]} next */
  shouldComponentUpdate({ look }) {
    return look === null || look !== this.props.look;
  }

  render() {
    const { node, name, first, manner } = this.props;
    const { used, all } = deviceTotals([node]);
    const roomy = manner.label !== undefined;
    const title = [
      node.name,
      all > 0 && `${number(used)} of ${all} in use`,
      ...troublesOf(node),
      inReservation(node) && "reserved",
    ]
      .filter(Boolean)
      .join(", ");
    const cpu = `${number(node.usedCpu)}${node.cpu === undefined ? "" : `/${number(node.cpu)}`} cores`;
    const href = panelAddress({ node: node.name });
    return h(
      "div",
      { class: `node ${hasFault(node, "unhealthy") ? "faulty" : ""} ${node.unschedulable ? "cordoned" : ""}` },
      h(
        "div",
        { class: "title" },
        h("a", { href, tabIndex: first ? 0 : -1, title, "aria-label": node.name }, name),
        roomy &&
          h("span", { class: "quiet" }, node.unschedulable ? "cordoned" : inReservation(node) ? "reserved" : cpu),
      ),
      all > 0
        ? drawing(node, manner)
        : h("span", { class: "quiet" }, roomy ? counted(node.replicas.length, "replica") : cpu),
    );
  }
}

/** @param {Machine} node */
function troublesOf(node) {
  const { unhealthy } = deviceTotals([node]);
  const off = entriesOf(node).flatMap(({ offNetwork }) => offNetwork).length;
  return [
    unhealthy > 0 && `${unhealthy} unhealthy`,
    off > 0 && `${off} off the network`,
    node.unschedulable && "cordoned",
  ].filter(Boolean);
}

/** @param {Machine} node */
function inReservation({ reservations }) {
  return reservations?.some(({ begun }) => begun) ?? false;
}

/** Among many nodes, the few that have a fault are hard to find. @param {Machine[]} nodes */
function faults(nodes) {
  const faulty = nodes.filter((node) => troublesOf(node).length > 0);
  /** @param {Machine} node */
  const link = (node) =>
    h("span", { key: node.name }, panelLink({ node: node.name }, node.name), ` ${troublesOf(node).join(", ")}`);
  return (
    faulty.length > 0 &&
    h(
      "div",
      { class: "faults quiet" },
      firstOf(faulty, FIRST_FAULTS, (some) => some.map(link)),
    )
  );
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
  const { used, all, reserved } = deviceTotals(nodes);
  const figures = [
    counted(nodes.length, "node"),
    all > 0 && `${number(used)} of ${counted(all, "device")} in use`,
    reserved > 0 && `${number(reserved)} more reserved`,
  ];
  return h("h3", null, type || "Without devices", h("span", { class: "quiet" }, figures.filter(Boolean).join(", ")));
}

/** @param {MouseEvent} event */
export function openJob({ target }) {
  const job = target instanceof HTMLElement ? (target.dataset.job ?? target.dataset.reserved) : undefined;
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
