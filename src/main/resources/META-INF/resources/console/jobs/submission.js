// The panel that submits a job, or a list of them.

import { actionsAbout, Outcome } from "../common/action.js";
import { jobLink } from "../common/address.js";
import { ask, changes, exchange, Problem, path } from "../common/api.js";
import { actionBadge, priority, toneOf, whereOrWhy } from "../common/decision.js";
import { editor } from "../common/editor.js";
import { badge, counted, firstOf, notice, time, warnings } from "../common/parts.js";
import { entriesOf } from "../nodes/nodes.js";
import { Component, h } from "../preact.js";
import { details, harms, summary } from "../setup/effects.js";

/** @typedef {import("../common/decision.js").Tone} Tone */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} key the Idempotency-Key, which stays until the server has answered or the text changes
 */

const UNENDED = ["waiting", "running", "stopping"];

/** What has been typed for each group, so that closing the panel loses nothing. @type {Map<string, Draft>} */
const drafts = new Map();

/** @extends {Component<{group: string, overview: Overview, tenant: string | undefined}, {errors?: Mistake[] | undefined}>} */
export class Submission extends Component {
  draft = drafts.get(this.props.group) ?? { text: example(this.props.overview, this.props.tenant), key: newKey() };

  /** @param {string} text */
  typed(text) {
    this.draft = { text, key: newKey() };
    drafts.set(this.props.group, this.draft);
    this.forceUpdate();
  }

  /** The editor shows the mistakes in the text. @param {(group: string, draft: Draft) => Promise<View | Outcome>} call */
  async send(call) {
    this.setState({ errors: undefined });
    try {
      return await call(this.props.group, this.draft);
    } catch (thrown) {
      const { errors } = Problem.of(thrown);
      if (errors.length === 0) {
        throw thrown;
      }
      this.setState({ errors });
      return null;
    }
  }

  render() {
    const { text } = this.draft;
    return [
      h("p", null, "A job or a list of jobs, in YAML or JSON, as in a snapshot. A job without an id is given one."),
      editor({ label: "The job", text, onInput: (typed) => this.typed(typed), rows: 12, errors: this.state.errors }),
      actionsAbout(
        text,
        { label: "Submit", style: "main", run: () => this.send(submit) },
        { label: "Dry run", run: () => this.send(dryRun) },
      ),
    ];
  }
}

/** @param {string} group @param {Draft} draft */
async function submit(group, draft) {
  const { response, text } = await post(group, draft);
  draft.key = newKey();
  /** @type {Job | {jobs: Job[]}} */
  const answer = JSON.parse(text);
  const jobs = "jobs" in answer ? answer.jobs : [answer];
  const created = response.status === 201;
  // The server refuses a list if it rejects any new job in it, so every ended job of a list is an old one.
  /** @param {Job} job */
  const isOld = ({ state }) => !created || ("jobs" in answer && !UNENDED.includes(state));
  const old = jobs.filter(isOld);
  const at = time(new Date().toISOString());
  const tone = worst([old.length > 0 ? "warn" : "good", ...jobs.filter((job) => !isOld(job)).map(toneOfJob)]);
  return [
    notice(
      tone,
      h("b", null, created ? ["Submitted at ", at, ":"] : ["Nothing was queued at ", at, "."]),
      old.length > 0 &&
        h(
          "div",
          null,
          repeats(
            old.length,
            jobs.length,
            old.some(({ state }) => !UNENDED.includes(state)),
          ),
        ),
      firstOf(jobs, 8, (some) =>
        some.map(({ id, state, decision }) =>
          h("div", { class: "item" }, jobLink(id), " ", badge(state), decision && whereOrWhy(decision)),
        ),
      ),
    ),
    warnings([...new Set(jobs.flatMap((job) => job.warnings ?? []))]),
  ];
}

