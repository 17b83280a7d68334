// The two sides of the what-if page: a baseline, and the edits that are compared with it.

import { ask, path, text } from "../common/api.js";
import { time } from "../common/parts.js";

/** @typedef {keyof Case} Part */
/** @typedef {{kind: "group", group: string, round: string} | {kind: "example" | "pasted"}} Source */

const OWN_TEXT = "your own text";

export class Trial {
  /** @type {Source} */
  source = { kind: "pasted" };
  /** @type {Case} */
  baseline = { snapshot: "", policy: "" };
  /** Where each part of the baseline comes from. @type {Record<Part, View>} */
  origin = { snapshot: OWN_TEXT, policy: OWN_TEXT };
  /** A part without an edit follows the baseline. @type {Partial<Case>} */
  edits = {};
  /** Whether the baseline holds text that cannot be loaded again. */
  typed = false;
  /** Counts the baselines that have been loaded. */
  loads = 0;
  /** Counts every change. */
  version = 0;

  /** @returns {Case} */
  get edited() {
    return { ...this.baseline, ...this.edits };
  }

  get hasEdits() {
    return Object.keys(this.edits).length > 0;
  }

  /** The edits stay, so that one policy can be tried on several snapshots. @param {Source} source @param {Loaded} loaded */
  load(source, { baseline, origin }) {
    this.source = source;
    this.baseline = baseline;
    this.origin = { snapshot: origin, policy: origin };
    this.typed = false;
    this.loads++;
    this.changed();
  }

  /** @param {Part} part @param {string} text */
  edit(part, text) {
    this.edits[part] = text;
    this.changed();
  }

  /** @param {Part} part @param {string} text */
  editBaseline(part, text) {
    this.source = { kind: "pasted" };
    this.baseline[part] = text;
    this.origin[part] = OWN_TEXT;
    this.typed = true;
    this.changed();
  }

  changed() {
    for (const part of /** @type {Part[]} */ (Object.keys(this.edits))) {
      if (this.edits[part] === this.baseline[part]) {
        delete this.edits[part];
      }
    }
    this.version++;
  }

  /** @returns {Promise<Comparison>} */
  compare() {
    return ask("console/data/what-if", JSON.stringify({ baseline: this.baseline, ...this.edits }));
  }

  /** @param {string} job @param {boolean} inBaseline @returns {Promise<Explanation>} */
  explain(job, inBaseline) {
    return ask("console/data/what-if", JSON.stringify({ baseline: inBaseline ? this.baseline : this.edited, job }));
  }
}

/** @typedef {{baseline: Case, origin: View}} Loaded */

/** @param {Source} source @returns {Promise<Loaded>} */
export async function baselineOf(source) {
  switch (source.kind) {
    case "group":
      return copyOf(source.group, source.round);
    case "example":
      return {
        baseline: { snapshot: await text("console/demo/cluster.yaml"), policy: await text("console/demo/policy.yaml") },
        origin: "the example",
      };
    default:
      return { baseline: { snapshot: "", policy: "" }, origin: OWN_TEXT };
  }
}

/** @param {string} group @param {string} round a log entry's seq, a time, or empty for now */
export function nameOf(group, round) {
  return `group ${group}${round && (isEntry(round) ? `, round ${round}` : `, at ${round}`)}`;
}

/** @param {string} round */
function isEntry(round) {
  return /^\d+$/.test(round);
}

/** With a line for each node and job. @param {string} group @param {string} round @returns {Promise<Loaded>} */
async function copyOf(group, round) {
  const query = round && path`?${isEntry(round) ? "seq" : "at"}=${round}`;
  /** @type {{now: string, policy: object}} */
  const { policy, ...snapshot } = await ask(path`v1/groups/${group}/snapshot` + query);
  /** @param {unknown} value */
  const written = (value) =>
    Array.isArray(value)
      ? `[\n${value.map((item) => `  ${JSON.stringify(item)}`).join(",\n")}\n]`
      : JSON.stringify(value);
  const fields = Object.entries(snapshot).map(([key, value]) => `"${key}": ${written(value)}`);
  return {
    baseline: { snapshot: `{${fields.join(",\n")}}\n`, policy: JSON.stringify(policy, null, 2) },
    origin: [nameOf(group, isEntry(round) ? round : ""), ", as of ", time(snapshot.now)],
  };
}
