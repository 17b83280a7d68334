// Edit a snapshot or a policy, and see what the live rules would decide differently.

import { address, jobLink } from "./address.js";
import { ask, Problem, path, text } from "./api.js";
import { answerTable, fate } from "./decision.js";
import { explanation } from "./explanation.js";
import { fetched } from "./fetched.js";
import { panel } from "./panel.js";
import { button, code, counted, empty, firstOf, notice, row, section, table, warnings } from "./parts.js";
import { Component, h } from "./preact.js";

const TYPING_PAUSE_MS = 350;
/** No group can have this name. */
const EXAMPLE = "";

/** @typedef {{source: string, original: Case, edited: Case}} Trial */

/** It outlives the page, so that a look at another loses no edit. @type {Trial | undefined} */
let trial;

/** @extends {Component<{pulse: Pulse, group: string}, {problem?: Problem | undefined, loads: number, edits: number}>} */
export class WhatIf extends Component {
  state = /** @type {{problem?: Problem | undefined, loads: number, edits: number}} */ ({ loads: 0, edits: 0 });
  typing = 0;

  componentDidMount() {
    this.beginUnlessBegun();
  }

  beginUnlessBegun() {
    if (!trial) {
      this.begin(this.props.group);
    }
  }

  /** A new tick shows that the server answers again. @param {{pulse: Pulse}} before */
  componentDidUpdate(before) {
    if (this.state.problem?.mayPass && before.pulse.tick !== this.props.pulse.tick) {
      this.setState({ problem: undefined });
      this.beginUnlessBegun();
    }
  }

  /** @param {string} source */
  async begin(source) {
    const unchanged =
      !trial || (trial.edited.snapshot === trial.original.snapshot && trial.edited.policy === trial.original.policy);
    if (!(unchanged || confirm("Discard your edits?"))) {
      this.forceUpdate();
      return;
    }
    try {
      const original = await (source === EXAMPLE ? example() : copyOf(source));
      trial = { source, original, edited: { ...original } };
      this.setState({ loads: this.state.loads + 1, problem: undefined });
    } catch (thrown) {
      this.setState({ problem: Problem.of(thrown) });
    }
  }

  render() {
    const { problem } = this.state;
    const source = trial?.source ?? this.props.group;
    const sources = [
      ...this.props.pulse.groups.map((name) => h("option", { value: name }, `group ${name}`)),
      h("option", { value: EXAMPLE }, "the example"),
    ];
    /** @param {Event & {currentTarget: HTMLSelectElement}} event */
    const onChange = (event) => this.begin(event.currentTarget.value);
    return [
      h(
        "div",
        { class: "toolbar" },
        h("label", null, "Begin with ", h("select", { value: source, onChange }, sources)),
        button("Start again", () => this.begin(source)),
        h("span", { class: "quiet" }, "You edit a copy. Nothing here changes the server."),
      ),
      problem && notice("bad", problem.message),
      trial && this.workbench(trial),
    ];
  }

  /** @param {Trial} current */
  workbench(current) {
    const { original, edited } = current;
    const job = address().panel.get("job");
    /** @template T @param {string} [explain] @returns {Promise<T>} */
    const run = (explain) => ask("console/data/what-if", JSON.stringify({ original, edited, job: explain }));
    return h(
      "div",
      { key: this.state.loads, class: "columns even" },
      h(
        "div",
        null,
        this.editor(edited, "policy", "Policy", "either vendor's document, as pasted", 12),
        this.editor(edited, "snapshot", "Snapshot", "YAML or JSON", 24),
      ),
      h(
        "div",
        null,
        fetched({
          version: `${this.state.edits} ${this.props.pulse.rules.revision}`,
          load: () => run(),
          show: (/** @type {Comparison} */ comparison) => [
            outcome(comparison),
            job !== null &&
              panel(
                `Job ${job}, as edited`,
                fetched({
                  load: () => run(job),
                  show: (/** @type {Explanation} */ explained) => explanation(explained, comparison.priorityPrefix),
                }),
              ),
          ],
          showProblem: (problem) => notice("bad", problem.message),
        }),
      ),
    );
  }

  /** @param {Case} edited @param {keyof Case} part @param {string} title @param {string} hint @param {number} rows */
  editor(edited, part, title, hint, rows) {
    /** @param {Event & {currentTarget: HTMLTextAreaElement}} event */
    const onInput = (event) => {
      edited[part] = event.currentTarget.value;
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.setState({ edits: this.state.edits + 1 }), TYPING_PAUSE_MS);
    };
    return section(title, hint, h(Editor, { title, rows, first: edited[part], onInput }));
  }
}

/** Drawn once, since its text may run to megabytes. @extends {Component<{title: string, rows: number, first: string, onInput: (event: Event & {currentTarget: HTMLTextAreaElement}) => void}>} */
class Editor extends Component {
  shouldComponentUpdate() {
    return false;
  }

  render() {
    const { title, rows, first, onInput } = this.props;
    return h("textarea", { "aria-label": title, rows, wrap: "off", spellcheck: false, defaultValue: first, onInput });
  }
}

/** @param {Comparison} comparison */
function outcome({ answer, changes, added, removed, priorityPrefix, priorityPrefixBefore }) {
  const absent = () => h("span", { class: "quiet" }, "not in the snapshot");
  /** @param {Comparison["changes"]} some */
  const changed = (some) =>
    table(
      ["Job", "Before", "After"],
      some.map(({ job, before, after }) =>
        row(
          job,
          removed.includes(job) ? h("span", { class: "name" }, job) : jobLink(job),
          added.includes(job) ? absent() : fate(before, priorityPrefixBefore),
          removed.includes(job) ? absent() : fate(after, priorityPrefix),
        ),
      ),
    );
  return [
    warnings(answer.warnings),
    section(
      "What changes",
      counted(changes.length, "job"),
      changes.length === 0 ? empty("Nothing so far. Edit the policy or the snapshot.") : firstOf(changes, 25, changed),
    ),
    section(
      "All decisions",
      ["rules ", code(answer.revision)],
      answer.decisions.length === 0 ? empty("No job is waiting.") : answerTable(answer, priorityPrefix),
    ),
  ];
}

/** @returns {Promise<Case>} */
async function example() {
  return { snapshot: await text("console/demo/cluster.yaml"), policy: await text("console/demo/policy.yaml") };
}

/** With a line for each node and job. @param {string} group @returns {Promise<Case>} */
async function copyOf(group) {
  /** @type {{now: string, policy: object, nodes: object[], jobs: object[]}} */
  const { now, policy, nodes, jobs } = await ask(path`v1/groups/${group}/snapshot`);
  /** @param {object[]} items */
  const list = (items) => `[\n${items.map((item) => `  ${JSON.stringify(item)}`).join(",\n")}\n]`;
  return {
    snapshot: `{"now": "${now}",\n"nodes": ${list(nodes)},\n"jobs": ${list(jobs)}}\n`,
    policy: JSON.stringify(policy, null, 2),
  };
}
