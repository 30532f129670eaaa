// What a report's plots show, for the page, the HTML file and the SVG files alike.

/**
 * @import { Measure } from "../measures.js"
 * @import { Comparison, Estimate } from "../types.js"
 * @typedef {{ label: string, series: number, estimate: Estimate, faint?: boolean }} PlotRow
 */

const PLOTTED = ["success", "cappedSeconds", "progress", "reward", "wallFrames", "spent"];
const COMPARED = ["success", "cappedSeconds"];
export const DIFFERENCE_HELP = "Paired by seed. A hollow mark cannot be told from zero.";

/**
 * Those with these keys, and all that an experiment adds.
 * @param {Measure[]} measures
 * @param {string[]} [keys]
 */
export const usualMeasures = (measures, keys = PLOTTED) =>
  measures.filter(({ key }) => keys.includes(key) || key.startsWith("metrics."));

/** The least round number that is no less than this one. @param {number} size */
function roundUp(size) {
  if (size <= 0) return 0;
  const unit = 10 ** Math.floor(Math.log10(size));
  return unit * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= size) ?? 10);
}

/**
 * The ends of a plot's axis. It always holds zero, so that a small gap never looks large.
 * @param {Measure} measure
 * @param {{ estimate: Estimate }[]} rows
 */
export function axisOf(measure, rows) {
  const values = rows.flatMap(({ estimate }) => [estimate.mean ?? 0, ...(estimate.interval ?? [])]);
  const low = -roundUp(-Math.min(0, ...values));
  const high = roundUp(Math.max(measure.unit === "%" && low === 0 ? 1 : 0, ...values));
  return { low, high: high > low ? high : 1 };
}

/**
 * @param {Measure} measure
 * @param {Comparison} comparison
 * @returns {PlotRow[]}
 */
export function meanRows({ key }, { summary }) {
  return summary.map(({ variant, measures }, series) => ({
    label: variant,
    series,
    estimate: measures[key],
  }));
}

/**
 * Each variant less the first.
 * @param {Measure[]} measures
 * @param {Comparison} comparison
 * @returns {{ measure: Measure, rows: PlotRow[] }[]}
 */
export function differencePlotsOf(measures, { summary, differences }) {
  const fromFirst = differences.filter(({ baseline }) => baseline === summary[0].variant);
  const compared = fromFirst.length > 0 ? measures.filter(({ key }) => COMPARED.includes(key)) : [];
  return compared.map((measure) => {
    const rows = fromFirst.map(({ variant, measures: { [measure.key]: estimate } }, index) => ({
      label: variant,
      series: index + 1,
      estimate,
      faint: !estimate.distinct,
    }));
    return { measure, rows };
  });
}
