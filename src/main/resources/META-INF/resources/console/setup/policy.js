// A group's policy, and the form that makes a new group.

import { groupAddress } from "../common/address.js";
import { ask, change, Problem, path } from "../common/api.js";
import { editor } from "../common/editor.js";
import { button, notice } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { proposing } from "./proposal.js";

/** @typedef {Schemas["SetUpResourcePolicyText"]} PolicyText */

/**
 * @typedef {object} Draft
 * @property {PolicyText} base the policy that the edit is made to
 * @property {string} text
 * @property {PolicyText} [replaced] what the page had loaded before this edit was saved
 */

const FIRST_POLICY = `ResourceRule:
  DefaultPriority: 5   # P0 is the most urgent, and P9 the least
Options:
  queue: fifo          # or priority-traversal, or traversal
  # quotas:
  #   - {name: vision, guaranteed: {devices: 16}}
`;

/** What has been typed for each group, so that a look at another page loses nothing. @type {Map<string, Draft>} */
const drafts = new Map();
const newGroup = { name: "default", text: FIRST_POLICY };

/** @extends {Component<{group: string, live: PolicyText}>} */
export class PolicyEditor extends Component {
  /** A text that nobody has edited follows the server's. */
  get draft() {
    const { group, live } = this.props;
    const kept = drafts.get(group);
    return kept && (kept.text !== kept.base.text || !this.isBehind(kept)) ? kept : { base: live, text: live.text };
  }

  /** @param {Draft} draft */
  isBehind({ base, replaced }) {
    return base.hash !== this.props.live.hash && replaced !== this.props.live;
  }

  /** @param {Draft} draft */
  keep(draft) {
    drafts.set(this.props.group, draft);
    this.forceUpdate();
  }

  render() {
    const { group, live } = this.props;
    const { draft } = this;
    const { base, text } = draft;
    const make = async () => {
      const { policyHash } = await put(group, text, base.hash);
      this.keep({ base: { text, hash: policyHash }, text: this.draft.text, replaced: this.props.live });
      return "Saved the policy";
    };
    const confirm = text !== base.text && "Save the policy";
    return proposing({
      subject: JSON.stringify([text, base.hash, this.isBehind(draft)]),
      showsErrors: true,
      form: (errors) => [
        this.isBehind(draft) && this.conflict(draft),
        editor({
          label: "Policy",
          text,
          onInput: (typed) => this.keep({ ...this.draft, text: typed }),
          rows: 18,
          errors: text === base.text ? undefined : errors,
        }),
        h(
          "p",
          { class: "quiet" },
          "A TI-ONE or PAI document, in YAML or JSON. Comments are not kept. ",
          text !== base.text && button("Discard my edit", () => this.keep({ base: live, text: live.text }), "more"),
        ),
      ],
      proposals: [
        {
          label: "Dry run",
          dryRun: () => dryRun(group, text, base.hash),
          plan: () => ({
            says: [confirm ? "The server would accept this policy." : "This is the policy in force."],
            confirm,
          }),
          make,
        },
      ],
    });
  }

  /** @param {Draft} draft */
  conflict({ text }) {
    const { live } = this.props;
    return notice(
      "warn",
      "Someone has changed the policy since you began your edit. It is now:",
      h("pre", { class: "newer", tabIndex: 0 }, live.text),
      h(
        "div",
        { class: "buttons" },
        button("Edit the newer policy instead", () => this.keep({ base: live, text: live.text })),
        button("Keep my text, to replace it", () => this.keep({ base: live, text })),
      ),
    );
  }
}

/** @extends {Component<{groups: string[]}>} */
export class NewGroup extends Component {
  /** @param {Partial<typeof newGroup>} changes */
  edit(changes) {
    Object.assign(newGroup, changes);
    this.forceUpdate();
  }

  componentDidMount() {
    if (this.props.groups.includes(newGroup.name)) {
      this.edit({ name: "" });
    }
  }

  render() {
    const { text } = newGroup;
    const name = newGroup.name.trim();
    /** @param {Event & {currentTarget: HTMLInputElement}} event */
    const onInput = (event) => this.edit({ name: event.currentTarget.value });
    const proposal = {
      label: "Dry run",
      dryRun: async () => {
        // A browser would take these names for steps in the path.
        if (/^\.{0,2}$/.test(name)) {
          throw new Problem(400, "Give the group a name that begins with a letter or digit.");
        }
        return dryRun(name, text, "none");
      },
      plan: () => ({
        says: [`This would make the group ${name}, with no nodes and no jobs.`],
        confirm: "Make the group",
        jobless: true,
      }),
      make: async () => {
        await put(name, text, "none");
        location.assign(groupAddress(name, "setup"));
        return `Made the group ${name}`;
      },
    };
    return proposing({
      subject: JSON.stringify([name, text]),
      showsErrors: true,
      form: (errors) => [
        h(
          "div",
          { class: "fields" },
          h(
            "label",
            null,
            "Name",
            h("input", { value: newGroup.name, spellcheck: false, autocomplete: "off", onInput }),
          ),
        ),
        h("h3", null, "Policy", h("span", { class: "quiet" }, "You can change it later.")),
        editor({ label: "Policy", text, onInput: (typed) => this.edit({ text: typed }), rows: 9, errors }),
      ],
      proposals: [proposal],
    });
  }
}

/** @param {string} group @param {string} text @param {string} ifPolicy @returns {Promise<import("./effects.js").Effects>} */
function dryRun(group, text, ifPolicy) {
  return ask(path`console/data/groups/${group}/dry-run/policy?ifPolicy=${ifPolicy}`, text);
}

/** @param {string} group @param {string} policy @param {string} ifPolicy @returns {Promise<Group>} */
function put(group, policy, ifPolicy) {
  return change(path`v1/groups/${group}?ifPolicy=${ifPolicy}`, JSON.stringify({ policy }), "PUT");
}
