// A view of a planner's Wave: csrc/api/wave.h.

/**
 * @import { Engine } from "./engine.js"
 * @import { NativePlanner } from "./planner.js"
 */

const MEASURE_COUNT = 6;

export class Wave {
  #planner;
  #engine;
  #native;
  #settings;
  #poseDim;

  /**
   * @param {Engine} engine
   * @param {NativePlanner} planner
   * @param {Record<string, number>} settings The planner's.
   */
  constructor(engine, planner, settings) {
    this.#planner = planner;
    this.#engine = engine;
    this.#native = engine.native;
    this.#settings = settings;
    this.#poseDim = engine.descriptor().poseDim;
  }

  get #wave() {
    return this.#planner.search("wave");
  }

  /** The share of 16 random continuations of the selected action that end dead. */
  risk() {
    const risk = this.#native.api.fgc_wave_risk(this.#wave);
    if (risk < 0) throw this.#native.error();
    return risk;
  }

  measures() {
    const native = this.#native;
    const at = native.scratch(4 * MEASURE_COUNT);
    native.api.fgc_wave_measures(this.#wave, at);
    const values = native.read(Float32Array, at, MEASURE_COUNT);
    const [iterations, living, clones, bestWalker, bestReturn, meanReturn] = values;
    return { iterations, living, clones, bestWalker, bestReturn, meanReturn };
  }

  /** [walkers][2 × traces] */
  cloud() {
    const native = this.#native;
    const count = this.#settings.walkers * this.#poseDim;
    const at = native.scratch(4 * count);
    native.api.fgc_wave_cloud(this.#wave, at);
    return native.read(Float32Array, at, count);
  }

  /** The tree's arrays, with the walkers as its last nodes; null when recording is off. */
  tree() {
    const native = this.#native;
    const { actionDim } = this.#engine;
    const poseDim = this.#poseDim;
    const count = native.api.fgc_wave_tree_size(this.#wave);
    if (count === 0) return null;
    const parents = native.scratch(count * (4 * (2 + actionDim + poseDim) + 1));
    const actions = parents + 4 * count;
    const poses = actions + 4 * count * actionDim;
    const returns = poses + 4 * count * poseDim;
    const dead = returns + 4 * count;
    native.api.fgc_wave_tree(this.#wave, parents, actions, poses, returns, dead);
    return {
      count,
      actionDim,
      poseDim,
      parents: native.read(Int32Array, parents, count),
      frames: new Int32Array(count).fill(this.#settings.frames, 1),
      actions: native.read(Float32Array, actions, count * actionDim),
      poses: native.read(Float32Array, poses, count * poseDim),
      returns: native.read(Float32Array, returns, count),
      dead: native.read(Uint8Array, dead, count),
    };
  }
}
