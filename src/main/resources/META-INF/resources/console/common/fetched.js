import { Component, h } from "../preact.js";
import { callers, Problem } from "./api.js";
import { notice } from "./parts.js";
import { reportStaleness } from "./staleness.js";

const RETRY_MS = 1000;
const NEVER = Symbol("never");
const OVERDUE_MS = 5000;
const LONGEST_REST_MS = 10_000;

/**
 * @template T
 * @typedef {object} Source
 * @property {string} [key] another key is another thing, whose old value must not be shown
 * @property {unknown} [version] it is loaded again when this changes
 * @property {() => Promise<T>} load
 * @property {(value: T) => View} show
 * @property {(problem: Problem, value: View) => View} [showProblem] for a refusal; an outage goes to the banner
 */

/** Shows something that has to be loaded, and keeps showing it while it is loaded again. @template T @param {Source<T>} source */
export function fetched(source) {
  return h(/** @type {typeof Fetched<T>} */ (Fetched), source);
}

/** @template T @extends {Component<Source<T>, {loaded?: {value: T} | undefined, problem?: Problem | undefined}>} */
class Fetched extends Component {
  /** @type {unknown} */
  settled = NEVER;
  busy = false;
  gone = false;
  caller = callers.seen;
  /** @type {Date | undefined} */
  staleSince = undefined;

  componentDidMount() {
    this.refresh();
  }

  componentDidUpdate() {
    this.refresh();
  }

  componentWillUnmount() {
    this.gone = true;
    this.recover();
  }

  async refresh() {
    const { version } = this.props;
    if (this.busy || this.gone || (version === this.settled && this.caller === callers.seen)) {
      return;
    }
    this.busy = true;
    this.caller = callers.seen;
    const began = performance.now();
    const problem = await this.load();
    let rest = RETRY_MS;
    this.settled = NEVER;
    if (!problem?.mayPass) {
      this.settled = version;
      // A large and busy group would otherwise keep a core of the server at work for this page.
      rest = problem ? 0 : Math.min(2 * (performance.now() - began), LONGEST_REST_MS);
    }
    setTimeout(() => {
      this.busy = false;
      this.refresh();
    }, rest);
  }

  /** Gives what went wrong, if anything did. */
  async load() {
    const asked = new Date();
    const overdue = setTimeout(() => this.report("The server is not answering in time.", asked), OVERDUE_MS);
    try {
      this.setState({ loaded: { value: await this.props.load() }, problem: undefined });
      this.recover();
      return null;
    } catch (thrown) {
      const problem = Problem.of(thrown);
      if (problem.isOutage) {
        this.setState({ problem });
        // The rest of the message tells a client to try again, which the page does by itself.
        this.report(problem.message.replace(/(?<=\.) .*/s, ""), asked);
      } else {
        // What is gone, or hidden from this caller, is not merely out of date.
        this.setState([403, 404].includes(problem.status) ? { problem, loaded: undefined } : { problem });
        this.recover();
      }
      return problem;
    } finally {
      clearTimeout(overdue);
    }
  }

  /** @param {string} why @param {Date} asked */
  report(why, asked) {
    this.staleSince ??= asked;
    reportStaleness(this, this.gone ? null : { why, asOf: this.state.loaded && this.staleSince });
  }

  recover() {
    this.staleSince = undefined;
    reportStaleness(this, null);
  }

  render() {
    const { loaded, problem } = this.state;
    const value = loaded && this.props.show(loaded.value);
    const refusal = problem?.isOutage ? undefined : problem;
    if (refusal && this.props.showProblem) {
      return this.props.showProblem(refusal, value);
    }
    return [
      refusal && notice("bad", refusal.message),
      loaded ? value : !refusal && h("p", { class: "quiet" }, "Loading…"),
    ];
  }
}
