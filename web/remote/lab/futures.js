// Forks: copies of a world, advanced together under different actions.

import { actionList } from "../../../controllers/decision.js";
import { checkShape } from "../../../wasm/arguments.js";
import { Engine } from "../../../wasm/engine.js";
import { readTuning, tune } from "../../../wasm/tuning.js";
import { toBase64 } from "../base64.js";
import { MOST_CALL_FRAMES } from "../methods.js";
import { namedState, termNamer } from "./names.js";

/** @import { TimedAction } from "../../../controllers/types.js" */
/** @import { RunPort } from "../../live/extension.js" */

/** @typedef {{ action?: number[], frames?: number }} GivenAction */

/** Keeps a reply to some ten megabytes. */
const MOST_BODIES = 65_536;

/**
 * @param {Engine} engine
 * @param {GivenAction} given
 * @returns {TimedAction} Within the channels' bounds, as the engine would clamp it.
 */
export function timedAction(engine, { action, frames = 1 }) {
  if (!action) return { action: engine.neutralAction(1), frames };
  checkShape("action", action, engine.actionDim);
  return actionList({ action }, frames, engine.channels)[0];
}

/**
 * @param {Engine} batch One world for each plan.
 * @param {TimedAction[][]} plans
 */
function play(batch, plans) {
  const { termNames, actionDim } = batch;
  const earned = plans.map(() => ({ reward: 0, terms: termNames.map(() => 0) }));
  const actions = batch.neutralAction();
  for (let slot = 0; plans.some((plan) => slot < plan.length); slot++) {
    for (const [world, plan] of plans.entries()) {
      actions.set(plan[slot]?.action ?? [], world * actionDim);
    }
    const frames = plans.map((plan) => plan[slot]?.frames ?? 0);
    const { rewards, terms } = batch.step(actions, frames, { terms: true });
    for (const [world, sum] of earned.entries()) {
      sum.reward += rewards[world];
      sum.terms = sum.terms.map((term, i) => term + Number(terms?.[world * termNames.length + i]));
    }
  }
  return earned;
}

/**
 * @param {RunPort} port
 * @param {Uint32Array} row The world to copy.
 * @param {GivenAction[][]} futures
 */
export function playFutures(port, row, futures) {
  const engine = port.engine();
  const plans = futures.map((future) => future.map((given) => timedAction(engine, given)));
  const frames = plans.flat().reduce((sum, each) => sum + each.frames, 0);
  if (frames > MOST_CALL_FRAMES) {
    throw new Error(`The futures hold ${frames} frames in all; the limit is ${MOST_CALL_FRAMES}.`);
  }
  const bodies = plans.length * engine.description.scene.bodies.length;
  if (bodies > MOST_BODIES) {
    throw new Error(`The futures hold ${bodies} bodies in all; the limit is ${MOST_BODIES}.`);
  }
  const options = { worlds: plans.length, physics: engine.physics };
  const batch = new Engine(port.module, port.setup().scene, options);
  try {
    tune(batch, readTuning(engine));
    batch.setRows(row);
    batch.gather(new Int32Array(plans.length));
    const nameTerms = termNamer(batch);
    return play(batch, plans).map(({ reward, terms }, world) => ({
      hash: batch.hash(world),
      ...namedState(batch.description, batch.world(world)),
      reward,
      terms: nameTerms(terms),
      snapshot: toBase64(batch.snapshot(world)),
    }));
  } finally {
    batch.dispose();
  }
}
