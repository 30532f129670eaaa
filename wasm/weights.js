// An engine's reward weights, by name.

import { checkFinite } from "./arguments.js";
import { FgcError } from "./native.js";
import { REWARD_TERMS } from "./world.js";

/** @import { Engine } from "./engine.js" */

/**
 * @param {Engine} engine
 * @returns {Record<string, number>}
 */
export function readWeights({ native, pointer }) {
  const weights = REWARD_TERMS.map((name, term) => [name, native.api.fgc_weight(pointer, term)]);
  return Object.fromEntries(weights);
}

/**
 * Sets all the given weights or, if one is refused, none.
 * @param {Engine} engine
 * @param {Record<string, number>} weights
 */
export function writeWeights(engine, weights) {
  const { native, pointer } = engine;
  /** @param {Record<string, number>} values */
  const write = (values) => {
    for (const [name, weight] of Object.entries(values)) {
      const term = REWARD_TERMS.indexOf(name);
      if (term < 0) {
        const message = `There is no reward term "${name}". The terms are ${REWARD_TERMS.join(", ")}.`;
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
