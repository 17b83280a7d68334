// The address holds the page, its view and any open panel, so each can be linked to and Back works.

import { h } from "../preact.js";

/** These keys say what is being looked at: the filters and the past round. They outlast panels, and go along from page to page. */
const VIEW = [
  "q",
  "tenant",
  "user",
  "state",
  "kind",
  "node",
  "type",
  "tag",
  "fault",
  "order",
  "span",
  "resource",
  "round",
];

/** A key of the view has this before it in the address, since "node" also names a panel. */
const PREFIX = "only.";
const PLAIN = ["q", "order", "span", "resource", "round"];

export function address() {
  const hash = location.hash.slice(1);
  const [page = ""] = hash.split("?");
  const [, tab = "", group = ""] = page.split("/");
  const panel = new URLSearchParams(hash.slice(page.length));
  const view = new URLSearchParams();
  for (const key of VIEW) {
    const value = panel.get(written(key));
    panel.delete(written(key));
    if (value) {
      view.set(key, value);
    }
  }
  return { page, tab: tab || "groups", group: decoded(group), view, panel };
}

/** A page of a group. The view goes along unless the group changes. @param {string} name @param {string} [tab] */
export function groupAddress(name, tab = "groups") {
  const { group, view } = address();
  return joined(`/${tab}/${encodeURIComponent(name)}`, group === name ? Object.fromEntries(view) : {}, {});
}

/** This page or another of its group, with no panel. @param {Record<string, string | null>} changes null or "" takes a key away @param {string} [tab] */
export function viewAddress(changes, tab) {
  const { page, group, view } = address();
  return joined(tab ? `/${tab}/${encodeURIComponent(group)}` : page, { ...Object.fromEntries(view), ...changes }, {});
}

/** @param {Record<string, string>} panel none closes it */
export function panelAddress(panel) {
  const { page, view } = address();
  return joined(page, Object.fromEntries(view), panel);
}

/** @param {Record<string, string>} panel */
export function showPanel(panel) {
  location.hash = panelAddress(panel);
}

/** @param {Record<string, string>} panel @param {View} label @param {string} [style] */
export function panelLink(panel, label, style) {
  return h("a", { href: panelAddress(panel), class: style }, label);
}

/** @param {string} job */
export function jobLink(job) {
  return panelLink({ job }, job, "name");
}

/** @param {string} rule @param {string} revision */
export function ruleLink(rule, revision) {
  return panelLink({ rule, revision }, rule, "rule");
}

/** @param {string} part as someone may have typed it */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} page @param {Record<string, string | null>} view @param {Record<string, string>} panel */
function joined(page, view, panel) {
  const kept = Object.entries(view).flatMap(([key, value]) => (value ? [[written(key), value]] : []));
  const query = new URLSearchParams([...kept, ...Object.entries(panel)]).toString();
  return `#${page || "/"}${query && "?"}${query}`;
}

/** @param {string} key of the view */
function written(key) {
  return PLAIN.includes(key) ? key : PREFIX + key;
}
