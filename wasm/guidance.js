// What route guidance pays for an action: csrc/api/guidance.h.

import { checkInteger, checkShape } from "./arguments.js";

/** @import { Engine } from "./engine.js" */

/** @typedef {Record<string, number>} Guidance A controller's settings for it, by name. */

/** In the order of `fgc_guidance`. */
const SETTINGS = ["guidance", "death_cost", "momentum_bonus", "nose_down_cost", "wall_factor"];

/**
 * @param {Record<string, unknown>} settings A controller's.
 * @returns {Guidance | null} Null if it is not guided.
 */
export function guidanceOf(settings) {
  const entries = SETTINGS.map((key) => [key, Number(settings[key] ?? 0)]);
  return Number(settings.guidance) > 0 ? Object.fromEntries(entries) : null;
}

/**
 * Steps every world, and gives for each what guidance pays for the action, and the prospects that
 * it would add if a future ended there.
 * @param {Engine} engine
 * @param {ArrayLike<number>} actions [worlds][actionDim]
 * @param {number} frames
 * @param {Guidance} guidance A setting that is left out is 0.
 */
export function stepWithGuidance(engine, actions, frames, guidance) {
  const { native, pointer, worlds } = engine;
  checkShape("actions", actions, worlds, engine.actionDim);
  checkInteger("frames", frames, 0, 2 ** 31 - 1);
  const actionsAt = native.scratch(4 * (actions.length + SETTINGS.length + 2 * worlds));
  const settingsAt = actionsAt + 4 * actions.length;
  const scoresAt = settingsAt + 4 * SETTINGS.length;
  native.f32.set(actions, actionsAt >> 2);
  native.f32.set(
    SETTINGS.map((key) => guidance[key] ?? 0),
    settingsAt >> 2,
  );
  native.check(native.api.fgc_step_with_guidance(pointer, actionsAt, frames, settingsAt, scoresAt));
  const scores = native.read(Float32Array, scoresAt, 2 * worlds);
  return { paid: scores.subarray(0, worlds), prospects: scores.subarray(worlds) };
}
