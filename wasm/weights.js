// An engine's reward weights, by name.

import { checkFinite } from "./arguments.js";
import { FgcError } from "./native.js";

/** @import { Engine } from "./engine.js" */

/**
 * The terms that every scene begins with, for programs that need them before any module has loaded.
 * A scene may add its own: `engine.termNames` has them all.
 */
export const REWARD_TERMS = Object.freeze([
  "progress",
  "distance_squared",
  "hooked_rock_distance",
  "collision",
  "wall_collision",
  "pickup",
  "delivery",
  "gate",
  "formation",
  "catch",
  "full_reward",
  "extension",
]);

/**
 * @param {Engine} engine
 * @returns {Record<string, number>}
 */
export function readWeights({ native, pointer, termNames }) {
  const weights = termNames.map((name, term) => [name, native.api.fgc_weight(pointer, term)]);
  return Object.fromEntries(weights);
}

/**
 * Sets all the given weights or, if one is refused, none.
 * @param {Engine} engine
 * @param {Record<string, number>} weights
 */
export function writeWeights(engine, weights) {
  const { native, pointer, termNames } = engine;
  /** @param {Record<string, number>} values */
  const write = (values) => {
    for (const [name, weight] of Object.entries(values)) {
      const term = termNames.indexOf(name);
      if (term < 0) {
        const message = `There is no reward term "${name}". The terms are ${termNames.join(", ")}.`;
        throw new FgcError("unknown_term", message);
      }
      native.check(native.api.fgc_set_weight(pointer, term, checkFinite(name, weight)));
    }
  };
  const before = readWeights(engine);
  try {
    write(weights);
  } catch (error) {
    write(before);
    throw error;
  }
}
