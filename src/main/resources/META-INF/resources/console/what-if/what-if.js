// Edit a snapshot or a policy, and see what the live rules would decide differently from a baseline.

import { address, groupAddress, viewAddress } from "../common/address.js";
import { Problem } from "../common/api.js";
import { tonedBadge } from "../common/decision.js";
import { editor } from "../common/editor.js";
import { fetched } from "../common/fetched.js";
import { button, empty, notice, section } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { baselinePicker } from "./baseline-picker.js";
import { outcome, sides } from "./comparison.js";
import { isOfBaseline, mistakes } from "./mistakes.js";
import { baselineOf, nameOf, Trial } from "./trial.js";

/** @typedef {import("./trial.js").Source} Source */
/** @typedef {import("./trial.js").Part} Part */
/** @typedef {{errors: Mistake[], loading?: Source | undefined, failed?: {source: Source, problem: Problem} | undefined}} State */

const TYPING_PAUSE_MS = 350;

/** These outlive the page, so that a look at another loses no edit. */
const trial = new Trial();
let showsBaseline = false;
/** The group and round that the address named when the baseline was last chosen. */
let followed = "";

/** @extends {Component<{pulse: Pulse, group: string}, State>} */
export class WhatIf extends Component {
  /** @type {State} */
  state = { errors: [] };
  typing = 0;
  /** The trial's version when typing last paused. */
  settled = trial.version;
  /** Of several baselines on their way, only this one is taken. @type {Source | undefined} */
  latest;

  componentDidMount() {
    this.follow(trial.source.kind === "group");
  }

  /** A new tick shows that the server answers again. @param {{pulse: Pulse}} before */
  componentDidUpdate(before) {
    const { failed } = this.state;
    if (failed?.problem.mayPass && before.pulse.tick !== this.props.pulse.tick && !trial.typed) {
      this.load(failed.source);
    }
    this.follow(false);
  }

  /** @returns {Source} */
  addressed() {
    const group = address().group || this.props.group;
    return group ? { kind: "group", group, round: address().view.get("round") ?? "" } : { kind: "example" };
  }

  /** Until something is typed, the baseline is what the address names. @param {boolean} afresh */
  follow(afresh) {
    const source = this.addressed();
    if ((afresh || followed !== JSON.stringify(source)) && !trial.hasEdits && !trial.typed) {
      followed = JSON.stringify(source);
      this.load(source);
    }
  }

  /** @param {Source} source */
  choose(source) {
    if (!trial.typed || confirm("Discard the text that you have put in the baseline?")) {
      this.load(source);
    } else {
      this.forceUpdate();
    }
  }

  /** @param {Source} source */
  async load(source) {
    this.latest = source;
    this.setState({ loading: source, failed: undefined });
    const loaded = await baselineOf(source).catch(Problem.of);
    if (this.latest !== source) {
      return;
    }
    if (loaded instanceof Problem) {
      showsBaseline ||= trial.baseline.snapshot === "";
      this.setState({ loading: undefined, failed: { source, problem: loaded } });
      return;
    }
    if (source.kind === "group" && JSON.stringify(source) !== JSON.stringify(this.addressed())) {
      history.replaceState(null, "", groupAddress(source.group, "what-if"));
      history.replaceState(null, "", viewAddress({ round: source.round }));
    }
    followed = JSON.stringify(this.addressed());
    showsBaseline = source.kind === "pasted";
    trial.load(source, loaded);
    this.settled = trial.version;
    this.setState({ loading: undefined, errors: [] });
  }

  componentWillUnmount() {
    if (this.state.loading) {
      followed = "";
    }
    this.latest = undefined;
  }

  /** @param {() => void} change @param {number} [pause] how long to wait for a further change */
  apply(change, pause = 0) {
    change();
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.settled = trial.version;
      this.forceUpdate();
    }, pause);
  }

  render() {
    const { failed, loading } = this.state;
    const addressed = this.addressed();
    return [
      baselinePicker(loading ?? trial.source, this.props.pulse.groups, trial.loads, (source) => this.choose(source)),
      failed &&
        notice(
          "bad",
          "The baseline has not been loaded. ",
          failed.problem.message,
          failed.problem.status === 403 && " You can paste a snapshot, or choose the example.",
        ),
      addressed.kind === "group" &&
        followed !== JSON.stringify(addressed) &&
        (trial.hasEdits || trial.typed) &&
        notice(
          "warn",
          "Your work is as you left it, with its own baseline. ",
          button(`Make ${nameOf(addressed.group, addressed.round)} the baseline`, () => this.choose(addressed)),
        ),
      h(
        "div",
        { class: "columns even what-if" },
        h("div", null, this.tabs(), this.editors(true), this.editors(false)),
        h(
          "div",
          null,
          sides(trial, (change) => this.apply(change)),
          loading ? empty("Loading the baseline…") : this.results(),
        ),
      ),
    ];
  }

  tabs() {
    /** @param {boolean} baseline @param {string} label */
    const tab = (baseline, label) =>
      h(
        "button",
        { type: "button", "aria-pressed": showsBaseline === baseline, onClick: () => this.show(baseline) },
        label,
        this.state.errors.some(({ source }) => source && isOfBaseline(source) === baseline) &&
          tonedBadge("errors", "bad"),
      );
    return h("div", { class: "sides" }, tab(true, "Baseline"), tab(false, "Edited"));
  }

  /** @param {boolean} baseline @param {() => void} [then] */
  show(baseline, then) {
    showsBaseline = baseline;
    this.forceUpdate(then);
  }

  /** Those of the other side are only hidden, so that they keep their place and what can be undone. @param {boolean} baseline */
  editors(baseline) {
    /** @param {Part} part @param {string} label @param {string} hint @param {string} placeholder @param {number} rows */
    const box = (part, label, hint, placeholder, rows) =>
      section(
        label,
        hint,
        editor({
          label,
          rows,
          placeholder,
          text: (baseline ? trial.baseline : trial.edited)[part],
          errors: this.state.errors.filter(({ source }) => source === label.toLowerCase()),
          onInput: (text) =>
            this.apply(() => (baseline ? trial.editBaseline(part, text) : trial.edit(part, text)), TYPING_PAUSE_MS),
        }),
      );
    return h(
      "div",
      { hidden: showsBaseline !== baseline },
      box(
        "policy",
        baseline ? "Baseline policy" : "Policy",
        "replaces any policy in the snapshot",
        "Paste either vendor's document, or leave this empty for the snapshot's own policy.",
        11,
      ),
      box("snapshot", baseline ? "Baseline snapshot" : "Snapshot", "YAML or JSON", "Paste a snapshot.", 22),
    );
  }

  results() {
    if (trial.baseline.snapshot === "") {
      return empty("Paste a snapshot into the baseline. Then change the policy or the snapshot under Edited.");
    }
    const load = async () => {
      const version = trial.version;
      const answer = await trial.compare().catch(Problem.of);
      this.setState({ errors: answer instanceof Problem ? answer.errors : [] });
      if (answer instanceof Problem) {
        throw answer;
      }
      return { comparison: answer, version };
    };
    return fetched({
      key: String(trial.loads),
      version: `${this.settled} ${this.props.pulse.rules.revision}`,
      load,
      show: ({ comparison, version }) =>
        h(
          "div",
          { "aria-busy": version !== trial.version },
          outcome(comparison, trial, (change) => this.apply(change)),
        ),
      showProblem: (problem) =>
        notice(
          "bad",
          problem.errors.length > 0
            ? mistakes(problem.errors, (baseline, then) => this.show(baseline, then))
            : problem.message,
        ),
    });
  }
}
