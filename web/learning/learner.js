/** Carries a training out in short slices, for the page's worker and for `fgc train` alike. */
import { Training } from "../../wasm/training.js";
import { nextTask } from "../live/clock.js";

/**
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { TrainingSettings } from "../../wasm/training.js"
 */

/**
 * All that decides what is learned.
 * @typedef {object} Job
 * @property {string} name What the policy is called.
 * @property {string[]} scenes As JSON text.
 * @property {number} seed
 * @property {TrainingSettings} settings Those left out take the first scene's defaults.
 * @property {string} [saved] The policy file to go on from.
 */

/** @typedef {ReturnType<Training["progress"]>} Progress */
/** @typedef {ReturnType<Training["curve"]>} Curve */

/**
 * How a training stands after its last whole generation.
 * @typedef {object} Standing
 * @property {Progress} progress
 * @property {Curve} curve
 * @property {string} policy The file to use. It has a value network once the training is done.
 * @property {string} saved A policy's file that also holds the state to go on from.
 */

/** How long the training may keep its thread before signals and messages get a turn. */
const SLICE_MS = 100;

export class Learner {
  #training;
  #name;
  /** Since when, and from which frame, this sitting's speed is measured. */
  #start;
  /** Frames a second, as of the last whole generation; 0 before the first. */
  speed = 0;

  /**
   * Dispose of it when done.
   * @param {FgcModule} module
   * @param {Job} job
   * @param {number} [threads] It changes no result.
   */
  constructor(module, { name, scenes, seed, settings, saved }, threads = 1) {
    this.#training = new Training(module, scenes, { seed, settings, saved, threads });
    this.#name = name;
    this.progress = this.#training.progress();
    this.#start = { time: performance.now(), frames: this.progress.frames };
  }

  get curve() {
    return this.#training.curve();
  }

  /** @returns {Standing} */
  standing() {
    const { progress, curve } = this;
    return { progress, curve, policy: this.policy(), saved: this.#training.save() };
  }

  /**
   * Trains for about so long.
   * @param {number} milliseconds
   * @returns {boolean} Whether its standing has changed.
   */
  advance(milliseconds) {
    const before = this.progress.frames;
    this.#training.advance(milliseconds);
    this.progress = this.#training.progress();
    if (this.progress.frames === before) return false;
    const seconds = (performance.now() - this.#start.time) / 1000;
    this.speed = (this.progress.frames - this.#start.frames) / seconds;
    return true;
  }

  /**
   * Trains until it is done or `signal` aborts.
   * @param {{ signal?: AbortSignal, onProgress?: () => unknown }} [options] `onProgress` is awaited
   *   after each slice that changes its standing.
   */
  async run({ signal, onProgress } = {}) {
    while (!this.progress.done && !signal?.aborted) {
      if (this.advance(SLICE_MS)) await onProgress?.();
      await nextTask();
    }
  }

  /** The policy's file, as it stands. */
  policy() {
    const { format, version, name: _, ...rest } = JSON.parse(this.#training.policy());
    return `${JSON.stringify({ format, version, name: this.#name, ...rest })}\n`;
  }

  dispose() {
    this.#training.dispose();
  }
}
