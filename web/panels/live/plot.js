/** A uPlot chart over frames, in the page's colours, with the timeline's cursor. */
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { figure } from "../numbers.js";

/**
 * @typedef {object} PlotData
 * @property {number[]} frames
 * @property {(number | null)[][]} columns
 * @property {number | null} cursor
 * @property {string} style
 * @property {[number, number] | null} range Null fits the values, on a scale that is logarithmic
 *   away from zero: a bonus of 100 would otherwise flatten a steady 0.1.
 */

const HEIGHT = 124;
const COLORS = 8;

/** @param {number} index */
export function seriesColor(index) {
  return `var(--series-${(index % COLORS) + 1})`;
}

/** @param {string} color A `var(--name)`, which a canvas cannot look up. */
export function resolved(color) {
  return getComputedStyle(document.documentElement).getPropertyValue(color.slice(4, -1));
}

/** What every axis has, in the style that the page wears now. */
export function axisStyle() {
  return {
    stroke: resolved("var(--text-muted)"),
    font: `10px ${resolved("var(--font)")}`,
    grid: { stroke: resolved("var(--line)"), width: 1 },
    ticks: { show: false },
    gap: 4,
    values: (/** @type {uPlot} */ _, /** @type {number[]} */ ticks) => ticks.map(figure),
  };
}

/** The power of ten at or above a size, and at least 0.1. @param {number} size */
function decadeOver(size) {
  return 10 ** Math.max(-1, Math.ceil(Math.log10(size)));
}

/** Zero, and at most three powers of ten on each side of it. @param {number[]} limits */
function decadeTicks(limits) {
  // Smaller ones would be written over zero.
  const smallest = Math.max(0.1, ...limits.map((limit) => Math.abs(limit) / 100));
  const ticks = limits
    .filter(Boolean)
    .flatMap((limit) => [limit, limit / 10, limit / 100])
    .filter((tick) => Math.abs(tick) >= smallest);
  return [0, ...ticks].sort((a, b) => a - b);
}

export class Plot {
  element = document.createElement("div");
  /** @type {uPlot | null} */
  #chart = null;
  #shape = "";
  /** @type {number | null} */
  #cursor = null;
  #onSeek;

  /** @param {(frame: number) => void} onSeek Called with the frame that is clicked. */
  constructor(onSeek) {
    this.#onSeek = onSeek;
    this.element.className = "plot";
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {PlotData} data */
  draw(data) {
    const shape = JSON.stringify([data.columns.length, data.style, data.range]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      this.#chart?.destroy();
      this.#chart = this.#create(data);
    }
    this.#cursor = data.cursor;
    this.#chart?.setData([data.frames, ...data.columns]);
  }

  #fit() {
    if (this.element.clientWidth > 0) {
      this.#chart?.setSize({ width: this.element.clientWidth, height: HEIGHT });
    }
  }

  /** @param {PlotData} data */
  #create({ columns, range }) {
    const axis = axisStyle();
    /** @type {uPlot.Scale} */
    const decades = {
      distr: 4,
      asinh: 0.1,
      range: (_, least, most) => [
        least < 0 ? -decadeOver(-least) : 0,
        decadeOver(Math.max(most, 1)),
      ],
    };
    /** @type {uPlot.Axis} */
    const decadeAxis = {
      splits: (_chart, _axis, least, most) => decadeTicks([least, most]),
      filter: (_, ticks) => ticks,
    };
    /** @type {uPlot.Options} */
    const options = {
      width: this.element.clientWidth || 320,
      height: HEIGHT,
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      scales: { x: { time: false }, y: range ? { range } : decades },
      axes: [
        { ...axis, size: 20, space: 64 },
        { ...axis, size: 38, space: 20, ...(range ? {} : decadeAxis) },
      ],
      series: [
        {},
        ...columns.map((_, index) => ({
          stroke: resolved(seriesColor(index)),
          width: 1.25,
          points: { show: false },
        })),
      ],
      hooks: { draw: [(chart) => this.#drawCursor(chart)] },
    };
    const chart = new uPlot(options, [[], ...columns.map(() => [])], this.element);
    chart.over.addEventListener("click", ({ offsetX }) => {
      this.#onSeek(Math.round(chart.posToVal(offsetX, "x")));
    });
    return chart;
  }

  /** @param {uPlot} chart */
  #drawCursor(chart) {
    if (this.#cursor !== null) {
      const { ctx, bbox } = chart;
      ctx.save();
      ctx.fillStyle = resolved("var(--text)");
      ctx.fillRect(chart.valToPos(this.#cursor, "x", true), bbox.top, uPlot.pxRatio, bbox.height);
      ctx.restore();
    }
  }
}
