// A batch of worlds of one scene: csrc/api/engine.h with checked arguments and owned results.

import {
  checkBytes,
  checkFinite,
  checkInteger,
  checkIntegers,
  checkShape,
  DEFAULT_SEED,
  MAX_SEED,
  MAX_THREADS,
} from "./arguments.js";
import { readInspection, readProfile, readTrace, setTrace } from "./diagnostics.js";
import { writeJoints } from "./joints.js";
import { FgcError } from "./native.js";
import { carryWorld, evaluateFormula, readFormulas } from "./problem.js";
import { readSensors } from "./sensors.js";
import { hintDials, parameterDials, readDials, termDials, writeDials } from "./weights.js";
import { decodeWorld } from "./world.js";

/**
 * @import { Channel, Description } from "./description.js"
 * @import { FgcModule } from "./module.js"
 * @import { SceneInput } from "./scene-input.js"
 */

/**
 * What a step did, with one entry for each world. The arrays are the caller's to keep.
 * @typedef {object} StepResult
 * @property {Float32Array} rewards Summed over the frames.
 * @property {Int32Array} wallFrames Vehicle-frames on a wall.
 * @property {Int32Array} collisions Pair-substeps in which a vehicle touched another body.
 * @property {Int32Array} frames Frames advanced: fewer than asked after a death.
 * @property {Int32Array} dead 1 for a dead world.
 * @property {Float32Array | null} terms [worlds][termNames.length], when asked for.
 */

/** @typedef {{ worlds?: number, threads?: number, seed?: number, physics?: number }} EngineOptions */

const MAX_WORLDS = 2 ** 20;
const MAX_STEP_FRAMES = 2 ** 24;
const OUTCOME_COUNT = 5;
const HASH_BYTES = 17;

export class Engine {
  #pointer;
  #outcomes;
  /** @type {(() => void)[]} */
  #cleanups = [];

