import { Component, h } from "../preact.js";
import { address, showPanel } from "./address.js";
import { button } from "./parts.js";
import { StalenessBanner } from "./staleness.js";

/** A dialog over the page, so the browser keeps focus in it, closes it on Escape, and gives the focus back. @param {string} title @param {View} content */
export function panel(title, content) {
  return h(Panel, { key: address().panel.toString(), title, content });
}

/** @extends {Component<{title: string, content: View}>} */
class Panel extends Component {
  get dialog() {
    return /** @type {HTMLDialogElement} */ (this.base);
  }

  componentDidMount() {
    this.dialog.showModal();
  }

  componentWillUnmount() {
    this.dialog.close();
  }

  render() {
    const close = () => showPanel({});
    return h(
      "dialog",
      {
        "aria-label": this.props.title,
        onCancel: close,
        // Only the backdrop lies outside the inner box.
        onMouseDown: (/** @type {Event} */ event) => event.target === this.dialog && close(),
      },
      h(
        "div",
        null,
        h(StalenessBanner, null),
        h("header", null, h("h2", null, this.props.title), button("Close", close)),
        this.props.content,
      ),
    );
  }
}
