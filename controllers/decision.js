// The two rules that make one seed give one run in the page, the command and experiments.

/** @import { ControllerResult, TimedAction } from "./types.js" */

/**
 * Scrambles 32 bits; no two inputs give the same output.
 * @param {number} word
 */
function scramble(word) {
  let x = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/**
 * The seed that a controller is given for one decision of a run.
 * @param {number} seed The run's seed.
 * @param {number} decision Counted from 0.
 */
export function decisionSeed(seed, decision) {
  return scramble(scramble(seed + 0x9e3779b9) + decision);
}

/**
 * @param {ArrayLike<number> | undefined} values
 * @param {readonly { name: string, low: number, high: number }[]} channels
 */
function checkedAction(values, channels) {
  if (values?.length !== channels.length) {
    const length = values?.length ?? "no";
    throw new Error(`The controller's action has ${length} values, not ${channels.length}.`);
  }
  const action = new Float32Array(channels.length);
  for (let i = 0; i < channels.length; i++) {
    const { name, low, high } = channels[i];
    if (!Number.isFinite(values[i])) {
      throw new Error(`The controller's action has ${values[i]} in channel ${i} (${name}).`);
    }
    // Adding zero turns -0 into 0, which an action written as JSON would become anyway.
    action[i] = Math.min(Math.max(values[i], low), high) + 0;
  }
  return action;
}

/**
 * Turns a controller's result into what is to be played: fresh copies, within the channels' bounds.
 * @param {ControllerResult} result
 * @param {number} frames How long a lone `action` is held: the `frames` setting.
 * @param {readonly { name: string, low: number, high: number }[]} channels
 * @returns {TimedAction[]}
 */
export function actionList(result, frames, channels) {
  const list = result?.actions ?? [{ action: result?.action, frames }];
  if (list.length === 0) throw new Error("The controller's list of actions is empty.");
  return list.map((entry) => {
    if (!Number.isInteger(entry.frames) || entry.frames < 1) {
      throw new Error(`The controller's action lasts ${entry.frames} frames; the least is 1.`);
    }
    return { action: checkedAction(entry.action, channels), frames: entry.frames };
  });
}
