// The baseline: a uniform action, with no look ahead.

import { decisionSeed } from "./decision.js";
import { registerController, SHARED_PARAMETERS } from "./registry.js";

registerController("random", {
  label: "Random",
  help: "Plays seeded uniform actions without looking ahead: the baseline to beat.",
  parameters: { frames: SHARED_PARAMETERS.frames },
  create({ engine }) {
    let seed = 0;
    const uniform = (/** @type {number} */ channel) => decisionSeed(seed, channel) / 2 ** 32;
    return {
      begin(_root, given) {
        seed = given;
      },
      advance: () => true,
      result: () => ({
        action: Float32Array.from(
          engine.channels,
          ({ low, high }, i) => low + (high - low) * uniform(i),
        ),
        budgetUsed: 1,
      }),
      checkpoint: () => ({ seed: Uint32Array.of(seed) }),
      restore(arrays) {
        if (!(arrays.seed instanceof Uint32Array && arrays.seed.length === 1)) {
          throw new Error(`The checkpoint has no "seed", so it is not the random controller's.`);
        }
        seed = arrays.seed[0];
      },
    };
  },
});
