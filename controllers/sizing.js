// Settings for the default controller, worked out from a scene's structure. Nothing here is
// measured at run time, so a scene gets the same settings, and the same run, on every machine.

/** @import { Description } from "../wasm/description.js" */

/**
 * Roughly how long one world-frame of a rollout takes, in nanoseconds, on one WebAssembly thread.
 * @param {Description} description
 */
export function frameCost({ scene }) {
  return (100 * scene.bodies.length * scene.physics.substeps) / 4;
}

/** @param {Description} _description */
export function sizedSettings(_description) {
  return {
    walkers: 32,
    horizon: 16,
    search_iterations: 4,
    discount: 0.95,
    restarts: 0.25,
    guidance: 3,
  };
}
