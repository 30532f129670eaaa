/**
 * A run is a scene, a root row and a log of commands. `applyCommand` is the only thing that changes
 * an executed world, so the page, the command, experiments and verification cannot drift apart.
 */

/** @import { Engine } from "../../wasm/engine.js" */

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
 * Replaces the world.
 * @typedef {object} CutCommand
 * @property {"cut"} kind
 * @property {Uint32Array} row
 * @property {string} label Names the segment that begins here.
 */

/** @typedef {StepCommand | ShoveCommand | WeightsCommand | CutCommand} Command */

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
    case "cut":
      engine.setRows(command.row);
      return null;
    default:
      throw new Error(`Unknown command "${/** @type {{ kind: unknown }} */ (command).kind}".`);
  }
}
