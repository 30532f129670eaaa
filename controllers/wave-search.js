// FMC and Wave Jump as controllers, with the tree and the cloud that the page draws of them.

import { Wave } from "../wasm/wave.js";
import { NativeController } from "./native-controller.js";
import { branchActions, branchPaths } from "./tree.js";

/**
 * @import { ControllerContext, ControllerDefinition, Descriptor, NamedArrays } from "./types.js"
 * @import { SearchTree, Thinking } from "./types.js"
 */

/** More paths than this add nothing to a picture. */
const MOST_PATHS = 1024;

/**
 * The bytes of a Wave beside its engine.
 * @param {number} walkers
 * @param {number} layers How many iterations of ancestry it keeps.
 * @param {Descriptor} descriptor
 */
function waveMemory(walkers, layers, { actionDim, observationDim, poseDim }) {
  const walkerBytes = 4 * (3 * actionDim + observationDim + 12);
  const nodeBytes = 4 * (actionDim + poseDim + 3) + 1;
  return walkers * (walkerBytes + layers * nodeBytes);
}

/**
 * Memory, flocks and Wave Jump need the ancestry whether or not it is recorded. Wave Jump may search
 * to twice the horizon.
 * @param {string} id
 * @returns {Pick<ControllerDefinition, "worlds" | "memory" | "mostFrames">}
 */
export function waveNeeds(id) {
  const jumps = id === "wave-jump";
  return {
    worlds: ({ walkers }) => walkers,
    memory({ walkers, horizon, recording, memory, team_search }, descriptor) {
      const recorded = recording || memory || String(team_search) === "flocks" ? horizon : 0;
      return waveMemory(walkers, jumps ? 2 * horizon : recorded, descriptor);
    },
    mostFrames: ({ horizon, frames }) => (jumps ? horizon * frames : frames),
  };
}

export class WaveSearch extends NativeController {
  #wave;
  /** @type {Uint8Array} */
  #root = new Uint8Array();

  /**
   * @param {ControllerContext} context
   * @param {string} algorithm
   */
  constructor(context, algorithm) {
    super(context, algorithm);
    this.#wave = new Wave(this.engine, this.planner, this.settings);
  }

  /**
   * @param {Uint8Array} root
   * @param {number} seed
   */
  begin(root, seed) {
    super.begin(root, seed);
    this.#root = this.engine.snapshot(0);
  }

  /** @returns {SearchTree | null} */
  #tree() {
    const tree = this.#wave.tree();
    if (!tree) return null;
    const firstWalker = tree.count - this.settings.walkers;
    const best = tree.count > 1 ? firstWalker + this.#wave.measures().bestWalker : 0;
    return { ...tree, root: this.#root.slice(), best };
  }

  result() {
    const { frames } = this.settings;
    const actions = this.planner.actions().map((action) => ({ action, frames }));
    return { ...super.result(), actions, tree: this.#tree(), cloud: this.#wave.cloud() };
  }

  /** @returns {Thinking} */
  inspect() {
    const { walkers } = this.settings;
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
    return this.engine.getRow(this.#wave.measures().bestWalker);
  }

  /** @param {NamedArrays} arrays */
  restore(arrays) {
    super.restore(arrays);
    const root = arrays["wave.root"];
    if (!(root instanceof Uint32Array)) return;
    // The checkpoint has the root as a row, and only a world can be made into a snapshot.
    const walker = this.engine.getRow(0);
    this.engine.setRows(root);
    this.#root = this.engine.snapshot(0);
    this.engine.setRows(walker);
  }
}
