/**
 * A run is a scene, a root row and a log of commands. The page, the command, experiments and
 * verification all apply them with `applyCommand`, so they cannot drift apart. The native program
 * has its own replay, in tools/native/replay.c.
 */

import { Engine } from "../../wasm/engine.js";
import { FgcError } from "../../wasm/native.js";

/**
 * Holds one joint action for some frames.
 * @typedef {object} StepCommand
 * @property {"step"} kind
 * @property {Float32Array} action One value per channel.
 * @property {number} frames
 * @property {number} [decision] Number of the decision that chose the action; absent when driving.
 */

/**
 * Pushes one body.
 * @typedef {object} ShoveCommand
 * @property {"shove"} kind
 * @property {number} body
 * @property {number} x With `y`, the push, as `engine.shove` takes it.
 * @property {number} y
 */

/**
 * Changes the reward weights from here on.
 * @typedef {object} WeightsCommand
 * @property {"weights"} kind
 * @property {Record<string, number>} weights By name; weights left out keep their value.
 */

/**
 * Changes parameters of the scene's problem from here on.
 * @typedef {object} ParametersCommand
 * @property {"parameters"} kind
 * @property {Record<string, number>} parameters By name; those left out keep their value.
 */

/**
 * Changes the weights of hints. Only planners see them, so no frame depends on it.
 * @typedef {{ kind: "hints", weights: Record<string, number> }} HintsCommand
 */

/**
 * Replaces the world.
 * @typedef {object} CutCommand
 * @property {"cut"} kind
 * @property {Uint32Array} row
 * @property {string} label Names the segment that begins here.
 */

/**
 * @typedef {StepCommand | ShoveCommand | WeightsCommand | ParametersCommand | HintsCommand
 *   | CutCommand} Command
 */

/** @typedef {ReturnType<Engine["step"]>} StepResult */

/**
 * Applies a command to a one-world engine.
 * @param {Engine} engine
 * @param {Command} command
 * @returns {StepResult | null} What a step earned, reward terms included; null for other commands.
 */
export function applyCommand(engine, command) {
  switch (command.kind) {
    case "step":
      return engine.step(command.action, command.frames, { terms: true });
    case "shove":
      engine.shove(0, command.body, command.x, command.y);
      return null;
    case "weights":
      engine.setWeights(command.weights);
      return null;
    case "parameters":
      engine.setParameters(command.parameters);
      return null;
    case "hints":
      engine.setHintWeights(command.weights);
      return null;
    case "cut":
      engine.setRows(command.row);
      return null;
    default:
      throw new Error(`Unknown command "${/** @type {{ kind: unknown }} */ (command).kind}".`);
  }
}

/**
 * What no edit may change, because a run states it once for all of its frames.
 * @param {Engine} engine
 */
function fixedFacts({ channels, description }) {
  const names = channels.map(({ body, name }) => [body, name]);
  return JSON.stringify([description.scene.physics.dt, names]);
}

/**
 * The one change that needs another engine: the same world, in a scene with edited formulas. The
 * weights and parameters are the new scene's. The old engine is left as it was.
 * @param {Engine} engine
 * @param {string} scene
 */
export function editedEngine(engine, scene) {
  const edited = new Engine(engine.module, scene, { seed: engine.seed, physics: engine.physics });
  try {
    if (fixedFacts(edited) !== fixedFacts(engine)) {
      const message = "A running world cannot change its channels or its time step. Restart it.";
      throw new FgcError("layout_mismatch", message);
    }
    edited.carry(engine);
    return edited;
  } catch (error) {
    edited.dispose();
    throw error;
  }
}
