// What a batch holds beside its rows. A copy of a world plays alike only under the same tuning.

/** @import { Engine } from "./engine.js" */

/**
 * Each member is by name.
 * @typedef {object} Tuning
 * @property {Record<string, number>} weights Of the reward terms.
 * @property {Record<string, number>} [parameters] Of the scene's problem.
 * @property {Record<string, number>} [hintWeights] Of its hints, which only planners see.
 */

/**
 * @param {Tuning} source An engine, or anything else that holds a tuning among other things.
 * @returns {Tuning} Without the members that the scene has nothing for.
 */
export function readTuning({ weights, parameters = {}, hintWeights = {} }) {
  return {
    weights,
    ...(Object.keys(parameters).length > 0 && { parameters }),
    ...(Object.keys(hintWeights).length > 0 && { hintWeights }),
  };
}

/**
 * @param {Engine} engine
 * @param {Partial<Tuning>} tuning What it leaves out keeps its value.
 */
export function tune(engine, { weights, parameters, hintWeights }) {
  if (weights) engine.setWeights(weights);
  if (parameters) engine.setParameters(parameters);
  if (hintWeights) engine.setHintWeights(hintWeights);
}
