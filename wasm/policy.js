// A policy and varied starts: csrc/api/policy.h.

import { checkInteger, MAX_SEED, MOST_DOCUMENT_BYTES } from "./arguments.js";
import { FgcError } from "./native.js";
import { sceneBytes } from "./scene-input.js";

/**
 * @import { Engine } from "./engine.js"
 * @import { FgcModule } from "./module.js"
 */

/**
 * A policy's file: as an object, as JSON text, or its bytes.
 * @typedef {object | string | Uint8Array | ArrayBuffer} PolicyInput
 */

/** @param {PolicyInput} file */
export function policyBytes(file) {
  if (typeof file !== "string" && (typeof file !== "object" || file === null)) {
    const message = `A policy is an object, JSON text or the bytes of a file, not ${String(file)}.`;
    throw new FgcError("wrong_type", message);
  }
  // One byte too many is enough for the reader to refuse it, without a copy of a huge input.
  return sceneBytes(file).subarray(0, MOST_DOCUMENT_BYTES + 1);
}

export class Policy {
  #pointer;
  #native;

  /**
   * Throws an error that names the place in the file that is at fault.
   * @param {FgcModule} module The engines that it plays must be of this module.
   * @param {PolicyInput} file
   */
  constructor(module, file) {
    const { native } = module;
    const bytes = policyBytes(file);
    this.#native = native;
    this.#pointer = native.withArrays([bytes], (at) =>
      native.check(native.api.fgc_policy_create(at, bytes.length)),
    );
    /** How many frames each of its actions is held for. */
    this.frames = native.api.fgc_policy_frames(this.#pointer);
  }

  /** The C policy, for other files in wasm/. */
  get pointer() {
    if (!this.#pointer) throw new FgcError("disposed", "This policy has been disposed of.");
    return this.#pointer;
  }

  /**
   * @param {string} name
   * @param {Engine} engine
   * @param {number[]} values
   */
  #call(name, engine, ...values) {
    const native = this.#native;
    if (engine.native !== native) {
      throw new FgcError("wrong_module", "The policy and the engine are of different modules.");
    }
    native.check(native.api[`fgc_policy_${name}`](this.pointer, engine.pointer, ...values));
  }

  /**
   * @param {string} name
   * @param {Engine} engine
   * @param {number} count
   */
  #answers(name, engine, count) {
    const at = this.#native.scratch(4 * count);
    this.#call(name, engine, at);
    return this.#native.read(Float32Array, at, count);
  }

  /**
   * Throws, naming the first input or channel that differs, unless it fits the engine's scene.
   * @param {Engine} engine
   */
  check(engine) {
    this.#call("check", engine);
  }

  /**
   * What it does in each world as it stands: [worlds][actionDim].
   * @param {Engine} engine
   */
  act(engine) {
    return this.#answers("act", engine, engine.worlds * engine.actionDim);
  }

  /**
   * Its value network's estimate for each world.
   * @param {Engine} engine
   */
  values(engine) {
    return this.#answers("values", engine, engine.worlds);
  }

  /**
   * Plays so many actions in every world, and gives each one's summed reward.
   * @param {Engine} engine
   * @param {number} actions
   */
  play(engine, actions = 1) {
    const native = this.#native;
    this.#call("play", engine, checkInteger("actions", actions, 0, 2 ** 31 - 1));
    return native.read(Float32Array, native.api.fgc_outcomes(engine.pointer), engine.worlds);
  }

  /** Its file, without `training`. */
  text() {
    return this.#native.takeString(this.#native.api.fgc_policy_text(this.pointer));
  }

  dispose() {
    this.#native.api.fgc_policy_destroy(this.#pointer);
    this.#pointer = 0;
  }
}

/**
 * Resets a world, and then varies a start that the scene's own formulas leave fixed.
 * @param {Engine} engine
 * @param {number} world
 * @param {number} seed
 */
export function resetVaried(engine, world, seed) {
  const { native } = engine;
  checkInteger("The world's index", world, 0, engine.worlds - 1);
  checkInteger("seed", seed, 0, MAX_SEED);
  native.check(native.api.fgc_reset_varied(engine.pointer, world, seed));
}
