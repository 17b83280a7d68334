import { Problem } from "./api.js";
import { notice } from "./parts.js";
import { Component, h } from "./preact.js";
import { tokenForm } from "./token.js";

/** @typedef {{label: string, style?: string, run: () => Promise<View>}} Action it gives what to show once it is done */

/** Buttons that call the server, and what came of the last. A call that needs another token asks for one, and is made again. @param {Action[]} all */
export function actions(...all) {
  return h(Actions, { all });
}

/** @extends {Component<{all: Action[]}, {outcome?: View, busy?: boolean}>} */
class Actions extends Component {
  /** @param {Action} action */
  async run(action) {
    if (this.state.busy) {
      return;
    }
    this.setState({ busy: true });
    const outcome = await action.run().catch((thrown) => {
      const problem = Problem.of(thrown);
      return [notice("bad", problem.message), problem.wantsToken && tokenForm(() => this.run(action))];
    });
    this.setState({ outcome, busy: false });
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
    return [h("div", { class: "buttons" }, buttons), h("div", { "aria-live": "polite" }, outcome)];
  }
}
