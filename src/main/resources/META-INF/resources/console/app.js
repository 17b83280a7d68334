// The frame of the console. It asks the server once a second what is new, while its tab can be seen.

import { address, groupAddress, showPanel } from "./address.js";
import { ask, changes, Problem } from "./api.js";
import { fetched } from "./fetched.js";
import { ClusterPage } from "./group.js";
import { groupFrame } from "./group-frame.js";
import { jobsPage } from "./jobs.js";
import { panel } from "./panel.js";
import { badge, code, empty, notice } from "./parts.js";
import { Component, h, render } from "./preact.js";
import { rulesPage } from "./rules.js";
import { newGroupPage, setupPage } from "./setup.js";
import { ruleSource } from "./source.js";
import { callerLink, signIn, standing, tokenForm, withCaller } from "./token.js";
import { trendsPage } from "./trends.js";
import { WhatIf } from "./what-if.js";

const TICK_MS = 1000;

/** The pages about one group, by their names in the address. @type {Map<string, {label: string, show: (scene: Scene) => View}>} */
const GROUP_PAGES = new Map([
  ["groups", { label: "Cluster", show: (scene) => h(ClusterPage, scene) }],
  ["jobs", { label: "Jobs", show: jobsPage }],
  ["trends", { label: "Over time", show: trendsPage }],
  ["setup", { label: "Set up", show: setupPage }],
]);

/** @extends {Component<object, {tick: number}>} */
class App extends Component {
  state = { tick: 0 };
  /** The one last looked at, which the other pages lead back to. */
  group = "";
  /** @type {string[]} */
  groups = [];

  componentDidMount() {
    const tick = () => document.hidden || this.setState((state) => ({ tick: state.tick + 1 }));
    setInterval(tick, TICK_MS);
    changes.addEventListener("change", tick);
    addEventListener("hashchange", () => this.forceUpdate());
  }

  async pulse() {
    /** @type {RulesStatus} */
    const rules = await ask("v1/rules");
    // The rules can be seen and rolled back while the database is away.
    /** @type {{groups: {name: string}[]} | null} */
    const listed = await ask("v1/groups").catch(Problem.only(503, () => null));
    this.groups = listed?.groups.map(({ name }) => name) ?? this.groups;
    return { rules, groups: this.groups, tick: this.state.tick, listed: listed !== null };
  }

  render() {
    return fetched({
      version: this.state.tick,
      load: () => this.pulse(),
      show: (pulse) => [
        this.bar(pulse),
        h(
          "main",
          null,
          pulse.listed || notice("bad", "The groups cannot be listed. The server's database may be away."),
          this.page(pulse),
          overlay(pulse),
        ),
      ],
      showProblem: (problem, stale) =>
        problem.wantsToken
          ? [null, h("main", null, signIn(problem))]
          : [
              notice("bad", `${problem.message} Trying again${stale ? "; what you see may be out of date" : ""}.`),
              stale,
            ],
    });
  }

  /** @param {Pulse} pulse */
  chosenGroup({ groups }) {
    const known = [this.group, "default", ...groups].find((name) => groups.includes(name)) ?? "";
    this.group = address().group || known;
    return this.group;
  }

  /** @param {Pulse} pulse */
  bar(pulse) {
    const { rules, groups } = pulse;
    const group = this.chosenGroup(pulse);
    /** @param {string} tab @param {string} href @param {string} label */
    const link = (tab, href, label) =>
      h("a", { href, "aria-current": address().tab === tab ? "page" : undefined }, label);
    /** @param {Event & {currentTarget: HTMLSelectElement}} event */
    const onChange = (event) => location.assign(groupAddress(event.currentTarget.value, address().tab));
    return h(
      "header",
      { class: "top" },
      h("h1", null, h("img", { src: "console/icon.svg", alt: "" }), "Docket"),
      h(
        "nav",
        null,
        [...GROUP_PAGES].map(([tab, { label }]) => link(tab, groupAddress(group, tab), label)),
        link("rules", "#/rules", "Rules"),
        link("what-if", "#/what-if", "What-if"),
      ),
      groups.length > 0 &&
        GROUP_PAGES.has(address().tab) &&
        h(
          "label",
          null,
          "Group ",
          h(
            "select",
            { value: group, onChange },
            groups.map((name) => h("option", { value: name }, name)),
          ),
        ),
      h(
        "a",
        { href: "#/rules", class: "revision" },
        "rules ",
        code(rules.revision),
        rules.pinned && badge("rolled back"),
        rules.failure && badge("reload refused"),
        rules.ignoredRevision && badge("folders ignored"),
        rules.outOfStep && badge("out of step"),
        rules.gate?.state === "running" && badge("gate running"),
      ),
      callerLink(),
    );
  }

  /** @param {Pulse} pulse */
  page(pulse) {
    const { tab } = address();
    const group = this.chosenGroup(pulse);
    const ofGroup = GROUP_PAGES.get(tab);
    if (ofGroup) {
      if (address().group !== group) {
        // So that a link copied from here names the group.
        history.replaceState(null, "", groupAddress(group, tab));
      }
      return h("div", { key: "group" }, group === "" ? newGroupPage(pulse) : groupFrame(group, pulse, ofGroup.show));
    }
    /** @type {Map<string, () => View>} */
    const pages = new Map(
      Object.entries({
        "new-group": () => newGroupPage(pulse),
        rules: () => rulesPage(pulse),
        "what-if": () => h(WhatIf, { pulse, group }),
      }),
    );
    return h("div", { key: tab }, pages.get(tab)?.() ?? empty("There is no such page."));
  }
}

/** The panels that every page has. @param {Pulse} pulse */
function overlay({ rules }) {
  const open = address().panel;
  const rule = open.get("rule");
  if (rule !== null) {
    return panel(rule, ruleSource(rule, open.get("revision") ?? rules.revision));
  }
  return open.has("token") && panel("Token", [withCaller(standing), tokenForm(() => showPanel({}))]);
}

render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
