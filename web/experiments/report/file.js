// Reads a stored report. Its trials are checked, and its statistics are worked out afresh.

import { MAX_SEED } from "../../../wasm/arguments.js";
import { isObject } from "../../scene/paths.js";
import {
  checkList,
  checkName,
  checkNumber,
  checkRecord,
  FieldError,
  mustBe,
  readJson,
} from "../fields.js";
import { gridSize, trialAt } from "../grid.js";
import {
  checkConditions,
  checkGoalForm,
  checkSpecification,
  MOST_TRIALS,
  MOST_VARIANTS,
} from "../specification.js";
import { TRIAL_NUMBERS } from "../trial.js";
import { buildReport, experimentOf, REPORT_FORMAT, REPORT_VERSION } from "./report.js";

/** @import { Experiment, Report, Shard, TrialResult } from "../types.js" */

export const MOST_SCENES = 1000;
export const MOST_SHARDS = 100_000;
/** Just under the longest text that JavaScript can hold. */
export const MOST_REPORT_BYTES = 500 * 1024 * 1024;

const OUTCOMES = ["goal", "death", "limit", "error"];

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isReport(value) {
  return isObject(value) && value.format === REPORT_FORMAT;
}

/**
 * @param {unknown} shard
 * @returns {Shard | null}
 */
export function checkShard(shard) {
  if (shard === null) return null;
  const given = checkRecord("shard", shard, ["index", "count"]);
  const range = { least: 1, whole: true };
  const count = checkNumber("shard.count", given.count, { ...range, most: MOST_SHARDS });
  return { index: checkNumber("shard.index", given.index, { ...range, most: count }), count };
}

/**
 * @param {string} path
 * @param {unknown} fork
 */
function checkFork(path, fork) {
  if (fork === null) return;
  const { row, weights, parameters = {}, hintWeights = {} } = checkRecord(path, fork);
  for (const [key, values] of Object.entries({ weights, parameters, hintWeights })) {
    checkRecord(`${path}.${key}`, values);
  }
  for (const word of checkList(`${path}.row`, row, 1, 2 ** 24)) {
    checkNumber(`${path}.row`, word, { least: 0, most: MAX_SEED, whole: true });
  }
}

/**
 * @param {unknown} task
 * @param {number} index
 */
function checkTask(task, index) {
  const path = `scenes[${index}]`;
  const { name, id, goal, maxFrames, dt, fork, document } = checkRecord(path, task);
  if (typeof name !== "string") throw mustBe(`${path}.name`, "text", name);
  if (id !== null) checkName(`${path}.id`, id, Infinity);
  checkGoalForm(`${path}.goal`, goal);
  checkNumber(`${path}.maxFrames`, maxFrames, { positive: true, whole: true });
  checkNumber(`${path}.dt`, dt, { positive: true });
  checkFork(`${path}.fork`, fork);
  checkRecord(`${path}.document`, document);
}

/**
 * @param {string} path
 * @param {unknown} given
 * @param {number} scenes
 */
function checkVariant(path, given, scenes) {
  const variant = checkRecord(path, given);
  checkName(`${path}.name`, variant.name, Infinity);
  checkRecord(`${path}.mismatch`, variant.mismatch);
  checkConditions(`${path}.`, variant);
  const controllers = checkList(`${path}.controllers`, variant.controllers, scenes, scenes);
  for (const [index, controller] of controllers.entries()) {
    const field = `${path}.controllers[${index}]`;
    const { algorithm, settings } = checkRecord(field, controller);
    checkName(`${field}.algorithm`, algorithm);
    checkRecord(`${field}.settings`, settings);
  }
}

/**
 * The experiment of a report. It needs none of the plugins that the report was made with.
 * @param {Record<string, unknown>} report
 * @returns {Experiment}
 */
