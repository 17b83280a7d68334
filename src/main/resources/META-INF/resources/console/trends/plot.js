// One plot over time. It can be read with the mouse, with the keyboard, and as a table.

import { viewAddress } from "../common/address.js";
import { clockOf, dayOf } from "../common/clock.js";
import { row, table } from "../common/parts.js";
import { Component, h } from "../preact.js";
import { chartIn } from "./chart.js";

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {(number | null)[]} values one for each interval
 * @property {"accent" | "quiet" | "good" | "warn" | "bad" | "ink"} colour
 * @property {"area" | "dashed" | "untraced"} [style] an untraced line is only read out
 * @property {(value: number) => string} [format] in place of the plot's
 */

/**
 * @typedef {object} Figure
 * @property {string} title
 * @property {string} summary
 * @property {number[]} edges of the intervals, in milliseconds
 * @property {Line[]} lines
 * @property {string} unit
 * @property {(value: number) => string} format
 * @property {number[]} [ticks] the steps that the vertical axis may take
 * @property {number} height
 * @property {number | undefined} marked a time to draw a line at
 */

const DARK = matchMedia("(prefers-color-scheme: dark)");

/** The server takes no shorter span. */
const LEAST_SPAN_SECONDS = 1;

/** @param {Figure} figure */
export function plot(figure) {
  return h(Plot, figure);
}

/** @extends {Component<Figure, {at?: number | undefined, tabulated?: boolean}>} */
class Plot extends Component {
  /** @type {{current: HTMLDivElement | null}} */
  box = { current: null };
  /** @type {ReturnType<typeof chartIn> | undefined} */
  chart;
  /** @type {Figure | undefined} */
  drawn;
  draw = () => {
    this.drawn = this.props;
    this.chart?.destroy();
    this.chart = this.box.current?.clientWidth
      ? chartIn(this.box.current, this.props, {
          pointed: (time) =>
            this.setState({ at: time && this.props.edges.slice(1, -1).filter((edge) => edge <= time).length }),
          clicked: showClusterAt,
          dragged: zoom,
        })
      : undefined;
  };
  // Its first report comes at once, and draws the plot.
  resizes = new ResizeObserver(() => this.chart?.width === this.box.current?.clientWidth || this.draw());

  componentDidMount() {
    this.resizes.observe(/** @type {HTMLElement} */ (this.box.current));
    DARK.addEventListener("change", this.draw);
  }

  componentDidUpdate() {
    const outdated = this.drawn?.edges !== this.props.edges || this.drawn.marked !== this.props.marked;
    // Drawing it again would break off a drag.
    if (outdated && !this.box.current?.matches(":active")) {
      this.draw();
    }
  }

  componentWillUnmount() {
    this.resizes.disconnect();
    DARK.removeEventListener("change", this.draw);
    this.chart?.destroy();
  }

  get last() {
    return this.props.edges.length - 2;
  }

  render() {
    const { title, summary, lines, height } = this.props;
    const { at, tabulated } = this.state;
    return h(
      "figure",
      { class: "plot" },
      h("figcaption", { class: "quiet" }, summary),
      h(
        "div",
        { class: "frame" },
        h("div", {
          ref: this.box,
          style: { height: `${height}px` },
          tabIndex: 0,
          role: "application",
          "aria-label": `Plot of ${title}. The arrow keys read it, and Enter shows the cluster at that time.`,
          // A press of the mouse gives the focus too, and uPlot would take a move of its cursor then for a drag.
          onFocus: () => at === undefined && this.pointAt(this.last),
          onBlur: () => this.pointAt(undefined),
          onKeyDown: (/** @type {KeyboardEvent} */ event) => this.onKey(event),
        }),
        h("div", { role: "status" }, at !== undefined && at <= this.last && this.readout(at)),
      ),
      h(
        "div",
        { class: "key quiet" },
        lines.map((line) => line.style !== "untraced" && h("span", null, sample(line), line.label)),
        h(
          "button",
          {
            type: "button",
            class: "more",
            "aria-expanded": !!tabulated,
            "aria-label": `Table of ${title}`,
            onClick: () => this.setState({ tabulated: !tabulated }),
          },
          "Table",
        ),
      ),
      tabulated && h("div", { class: "values", tabIndex: 0 }, this.values()),
    );
  }

  /** It stands on the side where the cursor is not. @param {number} at */
  readout(at) {
    return h(
      "div",
      { class: at > this.last / 2 ? "readout left" : "readout" },
      h("b", null, this.intervalOf(at)),
      this.props.lines.map((line) =>
        h("div", null, sample(line), h("span", null, line.label), " ", h("b", null, this.valueAt(line, at))),
      ),
    );
  }

  values() {
    const { lines, edges, unit } = this.props;
    const rows = edges
      .slice(1)
      .map((_, at) => row(at, this.intervalOf(at), ...lines.map((line) => this.valueAt(line, at))));
    return table([`Time (values in ${unit})`, ...lines.map(({ label }) => label)], rows.reverse(), "counts");
  }

  /** @param {Line} line @param {number} at */
  valueAt({ values, format = this.props.format }, at) {
    const value = values[at];
    return typeof value === "number" ? format(value) : "none";
  }

  /** @param {number} at */
  intervalOf(at) {
    const [from = 0, to = 0] = this.props.edges.slice(at);
    const withSeconds = from % 60_000 !== 0 || to % 60_000 !== 0;
    const end = to - from >= 86_400_000 ? `${dayOf(to)}, ` : "";
    return `${dayOf(from)}, ${clockOf(from, withSeconds)} to ${end}${clockOf(to, withSeconds)}`;
  }

  /** @param {number} at */
  middleOf(at) {
    const [from = 0, to = 0] = this.props.edges.slice(at);
    return Math.floor((from + to) / 2);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const at = Math.min(this.state.at ?? this.last, this.last);
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      PageUp: at - 10,
      PageDown: at + 10,
      Home: 0,
      End: this.last,
    };
    const next = moves[event.key];
    if (event.key === "Enter") {
      showClusterAt(this.middleOf(at));
    } else if (next !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.pointAt(Math.max(0, Math.min(this.last, next)));
    }
  }

  /** @param {number | undefined} at */
  pointAt(at) {
    const left = at === undefined ? -10 : (this.chart?.valToPos(this.middleOf(at) / 1000, "x") ?? 0);
    this.chart?.setCursor({ left, top: 1 }, false);
    this.setState({ at });
  }
}

/** @param {Line} line */
function sample({ colour, style }) {
  return h("i", { class: `trace ${style ?? ""}`, style: { color: `var(--${colour})` } });
}

/** @param {number} time in milliseconds */
function showClusterAt(time) {
  location.hash = viewAddress({ round: new Date(time).toISOString() }, "groups");
}

/** @param {number} from @param {number} to in milliseconds */
function zoom(from, to) {
  const seconds = Math.max(LEAST_SPAN_SECONDS, Math.round((to - from) / 1000));
  location.hash = viewAddress({ span: `${seconds}s/${new Date(Math.ceil(to / 1000) * 1000).toISOString()}` });
}
