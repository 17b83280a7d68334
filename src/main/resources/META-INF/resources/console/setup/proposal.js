// A change that an admin sees tried before it is made.

import { actions, actionsAbout } from "../common/action.js";
import { Problem } from "../common/api.js";
import { notice, time } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { details, harms, isWorse, summary } from "./effects.js";

/** @typedef {import("./effects.js").Effects} Effects */

/**
 * @typedef {object} Proposal
 * @property {string} label of the button that begins the dry run
 * @property {() => Promise<Effects>} dryRun
 * @property {(effects: Effects) => Plan} plan
 * @property {() => Promise<string>} make it makes the change, and says what it has done
 */

/**
 * @typedef {object} Plan
 * @property {string[]} says what the change itself would do
 * @property {string | false} confirm the label of the button that makes it, unless it would change nothing
 * @property {boolean} [risky] whether it deserves a second look though no job would lose anything
 * @property {boolean} [jobless] whether there are no jobs to speak of
 */

/**
 * @typedef {object} Proposing
 * @property {string} subject all that the changes are made from. A dry run is void once this changes
 * @property {(errors: Mistake[] | undefined) => View} form
 * @property {boolean} [showsErrors] whether the form lists the mistakes in its text
 * @property {Proposal[]} proposals
 */

/** A form with its changes. Each is tried first, and made only once that has been confirmed. @param {Proposing} proposing */
export function proposing(proposing) {
  return h(Proposals, proposing);
}

/** @typedef {{subject: string, proposal: Proposal, effects: Effects, at: string, again: boolean}} Trial */

/** @extends {Component<Proposing, {trial?: Trial | undefined, errors?: Mistake[] | undefined, done?: View}>} */
class Proposals extends Component {
  /** @type {{current: HTMLElement | null}} */
  result = { current: null };

  componentDidUpdate() {
    if (this.state.trial && this.state.trial.subject !== this.props.subject) {
      this.setState({ trial: undefined });
    }
  }

  /** @param {Proposal} proposal */
  async begin(proposal) {
    const { subject } = this.props;
    this.setState({ trial: undefined, errors: undefined, done: undefined });
    try {
      this.show({ subject, proposal, effects: await proposal.dryRun(), at: now(), again: false });
    } catch (thrown) {
      const { errors } = Problem.of(thrown);
      if (!this.props.showsErrors || errors.length === 0) {
        throw thrown;
      }
      this.setState({ errors });
    }
    return null;
  }

  /** The group has gone on since the dry run, so that is made again first. @param {Trial} trial */
  async confirm(trial) {
    const effects = await trial.proposal.dryRun();
    if (trial.subject !== this.props.subject) {
      return null;
    }
    if (isWorse(effects, trial.effects)) {
      this.show({ ...trial, effects, at: now(), again: true });
    } else {
      const done = notice("good", await trial.proposal.make(), " at ", time(now()), ".");
      this.setState({ trial: undefined, done }, () => this.result.current?.focus());
    }
    return null;
  }

  /** @param {Trial} trial */
  show(trial) {
    this.setState({ trial }, () => trial.subject === this.props.subject && this.result.current?.focus());
  }

  render() {
    const { subject, form, proposals } = this.props;
    const { trial, errors, done } = this.state;
    const onInput = () => done && this.setState({ done: undefined });
    return h(
      "div",
      { class: "proposing", onInput },
      form(errors),
      actionsAbout(
        subject,
        ...proposals.map((proposal) => ({ label: proposal.label, run: () => this.begin(proposal) })),
      ),
      h(
        "div",
        { ref: this.result, tabIndex: -1, class: "result" },
        done,
        trial?.subject === subject && this.tried(trial),
      ),
    );
  }

  /** @param {Trial} trial */
  tried(trial) {
    const { proposal, effects, at, again } = trial;
    const { says, confirm, risky, jobless } = proposal.plan(effects);
    const cancel = async () => {
      this.setState({ trial: undefined }, () => this.result.current?.focus());
      return null;
    };
    return h(
      "div",
      { key: at, class: "trial" },
      again &&
        notice("bad", "The change was not made, because the group has changed and it would now do more. Look again."),
      h(
        "div",
        { class: `notice ${harms(effects) || risky ? "warn" : ""}`, role: "status" },
        h("b", null, "Dry run at ", time(at), ". Nothing has changed yet."),
        says.map((line) => h("div", null, line)),
        !jobless && summary(effects, "job"),
      ),
      confirm &&
        actions({ label: confirm, style: "main", run: () => this.confirm(trial) }, { label: "Cancel", run: cancel }),
      details(effects),
    );
  }
}

function now() {
  return new Date().toISOString();
}
