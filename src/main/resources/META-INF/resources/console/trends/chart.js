// Has uPlot draw the lines and axes of a plot, in the page's colours.

import { clockOf, dayOf } from "../common/clock.js";
import uPlot from "../uplot.js";

/** @typedef {import("./plot.js").Figure} Figure */
/** @typedef {import("./plot.js").Line} Line */

/**
 * What the mouse does, in milliseconds.
 * @typedef {object} Gestures
 * @property {(time: number | undefined) => void} pointed
 * @property {(time: number) => void} clicked
 * @property {(from: number, to: number) => void} dragged
 */

/** In seconds. Between uPlot's own steps, a narrow plot can be left without a tick. */
const TIME_STEPS = [
  ...[1, 2, 5, 10, 20, 30].flatMap((step) => [step, step * 60]),
  ...[1, 2, 3, 6, 12, 24, 48, 120, 240].map((hours) => hours * 3600),
].sort((a, b) => a - b);
const FONT = "11px system-ui, sans-serif";

/** @param {HTMLElement} box @param {Figure} figure @param {Gestures} gestures */
export function chartIn(box, figure, { pointed, clicked, dragged }) {
  const { edges, lines, marked } = figure;
  const traced = lines.filter(({ style }) => style !== "untraced");
  /** @param {uPlot} its @param {number} left */
  const timeAt = (its, left) => Math.round(its.posToVal(Math.max(0, left), "x") * 1000);
  const chart = new uPlot(
    {
      ...look(figure, traced, box),
      hooks: {
        setCursor: [
          (its) => {
            const { left = -1 } = its.cursor;
            pointed(left < 0 ? undefined : timeAt(its, left));
          },
        ],
        setSelect: [
          (its) => {
            const { left, width } = its.select;
            // The zoomed plot may be a while in coming.
            its.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
            dragged(timeAt(its, left), timeAt(its, left + width));
          },
        ],
        draw: [(its) => marked !== undefined && mark(its, marked, paint(box, "ink"))],
      },
    },
    // Each interval has a point at both its ends, so it shows even between two that have no value.
    [
      edges.flatMap((edge) => [edge / 1000, edge / 1000]).slice(1, -1),
      ...traced.map(({ values }) => values.flatMap((value) => [value, value])),
    ],
    box,
  );
  chart.over.addEventListener("click", ({ clientX }) =>
    clicked(timeAt(chart, clientX - chart.over.getBoundingClientRect().left)),
  );
  return chart;
}

/** @param {Figure} figure @param {Line[]} lines @param {HTMLElement} box @returns {uPlot.Options} */
function look({ height, unit, format, ticks }, lines, box) {
  const rule = { stroke: paint(box, "line"), width: 1 };
  const axis = { stroke: paint(box, "quiet"), font: FONT, grid: rule, ticks: { ...rule, size: 4 } };
  return {
    width: box.clientWidth,
    height,
    padding: [8, 28, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: 6 } },
    scales: { y: { range: (_chart, _least, most) => [0, Math.max(1, most * 1.08)] } },
    axes: [
      {
        ...axis,
        size: 38,
        space: 75,
        incrs: TIME_STEPS,
        values: (_chart, splits, _axis, _space, step) => timeLabels(splits, step),
      },
      {
        ...axis,
        ...(ticks && { incrs: ticks }),
        size: 52,
        label: unit,
        labelFont: FONT,
        labelSize: 14,
        values: (_chart, splits) => splits.map(format),
      },
    ],
    series: [
      {},
      ...lines.map(({ colour, style }) => ({
        stroke: paint(box, colour),
        width: 1.5,
        points: { show: false },

        ...(style === "area" && { fill: paint(box, colour).replace(")", ", 0.18)") }),
        ...(style === "dashed" && { dash: [6, 4].map((length) => length * devicePixelRatio) }),
      })),
    ],
  };
}

/** The date stands under the first tick of each day. @param {number[]} splits in seconds @param {number} step */
function timeLabels(splits, step) {
  return splits.map((split) => {
    const day = dayOf(split * 1000);
    const first = splits.find((each) => dayOf(each * 1000) === day) === split;
    return step >= 86_400 ? day : `${clockOf(split * 1000, step < 60)}${first ? `\n${day}` : ""}`;
  });
}

/** A canvas knows no custom properties, so the browser has to say which colour one is now. @param {HTMLElement} box @param {string} name */
function paint(box, name) {
  box.style.color = `var(--${name})`;
  return getComputedStyle(box).color;
}

/** @param {uPlot} chart @param {number} time @param {string} colour */
function mark(chart, time, colour) {
  const { left, top, width, height } = chart.bbox;
  const x = chart.valToPos(time / 1000, "x", true);
  if (x >= left && x <= left + width) {
    chart.ctx.fillStyle = colour;
    chart.ctx.fillRect(x - devicePixelRatio, top, 2 * devicePixelRatio, height);
  }
}
