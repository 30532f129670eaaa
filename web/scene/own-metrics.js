/** The quantities that a scene's problem offers to goals and reports: its goal, and its variables. */

/** @import { Description } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */

/** The episode's goal in a scene whose problem has one. Its metric is 1 once it has been met. */
export const PROBLEM_GOAL = Object.freeze({ metric: "goal", target: 1 });

/**
 * @param {Description} description
 * @returns {Map<string, (world: World) => number>}
 */
export function ownMetrics({ problem }) {
  /** @type {Map<string, (world: World) => number>} */
  const metrics = new Map();
  for (const name of problem?.variables ?? []) {
    metrics.set(name, ({ variables }) => variables[name]);
  }
  if (problem?.goal) metrics.set(PROBLEM_GOAL.metric, ({ goalMet }) => Number(goalMet));
  return metrics;
}

/**
 * What a scene asks of an episode: its evaluation, or else its problem's goal, if it has either.
 * @param {Description} description
 * @returns {{ metric: string, target: number } | undefined}
 */
export function sceneGoal({ scene, problem }) {
  const { metric, target } = scene.evaluation ?? {};
  if (metric && target) return { metric, target };
  return problem?.goal ? { ...PROBLEM_GOAL } : undefined;
}
