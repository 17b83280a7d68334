// The address holds the page and any open panel, so each view can be linked to and Back works.

import { h } from "./preact.js";

export function address() {
  const [page = "", query = ""] = location.hash.slice(1).split("?");
  const [, tab = "", group = ""] = page.split("/");
  return { page, tab: tab || "groups", group: decoded(group), panel: new URLSearchParams(query) };
}

/** @param {string} name */
export function groupAddress(name) {
  return `#/groups/${encodeURIComponent(name)}`;
}

/** @param {Record<string, string>} panel none closes it */
export function panelAddress(panel) {
  const query = new URLSearchParams(panel).toString();
  return `#${address().page || "/"}${query && "?"}${query}`;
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
