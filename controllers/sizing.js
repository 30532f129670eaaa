// Settings for the default controller, worked out from a scene's structure.

/** @import { Description } from "../wasm/description.js" */

/** @param {Description} _description */
export function sizedSettings(_description) {
  return { walkers: 32, horizon: 12, search_iterations: 4 };
}
