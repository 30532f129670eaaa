// A loaded build of the engine, and what it can do without any worlds.

import { FgcError, Native } from "./native.js";
import { sceneBytes } from "./scene-input.js";

/**
 * @import { DescribeResult } from "./description.js"
 * @import { FieldTable } from "./types/fields.js"
 * @import { SceneInput } from "./scene-input.js"
 */

/**
 * Functions that give the same bits on every build and in every browser, which Math's do not.
 * @typedef {object} PortableMath
 * @property {(angle: number) => number} sin
 * @property {(angle: number) => number} cos
 * @property {(angle: number) => number} tan
 * @property {(y: number, x: number) => number} atan2
 * @property {(x: number) => number} exp
 * @property {(x: number) => number} log
 * @property {(base: number, exponent: number) => number} pow For a base of zero or more.
 */

/** @typedef {{ bytes: Uint8Array, pointer: number, described: string }} CompiledScene */

/** A world's engine and its planner's share a scene, and a benchmark reuses it for every trial. */
const KEPT_SCENES = 3;

/** Longer than any scene, so the compiler still refuses it, without a copy of a huge input. */
const MOST_BYTES_READ = 32 * 1024 * 1024;

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function sameBytes(a, b) {
  if (a.length !== b.length) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return i === a.length;
}

export class FgcModule {
  /** @type {CompiledScene[]} The most recently used comes first. */
  #compiled = [];

  /**
   * Use `loadModule`.
   * @param {unknown} instance What Emscripten's factory resolves to.
   * @param {{ threads?: number, fallback?: string | null }} [options]
   */
  constructor(instance, { threads = 1, fallback = null } = {}) {
    this.native = new Native(instance);
    const { api } = this.native;
    /** @type {"serial" | "threaded"} */
    this.backend = threads > 1 ? "threaded" : "serial";
    /** How many threads its engines can run on at once, the caller included. */
    this.threads = threads;
    /** Why it is serial although threads were asked for, or null. */
    this.fallback = fallback;
    /** The newest physics. Every earlier version can be run too. */
    this.physicsVersion = api.fgc_physics_version();
    this.lanes = api.fgc_lane_count();
    /** @type {PortableMath} */
    this.math = {
      sin: api.fgc_sin,
      cos: api.fgc_cos,
      tan: api.fgc_tan,
      atan2: api.fgc_atan2,
      exp: api.fgc_exp,
      log: api.fgc_log,
      pow: api.fgc_pow,
    };
  }

  /**
   * The physics to go on with, from a file or link that names `version`: that one, if this release
   * has it, and otherwise the newest.
   * @param {number} [version]
   */
  physicsFor(version = this.physicsVersion) {
    return version >= 1 && version <= this.physicsVersion ? version : this.physicsVersion;
  }

  /** The size of its linear memory, which never shrinks. */
  get memoryBytes() {
    return this.native.u8.length;
  }

  /**
   * Resolves and checks a scene. Whatever is wrong with it is reported, not thrown.
   * @param {SceneInput} scene
   * @returns {DescribeResult}
   */
  describe(scene) {
    let bytes;
    try {
      bytes = sceneBytes(scene);
    } catch (error) {
      if (!(error instanceof FgcError)) throw error;
      const { path = "", code, message } = error;
      return { valid: false, diagnostics: [{ severity: "error", path, code, message }] };
    }
    return JSON.parse(this.#recall(bytes)?.described ?? this.#describeBytes(bytes));
  }

  /**
   * Every scene field's type, default, range, unit and help.
   * @returns {FieldTable}
   */
  fieldTable() {
    return JSON.parse(this.native.takeString(this.native.api.fgc_field_table()));
  }

  /** The built-in controllers and their settings. */
  plannerTable() {
    return JSON.parse(this.native.takeString(this.native.api.fgc_planner_table()));
  }

  /**
   * For Engine: compiles a scene, or throws its first error. The pointer is good until the next
   * call; an engine holds a reference of its own.
   * @param {SceneInput} scene
   */
  compile(scene) {
    const bytes = sceneBytes(scene);
    const compiled = this.#recall(bytes) ?? this.#compileBytes(bytes);
    this.#compiled = [compiled, ...this.#compiled.filter((other) => other !== compiled)];
    for (const { pointer } of this.#compiled.splice(KEPT_SCENES)) {
      this.native.api.fgc_scene_release(pointer);
    }
    return compiled;
  }

  /** @param {Uint8Array} bytes */
  #recall(bytes) {
    return this.#compiled.find((compiled) => sameBytes(compiled.bytes, bytes));
  }

  /** @param {Uint8Array} bytes */
  #describeBytes(bytes) {
    const { native } = this;
    const text = bytes.subarray(0, MOST_BYTES_READ);
    const describe = (/** @type {number} */ at) => native.api.fgc_describe(at, text.length);
    return native.takeString(native.withArrays([text], describe));
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {CompiledScene}
   */
  #compileBytes(bytes) {
    const { native } = this;
    const described = this.#describeBytes(bytes);
    const { diagnostics } = /** @type {DescribeResult} */ (JSON.parse(described));
    const fault = diagnostics.find(({ severity }) => severity === "error");
    if (fault) throw new FgcError(fault.code, fault.message, fault.path);
    const create = (/** @type {number} */ at) => native.api.fgc_scene_create(at, bytes.length);
    const pointer = native.check(native.withArrays([bytes], create));
    return { bytes: new Uint8Array(bytes), pointer, described };
  }
}
