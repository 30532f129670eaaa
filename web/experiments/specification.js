// Checks the form of a specification. What depends on scenes and registries is experiment.js's.

import { MAX_SEED } from "../../wasm/arguments.js";
import { MOST_FRAMES } from "./episode-setup.js";
import {
  checkDistinct,
  checkList,
  checkName,
  checkNumber,
  checkRecord,
  checkSwitch,
  isComment,
  mustBe,
} from "./fields.js";
import { checkParameterValues } from "./parameters.js";

/** @import { Conditions, Experiment, Specification } from "./types.js" */

export const DEFAULT_SEED_COUNT = 10;
export const MOST_TRIALS = 1_000_000;
export const MOST_VARIANTS = 1000;
const MISMATCH_KEYS = /** @type {const} */ (["mass", "thrust", "drag"]);
const MISMATCH_RANGE = { least: 0.01, most: 100 };
const JITTER_RANGES = {
  position: { least: 0, most: 1000 },
  angle: { least: 0, most: 3.15 },
};

export const MOST_METRICS = 64;
const FRAMES_RANGE = { least: 1, most: MOST_FRAMES, whole: true };
const FIELDS = [
  ...["name", "variants", "seeds", "maxFrames", "goal", "goals", "metrics"],
  ...["budget", "fit", "blind", "mismatch", "jitter", "parameters"],
];

/**
 * @param {unknown} seeds
 * @returns {number[]}
 */
function checkSeeds(seeds = DEFAULT_SEED_COUNT) {
  if (typeof seeds === "number") {
    const length = checkNumber("seeds", seeds, { least: 1, most: MOST_TRIALS, whole: true });
    return Array.from({ length }, (_, index) => index + 1);
  }
  if (!Array.isArray(seeds)) throw mustBe("seeds", "a list of seeds, or how many to use", seeds);
  const list = checkList("seeds", seeds, 1, MOST_TRIALS).map((seed, index) =>
    checkNumber(`seeds[${index}]`, seed, { least: 0, most: MAX_SEED, whole: true }),
  );
  checkDistinct("seeds", list);
  return list;
}

/**
 * @param {string} path
 * @param {unknown} goal
 */
export function checkGoalForm(path, goal) {
  const { metric, target } = checkRecord(path, goal, ["metric", "target"]);
  checkName(`${path}.metric`, metric);
  checkNumber(`${path}.target`, target, { positive: true });
}

/** @param {unknown} goals */
function checkSceneGoals(goals) {
  for (const [scene, entry] of Object.entries(checkRecord("goals", goals))) {
    if (isComment(scene)) continue;
    const path = `goals.${scene}`;
    const { maxFrames, ...goal } = checkRecord(path, entry, ["metric", "target", "maxFrames"]);
    if (maxFrames !== undefined) checkNumber(`${path}.maxFrames`, maxFrames, FRAMES_RANGE);
    if (maxFrames === undefined || "metric" in goal || "target" in goal) checkGoalForm(path, goal);
  }
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {Record<string, import("./fields.js").Range>} ranges
 * @returns {Record<string, number>}
 */
function checkNumbers(path, value, ranges) {
  const record = checkRecord(path, value, Object.keys(ranges));
  const given = Object.keys(ranges).filter((key) => record[key] !== undefined);
  return Object.fromEntries(
    given.map((key) => [key, checkNumber(`${path}.${key}`, record[key], ranges[key])]),
  );
}

/**
 * @param {string} path
 * @param {unknown} budget
 * @param {boolean} sweeps
 * @returns {number | null} Null for a list, which each variant then takes its own from.
 */
function checkBudget(path, budget, sweeps) {
  if (!sweeps || !Array.isArray(budget)) {
    return budget === null ? null : checkNumber(path, budget, { least: 1, most: 1e9 });
  }
  const list = checkList(path, budget, 1, MOST_VARIANTS);
  checkDistinct(
    path,
    list.map((each, index) => checkBudget(`${path}[${index}]`, each, false)),
  );
  return null;
}

/**
 * The options that a specification sets for every variant, and a variant for itself.
 * @param {string} prefix Of their paths.
 * @param {Record<string, unknown>} given
 * @param {{ sweeps?: boolean }} [options] Whether the budget or a parameter may still be a list of values.
 * @returns {Conditions}
 */
export function checkConditions(prefix, given, { sweeps = false } = {}) {
  const { budget = null, fit = false, blind = false, mismatch = {} } = given;
  const ranges = Object.fromEntries(MISMATCH_KEYS.map((key) => [key, MISMATCH_RANGE]));
  const { parameters: planned, ...factors } = checkRecord(`${prefix}mismatch`, mismatch, [
    ...MISMATCH_KEYS,
    "parameters",
  ]);
  return {
    budget: checkBudget(`${prefix}budget`, budget, sweeps),
    fit: checkSwitch(`${prefix}fit`, fit),
    blind: checkSwitch(`${prefix}blind`, blind),
    mismatch: {
      ...checkNumbers(`${prefix}mismatch`, factors, ranges),
      ...checkParameterValues(`${prefix}mismatch.parameters`, planned, sweeps),
    },
    ...checkParameterValues(`${prefix}parameters`, given.parameters, sweeps),
  };
}

/**
 * Returns a copy with its seeds listed, or throws a FieldError.
 * @param {unknown} given
 * @returns {Experiment["spec"]}
 */
export function checkSpecification(given) {
  const spec = checkRecord("", given, FIELDS);
  const { name, variants, maxFrames, goal, goals, jitter, metrics = [] } = spec;
  if (name !== undefined) checkName("name", name);
  for (const [index, variant] of checkList("variants", variants, 1, MOST_VARIANTS).entries()) {
    checkRecord(`variants[${index}]`, variant);
  }
  if (maxFrames !== undefined) checkNumber("maxFrames", maxFrames, FRAMES_RANGE);
  if (goal !== undefined) checkGoalForm("goal", goal);
  if (goals !== undefined) checkSceneGoals(goals);
  if (jitter !== undefined) checkNumbers("jitter", jitter, JITTER_RANGES);
  checkConditions("", spec, { sweeps: true });
  const names = checkList("metrics", metrics, 0, MOST_METRICS).map((metric, index) =>
    checkName(`metrics[${index}]`, metric),
  );
  checkDistinct("metrics", names);
  const copy = /** @type {Specification} */ (structuredClone(spec));
  return { ...copy, seeds: checkSeeds(spec.seeds), metrics: names };
}
