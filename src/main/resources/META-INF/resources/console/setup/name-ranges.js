// Names with ranges of numbers in them, written as in Slurm.

import { number } from "../common/parts.js";

/** As many as a group may have nodes. */
const MOST_NAMES = 20_000;

/** Such as gpu-01 to gpu-16 for "gpu-[01-16]". Commas or spaces stand between names. Throws a RangeError that says what is wrong. @param {string} text */
export function expanded(text) {
  /** @type {string[]} */
  const names = [];
  for (const word of text.match(/(?:\[[^\][]*\]|[^\s,])+/g) ?? []) {
    // The parts at odd places are those that stood in brackets.
    const choices = word.split(/\[([^\][]*)\]/).map((part, i) => (i % 2 === 0 ? [plain(part, word)] : numbers(part)));
    requireFew(names.length + choices.reduce((product, some) => product * some.length, 1));
    names.push(...choices.reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail))));
  }
  return [...new Set(names)];
}

/** @param {string} part @param {string} word */
function plain(part, word) {
  if (/[\][]/.test(part)) {
    throw new RangeError(`The brackets in ${word} do not match.`);
  }
  return part;
}

/** A leading zero sets the width. @param {string} list such as "01-04,07" */
function numbers(list) {
  /** @type {string[]} */
  const all = [];
  for (const range of list.split(",")) {
    const [, first, last = first] = /^\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?$/.exec(range) ?? [];
    if (first === undefined || Number(last) < Number(first)) {
      throw new RangeError(`[${list}] is no range. Write rising numbers, as in [01-16] or [1-4,7].`);
    }
    const length = Number(last) - Number(first) + 1;
    requireFew(all.length + length);
    all.push(...Array.from({ length }, (_, i) => String(Number(first) + i).padStart(first.length, "0")));
  }
  return all;
}

/** @param {number} count */
function requireFew(count) {
  if (count > MOST_NAMES) {
    throw new RangeError(`That is more than the ${number(MOST_NAMES)} nodes that a group may have.`);
  }
}