/** Unlike `change`, this gives the status, which tells a repeat from a new job. @param {string} group @param {Draft} draft */
async function post(group, { text, key }) {
  try {
    return await exchange(path`v1/groups/${group}/jobs`, text, "POST", { "Idempotency-Key": key });
  } catch (thrown) {
    const { status, message, isOutage } = Problem.of(thrown);
    throw isOutage
      ? new Problem(
          status,
          `${message} The change may or may not have been made. Submitting the same text again is safe.`,
        )
      : thrown;
  } finally {
    changes.dispatchEvent(new Event("change"));
  }
}

/** @param {string} group @param {Draft} draft */
async function dryRun(group, { text, key }) {
  /** @type {import("../setup/effects.js").Effects} */
  const effects = await ask(path`console/data/groups/${group}/dry-run`, text, "POST", { "Idempotency-Key": key });
  const { jobs, priorityPrefix } = effects;
  const old = jobs.filter(({ repeat }) => repeat);
  /** @param {(typeof jobs)[number]} job */
  const line = ({ id, repeat, state, decision }) =>
    h(
      "div",
      { class: "item" },
      h("span", { class: "name" }, id),
      !repeat &&
        id.startsWith("job-") &&
        !text.includes(id) &&
        h("span", { class: "quiet" }, " (Submit makes another id)"),
      " ",
      repeat || !decision
        ? badge(state)
        : [actionBadge(decision), " ", priority(decision.priority, priorityPrefix), whereOrWhy(decision)],
    );
  const tone = worst([
    old.length > 0 || harms(effects) ? "warn" : "good",
    ...jobs.filter(({ repeat }) => !repeat).map(toneOfJob),
  ]);
  return new Outcome(text, [
    notice(
      tone,
      h("b", null, "Dry run at ", time(new Date().toISOString()), ". Nothing has changed."),
      old.length > 0 &&
        h(
          "div",
          null,
          old.length === jobs.length && "Nothing would be queued. ",
          repeats(
            old.length,
            jobs.length,
            old.some(({ state }) => !UNENDED.includes(state)),
          ),
        ),
      firstOf(jobs, 8, (some) => some.map(line)),
      h("div", { class: "item" }, summary(effects, "other job")),
    ),
    details(effects),
  ]);
}

/** @param {number} old how many of the jobs the group has had before @param {number} all @param {boolean} ended whether some of those have ended */
function repeats(old, all, ended) {
  const which =
    all === 1
      ? "This job was"
      : `${old === all ? "These" : `${counted(old, "job")} of these`} ${old === 1 ? "was" : "were"}`;
  return `${which} submitted before.${ended ? " To run an ended job again, choose Queue again in its panel, or give it a new id." : ""}`;
}

/** @param {{decision?: Decision | undefined}} job */
function toneOfJob({ decision }) {
  return decision && toneOf(decision);
}

/** @param {(Tone | undefined)[]} tones @returns {Tone} */
function worst(tones) {
  return tones.includes("bad") ? "bad" : tones.includes("warn") ? "warn" : "good";
}

/** A page that is served without TLS has no randomUUID. */
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** A job that suits the group. It is not urgent, so that a careless click evicts nobody.
 * @param {Overview} overview @param {string | undefined} ownTenant the only one that the token allows
 */
function example({ nodes, quotas, lowestPriority, highestPriority }, ownTenant) {
  const type = nodes.flatMap(entriesOf)[0]?.type;
  const tenant = ownTenant ?? (quotas.find(({ guaranteed }) => type && type in guaranteed) ?? quotas[0])?.name;
  const lines = [
    `id: job-${Math.random().toString(36).slice(2, 6)}`,
    "kind: task       # or service, or notebook",
    tenant && `tenant: ${JSON.stringify(tenant)}`,
    `priority: ${lowestPriority}      # the least urgent; ${highestPriority} is the most`,
    "resources:",
    "  cpu: 1",
    type && `  devices: 4\n  deviceTypes: [${JSON.stringify(type)}]`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
