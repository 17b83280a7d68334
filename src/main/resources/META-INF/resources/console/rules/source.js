// DRL as it is written: a rule in its file, and the differences between two revisions.

import { ask, path } from "../common/api.js";
import { fetched } from "../common/fetched.js";
import { code, empty } from "../common/parts.js";
import { h } from "../preact.js";

const TOKENS =
  /(\/\/.*|"(?:\\.|[^"\\])*"|\b(?:rule|when|then|end|not|exists|from|accumulate|declare|function|query|insert)\b)/;

/** @param {string} revision @returns {Promise<RuleIndex>} */
export function rulesOf(revision) {
  return ask(path`v1/rules/revisions/${revision}/rules`);
}

/** @param {string} name @param {string} revision */
export function ruleSource(name, revision) {
  return fetched({
    load: () =>
      Promise.all([rulesOf(revision), /** @type {Promise<Sources>} */ (ask(path`v1/rules/revisions/${revision}`))]),
    show: ([{ rules }, { files }]) => {
      const rule = rules.find((each) => each.name === name);
      const lines = files.find((file) => file.path === rule?.file)?.text.split(/\r\n?|\n/);
      if (!rule || !lines) {
        return empty("Revision ", code(revision), " has no rule of this name.");
      }
      const [first, last] = extent(lines, rule.line - 1);
      return [
        h("p", null, code(`${rule.file}:${rule.line}`), " in revision ", code(revision)),
        listing(lines.slice(first, last + 1), first + 1),
        h("details", null, h("summary", null, "The whole file"), listing(lines, 1)),
      ];
    },
  });
}

/** @param {string} from @param {string} to */
export function differences(from, to) {
  return fetched({
    key: from + to,
    load: () => ask(path`v1/rules/revisions/${to}/diff?from=${from}`),
    show: (/** @type {RevisionDiff} */ { files }) =>
      files.length === 0
        ? empty("No line differs.")
        : files.map(({ name, diff }) => [
            h("h3", null, name),
            h("pre", { class: "diff" }, diff.split("\n").slice(2, -1).map(changedLine)),
          ]),
  });
}

/** From the comment above a rule to its end. @param {string[]} lines @param {number} start @returns {[number, number]} */
function extent(lines, start) {
  let first = start;
  while (/^\s*\/\//.test(lines[first - 1] ?? "")) {
    first--;
  }
  const last = lines.findIndex((line, i) => i >= start && /^[^/]*(^|[\s;])end\s*(\/\/.*)?$/.test(line));
  return [first, last < 0 ? lines.length - 1 : last];
}

/** @param {string[]} lines @param {number} firstNumber */
function listing(lines, firstNumber) {
  return h(
    "pre",
    { class: "listing" },
    lines.map((line, i) => h("span", { "data-line": firstNumber + i }, coloured(line), "\n")),
  );
}

/** @param {string} line */
function coloured(line) {
  /** @param {string} token */
  const kind = (token) => (token.startsWith("//") ? "comment" : token.startsWith('"') ? "text" : "keyword");
  return line.split(TOKENS).map((piece, i) => (i % 2 === 0 ? piece : h("i", { class: kind(piece) }, piece)));
}

/** @param {string} line */
function changedLine(line) {
  return h(
    line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span",
    { class: line.startsWith("@@") ? "quiet" : undefined },
    `${line}\n`,
  );
}
