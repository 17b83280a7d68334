import { tokenForm } from "../access/token.js";
import { Component, h } from "../preact.js";
import { Problem } from "./api.js";
import { notice } from "./parts.js";

/** @typedef {{label: string, style?: string, run: () => Promise<View | Outcome>}} Action it gives what to show once it is done */

/** What came of an action, and the subject of which that is true. */
export class Outcome {
  /** @param {string} subject as {@link actionsAbout} is given it @param {View} view */
  constructor(subject, view) {
    this.subject = subject;
    this.view = view;
  }
}

/** Buttons that call the server, and what came of the last. A call that needs another token asks for one, and is made again. @param {Action[]} all */
export function actions(...all) {
  return actionsAbout("", ...all);
}

/**
 * Like {@link actions}, but what came of the last goes for good once the subject changes.
 * An action that changes the subject itself gives an {@link Outcome} with the new one.
 * @param {string} subject the state that the notices speak of, such as the live revision or the text of a form
 * @param {Action[]} all
 */
export function actionsAbout(subject, ...all) {
  return h(Actions, { subject, all });
}

/** @extends {Component<{subject: string, all: Action[]}, {outcome?: Outcome | undefined, busy?: boolean}>} */
class Actions extends Component {
  /** @param {Action} action */
  async run(action) {
    if (this.state.busy) {
      return;
    }
    this.setState({ busy: true });
    const result = await action.run().catch((thrown) => {
      const problem = Problem.of(thrown);
      return [notice("bad", problem.message), problem.wantsToken && tokenForm(() => this.run(action))];
    });
    const outcome = result instanceof Outcome ? result : new Outcome(this.props.subject, result);
    this.setState({ outcome, busy: false });
  }

  /** @param {{subject: string}} before */
  componentDidUpdate(before) {
    const { subject } = this.props;
    if (before.subject !== subject && before.subject === this.state.outcome?.subject) {
      this.setState({ outcome: undefined });
    }
  }

  render() {
    const { outcome, busy } = this.state;
    // A button that is really disabled would lose the focus.
    const buttons = this.props.all.map((action) =>
      h(
        "button",
        { type: "button", class: action.style, "aria-disabled": !!busy, onClick: () => this.run(action) },
        action.label,
      ),
    );
    return [
      h("div", { class: "buttons" }, buttons),
      h("div", { "aria-live": "polite" }, !busy && outcome?.subject === this.props.subject && outcome.view),
    ];
  }
}
