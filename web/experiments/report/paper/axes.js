// What a report's SVG plots share: their inks, ticks and titles.

import { COLORS, INK, PAPER } from "../../../figures/colors.js";
import { numberText } from "../../wording.js";
import { SERIES_COLOURS } from "../style.js";

/** @import { Measure } from "../../measures.js" */

/** @typedef {{ text: string, muted: string, rule: string, paper: string, series: string[] }} Inks */
/** @typedef {{ height: number, parts: string[] }} Block Drawn from its own top left corner. */

export const SMALL = 11;

/** @type {Inks} */
export const PAPER_INKS = {
  text: INK,
  muted: COLORS.muted,
  rule: COLORS.rule,
  paper: PAPER,
  series: SERIES_COLOURS.map(([onLight]) => onLight),
};

/**
 * Round values along an axis, zero among them.
 * @param {{ low: number, high: number }} axis
 * @param {number} most Steps.
 */
export function ticksOf({ low, high }, most) {
  const least = (high - low) / most;
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((size) => size * unit >= least * (1 - 1e-9)) ?? 10);
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** @type {(measure: Measure, value: number) => string} */
export const tickText = ({ unit }, value) => numberText(unit === "%" ? 100 * value : value);

/** @param {Measure} measure */
export const titleText = ({ label, unit }) => (unit ? `${label} (${unit})` : label);
