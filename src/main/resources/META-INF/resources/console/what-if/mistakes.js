// Says which of What-if's texts have errors. The editors list their own, but those may be out of view.

import { button, counted, grouped } from "../common/parts.js";
import { h } from "../preact.js";

/** @param {Mistake[]} errors @param {(baseline: boolean, then: () => void) => void} showSide */
export function mistakes(errors, showSide) {
  /** @param {string} source */
  const jump = (source) =>
    showSide(isOfBaseline(source), () => {
      const first = document.querySelector(`section[aria-label="${source}" i] .jump`);
      /** @type {HTMLElement | null} */ (first)?.click();
    });
  return [
    h("b", null, "Nothing can be compared yet."),
    grouped(errors, ({ source }) => [source ?? ""]).map(([source, some]) =>
      source
        ? h(
            "div",
            null,
            `The ${isOfBaseline(source) ? "" : "edited "}${source} has `,
            button(counted(some.length, "error"), () => jump(source), "jump"),
            some.length > 1 ? ". The first: " : ": ",
            some
              .slice(0, 1)
              .map(({ line, path, message }) => [line && `line ${line}`, path, message].filter(Boolean).join(": ")),
          )
        : some.map(({ path, message }) => h("div", null, path && `${path}: `, message)),
    ),
  ];
}

/** @param {string} source the text that an error is in */
export function isOfBaseline(source) {
  return source.startsWith("baseline");
}
