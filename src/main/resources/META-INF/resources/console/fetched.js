import { Problem } from "./api.js";
import { notice } from "./parts.js";
import { Component, h } from "./preact.js";

const RETRY_MS = 1000;

/**
 * @template T
 * @typedef {object} Source
 * @property {string} [key] another key is another thing, whose old value must not be shown
 * @property {unknown} [version] it is loaded again when this changes
 * @property {() => Promise<T>} load
 * @property {(value: T) => View} show
 * @property {(problem: Problem, value: View) => View} [showProblem]
 */

/** Shows something that has to be loaded, and keeps showing it while it is loaded again. @template T @param {Source<T>} source */
export function fetched(source) {
  return h(/** @type {typeof Fetched<T>} */ (Fetched), source);
}

/** @template T @extends {Component<Source<T>, {loaded?: {value: T} | undefined, problem?: Problem | undefined}>} */
class Fetched extends Component {
  /** @type {unknown} */
  settled = Symbol("never");
  busy = false;
  gone = false;

  componentDidMount() {
    this.refresh();
  }

  componentDidUpdate() {
    this.refresh();
  }

  componentWillUnmount() {
    this.gone = true;
  }

  async refresh() {
    const { version, load } = this.props;
    if (this.busy || this.gone || version === this.settled) {
      return;
    }
    this.busy = true;
    const began = performance.now();
    let rest = RETRY_MS;
    try {
      this.setState({ loaded: { value: await load() }, problem: undefined });
      this.settled = version;
      // A large and busy group would otherwise keep a core of the server at work for this page.
      rest = 2 * (performance.now() - began);
    } catch (thrown) {
      const problem = Problem.of(thrown);
      // What is gone is not merely out of date.
      this.setState(problem.status === 404 ? { problem, loaded: undefined } : { problem });
      if (!problem.mayPass) {
        this.settled = version;
        rest = 0;
      }
    }
    setTimeout(() => {
      this.busy = false;
      this.refresh();
    }, rest);
  }

  render() {
    const { loaded, problem } = this.state;
    const value = loaded && this.props.show(loaded.value);
    if (problem && this.props.showProblem) {
      return this.props.showProblem(problem, value);
    }
    return [
      problem && notice("bad", problem.message),
      loaded ? value : !problem && h("p", { class: "quiet" }, "Loading…"),
    ];
  }
}
