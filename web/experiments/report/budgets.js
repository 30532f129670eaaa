// Sorts an experiment's variants into curves, along which only the budget changes.

import { madeDistinct } from "../sweep.js";

/** @import { Experiment, Variant } from "../types.js" */

/**
 * @typedef {object} Curve
 * @property {string} label
 * @property {{ variant: number, budget: number | null }[]} points By rising budget. A variant that
 *   has no budget is a curve of its own.
 */

/** The measures that are results, rather than costs. */
export const AGAINST_BUDGET = ["success", "cappedSeconds", "progress", "reward"];

/** All that a variant is but its name, its budget, and what was fitted to that. @param {Variant} variant */
function kindOf({ name, budget, controllers, ...conditions }) {
  const unfitted = controllers.map(({ algorithm, settings }) => [
    algorithm,
    conditions.fit ? { ...settings, walkers: null } : settings,
  ]);
  return budget === null ? name : JSON.stringify([conditions, unfitted]);
}

/** @param {Variant[]} variants Those of one curve. */
function labelOf(variants) {
  const names = new Set(variants.map(({ name }) => name.replace(/ budget=\S+/, "")));
  return names.size === 1 ? [...names][0] : variants[0].controllers[0].algorithm;
}

/** Whether there is anything to plot against. @param {Experiment} experiment */
export function hasBudgets({ variants }) {
  return new Set(variants.flatMap(({ budget }) => budget ?? [])).size > 1;
}

/**
 * @param {Experiment} experiment
 * @returns {Curve[]}
 */
export function budgetCurves({ variants }) {
  /** @type {{ kind: string, points: Curve["points"] }[]} */
  const curves = [];
  for (const [variant, each] of variants.entries()) {
    const kind = kindOf(each);
    const point = { variant, budget: each.budget };
    const curve = curves.find(
      (other) => other.kind === kind && other.points.every(({ budget }) => budget !== point.budget),
    );
    if (curve) curve.points.push(point);
    else curves.push({ kind, points: [point] });
  }
  const members = curves.map(({ points }) => points.map(({ variant }) => variants[variant]));
  return madeDistinct(members.map(labelOf)).map((label, index) => ({
    label,
    points: curves[index].points.sort((a, b) => Number(a.budget) - Number(b.budget)),
  }));
}
