// One measure against the budget: a line for each curve, in the band of its intervals.

import { regularPolygon } from "../../../../visuals/draw/plane.js";
import { circle, label, line, pen, polygon, shortened, textWidth } from "../../../figures/svg.js";
import { numberText } from "../../wording.js";
import { axisOf, meanRows } from "../plots.js";
import { SMALL, ticksOf, tickText } from "./axes.js";

/** @import { Measure } from "../../measures.js" */
/** @import { Comparison } from "../../types.js" */
/** @import { Curve } from "../budgets.js" */
/** @import { Block, Inks } from "./axes.js" */

const [LEFT, TOP, HEIGHT, BELOW, INSET] = [40, 8, 170, 38, 14]; // pixels
const [KEY_ROW, KEY_LINE] = [18, 24];
const MOST_RULES = 6;
const AXIS_TITLE = "Budget (simulated frames per frame played)";
/** Sides and turn. Each curve has a shape as well as a colour, for a page that is printed grey. */
const MARKS = [
  [0, 0],
  [4, Math.PI / 4],
  [3, -Math.PI / 2],
  [4, 0],
  [3, Math.PI / 2],
];

/** @param {Curve} curve */
const isLevel = ({ points }) => points[0].budget === null;

/** @type {(inks: Inks, series: number) => string} */
const colorOf = ({ series }, index) => series[index % series.length];

/**
 * @param {[number, number]} centre
 * @param {number} series
 * @param {Inks} inks
 */
function drawMark(centre, series, inks) {
  const [sides, turn] = MARKS[series % MARKS.length];
  const style = { fill: colorOf(inks, series), ...pen(inks.paper, 0.8) };
  if (sides === 0) return circle(centre, 3.8, style);
  return polygon(regularPolygon(centre, 4.8, sides, turn), style);
}

/**
 * The budgets on a logarithmic axis, each named unless its neighbour's name is in the way.
 * @param {Curve[]} curves
 * @param {number} width
 * @param {Inks} inks
 */
function budgetAxis(curves, width, inks) {
  const all = curves.flatMap(({ points }) => points.flatMap(({ budget }) => budget ?? []));
  const budgets = [...new Set(all)].sort((a, b) => a - b);
  const span = Math.log(budgets[budgets.length - 1] / budgets[0]);
  const across = (/** @type {number} */ budget) =>
    LEFT + INSET + ((width - LEFT - 2 * INSET) * Math.log(budget / budgets[0])) / span;
  const foot = TOP + HEIGHT;
  const style = /** @type {const} */ ({ anchor: "middle", size: SMALL - 1, fill: inks.muted });
  let taken = 0;
  const parts = budgets.map((budget) => {
    const [x, text] = [across(budget), numberText(budget)];
    const tick = line(
      [
        [x, foot],
        [x, foot + 4],
      ],
      pen(inks.muted, 0.8),
    );
    const reach = textWidth(text, SMALL) / 2;
    if (x - reach < taken) return tick;
    taken = x + reach;
    return tick + label([x, foot + 13], text, style);
  });
  const title = label([(LEFT + width) / 2, foot + 29], AXIS_TITLE, { ...style, size: SMALL });
  return { across, parts: [...parts, title] };
}

/**
 * @param {Measure} measure
 * @param {Curve[]} curves
 * @param {Comparison} comparison
 * @param {{ width: number, inks: Inks }} sheet
 * @returns {Block}
 */
export function budgetPlot(measure, curves, comparison, { width, inks }) {
  const rows = meanRows(measure, comparison);
  const axis = axisOf(measure, rows);
  const up = (/** @type {number} */ value) =>
    TOP + (HEIGHT * (axis.high - value)) / (axis.high - axis.low);
  const level = (/** @type {number} */ value) => [LEFT, width].map((x) => [x, up(value)]);
  const rules = ticksOf(axis, MOST_RULES).map((value) => {
    const style = /** @type {const} */ ({ anchor: "end", size: SMALL - 1, fill: inks.muted });
    const text = label([LEFT - 6, up(value)], tickText(measure, value), style);
    return line(level(value), pen(inks.rule, 0.8)) + text;
  });
  const { across, parts } = budgetAxis(curves, width, inks);
  const drawn = curves.map((curve, series) => {
    const color = colorOf(inks, series);
    const known = curve.points.flatMap(({ variant, budget }) => {
      const { mean, interval } = rows[variant].estimate;
      const places = budget === null ? [LEFT, width] : [across(budget)];
      return mean === null
        ? []
        : places.map((x) => ({ x, mean, interval: interval ?? [mean, mean] }));
    });
    if (known.length === 0) return { band: "", path: "", marks: [] };
    const [lows, highs] = [0, 1].map((end) =>
      known.map(({ x, interval }) => [x, up(interval[end])]),
    );
    const shade = known.length > 1 ? { fill: color, "fill-opacity": 0.11 } : pen(color, 1);
    return {
      band: polygon([...lows, ...highs.reverse()], shade),
      path: line(
        known.map(({ x, mean }) => [x, up(mean)]),
        pen(color, 1.6, isLevel(curve) ? "5 4" : undefined),
      ),
      marks: isLevel(curve)
        ? []
        : known.map(({ x, mean }) => drawMark([x, up(mean)], series, inks)),
    };
  });
  const bands = drawn.map(({ band }) => band);
  const lines = drawn.flatMap(({ path, marks }) => [path, ...marks]);
  const foot = line(level(axis.low), pen(inks.muted, 0.8));
  return { height: TOP + HEIGHT + BELOW, parts: [...rules, foot, ...parts, ...bands, ...lines] };
}

/**
 * Names the curves, in as many lines as that takes.
 * @param {Curve[]} curves
 * @param {{ width: number, inks: Inks }} sheet
 * @returns {Block}
 */
export function budgetKey(curves, { width, inks }) {
  let [x, y] = [0, KEY_ROW / 2];
  const parts = curves.map((curve, series) => {
    const name = isLevel(curve) ? `${curve.label} (no budget)` : curve.label;
    const text = shortened(name, width - 2 * KEY_LINE, SMALL);
    const length = KEY_LINE + 6 + textWidth(text, SMALL);
    if (x + length > width) [x, y] = [0, y + KEY_ROW];
    const style = pen(colorOf(inks, series), 1.6, isLevel(curve) ? "5 4" : undefined);
    const sample = line(
      [
        [x + 1, y],
        [x + KEY_LINE, y],
      ],
      style,
    );
    const mark = isLevel(curve) ? "" : drawMark([x + KEY_LINE / 2, y], series, inks);
    const words = label([x + KEY_LINE + 6, y], text, { size: SMALL, fill: inks.text });
    x += length + KEY_ROW;
    return sample + mark + words;
  });
  return { height: y + KEY_ROW / 2, parts };
}
