// The quantities that an episode's goal may be set on.

import { suggestion } from "../../controllers/suggest.js";
import { ownMetrics } from "../scene/own-metrics.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */

/** @typedef {{ metric: string, target: number }} Goal */

/**
 * What an episode has done so far.
 * @typedef {object} EpisodeStatistics
 * @property {number} frames Frames executed.
 * @property {number} reward
 * @property {number} wallFrames Vehicle-frames on a wall.
 * @property {number} contacts Contacts between a vehicle and another body.
 * @property {number} effort Squared channel input, integrated over simulated seconds.
 * @property {number} decisions
 * @property {number} simulatorFrames World-frames that the controller simulated.
 * @property {number} planningMs Wall time inside the controller: the one figure that varies.
 */

/**
 * Called at the start and after every frame, with the world's counters and the world itself.
 * @typedef {World["counters"] & { tick: number, dead: boolean, world: World }} WorldMetrics
 * @typedef {(metrics: WorldMetrics, episode: EpisodeStatistics) => number} Evaluator
 */

/** @type {Map<string, Evaluator>} */
const evaluators = new Map();

/**
 * Adds a quantity that goals can name. A goal is met once the quantity reaches its target.
 * @param {string} name
 * @param {Evaluator} evaluate
 */
export function registerEvaluationMetric(name, evaluate) {
  if (typeof name !== "string" || !name || typeof evaluate !== "function") {
    throw new Error("registerEvaluationMetric takes a name and a function.");
  }
  if (evaluators.has(name)) throw new Error(`A metric called "${name}" is already registered.`);
  evaluators.set(name, evaluate);
}

export function listEvaluationMetrics() {
  return [...evaluators.keys()];
}

/** The metrics that plugins have added. */
export function listAddedMetrics() {
  return listEvaluationMetrics().slice(BUILT_IN_COUNT);
}

/**
 * The metrics of a scene's own problem, without any that has the name of a built-in one.
 * @param {Description} description
 */
export function listOwnMetrics(description) {
  const builtIn = listEvaluationMetrics().slice(0, BUILT_IN_COUNT);
  return [...ownMetrics(description).keys()].filter((name) => !builtIn.includes(name));
}

/**
 * @param {unknown} name
 * @param {string} path The field that names it, for an error.
 * @param {Description[]} [scenes] Whose own metrics count too.
 * @returns {Evaluator}
 */
export function findMetric(name, path, scenes = []) {
  const key = String(name);
  const owner = scenes.find((description) => listOwnMetrics(description).includes(key));
  const read = owner && ownMetrics(owner).get(key);
  const evaluate = read
    ? (/** @type {WorldMetrics} */ { world }) => read(world)
    : evaluators.get(key);
  if (evaluate) return evaluate;
  const hint = suggestion(key, new Set([...evaluators.keys(), ...scenes.flatMap(listOwnMetrics)]));
  throw new Error(`${path}: there is no metric "${name}". ${hint}`);
}

/**
 * Makes the function that reads a registered metric, or one of a scene's own.
 * @param {string} metric
 * @param {Description} description
 * @returns {(world: World, statistics: EpisodeStatistics) => number}
 */
export function meterOf(metric, description) {
  const evaluate = findMetric(metric, "metric", [description]);
  return (world, statistics) => {
    const { counters, tick, dead } = world;
    const value = evaluate({ tick, dead, world, ...counters }, statistics);
    if (typeof value === "number" && !Number.isNaN(value)) return value;
    throw new Error(`The metric "${metric}" gave ${value}, not a number.`);
  };
}

/**
 * Returns the evaluator of a goal's metric, or throws an error that names the field at fault.
 * @param {{ metric?: unknown, target?: unknown }} goal
 * @param {string} path What to call the goal in an error.
 * @param {Description} description Of the scene that it is set in.
 */
export function checkGoal({ metric, target }, path, description) {
  const evaluate = findMetric(metric, `${path}.metric`, [description]);
  if (typeof target !== "number" || !Number.isFinite(target) || target <= 0) {
    const given = typeof target === "number" ? target : JSON.stringify(target);
    throw new Error(`${path}.target must be a number above 0, not ${given}.`);
  }
  return evaluate;
}

registerEvaluationMetric("deliveries", (metrics) => metrics.deliveries);
registerEvaluationMetric("pickups", (metrics) => metrics.pickups);
registerEvaluationMetric("gates", (metrics) => metrics.gates);
registerEvaluationMetric("survival", (_metrics, episode) => episode.frames);
registerEvaluationMetric("reward", (_metrics, episode) => episode.reward);
const BUILT_IN_COUNT = evaluators.size;
