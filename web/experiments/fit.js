// Scales a controller's walkers so that it spends a budget, which by itself only caps a search.
// It counts simulated frames and never time, so every machine arrives at the same settings.

import { resolveSettings, SHARED_PARAMETERS } from "../../controllers/index.js";
import { Episode, MOST_FRAMES } from "./episode.js";

/**
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { ControllerChoice, Task } from "./types.js"
 */

/** Decisions counted in each pass. Cost is only roughly in proportion to walkers, hence two. */
const PASSES = [2, 12];
const PROBE_SEED = 0;

/**
 * World-frames simulated for each frame executed. The first decision is left out, because a
 * controller may search longer for it.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice} choice
 * @param {number} decisions
 */
function measureSpending(module, { document, fork }, choice, decisions) {
  const episode = new Episode(module, {
    ...choice,
    ...(fork && { root: Uint32Array.from(fork.row), weights: fork.weights }),
    scene: document,
    recommended: false,
    seed: PROBE_SEED,
    goal: { metric: "survival", target: MOST_FRAMES },
    maxFrames: MOST_FRAMES,
  });
  /** @param {number} count */
  function playTo(count) {
    while (episode.statistics.decisions < count && !episode.advance());
    return { ...episode.statistics };
  }
  try {
    const opening = playTo(1);
    const { frames, simulatorFrames } = playTo(1 + decisions);
    if (frames === opening.frames) return simulatorFrames / frames;
    return (simulatorFrames - opening.simulatorFrames) / (frames - opening.frames);
  } finally {
    episode.dispose();
  }
}

/**
 * The choice with about this many walkers: the nearest number, towards its own, that it accepts.
 * @param {ControllerChoice} choice
 * @param {number} wanted
 * @returns {ControllerChoice}
 */
function withWalkers({ algorithm, settings }, wanted) {
  const own = Number(settings.walkers);
  const step = Math.sign(own - wanted);
  for (let walkers = wanted; walkers !== own; walkers += step) {
    try {
      return { algorithm, settings: resolveSettings(algorithm, { ...settings, walkers }) };
    } catch {
      // Other settings, such as a number of elites, may ask for more walkers than this.
    }
  }
  return { algorithm, settings };
}

/**
 * A controller with no `walkers`, or one that simulates nothing, is left as it is.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice} choice
 * @param {number} budget
 */
export function fitToBudget(module, task, choice, budget) {
  let fitted = choice;
  try {
    for (const decisions of typeof choice.settings.walkers === "number" ? PASSES : []) {
      const spending = measureSpending(module, task, fitted, decisions);
      if (!(spending > 0)) break;
      const walkers = Math.round((Number(fitted.settings.walkers) * budget) / spending);
      fitted = withWalkers(fitted, Math.min(Math.max(walkers, 1), SHARED_PARAMETERS.walkers.max));
    }
  } catch {
    // Whatever it threw, its trials will throw too, and they record it.
  }
  return fitted;
}
