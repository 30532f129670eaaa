// The Wave population of csrc/api/wave.h.

import { checkBytes, checkInteger, MAX_SEED } from "./arguments.js";
import { addArray, copyRecord, matrix } from "./formats.js";
import { FgcError } from "./native.js";

/**
 * @import { Engine } from "./engine.js"
 * @import { TypedArray } from "./native.js"
 */

/**
 * @typedef {object} WaveSettings
 * @property {number} walkers
 * @property {number} horizon
 * @property {number} frames
 * @property {number} elites
 * @property {number} distance_coef
 * @property {number} reward_coef
 * @property {number} noise
 * @property {boolean | number} inertial
 * @property {number} recording 0 off, 1 pruned, 2 full.
 * @property {string} selection "mean", "best" or "shared".
 */

const SELECTIONS = ["mean", "best", "shared"];
const MEASURE_COUNT = 6;
const STATE_PREFIX = "state/";

/** @param {WaveSettings} settings */
function packSettings(settings) {
  const words = new Int32Array(10);
  words.set([settings.walkers, settings.horizon, settings.frames, settings.elites]);
  const floats = new Float32Array(words.buffer);
  floats.set([settings.distance_coef, settings.reward_coef, settings.noise], 4);
  const selection = SELECTIONS.indexOf(settings.selection);
  words.set([Number(settings.inertial), settings.recording, selection], 7);
  return words;
}

export class Wave {
  #pointer;
  #engine;
  #native;
  #settings;
  #poseDim;

  /**
   * @param {Engine} engine Its worlds become the walkers. Disposing of it disposes of the wave.
   * @param {WaveSettings} settings
   */
  constructor(engine, settings) {
    const { native } = engine;
    this.#engine = engine;
    this.#native = native;
    this.#settings = settings;
    this.#poseDim = engine.descriptor().poseDim;
    this.#pointer = native.withArrays([packSettings(settings)], (words) =>
      native.check(native.api.fgc_wave_create(engine.pointer, words)),
    );
    engine.onDispose(() => this.dispose());
  }

  get #wave() {
    if (!this.#pointer) throw new FgcError("disposed", "This search has been disposed of.");
    return this.#pointer;
  }

  /**
   * @param {Uint8Array} root
   * @param {number} seed
   */
  begin(root, seed) {
    const native = this.#native;
    const bytes = checkBytes("The root", root);
    checkInteger("seed", seed, 0, MAX_SEED);
    const at = native.scratch(bytes.length);
    native.u8.set(bytes, at);
    native.check(native.api.fgc_wave_begin(this.#wave, at, bytes.length, seed));
  }

  /** Runs one iteration; true when the search is over. */
  advance() {
    const status = this.#native.api.fgc_wave_advance(this.#wave);
    if (status < 0) throw this.#native.error();
    return status === 1;
  }

  /** The joint actions to play, each for `frames` frames. */
  plan() {
    const native = this.#native;
    const { actionDim } = this.#engine;
    const capacity = this.#settings.selection === "shared" ? 2 * this.#settings.horizon : 1;
    const at = native.scratch(4 * capacity * actionDim);
    const length = native.api.fgc_wave_plan(this.#wave, at, capacity);
    return Array.from({ length }, (_, slot) =>
      native.read(Float32Array, at + 4 * slot * actionDim, actionDim),
    );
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

  /** [walkers][2 × vehicles] */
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

  /**
   * @template T
   * @param {(record: number) => T} use
   */
  #withRecord(use) {
    const native = this.#native;
    const record = native.withText("PLAN", (tag) => native.api.fgc_record_create(tag, 0, 0));
    native.check(record);
    try {
      return use(record);
    } finally {
      native.api.fgc_record_destroy(record);
    }
  }

  /** @returns {Record<string, TypedArray>} */
  save() {
    const { arrays } = this.#withRecord((record) => {
      this.#native.check(this.#native.api.fgc_wave_save(this.#wave, record));
      return copyRecord(this.#engine.module, record);
    });
    return Object.fromEntries(
      [...arrays].map(([name, array]) => [name.slice(STATE_PREFIX.length), Object(array).values]),
    );
  }

  /**
   * Takes what `save` gave, and changes nothing if it is refused.
   * @param {Record<string, TypedArray>} arrays
   */
  load(arrays) {
    this.#withRecord((record) => {
      for (const [name, values] of Object.entries(arrays)) {
        addArray(this.#engine.module, record, STATE_PREFIX + name, matrix(values));
      }
      this.#native.check(this.#native.api.fgc_wave_load(this.#wave, record));
    });
  }

  dispose() {
    this.#native.api.fgc_wave_destroy(this.#pointer);
    this.#pointer = 0;
  }
}