export function readExperiment(report) {
  const version = checkNumber("version", report.version, { positive: true, whole: true });
  if (version > REPORT_VERSION) {
    const versions = `has format version ${version}, and this FGC Lab reads up to ${REPORT_VERSION}`;
    throw new FieldError("version", `The report ${versions}. Update FGC Lab.`);
  }
  checkName("packageVersion", report.packageVersion);
  checkNumber("physicsVersion", report.physicsVersion);
  checkNumber("plannerVersion", report.plannerVersion ?? 1);
  for (const [index, plugin] of checkList("plugins", report.plugins, 0, 1000).entries()) {
    const { name, sha256 } = checkRecord(`plugins[${index}]`, plugin);
    checkName(`plugins[${index}].name`, name, Infinity);
    checkName(`plugins[${index}].sha256`, sha256);
  }
  const scenes = checkList("scenes", report.scenes, 1, MOST_SCENES);
  scenes.forEach(checkTask);
  for (const [index, each] of checkList("variants", report.variants, 1, MOST_VARIANTS).entries()) {
    checkVariant(`variants[${index}]`, each, scenes.length);
  }
  const spec = checkSpecification(report.spec);
  const checked = /** @type {Experiment} */ ({ ...report, spec, shard: checkShard(report.shard) });
  checkNumber("The number of trials", gridSize(checked), { least: 1, most: MOST_TRIALS });
  return experimentOf(checked);
}

/**
 * @param {Experiment} experiment
 * @param {string} path
 * @param {unknown} given
 * @returns {TrialResult}
 */
export function checkResult(experiment, path, given) {
  const result = checkRecord(path, given);
  const range = { least: 0, most: gridSize(experiment) - 1, whole: true };
  const trial = trialAt(experiment, checkNumber(`${path}.index`, result.index, range));
  const { outcome } = result;
  if (typeof outcome !== "string" || !OUTCOMES.includes(outcome)) {
    throw mustBe(`${path}.outcome`, `one of ${OUTCOMES.join(", ")}`, outcome);
  }
  const { task, variant, controller, seed } = trial;
  const { algorithm } = controller;
  const implied = {
    scene: task.name,
    variant: variant.name,
    algorithm,
    seed,
    success: outcome === "goal",
  };
  for (const [key, value] of Object.entries(implied)) {
    if (result[key] !== value) throw mustBe(`${path}.${key}`, JSON.stringify(value), result[key]);
  }
  for (const key of TRIAL_NUMBERS) {
    if (result[key] !== null) checkNumber(`${path}.${key}`, result[key]);
  }
  for (const [key, value] of Object.entries(checkRecord(`${path}.metrics`, result.metrics))) {
    if (value !== null) checkNumber(`${path}.metrics.${key}`, value);
  }
  if (result.failure !== undefined) checkName(`${path}.failure`, result.failure, Infinity);
  const texts = checkList(`${path}.warnings`, result.warnings, 0, 1000);
  if ([...texts, result.hash ?? "", result.error ?? ""].some((text) => typeof text !== "string")) {
    throw new FieldError(path, `${path} has a hash, an error or a warning that is not text.`);
  }
  return /** @type {TrialResult} */ (result);
}

/**
 * @param {unknown} source A report, its JSON text or the bytes of its file.
 * @returns {{ experiment: Experiment, results: TrialResult[] }}
 */
export function readTrials(source) {
  const report = readJson(source);
  if (!isReport(report)) throw new FieldError("format", "It is not an experiment's report.");
  const experiment = readExperiment(report);
  const results = checkList("results", report.results, 0, gridSize(experiment)).map((each, index) =>
    checkResult(experiment, `results[${index}]`, each),
  );
  results.sort((a, b) => a.index - b.index);
  const repeat = results.find((result, place) => result.index === results[place + 1]?.index);
  if (repeat) throw new FieldError("results", `results has trial ${repeat.index} twice.`);
  return { experiment, results };
}

/**
 * @param {unknown} source A report, its JSON text or the bytes of its file.
 * @returns {Report}
 */
export function readReport(source) {
  const { experiment, results } = readTrials(source);
  return buildReport(experiment, results);
}