  /**
   * Every world starts as a copy of one world seeded with `seed`.
   * @param {FgcModule} module
   * @param {SceneInput} scene
   * @param {EngineOptions} [options]
   */
  constructor(
    module,
    scene,
    { worlds = 1, threads = 1, seed = DEFAULT_SEED, physics = module.physicsVersion } = {},
  ) {
    this.worlds = checkInteger("worlds", worlds, 1, MAX_WORLDS);
    /** The threads that it steps on: as many as were asked for, if the module has them. */
    this.threads = Math.min(checkInteger("threads", threads, 1, MAX_THREADS), module.threads);
    this.seed = checkInteger("seed", seed, 0, MAX_SEED);
    checkInteger("physics", physics, 1, module.physicsVersion);
    this.module = module;
    this.native = module.native;
    const { api } = this.native;
    const compiled = module.compile(scene);
    /** @type {Description} */
    this.description = JSON.parse(compiled.described);
    /** @type {readonly Channel[]} */
    this.channels = this.description.channels;
    /** The hinges and sliders, in the order of a world's `joints`. */
    this.joints = this.description.joints;
    /** The reward terms, in the order of a step's `terms`. @type {readonly string[]} */
    this.termNames = Object.freeze(this.description.terms.map(({ name }) => name));
    this.#pointer = api.fgc_engine_create(compiled.pointer, worlds, this.threads, seed);
    this.native.check(this.#pointer);
    this.physics = physics;
    this.#outcomes = api.fgc_outcomes(this.#pointer);
    this.actionDim = api.fgc_action_size(this.#pointer);
    this.observationDim = api.fgc_observation_size(this.#pointer);
    /** What a policy sees, in the order of `inputs()`. @type {readonly string[]} */
    this.inputNames = Object.freeze(
      Array.from({ length: api.fgc_input_count(this.#pointer) }, (_, i) =>
        this.native.string(api.fgc_input_name(this.#pointer, i)),
      ),
    );
    this.rowWords = api.fgc_row_words(this.#pointer);
  }

  /** The C engine, for other files in wasm/. */
  get pointer() {
    if (!this.#pointer) throw new FgcError("disposed", "This engine has been disposed of.");
    return this.#pointer;
  }

  /** The version of the physics: the newest, unless it is set or a snapshot brings its own. */
  get physics() {
    return this.native.api.fgc_engine_physics(this.pointer);
  }

  set physics(version) {
    checkInteger("physics", version, 1, this.module.physicsVersion);
    this.native.api.fgc_set_physics(this.pointer, version);
  }

  /** @param {number} world */
  #index(world) {
    return checkInteger("The world's index", world, 0, this.worlds - 1);
  }

  /** The shapes that a controller needs, as plain data. */
  descriptor() {
    const { worlds, actionDim, observationDim, rowWords, channels } = this;
    const { scene, identity } = this.description;
    const vehicles = scene.bodies.filter((body) => body.controlled).length;
    const paddedRowBytes = 64 * Math.ceil(rowWords / 16);
    return {
      worlds,
      channels,
      actionDim,
      observationDim,
      poseDim: 2 * this.description.traces.length,
      vehicles,
      bodies: scene.bodies.length,
      rowWords,
      /** Two rows, for the simultaneous gather, and a step's outcomes. */
      bytesPerWorld: 2 * paddedRowBytes + 4 * (OUTCOME_COUNT + 1),
      dt: scene.physics.dt,
      identity,
    };
  }

  /** Each channel at rest: [worlds][actionDim]. */
  neutralAction(worlds = this.worlds) {
    const one = this.channels.map(({ rest }) => rest);
    const actions = new Float32Array(worlds * one.length);
    for (let world = 0; world < worlds; world++) actions.set(one, world * one.length);
    return actions;
  }

  /**
   * Advances each world under its action, which is clamped to the channels' bounds.
   * @param {ArrayLike<number>} actions [worlds][actionDim]
   * @param {number | ArrayLike<number>} [frames] One count for all worlds, or one for each.
   * @param {{ terms?: boolean }} [options] `terms` also splits the rewards by term.
   * @returns {StepResult}
   */
  step(actions, frames = 1, options = undefined) {
    const { native, pointer, worlds } = this;
    const isPerWorld = typeof frames === "object";
    checkShape("actions", actions, worlds, this.actionDim);
    if (isPerWorld) checkIntegers("frames", frames, worlds, MAX_STEP_FRAMES);
    const shared = isPerWorld ? 0 : checkInteger("frames", frames, 0, MAX_STEP_FRAMES);

    const termCount = options?.terms ? worlds * this.termNames.length : 0;
    const actionsAt = native.scratch(4 * (actions.length + worlds + termCount));
    const framesAt = actionsAt + 4 * actions.length;
    const termsAt = framesAt + 4 * worlds;
    native.f32.set(actions, actionsAt >> 2);
    if (isPerWorld) native.i32.set(frames, framesAt >> 2);
    const counts = isPerWorld ? framesAt : 0;
    native.check(
      termCount
        ? native.api.fgc_step_with_terms(pointer, actionsAt, shared, counts, termsAt)
        : native.api.fgc_step(pointer, actionsAt, shared, counts),
    );

    const bytes = 4 * worlds;
    const { buffer } = native.u8.slice(this.#outcomes, this.#outcomes + OUTCOME_COUNT * bytes);
    return {
      rewards: new Float32Array(buffer, 0, worlds),
      wallFrames: new Int32Array(buffer, bytes, worlds),
      collisions: new Int32Array(buffer, 2 * bytes, worlds),
      frames: new Int32Array(buffer, 3 * bytes, worlds),
      dead: new Int32Array(buffer, 4 * bytes, worlds),
      terms: termCount ? native.read(Float32Array, termsAt, termCount) : null,
    };
  }

  /**
   * World i becomes what world `sources[i]` was, for all i at once.
   * @param {ArrayLike<number>} sources
   */
  gather(sources) {
    const { native, pointer, worlds } = this;
    checkIntegers("sources", sources, worlds, worlds - 1);
    const at = native.scratch(4 * worlds);
    native.i32.set(sources, at >> 2);
    native.check(native.api.fgc_gather(pointer, at));
  }

  /** One world as plain data. */
  world(index = 0) {
    return decodeWorld(this.description, this.getRow(index));
  }

  /** Sixteen hexadecimal digits; equal rows give equal hashes. */
  hash(world = 0) {
    const { native, pointer } = this;
    const at = native.scratch(HASH_BYTES);
    native.check(native.api.fgc_hash(pointer, this.#index(world), at));
    return native.string(at);
  }

  /** [worlds][observationDim] */
  observe() {
    const { native, pointer } = this;
    const count = this.worlds * this.observationDim;
    const at = native.scratch(4 * count);
    native.api.fgc_observe(pointer, at);
    return native.read(Float32Array, at, count);
  }

  /** What a policy sees: [worlds][inputNames.length]. */
  inputs() {
    const { native, pointer } = this;
    const count = this.worlds * this.inputNames.length;
    const at = native.scratch(4 * count);
    native.api.fgc_read_inputs(pointer, at);
    return native.read(Float32Array, at, count);
  }

  /** What each of the description's `sensors` reads in a world, by name. */
  readings(world = 0) {
    return readSensors(this, this.#index(world));
  }

  /** A copy of `count` rows, [count][rowWords]; of all of them by default. */
  getRows(first = 0, count = this.worlds - first) {
    const { native, pointer } = this;
    checkInteger("count", count, 1, this.worlds - this.#index(first));
    const at = native.scratch(4 * count * this.rowWords);
    native.check(native.api.fgc_get_rows(pointer, first, count, at));
    return native.read(Uint32Array, at, count * this.rowWords);
  }

  getRow(world = 0) {
    return this.getRows(world, 1);
  }

  /**
   * Replaces one or more worlds, from `first` on. Rows that no world could have are refused.
   * @param {Uint32Array} rows
   */
  setRows(rows, first = 0) {
    const { native, pointer, rowWords } = this;
    const room = this.worlds - this.#index(first);
    const count = rows instanceof Uint32Array ? rows.length / rowWords : 0;
    if (!Number.isInteger(count) || count < 1 || count > room) {
      const message = `rows must be a Uint32Array of 1 to ${room} rows, each of ${rowWords} words.`;
      throw new FgcError("bad_shape", message);
    }
    const at = native.scratch(rows.byteLength);
    native.u32.set(rows, at >> 2);
    native.check(native.api.fgc_set_rows(pointer, first, count, at));
  }

  /**
   * The bytes of a .fgcs file, of the whole batch or of one world.
   * @param {number} [world]
   */
  snapshot(world = undefined) {
    const { native, pointer } = this;
    const [first, count] = world === undefined ? [0, this.worlds] : [this.#index(world), 1];
    const size = native.api.fgc_snapshot_size(pointer, count);
    const at = native.scratch(size);
    native.check(native.api.fgc_snapshot(pointer, first, count, at));
    return native.u8.slice(at, at + size);
  }

  /**
   * Takes a snapshot of the same scene and number of worlds: all of it, or nothing.
   * @param {Uint8Array | ArrayBuffer} snapshot
   */
  restore(snapshot) {
    this.#load(this.native.api.fgc_restore, snapshot);
  }

  /**
   * Makes every world a copy of a snapshot's first. Only the row layout must match.
   * @param {Uint8Array | ArrayBuffer} root
   */
  broadcast(root) {
    this.#load(this.native.api.fgc_broadcast, root);
  }

  /**
   * Broadcasts a root, and returns it as a snapshot of this engine's own scene.
   * @param {Uint8Array | ArrayBuffer} root
   */
  adopt(root) {
    this.broadcast(root);
    return this.snapshot(0);
  }

  /**
   * @param {(engine: number, bytes: number, size: number) => number} read
   * @param {unknown} snapshot
   */
  #load(read, snapshot) {
    const { native, pointer } = this;
    const bytes = checkBytes("A snapshot", snapshot);
    const at = native.scratch(bytes.length);
    native.u8.set(bytes, at);
    native.check(read(pointer, at, bytes.length));
  }

  /**
   * Puts one world, or all of them, back at the scene's start.
   * @param {number} [seed]
   * @param {number} [world]
   */
  reset(seed = this.seed, world = undefined) {
    this.#seedWorlds(this.native.api.fgc_reset, seed, world);
  }

  /**
   * Replaces only the random state of one world, or of all of them.
   * @param {number} seed
   * @param {number} [world]
   */
  reseed(seed, world = undefined) {
    this.#seedWorlds(this.native.api.fgc_reseed, seed, world);
  }

  /**
   * @param {(engine: number, world: number, seed: number) => number} apply
   * @param {number} seed
   * @param {number | undefined} world
   */
  #seedWorlds(apply, seed, world) {
    checkInteger("seed", seed, 0, MAX_SEED);
    const [first, count] = world === undefined ? [0, this.worlds] : [this.#index(world), 1];
    for (let i = first; i < first + count; i++) this.native.check(apply(this.pointer, i, seed));
  }

  /**
   * Applies an impulse, in newton-seconds, at a body's centre.
   * @param {number} world
   * @param {number} body
   * @param {number} x
   * @param {number} y
   */
  shove(world, body, x, y) {
    const { native, pointer } = this;
    checkInteger("body", body, 0, this.description.scene.bodies.length - 1);
    const impulse = [checkFinite("x", x), checkFinite("y", y)];
    native.check(native.api.fgc_shove(pointer, this.#index(world), body, ...impulse));
  }

  /**
   * Sets joints by name, and the bodies follow. Those left out keep their values.
   * @param {number} world
   * @param {Record<string, ArrayLike<number>>} joints Each is [q, v].
   */
  setJoints(world, joints) {
    writeJoints(this, this.#index(world), joints);
  }

  /** The reward weights by term. They belong to the batch, and start as the scene's. */
  get weights() {
    return readDials(termDials(this));
  }

  /** @param {Record<string, number>} weights Those left out keep their value. */
  setWeights(weights) {
    writeDials(termDials(this), weights);
  }

  /** The weights of the problem's hints, which only searches on this engine see. */
  get hintWeights() {
    return readDials(hintDials(this));
  }

  /** @param {Record<string, number>} weights Those left out keep their value. */
  setHintWeights(weights) {
    writeDials(hintDials(this), weights);
  }

  /** The problem's parameters, as the first world has them. */
  get parameters() {
    return readDials(parameterDials(this, 0));
  }

  /**
   * Parameters stay with a place in the batch when rows are gathered, restored or reset.
   * @param {Record<string, number>} values Those left out keep their value.
   * @param {number} [world] All of them by default.
   */
  setParameters(values, world = undefined) {
    writeDials(parameterDials(this, world === undefined ? -1 : this.#index(world)), values);
  }

  /** The unweighted value of each of the problem's formulas in a world, by part and name. */
  readouts(world = 0) {
    return readFormulas(this, this.#index(world));
  }

  /** @param {string | number} formula Any formula over the scene's names. */
  evaluate(formula, world = 0) {
    return evaluateFormula(this, formula, this.#index(world));
  }

  /**
   * Carries on from a world of an engine whose scene differs in its formulas alone.
   * @param {Engine} source
   */
  carry(source, { from = 0, to = 0 } = {}) {
    carryWorld(this, this.#index(to), source, source.#index(from));
  }

  /** World-frames completed since the engine was made. */
  get simulatedFrames() {
    return this.native.api.fgc_simulated_frames(this.pointer);
  }

  /**
   * Refuses, with the code "frame_limit", any step that could take `simulatedFrames` past `total`.
   * @param {number | null} total Infinity or null removes the limit.
   */
  limitFrames(total) {
    const unlimited = total === null || total === Infinity;
    const limit = unlimited ? -1 : Math.max(checkFinite("The frame limit", total), 0);
    this.native.api.fgc_limit_frames(this.pointer, limit);
  }

  /** The world-frames that the limit still allows; Infinity without one. */
  get framesLeft() {
    return this.native.api.fgc_frames_left(this.pointer);
  }

  /**
   * The forces, contacts and tethers that act on a world, without advancing it.
   * @param {ArrayLike<number> | null} [action] [actionDim]; the neutral one when omitted.
   * @returns {Float32Array} Lines of kind, body a, body b, x, y, vector x, vector y, magnitude.
   */
  inspect(action = null, world = 0) {
    return readInspection(this, action, this.#index(world));
  }

  /** Counters of work and time. Times are kept from the first call on. */
  profile({ reset = false } = {}) {
    return readProfile(this, reset);
  }

  /** @param {"off" | "work" | "times"} mode Starts the pipeline trace afresh, or stops it. */
  setTrace(mode) {
    setTrace(this, mode);
  }

  /** The work of each stage of the frame pipeline since `setTrace`. */
  trace() {
    return readTrace(this);
  }

  /** @param {() => void} cleanup Run just before the engine is freed. */
  onDispose(cleanup) {
    this.#cleanups.push(cleanup);
  }

  get disposed() {
    return !this.#pointer;
  }

  /** Frees its memory and threads, which the garbage collector does not. */
  dispose() {
    if (!this.#pointer) return;
    for (const cleanup of this.#cleanups.splice(0).reverse()) cleanup();
    this.native.api.fgc_engine_destroy(this.#pointer);
    this.#pointer = 0;
  }
}
