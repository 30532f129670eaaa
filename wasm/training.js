// Training a policy: csrc/api/training.h.

import { checkInteger, DEFAULT_SEED, MAX_SEED, MAX_THREADS } from "./arguments.js";
import { Engine } from "./engine.js";
import { FgcError } from "./native.js";
import { policyBytes } from "./policy.js";

/**
 * @import { FgcModule } from "./module.js"
 * @import { PolicyInput } from "./policy.js"
 * @import { SceneInput } from "./scene-input.js"
 */

/** @typedef {Record<string, number | boolean>} TrainingSettings */

/**
 * @typedef {{ label: string, help: string } & (
 *   | { type: "number" | "integer", default: number, min?: number, max?: number, step?: number }
 *   | { type: "boolean", default: boolean })} TrainingSetting
 */

/**
 * @typedef {object} TrainingOptions
 * @property {TrainingSettings} [settings] See `trainingSettings`.
 * @property {number} [seed]
 * @property {number} [threads] They change only the speed.
 * @property {PolicyInput | null} [saved] A policy's file to go on from. One from `save` brings
 *   its own seed and settings, which `settings` may override.
 */

/**
 * The means over a generation's candidates, for one episode.
 * @typedef {object} CurvePoint
 * @property {number} frames Simulated so far.
 * @property {number} score The reward and the hints.
 * @property {number} reward
 */

/**
 * @typedef {CurvePoint & { generation: number, totalFrames: number, done: boolean, seed: number,
 *   settings: TrainingSettings }} TrainingProgress
 */

/** Of fgc_training_status. */
const DONE = 1;

/**
 * Calls `use` with an engine for each scene, making those that are not engines already.
 * @template T
 * @param {FgcModule} module
 * @param {(SceneInput | Engine)[]} scenes
 * @param {(pointers: number[]) => T} use
 */
function withModels(module, scenes, use) {
  /** @type {Engine[]} */
  const made = [];
  /** @param {SceneInput | Engine} scene */
  const pointerTo = (scene) => {
    if (!(scene instanceof Engine)) return made[made.push(new Engine(module, scene)) - 1].pointer;
    if (scene.module === module) return scene.pointer;
    throw new FgcError("wrong_module", "The training and the engine are of different modules.");
  };
  try {
    return use(scenes.map(pointerTo));
  } finally {
    for (const engine of made) engine.dispose();
  }
}

/**
 * Every setting of training. With a scene, the defaults are that scene's.
 * @param {FgcModule} module
 * @param {SceneInput | Engine} [scene]
 * @returns {Record<string, TrainingSetting>}
 */
export function trainingSettings(module, scene) {
  const { native } = module;
  return withModels(module, scene ? [scene] : [], ([model = 0]) =>
    JSON.parse(native.takeString(native.api.fgc_training_table(model))),
  );
}

/** @param {Uint8Array} bytes */
function asCString(bytes) {
  const ended = new Uint8Array(bytes.length + 1);
  ended.set(bytes);
  return ended;
}

export class Training {
  #pointer;
  #native;

  /**
   * @param {FgcModule} module
   * @param {(SceneInput | Engine)[]} scenes With the same inputs and channels. An engine stands for
   *   its scene with its present weights, parameters and physics.
   * @param {TrainingOptions} [options]
   */
  constructor(
    module,
    scenes,
    { settings = {}, seed = DEFAULT_SEED, threads = 1, saved = null } = {},
  ) {
    const { native } = module;
    if (!Array.isArray(scenes)) throw new FgcError("wrong_type", "scenes must be an array.");
    checkInteger("seed", seed, 0, MAX_SEED);
    /** As many as were asked for, if the module has them. */
    this.threads = Math.min(checkInteger("threads", threads, 1, MAX_THREADS), module.threads);
    this.#native = native;
    const texts = [
      asCString(new TextEncoder().encode(JSON.stringify(settings))),
      saved === null ? null : asCString(policyBytes(saved)),
    ];
    /** @type {(models: number, settings: number, file: number) => number} */
    const create = (models, given, file) =>
      native.check(
        native.api.fgc_training_create(models, scenes.length, given, file, seed, this.threads),
      );
    this.#pointer = withModels(module, scenes, (pointers) =>
      native.withArrays([Uint32Array.from(pointers), ...texts], create),
    );
  }

  /**
   * @param {string} name
   * @param {number[]} values
   */
  #call(name, ...values) {
    if (!this.#pointer) throw new FgcError("disposed", "This training has been disposed of.");
    return this.#native.api[`fgc_training_${name}`](this.#pointer, ...values);
  }

  /**
   * Trains for about so long, and for at least one slice. The result does not depend on how the
   * work is cut up.
   * @returns {boolean} Whether it has finished.
   */
  advance(milliseconds = 0) {
    const deadline = performance.now() + milliseconds;
    let status;
    do {
      status = this.#call("advance");
      if (status < 0) throw this.#native.error();
    } while (status !== DONE && performance.now() < deadline);
    return status === DONE;
  }

  #report() {
    return JSON.parse(this.#native.takeString(this.#call("progress")));
  }

  /**
   * How it stands after the last whole generation.
   * @returns {TrainingProgress}
   */
  progress() {
    const { curve: _, ...summary } = this.#report();
    return { ...summary, totalFrames: summary.settings.total_frames };
  }

  /**
   * At most 512 points, each the mean of as many generations.
   * @returns {CurvePoint[]}
   */
  curve() {
    const { curve } = this.#report();
    return Array.from({ length: curve.length / 3 }, (_, point) => {
      const [frames, score, reward] = curve.slice(3 * point, 3 * point + 3);
      return { frames, score, reward };
    });
  }

  /** The text of the present policy's file. */
  policy() {
    return this.#native.takeString(this.#call("policy", 0));
  }

  /** The same file with the state of training, to be given as `saved`. */
  save() {
    return this.#native.takeString(this.#call("policy", 1));
  }

  dispose() {
    if (this.#pointer) this.#call("destroy");
    this.#pointer = 0;
  }
}
