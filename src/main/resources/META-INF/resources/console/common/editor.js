// A text box with numbered lines, which marks the lines that have errors and lists those errors below it.

import { Component, h } from "../preact.js";
import { button, firstOf } from "./parts.js";

/** These two are the same as in editor.css. */
const LINE_PX = 18;
const PADDING_PX = 6;

/**
 * @typedef {object} Editing
 * @property {string} label
 * @property {string} text what `onInput` last gave. Any other text replaces what is in the box
 * @property {(text: string) => void} onInput it must keep the text at once, but need not draw the page again
 * @property {number} rows
 * @property {Mistake[] | undefined} [errors] the same objects, for as long as they come from the same check
 * @property {string} [placeholder]
 * @property {string} [key]
 */

/** @param {Editing} editing */
export function editor(editing) {
  return h(Editor, editing);
}

/** Only the numbers in view are drawn, and Preact never touches the text, which may run to megabytes. @extends {Component<Editing>} */
class Editor extends Component {
  /** @type {{current: HTMLTextAreaElement | null}} */
  ref = { current: null };
  text = "";
  /** Whether the page has given a text other than the one in the box. */
  replaced = true;
  lines = 1;
  view = { top: 0, height: 0, linePx: LINE_PX };
  /** @type {Mistake | undefined} */
  firstError;
  /** The errors, each at the line to which later edits have moved it. @type {Mistake[]} */
  marks = [];
  resizes = new ResizeObserver(() => this.measure());

  get box() {
    return /** @type {HTMLTextAreaElement} */ (this.ref.current);
  }

  componentDidMount() {
    this.resizes.observe(this.box);
    this.takeText();
  }

  componentDidUpdate() {
    this.takeText();
  }

  componentWillUnmount() {
    this.resizes.disconnect();
  }

  /** @param {Editing} next */
  componentWillReceiveProps(next) {
    this.replaced = next.text !== this.text;
  }

  takeText() {
    if (this.replaced) {
      this.replaced = false;
      this.text = this.props.text;
      this.box.value = this.text;
      this.box.setSelectionRange(0, 0);
      this.lines = lineAt(this.box.value, Infinity);
      this.measure();
    }
  }

  /** Zoom makes a line a fraction of a pixel higher or lower, which adds up over thousands of lines. */
  measure() {
    const { scrollTop, scrollHeight, clientHeight } = this.box;
    const linePx = scrollHeight > clientHeight ? (scrollHeight - 2 * PADDING_PX) / this.lines : LINE_PX;
    this.view = { top: scrollTop, height: clientHeight, linePx };
    this.forceUpdate();
  }

  typed() {
    this.text = this.box.value;
    const added = lineAt(this.text, Infinity) - this.lines;
    this.lines += added;
    const edited = lineAt(this.text, this.box.selectionStart) - Math.max(added, 0);
    this.marks = this.marks.map((mark) =>
      mark.line && mark.line > edited ? { ...mark, line: Math.max(edited, mark.line + added) } : mark,
    );
    this.props.onInput(this.text);
    this.measure();
  }

  /** @param {number} line */
  jumpTo(line) {
    const start = startOf(this.box.value, line);
    this.box.setSelectionRange(start, start);
    this.box.focus();
    this.box.scrollTo(0, (line - 0.5) * this.view.linePx + PADDING_PX - this.view.height / 2);
  }

  render() {
    const { label, rows, placeholder, errors = [] } = this.props;
    if (errors[0] !== this.firstError) {
      this.firstError = errors[0];
      this.marks = errors;
    }
    const wrong = this.marks.length > 0;
    return h(
      "div",
      { class: "editor" },
      h(
        "div",
        { class: "sheet", style: { "--digits": Math.max(2, String(this.lines).length) } },
        h("div", { class: "numbers", "aria-hidden": true }, this.numbers()),
        h("textarea", {
          ref: this.ref,
          "aria-label": label,
          "aria-invalid": wrong,
          rows,
          placeholder,
          wrap: "off",
          spellcheck: false,
          autocapitalize: "off",
          onInput: () => this.typed(),
          onScroll: () => this.measure(),
        }),
      ),
      wrong &&
        h(
          "div",
          { class: "notice bad", role: "alert" },
          firstOf(this.marks, 5, (some) => some.map((mark) => this.complaint(mark))),
        ),
    );
  }

  numbers() {
    const { top, height, linePx } = this.view;
    const first = Math.max(1, Math.floor((top - PADDING_PX) / linePx) + 1);
    const last = Math.min(this.lines, first + Math.ceil(height / linePx));
    const wrong = new Set(this.marks.map(({ line }) => line && Math.min(line, this.lines)));
    return Array.from({ length: last - first + 1 }, (_, i) => first + i).map((line) =>
      h(
        "div",
        { class: wrong.has(line) ? "wrong" : undefined, style: { top: `${(line - 1) * linePx + PADDING_PX - top}px` } },
        h("span", null, line),
      ),
    );
  }

  /** @param {Mistake} mark */
  complaint({ line, path, message }) {
    return h(
      "div",
      null,
      line && [button(`line ${line}`, () => this.jumpTo(line), "jump"), ": "],
      path && `${path}: `,
      message,
    );
  }
}

/** Counted from 1. @param {string} text @param {number} offset */
function lineAt(text, offset) {
  let line = 1;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
  }
  return line;
}

/** The offset at which a line begins, or else the last line. @param {string} text @param {number} line */
function startOf(text, line) {
  let start = 0;
  for (let at = 1; at < line; at++) {
    start = text.indexOf("\n", start) + 1 || start;
  }
  return start;
}
