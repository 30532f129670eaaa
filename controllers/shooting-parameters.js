// The settings that every shooting controller has, and the rest of a registration that they share.

import { Sampler } from "../wasm/sampling.js";
import { SettingError, SHARED_PARAMETERS } from "./parameters.js";

/** @import { NumberParameter, Parameters, Settings } from "./types.js" */

const { walkers, horizon, frames, search_iterations } = SHARED_PARAMETERS;

/** @satisfies {Parameters} */
export const SHOOTING_PARAMETERS = {
  walkers: { ...walkers, label: "Samples", help: "How many action sequences each round tries." },
  horizon,
  frames,
  search_iterations,
  opening_iterations: {
    type: "integer",
    label: "Opening rounds",
    help: "Extra rounds for the first decision, which has no earlier plan to start from.",
    default: 0,
    min: 0,
    max: 128,
    step: 1,
  },
  discount: {
    label: "Discount",
    help: "How much each action's reward counts beside the one before. Below 1, sooner is better.",
    default: 1,
    min: 0.01,
    max: 1,
    step: 0.01,
  },
  restarts: {
    label: "Restarts",
    help: "The share of first-round samples that ignore the plan, which frees a stuck vehicle.",
    default: 0,
    min: 0,
    max: 1,
    step: 0.05,
  },
  guidance: {
    label: "Route guidance",
    help: "The score of a metre gained along the way round obstacles, in progress weights.",
    default: 0,
    min: 0,
    max: 1000,
    step: 0.5,
  },
  team_search: {
    type: "choice",
    label: "Team search",
    help: "Whether several vehicles are searched as one, or each in turn while the rest keep to the plan.",
    default: "joint",
    choices: [
      { value: "joint", label: "All as one" },
      { value: "turns", label: "One at a time" },
    ],
  },
};

/** One world for each sample, and the sampler's arrays. */
export const SHOOTING_NEEDS = {
  worlds: (/** @type {Settings} */ settings) => settings.walkers,
  memory: Sampler.bytes,
};

/**
 * A deviation, in half-ranges of a channel.
 * @param {string} label
 * @param {number} value The default.
 * @param {string} help
 * @returns {NumberParameter}
 */
export function sigmaParameter(label, value, help) {
  return { label, help, default: value, min: 0.0001, max: 10, step: 0.01 };
}

/**
 * @param {string} label
 * @param {number} value The default.
 * @param {string} help
 * @returns {NumberParameter}
 */
export function fractionParameter(label, value, help) {
  return { label, help, default: value, min: 0, max: 1, step: 0.01 };
}

/**
 * A `validate` that keeps one setting at or below another.
 * @param {string} floor
 * @param {string} ceiling
 */
export function notAbove(floor, ceiling) {
  return (/** @type {Settings} */ settings) => {
    if (settings[floor] <= settings[ceiling]) return;
    throw new SettingError(
      floor,
      `${floor} (${settings[floor]}) must not exceed ${ceiling} (${settings[ceiling]}).`,
    );
  };
}

/**
 * A share of a count, rounded down. The margin keeps 0.29 × 100 from giving 28.
 * @param {number} fraction
 * @param {number} count
 */
export function share(fraction, count) {
  return Math.floor(fraction * count + 1e-9);
}
