// What an episode's options make: its goal and its controller.

import {
  createController,
  preferredController,
  resolveController,
} from "../../controllers/index.js";
import { checkInteger } from "../../wasm/arguments.js";
import { tune } from "../../wasm/tuning.js";
import { sceneGoal } from "../scene/own-metrics.js";
import { checkGoal } from "./metrics.js";

/**
 * @import { Decision } from "../../controllers/planner.js"
 * @import { Description } from "../../wasm/description.js"
 * @import { Engine } from "../../wasm/engine.js"
 * @import { SceneInput } from "../../wasm/scene-input.js"
 * @import { StepCommand, StepResult } from "../recording/run.js"
 * @import { Episode } from "./episode.js"
 * @import { Goal } from "./metrics.js"
 */

/**
 * @typedef {object} EpisodeOptions
 * @property {SceneInput} scene
 * @property {string} [algorithm] The scene's recommended controller when omitted.
 * @property {Record<string, unknown>} [settings]
 * @property {boolean} [recommended] Whether settings left out are the scene's recommended ones
 *   (the default) or the controller's own.
 * @property {number} [seed] Seeds the world and every decision.
 * @property {number} [physics] Its version: else the newest. A snapshot as `root` brings its own.
 * @property {Goal} [goal] Else the scene's evaluation; else its problem's goal; else survival to the frame limit.
 * @property {number} [maxFrames] Else the scene's `evaluation.max_frames`; else 3600.
 * @property {number} [threads] For planning. It changes no result.
 * @property {Uint8Array | Uint32Array} [root] A one-world snapshot or a row to start from.
 * @property {Record<string, number>} [weights] Reward weights, for the world and the controller.
 * @property {Record<string, number>} [parameters] Of the scene's problem, likewise.
 * @property {Record<string, number>} [hintWeights]
 * @property {Record<string, number>} [planningParameters] What the controller takes them to be.
 * @property {SceneInput} [planningScene] What the controller takes the scene to be. It must have
 *   the same channels and row layout.
 * @property {boolean} [blind] Rollouts cannot foresee the world's random draws.
 * @property {number} [budget] The world-frames that may be simulated for each frame executed.
 * @property {(command: StepCommand, result: StepResult) => void} [onCommand] After every frame.
 * @property {(decision: Decision, episode: Episode) => void} [onDecision] Before it is played.
 */

export const DEFAULT_MAX_FRAMES = 3600;
export const MOST_FRAMES = 2 ** 31 - 1;

/**
 * @param {Engine} engine
 * @param {Pick<EpisodeOptions, "goal" | "maxFrames">} options
 */
export function resolveGoal({ description }, options) {
  const maxFrames =
    options.maxFrames ?? description.scene.evaluation?.max_frames ?? DEFAULT_MAX_FRAMES;
  checkInteger("maxFrames", maxFrames, 1, MOST_FRAMES);
  const survival = { metric: "survival", target: maxFrames };
  const goal = options.goal ?? sceneGoal(description) ?? survival;
  checkGoal(goal, options.goal ? "goal" : "evaluation", description);
  return { goal, maxFrames };
}

/**
 * @param {Engine} engine
 * @param {EpisodeOptions} options
 */
export function createPlanner({ module, description, physics }, options) {
  const { settings: given = {}, recommended = true, planningScene, threads } = options;
  const algorithm = String(
    options.algorithm ?? given.algorithm ?? preferredController(description),
  );
  const settings = recommended
    ? resolveController(description, { ...given, algorithm }).settings
    : given;
  const scene = planningScene ?? options.scene;
  const planner = createController(module, scene, algorithm, settings, {
    threads,
    recommended: false,
  });
  planner.engine.physics = physics;
  /** @param {Description} each */
  const shape = (each) => JSON.stringify([each.layout, each.channels.length]);
  try {
    if (shape(planner.engine.description) !== shape(description)) {
      throw new Error("planningScene must have the same channels and row layout as the scene.");
    }
    tune(planner.engine, options);
    tune(planner.engine, { parameters: options.planningParameters });
    return planner;
  } catch (error) {
    planner.dispose();
    throw error;
  }
}
