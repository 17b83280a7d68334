// Adds nodes to a group, from a form or from pasted text.

import { ask, change, Problem, path } from "../common/api.js";
import { editor } from "../common/editor.js";
import { counted } from "../common/parts.js";
import { entriesOf } from "../nodes/nodes.js";
import { Component, h } from "../preact.js";
import { nodeNames } from "./effects.js";
import { expanded } from "./name-ranges.js";
import { proposing } from "./proposal.js";

const BLANK = {
  mode: "form",
  text: "",
  names: "",
  type: "",
  count: "8",
  deviceMemory: "",
  cpu: "",
  memory: "",
  labels: "",
};
const EXAMPLE = `- name: gpu-01
  cpu: 96
  memory: 768Gi
  devices: {type: A100, count: 8}
  labels: {rack: r1}`;

/** What has been typed for each group, so that a look at another page loses nothing. @type {Map<string, typeof BLANK>} */
const drafts = new Map();

/** @extends {Component<{group: string, nodes: Machine[]}>} */
export class AddNodes extends Component {
  get draft() {
    return drafts.get(this.props.group) ?? BLANK;
  }

  /** @param {Partial<typeof BLANK>} changes */
  edit(changes) {
    drafts.set(this.props.group, { ...this.draft, ...changes });
    this.forceUpdate();
  }

  render() {
    const { draft } = this;
    const pasted = draft.mode === "text";
    return proposing({
      subject: JSON.stringify(draft),
      showsErrors: pasted,
      form: (errors) => [
        h(
          "div",
          { class: "modes", role: "radiogroup", "aria-label": "How to give the nodes" },
          this.mode("form", "Fill in a form"),
          this.mode("text", "Paste YAML or JSON"),
        ),
        pasted
          ? [
              editor({
                label: "Nodes to add",
                text: draft.text,
                onInput: (text) => this.edit({ text }),
                rows: 10,
                placeholder: EXAMPLE,
                errors,
              }),
              h("p", { class: "quiet" }, "A list of nodes as in a snapshot, or what kubectl get nodes -o yaml prints."),
            ]
          : this.fields(),
      ],
      proposals: [addition(this.props.group, draft)],
    });
  }

  /** @param {string} mode @param {string} label */
  mode(mode, label) {
    const onChange = () => this.edit({ mode });
    return h(
      "label",
      null,
      h("input", { type: "radio", name: "mode", checked: this.draft.mode === mode, onChange }),
      label,
    );
  }

  fields() {
    const types = new Set(this.props.nodes.flatMap(entriesOf).map(({ type }) => type));
    return h(
      "div",
      { class: "fields" },
      this.field("names", "Names", "as in gpu-[01-16]", { class: "wide" }),
      h("p", { class: "quiet wide hint" }, preview(this.draft.names)),
      this.field("type", "Device type", "as in A100", {}, "device-types"),
      this.field("count", "Devices per node", "none"),
      this.field("deviceMemory", "Memory per device", "as in 80Gi"),
      this.field("cpu", "CPU cores", "no limit"),
      this.field("memory", "Memory", "no limit"),
      this.field("labels", "Labels", "as in rack=r1, zone=a"),
      h(
        "datalist",
        { id: "device-types" },
        [...types].map((value) => h("option", { value })),
      ),
    );
  }

  /** @param {keyof typeof BLANK} key @param {string} label @param {string} placeholder @param {{class?: string}} [style] @param {string} [list] */
  field(key, label, placeholder, style = {}, list) {
    /** @param {Event & {currentTarget: HTMLInputElement}} event */
    const onInput = (event) => this.edit({ [key]: event.currentTarget.value });
    return h(
      "label",
      style,
      label,
      h("input", { value: this.draft[key], placeholder, list, spellcheck: false, autocomplete: "off", onInput }),
    );
  }
}

/** @param {string} names as typed */
function preview(names) {
  try {
    const all = expanded(names);
    return all.length === 0 ? "One name, several, or a range in brackets." : `That is ${nodeNames(all)}.`;
  } catch (wrong) {
    return /** @type {RangeError} */ (wrong).message;
  }
}

/** @param {string} group @param {typeof BLANK} draft @returns {import("./proposal.js").Proposal} */
function addition(group, draft) {
  const pasted = draft.mode === "text";
  const body = () => (pasted ? draft.text : JSON.stringify({ nodes: nodesOf(draft) }));
  return {
    label: "Dry run",
    dryRun: async () => {
      try {
        return await ask(path`console/data/groups/${group}/dry-run/nodes`, body());
      } catch (thrown) {
        throw pasted ? thrown : aboutTheForm(thrown);
      }
    },
    plan: ({ nodes }) => {
      const { added = [], changed = [], unchanged = 0 } = nodes ?? {};
      const steps = [
        added.length > 0 && `add ${counted(added.length, "node")}`,
        changed.length > 0 && `replace ${counted(changed.length, "node")}`,
      ];
      const label = steps.filter(Boolean).join(" and ");
      return {
        says: [
          added.length > 0 && `This would add ${nodeNames(added)}.`,
          changed.length > 0 &&
            `This would replace ${nodeNames(changed)}, which the group has already. What you do not give would be lost: cordons, faults, labels and the devices' memory.`,
          unchanged > 0 && `${counted(unchanged, "node")} ${unchanged === 1 ? "is" : "are"} like that already.`,
        ].filter((line) => line !== false),
        confirm: label !== "" && label.charAt(0).toUpperCase() + label.slice(1),
        risky: changed.length > 0,
      };
    },
    make: async () => {
      /** @type {Schemas["GroupNodes"]} */
      const { nodes } = await change(path`v1/groups/${group}/nodes`, body(), "PUT");
      return `Saved ${nodeNames(nodes.map(({ name }) => name))}`;
    },
  };
}

/** Throws a RangeError that says what is wrong. The server reads the amounts. @param {typeof BLANK} draft */
function nodesOf({ names, type, count, deviceMemory, cpu, memory, labels }) {
  const all = expanded(names);
  const hasDevices = !/^\s*0*\s*$/.test(count);
  if (all.length === 0) {
    throw new RangeError("Give the nodes' names.");
  }
  if (hasDevices !== (type.trim() !== "")) {
    throw new RangeError(
      hasDevices ? "Give the device type, or 0 devices per node." : "Give the number of devices per node.",
    );
  }
  const devices = hasDevices ? { type, count, memory: deviceMemory } : undefined;
  const pairs = Object.fromEntries(
    labels
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(labelOf),
  );
  return all.map((name) => ({ name, cpu, memory, devices, labels: pairs }));
}

/** @param {string} text */
function labelOf(text) {
  const [, key, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (key === undefined) {
    throw new RangeError(`Write a label as key=value, without spaces; ${text} is not.`);
  }
  return [key, value];
}

/** Every node of a form has the same mistakes, and the form has no lines. @param {unknown} thrown */
function aboutTheForm(thrown) {
  if (thrown instanceof RangeError) {
    return new Problem(400, thrown.message);
  }
  const { status, errors } = Problem.of(thrown);
  const distinct = new Set(
    errors
      .filter((error) => error.path !== "")
      .map((error) => `${error.path.replace(/^nodes\[\d+\]\.?/, "")}: ${error.message}`),
  );
  return distinct.size > 0 ? new Problem(status, [...distinct].join("\n")) : thrown;
}
