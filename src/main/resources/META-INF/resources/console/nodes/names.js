// Shortens names that are too long for their place, and keeps what tells them apart.

/** A word, with the separators after it. A number at the end of a longer word is a word of its own. */
const WORD = /(?:\p{L}{3,}(?=\d+(?![\p{L}\d]))|[\p{L}\d]+)[^\p{L}\d]*|[^\p{L}\d]+/gu;

/** @typedef {Map<string, Tree>} Tree the words that follow some beginning of a name */

/**
 * Gives a function that fits any of these names into so many characters. It keeps the words at which the name parts from the
 * others, and then as many of its last words as there is room for.
 * @param {Iterable<string>} names
 */
export function shortener(names) {
  /** @type {Tree} */
  const root = new Map();
  for (const name of names) {
    let tree = root;
    for (const word of [...wordsOf(name), ""]) {
      const next = tree.get(word) ?? new Map();
      tree.set(word, next);
      tree = next;
    }
  }
  return (/** @type {string} */ name, /** @type {number} */ room) =>
    name.length <= room ? name : shortened(wordsOf(name), root, room);
}

/** @param {string} name */
function wordsOf(name) {
  return name.match(WORD) ?? [];
}

/** @param {string[]} words @param {Tree} root @param {number} room */
function shortened(words, root, room) {
  /** @type {Tree | undefined} */
  let tree = root;
  const kept = words.map((word) => {
    const differs = (tree?.size ?? 0) > 1;
    tree = tree?.get(word);
    return differs;
  });
  // A name that is alone, or is the beginning of another, has no such word.
  kept[words.length - 1] ||= !kept.includes(true);
  // The last difference is the one from the names that are most like it, so the earlier ones go first.
  while (joined(words, kept).length > room && kept.indexOf(true) < kept.lastIndexOf(true)) {
    kept[kept.indexOf(true)] = false;
  }
  for (let i = words.length - 1; i >= 0; i--) {
    if (!kept[i]) {
      kept[i] = true;
      if (joined(words, kept).length > room) {
        kept[i] = false;
        break;
      }
    }
  }
  const text = [...joined(words, kept)];
  return text.length <= room
    ? text.join("")
    : `…${text
        .filter((each) => each !== "…")
        .slice(1 - room)
        .join("")}`;
}

/** @param {string[]} words @param {boolean[]} kept */
function joined(words, kept) {
  const parts = words.map((word, i) => (kept[i] ? word : i === 0 || kept[i - 1] ? "…" : ""));
  return parts.join("").replace(/[^\p{L}\d]+…/gu, "…");
}
