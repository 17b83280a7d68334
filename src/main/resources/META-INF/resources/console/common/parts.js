// Small pieces that the pages share.

import { Component, h } from "../preact.js";

/** @param {string} title @param {View} aside @param {View[]} content */
export function section(title, aside, ...content) {
  return h(
    "section",
    { "aria-label": title },
    h("header", null, h("h2", null, title), aside && h("span", { class: "quiet" }, aside)),
    ...content,
  );
}

/** @param {"bad" | "warn" | "good"} tone @param {View[]} content */
export function notice(tone, ...content) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, ...content);
}

/** Nothing if there are none. @param {string[]} all */
export function warnings(all) {
  return (
    all.length > 0 &&
    notice(
      "warn",
      firstOf(all, 3, (some) => some.map((warning) => h("div", null, warning))),
    )
  );
}

/** @param {string[]} folders */
export function folderList(folders) {
  return folders.map((folder) => h("div", null, code(folder)));
}

/** @param {View[]} content */
export function empty(...content) {
  return h("p", { class: "empty" }, ...content);
}

/** @param {string} word an action, a state or a code, which the style sheet may know */
export function badge(word) {
  return h("span", { class: "badge", "data-word": word }, word);
}

/** @param {string} text */
export function code(text) {
  return h("code", null, text);
}

/** @param {View} label @param {() => void} onClick @param {string} [style] */
export function button(label, onClick, style) {
  return h("button", { type: "button", class: style, onClick }, label);
}

/** @param {string[]} headings @param {View} rows @param {string} [style] */
export function table(headings, rows, style) {
  return h(
    "table",
    { class: style },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", null, rows),
  );
}

/** @param {string | number} key @param {View[]} cells */
export function row(key, ...cells) {
  return h(
    "tr",
    { key },
    cells.map((cell) => h("td", null, cell)),
  );
}

/** Leaves out a term that has no value. @param {Record<string, View>} terms */
export function facts(terms) {
  return h(
    "dl",
    null,
    Object.entries(terms).map(([term, value]) => value && [h("dt", null, term), h("dd", null, value)]),
  );
}

/** @param {Record<string, string> | undefined} pairs tags or labels */
export function chips(pairs) {
  return pairs && Object.entries(pairs).map(([key, value]) => [code(`${key}=${value}`), " "]);
}

/** In the reader's zone, with the date unless that is today. @param {string} instant */
export function time(instant) {
  const date = new Date(instant);
  const today = date.toDateString() === new Date().toDateString();
  return h("time", { dateTime: instant, title: instant }, today ? date.toLocaleTimeString() : date.toLocaleString());
}

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

/** @param {number} value */
export function number(value) {
  return NUMBER.format(value);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function gibibytes(bytes) {
  return `${number(Math.round((bytes / 2 ** 30) * 10) / 10)}Gi`;
}

/** In order of first appearance. @template T @param {T[]} items @param {(item: T) => string[]} keysOf */
export function grouped(items, keysOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const members = groups.get(key) ?? [];
      members.push(item);
      groups.set(key, members);
    }
  }
  return [...groups];
}

/** The first of many, with a button for more. @template T @param {T[]} items @param {number} first @param {(some: T[]) => View} show */
export function firstOf(items, first, show) {
  return h(/** @type {typeof FirstOf<T>} */ (FirstOf), { items, first, show });
}

/** @template T @extends {Component<{items: T[], first: number, show: (some: T[]) => View}, {most?: number}>} */
class FirstOf extends Component {
  render() {
    const { items, first, show } = this.props;
    const most = this.state.most ?? first;
    const left = items.length - most;
    return [
      show(items.slice(0, most)),
      left > 0 && button(`Show more (${number(left)} left)`, () => this.setState({ most: most * 4 }), "more"),
    ];
  }
}
