// Scales a controller's walkers so that it spends a budget, which by itself only caps a search.
// It counts simulated frames and never time, so every machine arrives at the same settings.

import { resolveSettings, SHARED_PARAMETERS } from "../../controllers/index.js";
import { readTuning } from "../../wasm/tuning.js";
import { Episode } from "./episode.js";
import { MOST_FRAMES } from "./episode-setup.js";

/**
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { ControllerChoice, Task } from "./types.js"
 */

/** @typedef {{ choice: ControllerChoice, share: number }} Probe `share` is of the budget. */

/** The given settings may cost far more than the budget, so their probe is short. */
const ROUGH_DECISIONS = 2;
const PROBE_DECISIONS = 12;
const MOST_PROBES = 6;
/** Within this factor of the budget, cost is taken to be in proportion to walkers. */
const CLOSE_ENOUGH = 1.15;
const PROBE_SEED = 0;

/**
 * An episode that goes on for as long as a probe wants it to.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice & { budget?: number }} choice
 */
function startProbe(module, { document, fork }, choice) {
  return new Episode(module, {
    ...choice,
    ...(fork && { root: Uint32Array.from(fork.row), ...readTuning(fork) }),
    scene: document,
    recommended: false,
    seed: PROBE_SEED,
    goal: { metric: "survival", target: MOST_FRAMES },
    maxFrames: MOST_FRAMES,
  });
}

/**
 * World-frames simulated for each frame executed. The first decision is left out, because a
 * controller may search longer for it.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice} choice
 * @param {number} decisions
 */
function measureSpending(module, task, choice, decisions) {
  const episode = startProbe(module, task, choice);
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
 * Whether the budget stops the first decision in the middle of its work. Then walkers were
 * rounded up, for a controller that cannot end its search early as the built-in ones do.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice & { budget: number }} choice
 */
function isInterrupted(module, task, choice) {
  const episode = startProbe(module, task, choice);
  try {
    while (episode.statistics.decisions === 0 && !episode.advance());
    return episode.planner.interrupted;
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
  const nearest = Math.min(Math.max(Math.round(wanted), 1), SHARED_PARAMETERS.walkers.max);
  const step = Math.sign(own - nearest);
  for (let walkers = nearest; walkers !== own; walkers += step) {
    try {
      return { algorithm, settings: resolveSettings(algorithm, { ...settings, walkers }) };
    } catch {
      // Other settings, such as a number of elites, may ask for more walkers than this.
    }
  }
  return { algorithm, settings };
}

/** @param {ControllerChoice} choice */
const walkersOf = ({ settings }) => Number(settings.walkers);

/** @param {Probe} probe */
const inProportion = ({ choice, share }) => withWalkers(choice, walkersOf(choice) / share);

/** The factor by which a probe missed the budget, either way. @param {Probe} probe */
const missOf = ({ share }) => Math.max(share, 1 / share);

/**
 * Wave Jump plays shorter paths as it gets more walkers, so its cost grows far faster than they do.
 * Once the budget has been both missed and passed, this bisects.
 * @param {ControllerChoice} first
 * @param {(choice: ControllerChoice) => Probe} probe
 */
function refine(first, probe) {
  /** @type {Probe[]} */
  const probes = [];
  let choice = first;
  while (probes.length < MOST_PROBES) {
    const last = probe(choice);
    if (missOf(last) < CLOSE_ENOUGH) return inProportion(last);
    probes.push(last);
    const opposite = probes.findLast(({ share }) => share > 1 !== last.share > 1);
    choice = opposite
      ? withWalkers(choice, Math.sqrt(walkersOf(choice) * walkersOf(opposite.choice)))
      : inProportion(last);
    if (probes.some((each) => walkersOf(each.choice) === walkersOf(choice))) break;
  }
  return probes.reduce((best, each) => (missOf(each) < missOf(best) ? each : best)).choice;
}

/**
 * A controller with no `walkers`, or one that simulates nothing, is left as it is.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice} given
 * @param {number} budget
 */
export function fitToBudget(module, task, given, budget) {
  if (typeof given.settings.walkers !== "number") return given;
  /** @param {ControllerChoice} choice */
  const probe = (choice, decisions = PROBE_DECISIONS) => ({
    choice,
    share: measureSpending(module, task, choice, decisions) / budget,
  });
  try {
    const rough = probe(given, ROUGH_DECISIONS);
    if (!(rough.share > 0)) return given;
    const nearest = refine(inProportion(rough), probe);
    const isOver = isInterrupted(module, task, { ...nearest, budget });
    return isOver ? withWalkers(nearest, walkersOf(nearest) - 1) : nearest;
  } catch {
    // Whatever it threw, its trials will throw too, and they record it.
    return given;
  }
}
