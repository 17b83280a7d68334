// The warning that the page may be out of date. It stays in view wherever the page is scrolled to, and above an open panel.

import { Component, h } from "../preact.js";
import { notice, time } from "./parts.js";

/** @typedef {{why: string, asOf: Date | undefined}} Staleness `asOf` is when the part was last known to be right */

/** @type {Map<object, Staleness>} */
const staleParts = new Map();
const reports = new EventTarget();

/** @param {object} part @param {Staleness | null} staleness null once it is up to date, or gone */
export function reportStaleness(part, staleness) {
  if (staleness ? staleParts.set(part, staleness) : staleParts.delete(part)) {
    reports.dispatchEvent(new Event("change"));
  }
}

export class StalenessBanner extends Component {
  redraw = () => this.forceUpdate();

  componentDidMount() {
    reports.addEventListener("change", this.redraw);
  }

  componentWillUnmount() {
    reports.removeEventListener("change", this.redraw);
  }

  render() {
    const all = [...staleParts.values()];
    const [oldest] = all.flatMap(({ asOf }) => asOf ?? []).sort((a, b) => a.getTime() - b.getTime());
    return (
      all[0] &&
      h(
        "div",
        { class: "stale" },
        notice(
          "bad",
          all[0].why,
          oldest && [" What you see is from ", time(oldest.toISOString()), "."],
          " Trying again.",
        ),
      )
    );
  }
}
