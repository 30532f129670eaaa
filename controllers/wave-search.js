// What FMC and Wave Jump have in common: the settings of a Wave, and a controller around one.

import { Wave } from "../wasm/wave.js";
import { SHARED_PARAMETERS } from "./parameters.js";
import { branchActions, branchPaths } from "./tree.js";

/**
 * @import { Controller, ControllerContext, Descriptor, NamedArrays, Parameters } from "./types.js"
 * @import { SearchTree, Thinking } from "./types.js"
 * @import { WaveSettings } from "../wasm/wave.js"
 */

/** More paths than this add nothing to a picture. */
const MOST_PATHS = 1024;

/** @satisfies {Parameters} */
export const WAVE_PARAMETERS = {
  walkers: SHARED_PARAMETERS.walkers,
  horizon: SHARED_PARAMETERS.horizon,
  frames: SHARED_PARAMETERS.frames,
  elites: {
    type: "integer",
    label: "Elites",
    help: "How many of the best walkers get a protected copy in each iteration.",
    default: 0,
    min: 0,
    max: 8192,
    step: 1,
  },
  distance_coef: {
    label: "Distance exponent",
    help: "How much a walker's fitness owes to being unlike the others.",
    default: 1,
    min: 0,
    max: 10,
    step: 0.1,
  },
  reward_coef: {
    label: "Reward exponent",
    help: "How much a walker's fitness owes to its summed reward.",
    default: 1,
    min: 0,
    max: 10,
    step: 0.1,
  },
  inertial: {
    type: "boolean",
    label: "Inertial actions",
    help: "Each action is the last one plus noise, rather than drawn afresh.",
    default: true,
  },
  noise: {
    label: "Action noise",
    help: "The deviation that is added to an inertial action, in its channel's units.",
    default: 0.2,
    min: 0,
    max: 10,
    step: 0.05,
  },
  recording: SHARED_PARAMETERS.recording,
};

/**
 * The bytes of a Wave beside its engine.
 * @param {number} walkers
 * @param {number} layers How many iterations of ancestry it keeps.
 * @param {Descriptor} descriptor
 */
export function waveMemory(walkers, layers, { actionDim, observationDim, poseDim }) {
  const walkerBytes = 4 * (3 * actionDim + observationDim + 12);
  const nodeBytes = 4 * (actionDim + poseDim + 3) + 1;
  return walkers * (walkerBytes + layers * nodeBytes);
}

/** @implements {Controller} */
export class WaveSearch {
  #engine;
  #settings;
  #wave;
  /** @type {Uint8Array} */
  #root = new Uint8Array();

  /**
   * @param {ControllerContext} context
   * @param {string} selection See WaveSettings.
   */
  constructor({ engine, settings }, selection) {
    this.#engine = engine;
    this.#settings = settings;
    this.#wave = new Wave(engine, /** @type {WaveSettings} */ ({ ...settings, selection }));
  }

  /**
   * @param {Uint8Array} root
   * @param {number} seed
   */
  begin(root, seed) {
    this.#wave.begin(root, seed);
    this.#root = this.#engine.snapshot(0);
  }

  /** One iteration of the population. */
  advance() {
    return this.#wave.advance();
  }

  #actions() {
    return this.#wave.plan().map((action) => ({ action, frames: this.#settings.frames }));
  }

  #metrics() {
    const { walkers } = this.#settings;
    const { iterations, living, clones, bestReturn, meanReturn } = this.#wave.measures();
    const deadRatio = 1 - living / walkers;
    return { iterations, deadRatio, cloneRatio: clones / walkers, bestReturn, meanReturn };
  }

  /** @returns {SearchTree | null} */
  #tree() {
    const tree = this.#wave.tree();
    if (!tree) return null;
    const firstWalker = tree.count - this.#settings.walkers;
    const best = tree.count > 1 ? firstWalker + this.#wave.measures().bestWalker : 0;
    return { ...tree, root: this.#root.slice(), best };
  }

  result() {
    const actions = this.#actions();
    const metrics = this.#metrics();
    const warnings = [];
    if (metrics.deadRatio === 1) {
      warnings.push("Every walker died or lost its score, so the neutral action is played.");
    } else if (metrics.iterations === 0) {
      warnings.push("The search had no time for one iteration, so the neutral action is played.");
    }
    return {
      action: actions[0].action,
      actions,
      tree: this.#tree(),
      cloud: this.#wave.cloud(),
      metrics,
      budgetUsed: Math.min(metrics.iterations / this.#settings.horizon, 1),
      warnings,
    };
  }

  /** @returns {Thinking} */
  inspect() {
    const { walkers } = this.#settings;
    const { tree, cloud, actions, metrics } = this.result();
    const grown = tree && tree.count > 1;
    const shown = Math.min(walkers, MOST_PATHS);
    const walkerNode = (/** @type {unknown} */ _, /** @type {number} */ path) =>
      (tree?.count ?? 0) - walkers + Math.floor((path * walkers) / shown);
    return {
      paths: grown ? branchPaths(tree, Array.from({ length: shown }, walkerNode)) : null,
      tree,
      cloud,
      plan: grown ? branchActions(tree, tree.best) : actions,
      round: null,
      metrics: { ...metrics, risk: this.#wave.risk() },
    };
  }

  /** The world of the living walker with the highest return. */
  bestRow() {
    return this.#engine.getRow(this.#wave.measures().bestWalker);
  }

  checkpoint() {
    return this.#wave.save();
  }

  /** @param {NamedArrays} arrays */
  restore(arrays) {
    this.#wave.load(arrays);
    const root = arrays["wave.root"];
    if (!(root instanceof Uint32Array)) return;
    // The checkpoint has the root as a row, and only a world can be made into a snapshot.
    const walker = this.#engine.getRow(0);
    this.#engine.setRows(root);
    this.#root = this.#engine.snapshot(0);
    this.#engine.setRows(walker);
  }

  dispose() {
    this.#wave.dispose();
  }
}
