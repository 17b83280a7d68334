// What can be done to a job from its panel.

import { actionsAbout } from "../common/action.js";
import { change, Problem, path } from "../common/api.js";
import { Component, h } from "../preact.js";

/** @param {string} group @param {Job} job */
export function jobActions(group, job) {
  const { state, onHold, runs } = job;
  const route = path`v1/groups/${group}/jobs/${job.id}`;
  /** @param {string} label @param {string} call @param {string} [warning] asks first @param {string} [body] */
  const action = (label, call, warning, body) => ({
    label,
    run: async () => {
      if (!warning || confirm(`${label}: ${job.id}? ${warning}`)) {
        await change(`${route}/${call}`, body);
      }
      return null;
    },
  });
  const final = "This ends the job.";
  const unended = job.endedAt === undefined;
  // With the run, a panel that is a moment behind cannot end the next one.
  const offered = [
    unended && onHold && action("Release", "release"),
    unended && !onHold && action("Hold", "hold"),
    state === "running" &&
      action("Queue again", `requeue?run=${runs}`, "It is stopped first, and loses any work that it has not saved."),
    !unended && action("Queue again", `requeue?run=${runs}`, "It will run once more."),

    job.running && action("Mark as finished", `finish?run=${runs}`, final),
    job.running && action("Mark as failed", `finish?run=${runs}`, final, "{outcome: failed}"),
    unended && action("Cancel the job", "cancel", final),
  ].flatMap((each) => each || []);
  return [
    actionsAbout(`${state} ${onHold} ${runs}`, ...offered),
    unended && job.timeLimit !== undefined && h(Extension, { route, limit: span(job.timeLimit) }),
  ];
}

/** Such as "1h30m" for PT1H30M. @param {string | number} duration */
export function span(duration) {
  return String(duration).replace("PT", "").toLowerCase();
}

/** @extends {Component<{route: string, limit: string}, {typed?: string}>} */
class Extension extends Component {
  render() {
    const { route, limit } = this.props;
    const { typed = limit } = this.state;
    const run = async () => {
      await change(route, JSON.stringify({ timeLimit: typed.trim() }), "PATCH").catch((thrown) => {
        // The line of a body that nobody has typed would only puzzle.
        const { status, message, errors } = Problem.of(thrown);
        throw new Problem(status, errors[0]?.message ?? message);
      });
      return null;
    };
    /** @param {Event & {currentTarget: HTMLInputElement}} event */
    const onInput = (event) => this.setState({ typed: event.currentTarget.value });
    /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
    const onKeyDown = ({ key, currentTarget }) =>
      key === "Enter" && currentTarget.closest("details")?.querySelector("button")?.click();
    return h(
      "details",
      { class: "extension" },
      h("summary", null, "Extend time limit"),
      h("label", null, "The whole limit of a run, as in 90m or 4h ", h("input", { value: typed, onInput, onKeyDown })),
      actionsAbout(typed, { label: "Set the time limit", run }),
    );
  }
}
