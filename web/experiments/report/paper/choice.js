// Which scenes and measures of a report go into a paper's plots and table.

import { FgcError } from "../../../../wasm/native.js";
import { measuresOf } from "../../measures.js";
import { hasBudgets } from "../budgets.js";
import { usualMeasures } from "../plots.js";

/** @import { Comparison, Experiment, ReportHead } from "../../types.js" */

/**
 * @typedef {object} PaperOptions
 * @property {string} [scene] One scene's name or id, or "all" for all of them pooled. By default,
 *   each of those in turn.
 * @property {string[]} [measures] Their keys, in order; a metric may go by its name alone.
 */

export const POOLED = "all";

/** @type {(kind: string, name: string, names: string[]) => FgcError} */
const unknown = (kind, name, names) =>
  new FgcError("bad_argument", `The report has no ${kind} "${name}". It has ${names.join(", ")}.`);

/**
 * @param {Experiment} experiment
 * @param {PaperOptions} options
 * @param {string[]} [usualKeys]
 */
export function chooseMeasures(experiment, { measures: keys = [] }, usualKeys) {
  const all = measuresOf(experiment);
  if (keys.length === 0) return usualMeasures(all, usualKeys);
  return keys.map((name) => {
    const measure = all.find(({ key }) => key === name || key === `metrics.${name}`);
    if (measure) return measure;
    throw unknown(
      "measure",
      name,
      all.map(({ key }) => key),
    );
  });
}

/**
 * @param {Experiment} experiment
 * @param {PaperOptions} options
 * @returns {number[]} Their places. -1 is all of them pooled.
 */
export function chooseScenes({ scenes }, { scene }) {
  const pooled = scenes.length > 1 ? [-1] : [];
  if (scene === undefined) return [...pooled, ...scenes.keys()];
  const named = scenes.findIndex(({ name }) => name === scene);
  const place = named < 0 ? scenes.findIndex(({ id }) => id === scene) : named;
  if (place >= 0) return [place];
  if (scene === POOLED) return [pooled[0] ?? 0];
  throw unknown("scene", scene, [...scenes.map(({ name }) => name), POOLED]);
}

/**
 * @param {ReportHead} report
 * @param {PaperOptions} options
 * @returns {{ title: string, comparison: Comparison }[]}
 */
export function chooseSections(report, options) {
  return chooseScenes(report, options).map((place) => ({
    title: report.scenes[place]?.name ?? "All scenes",
    comparison: report.perScene[place] ?? report,
  }));
}

/** @param {Experiment} experiment */
export function requireBudgets(experiment) {
  if (hasBudgets(experiment)) return;
  const advice = 'Give a list of them, as in "budget": [100, 300, 1000].';
  throw new FgcError(
    "bad_argument",
    `A plot against the budget needs two budgets or more. ${advice}`,
  );
}
