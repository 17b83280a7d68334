// The controls that put filters into the address.

import { showPanel, viewAddress } from "../common/address.js";
import { liveJobs } from "../jobs/live-jobs.js";
import { entriesOf } from "../nodes/nodes.js";
import { Component, h } from "../preact.js";
import { currentFilter, STATES } from "./filter.js";

/** @typedef {Event & {currentTarget: HTMLInputElement}} Typing */
/** @typedef {keyof typeof NAMED} NamedKey */

const NAMED = { tenant: "Tenant", user: "User", node: "Node", type: "Device type", tag: "Tag" };
const NAMED_KEYS = /** @type {NamedKey[]} */ (Object.keys(NAMED));
const FAULTS = ["unhealthy", "cordoned"];
const MOST_SUGGESTED = 100;
const TYPING_PAUSE_MS = 250;

/** @param {Overview} overview */
export function filterBar(overview) {
  const filter = currentFilter();
  /** @param {NamedKey} key */
  const named = (key) => h(ExactField, { name: key, value: filter[key], overview });

  return h(
    "search",
    { class: "filters" },
    h(SearchField, { value: filter.q }),
    named("tenant"),
    named("user"),
    choice("state", "State", [...STATES.keys()], filter.state),
    choice("kind", "Kind", ["task", "service", "notebook"], filter.kind),
    named("node"),
    named("type"),
    named("tag"),
    exactOffers(overview, filter.q),
  );
}

/** @param {string} key @param {string} label @param {string[]} options @param {string} value */
export function choice(key, label, options, value, unset = "any") {
  /** @param {Typing} event */
  const onChange = (event) => location.assign(viewAddress({ [key]: event.currentTarget.value }));
  return h(
    "div",
    { class: value ? "field set" : "field" },
    h("label", { for: `only-${key}` }, label),
    h(
      "select",
      { id: `only-${key}`, value, onChange },
      [...new Set(["", ...options, value])].map((option) => h("option", { value: option }, option || unset)),
    ),
  );
}

/** Someone who searches for a tenant's name is offered that tenant. @param {Overview} overview @param {string} searched */
function exactOffers(overview, searched) {
  /** @param {string} key @param {string} label @param {string[]} names */
  const offers = (key, label, names) =>
    names
      .filter((name) => name.toLowerCase() === searched.toLowerCase())
      .map((name) => h("a", { href: viewAddress({ q: null, [key]: name }) }, `Show only the ${label} ${name}`));
  const all =
    searched === ""
      ? []
      : [
          ...NAMED_KEYS.flatMap((key) => offers(key, NAMED[key].toLowerCase(), namesIn(overview)[key])),
          ...offers("fault", "nodes that are", FAULTS),
        ];
  return all.length > 0 && h("p", null, all);
}

/** @extends {Component<{value: string}, {typed?: string | undefined}>} */
class SearchField extends Component {
  timer = 0;

  componentWillUnmount() {
    clearTimeout(this.timer);
  }

  /** @param {string} typed */
  search(typed) {
    clearTimeout(this.timer);
    // Back should not go through every letter.
    location.replace(viewAddress({ q: typed.trim() }));
  }

  /** @param {{value: string}} before */
  componentDidUpdate(before) {
    if (before.value !== this.props.value && this.state.typed?.trim() !== this.props.value && !this.timer) {
      this.setState({ typed: undefined });
    }
  }

  render() {
    const { value } = this.props;
    const onInput = (/** @type {Typing} */ { currentTarget: { value: typed } }) => {
      this.setState({ typed });
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.timer = 0;
        this.search(typed);
      }, TYPING_PAUSE_MS);
    };
    /** @param {KeyboardEvent & Typing} event */
    const onKeyDown = (event) => {
      const job = event.currentTarget.value.trim();
      if (event.key === "Enter" && job !== "") {
        // The same key would otherwise go on to press the panel's first button.
        event.preventDefault();
        this.search(job);
        this.timer = 0;
        showPanel({ job });
      }
    };
    return h(
      "div",
      { class: value ? "field wide set" : "field wide" },
      h("label", { for: "only-q" }, "Search"),
      h("input", {
        id: "only-q",
        type: "search",
        placeholder: "Part of an id or node name",
        title: "Enter opens the job with this id, even if it has ended.",
        autocomplete: "off",
        value: this.state.typed ?? value,
        onInput,
        onKeyDown,
      }),
    );
  }
}

/** It filters once a name is chosen or entered, since half a name would match nothing. @extends {Component<{name: NamedKey, value: string, overview: Overview}, {typed?: string | undefined, entered?: boolean}>} */
class ExactField extends Component {
  /** @param {{value: string}} before */
  componentDidUpdate(before) {
    if (before.value !== this.props.value) {
      this.setState({ typed: undefined });
    }
  }

  render() {
    const { name, value, overview } = this.props;
    const shown = this.state.typed ?? value;
    const part = shown.trim().toLowerCase();
    const suggested = this.state.entered
      ? namesIn(overview)[name].filter((each) => each.toLowerCase().includes(part))
      : [];
    const onChange = (/** @type {Typing} */ event) => {
      if (event.currentTarget.value.trim() !== value) {
        location.assign(viewAddress({ [name]: event.currentTarget.value.trim() }));
      }
    };
    const onInput = (/** @type {Typing} */ event) => {
      this.setState({ typed: event.currentTarget.value });
      if (event.currentTarget.value === "") {
        onChange(event);
      }
    };
    return h(
      "div",
      { class: `field ${name === "node" ? "wide" : ""} ${value ? "set" : ""}` },
      h("label", { for: `only-${name}` }, NAMED[name]),
      h("input", {
        id: `only-${name}`,
        type: "search",
        list: `known-${name}`,
        placeholder: name === "tag" ? "key=value" : "any",
        autocomplete: "off",
        value: shown,
        onFocus: () => this.setState({ entered: true }),
        onInput,
        onChange,
      }),
      h(
        "datalist",
        { id: `known-${name}` },
        suggested.slice(0, MOST_SUGGESTED).map((each) => h("option", { key: each, value: each })),
      ),
    );
  }
}

/** @type {WeakMap<Overview, Record<NamedKey, string[]>>} */
const knownNames = new WeakMap();

/** @param {Overview} overview */
function namesIn(overview) {
  const names = knownNames.get(overview) ?? gatheredNames(overview);
  knownNames.set(overview, names);
  return names;
}

/** @param {Overview} overview */
function gatheredNames(overview) {
  const jobs = [...liveJobs(overview).values()];
  const { compare } = new Intl.Collator("en", { numeric: true });
  /** @param {string[]} names */
  const sorted = (names) => [...new Set(names)].sort(compare);
  return {
    tenant: sorted(jobs.flatMap(({ tenant }) => tenant ?? [])),
    user: sorted(jobs.flatMap(({ user }) => user ?? [])),
    node: overview.nodes.map(({ name }) => name),
    type: sorted([...overview.nodes.flatMap(entriesOf).map(({ type }) => type), ...Object.keys(overview.typeKeys)]),
    tag: sorted(jobs.flatMap(({ tags }) => Object.entries(tags ?? {}).map(([key, value]) => `${key}=${value}`))),
  };
}
