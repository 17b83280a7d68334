// The frame of the console. It asks the server once a second what is new, while its tab can be seen.

import { callerLink, signIn, standing, tokenForm, withCaller } from "./access/token.js";
import { address, groupAddress, showPanel } from "./common/address.js";
import { ask, changes } from "./common/api.js";
import { fetched } from "./common/fetched.js";
import { panel } from "./common/panel.js";
import { badge, code, empty, notice } from "./common/parts.js";
import { StalenessBanner } from "./common/staleness.js";
import { ClusterPage } from "./group/group.js";
import { groupFrame } from "./group/group-frame.js";
import { jobsPage } from "./jobs/jobs.js";
import { Component, h, render } from "./preact.js";
import { rulesPage } from "./rules/rules.js";
import { ruleSource } from "./rules/source.js";
import { newGroupPage, setupPage } from "./setup/setup.js";
import { trendsPage } from "./trends/trends.js";
import { WhatIf } from "./what-if/what-if.js";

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
  /** Null until they have been listed. @type {string[] | null} */
  groups = null;

  componentDidMount() {
    const tick = () => document.hidden || this.setState((state) => ({ tick: state.tick + 1 }));
    setInterval(tick, TICK_MS);
    changes.addEventListener("change", tick);
    addEventListener("hashchange", () => this.forceUpdate());
  }

  /** Apart from the rules, which can be seen and rolled back while the database is away. */
  async listGroups() {
    /** @type {{groups: {name: string}[]}} */
    const { groups } = await ask("v1/groups");
    const known = JSON.stringify(this.groups);
    this.groups = groups.map(({ name }) => name);
    if (known !== JSON.stringify(this.groups)) {
      this.forceUpdate();
    }
  }

  render() {
    const { tick } = this.state;
    return [
      h(StalenessBanner, null),
      fetched({
        version: tick,
        load: () => ask("v1/rules"),
        show: (/** @type {RulesStatus} */ rules) => {
          const pulse = { rules, groups: this.groups ?? [], tick };
          return [
            this.bar(pulse),
            h("main", null, this.page(pulse), overlay(pulse)),
            h("div", { hidden: true }, fetched({ version: tick, load: () => this.listGroups(), show: () => null })),
          ];
        },
        showProblem: (problem, stale) =>
          problem.wantsToken ? [null, h("main", null, signIn(problem))] : [notice("bad", problem.message), stale],
      }),
    ];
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
        link("what-if", groupAddress(group, "what-if"), "What-if"),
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
      if (group === "" && this.groups === null) {
        return empty("Loading…");
      }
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
  return open.has("token") && panel("Access", [withCaller(standing), tokenForm(() => showPanel({}))]);
}

render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
