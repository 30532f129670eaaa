// The sampling kernels of csrc/api/sampling.h, for the built-in shooting controllers and for plugins.

/**
 * @import { Engine } from "./engine.js"
 * @import { NativePlanner } from "./planner.js"
 */

/** @typedef {number | "plan" | "mean"} Sequence A sample's index, the plan or the mean. */
/** @typedef {{ first?: number, count?: number }} Span Samples; from 0 to the last when omitted. */

/** In the order of fgc_sampler_array_id. */
const ARRAYS = /** @type {const} */ ([
  "plan",
  "mean",
  "sigma",
  "samples",
  "kept",
  "returns",
  "scores",
  "credits",
  "weights",
  "order",
  "dead",
  "poses",
  "brakes",
]);

/** @param {Sequence} sequence */
function sequenceIndex(sequence) {
  if (sequence === "plan") return -1;
  return sequence === "mean" ? -2 : sequence;
}

/**
 * A population of action sequences, a Gaussian over them, and the plan to play. A sequence is
 * [horizon][actionDim], and each of its channels spans [-1, 1].
 *
 * The arrays are views of the module's memory, and may be written to. Read one afresh after any
 * call, since memory may have grown.
 */
export class Sampler {
  #native;
  #handle;
  #owner;

  /**
   * The most memory that a sampler and its route guidance take, for a controller's `memory`.
   * @param {Record<string, number>} settings `walkers` and `horizon`.
   * @param {{ actionDim: number, poseDim: number }} descriptor
   */
  static bytes({ walkers, horizon }, { actionDim, poseDim }) {
    const wordsPerSlot = 3 * actionDim + 2 * poseDim + 2;
    const wordsPerSample = (horizon + 1) * wordsPerSlot + 3 * poseDim + 8;
    const routeBytes = 6 * 1024 * 1024;
    return 4 * (walkers + 1) * wordsPerSample + routeBytes;
  }

  /**
   * @param {Engine} engine Disposing of it disposes of the sampler.
   * @param {{ walkers?: number, horizon?: number, frames?: number }} [shape] The number of samples
   *   (the engine's worlds when omitted), of slots in each, and of frames in a slot.
   * @param {NativePlanner} [owner] For `Shooting`: the planner whose sampler this is to be.
   */
  constructor(
    engine,
    { walkers = engine.worlds, horizon = 16, frames = 6 } = {},
    owner = undefined,
  ) {
    this.engine = engine;
    this.capacity = walkers;
    this.horizon = horizon;
    this.frames = frames;
    const { vehicles, poseDim } = engine.descriptor();
    this.vehicles = vehicles;
    this.poseDim = poseDim;
    /** The numbers in one sequence. */
    this.length = horizon * engine.actionDim;
    this.#native = engine.native;
    this.#owner = owner;
    this.#handle =
      owner?.search("sampler") ??
      this.#native.api.fgc_sampler_create(engine.pointer, walkers, horizon, frames);
    this.#native.check(this.#handle);
    engine.onDispose(() => this.dispose());
  }

  /**
   * @param {string} kernel
   * @param {(number | boolean)[]} values
   */
  #invoke(kernel, ...values) {
    if (!this.#handle) throw new Error("This sampler has been disposed of.");
    return this.#native.api[`fgc_sampler_${kernel}`](this.#handle, ...values.map(Number));
  }

  /**
   * @param {string} kernel
   * @param {(number | boolean)[]} values
   */
  #run(kernel, ...values) {
    this.#native.check(this.#invoke(kernel, ...values));
  }

  /** @param {(typeof ARRAYS)[number]} name */
  #address(name) {
    return this.#invoke("array", ARRAYS.indexOf(name));
  }

  /**
   * @param {(typeof ARRAYS)[number]} name
   * @param {number} length
   */
  #floats(name, length) {
    return new Float32Array(this.#native.u8.buffer, this.#address(name), length);
  }

  /** The sequence to play. It starts neutral. */
  get plan() {
    return this.#floats("plan", this.length);
  }

  get mean() {
    return this.#floats("mean", this.length);
  }

  get sigma() {
    return this.#floats("sigma", this.length);
  }

  /** [capacity][horizon][actionDim] */
  get samples() {
    return this.#floats("samples", this.capacity * this.length);
  }

  /** The sequences that `keep` set aside, shaped like `samples`. */
  get kept() {
    return this.#floats("kept", this.capacity * this.length);
  }

  /** Each sample's plain sum of rewards. */
  get returns() {
    return this.#floats("returns", this.capacity);
  }

  /** Each sample's return with discount and guidance. Change them before `rank` to add a cost. */
  get scores() {
    return this.#floats("scores", this.capacity);
  }

  /** [capacity][vehicles]: each vehicle's own score. */
  get credits() {
    return this.#floats("credits", this.capacity * this.vehicles);
  }

  get weights() {
    return this.#floats("weights", this.capacity);
  }

  /** [capacity][horizon + 1][2 × traces]: positions, from the root on. */
  get poses() {
    return this.#floats("poses", this.capacity * (this.horizon + 1) * this.poseDim);
  }

  /** Sample indices from the best, after `rank`. */
  get order() {
    return new Int32Array(this.#native.u8.buffer, this.#address("order"), this.capacity);
  }

  get dead() {
    return new Uint8Array(this.#native.u8.buffer, this.#address("dead"), this.capacity);
  }

  /** [actionDim]: 1 for a channel that restarts leave off, and splines seldom move. */
  get brakes() {
    return new Uint8Array(this.#native.u8.buffer, this.#address("brakes"), this.engine.actionDim);
  }

  /**
   * Starts a decision, in round 0 with all vehicles.
   * @param {Uint8Array} root A one-world snapshot.
   * @param {number} seed
   * @param {{ discount?: number, guidance?: number }} [scoring]
   */
  begin(root, seed, { discount = 1, guidance = 0 } = {}) {
    this.engine.broadcast(root);
    this.#run("begin", seed, discount, guidance);
  }

  /**
   * Each round has its own random numbers. Given a vehicle, the kernels work on its channels
   * alone, and in every proposal the others follow the plan.
   * @param {number} round
   * @param {number} [vehicle]
   */
  setRound(round, vehicle = -1) {
    this.#run("set_round", round, vehicle);
  }

  /**
   * Moves the plan, the mean and some kept sequences on by one slot, repeating the last.
   * @param {number} [kept]
   */
  shift(kept = 0) {
    this.#run("shift", kept);
  }

  /**
   * @param {Sequence} to
   * @param {Sequence} from
   */
  copy(to, from) {
    this.#run("copy", sequenceIndex(to), sequenceIndex(from));
  }

  /**
   * Draws around the mean. The noise's power falls as frequency^-beta, so 0 is white.
   * @param {Span & { beta?: number, clip?: boolean }} [options]
   */
  drawGaussian({ first = 0, count = this.capacity - first, beta = 0, clip = true } = {}) {
    this.#run("draw_gaussian", first, count, beta, clip);
  }

  /**
   * Adds a random linear spline to the plan, with a deviation that is log-uniform by sample.
   * @param {Span & { knots?: number, minSigma?: number, maxSigma?: number }} [options]
   */
  drawSpline(options = {}) {
    const { first = 0, count = this.capacity - first } = options;
    const { knots = 4, minSigma = 1 / 30, maxSigma = 1 } = options;
    this.#run("draw_spline", first, count, knots, minSigma, maxSigma);
  }

  /**
   * Draws pairs of constant actions that owe nothing to the plan.
   * @param {Span} [span]
   */
  drawRestarts({ first = 0, count = this.capacity - first } = {}) {
    this.#run("draw_restarts", first, count);
  }

  /**
   * Brings back the first kept sequences; `newTail` draws their last slot from the Gaussian.
   * @param {{ first?: number, count: number, newTail?: boolean }} options
   */
  drawKept({ first = 0, count, newTail = false }) {
    this.#run("draw_kept", first, count, newTail);
  }

  /**
   * Simulates samples from the root, filling `returns`, `scores`, `credits`, `dead` and `poses`.
   * A `firstSlot` above 0 continues the call before.
   * @param {Span & { firstSlot?: number, slots?: number }} [options]
   */
  rollOut(options = {}) {
    const { first = 0, count = this.capacity - first } = options;
    const { firstSlot = 0, slots = this.horizon - firstSlot } = options;
    this.#run("roll_out", first, count, firstSlot, slots);
  }

  /**
   * Fills `order`, and returns how many of the first `count` samples have a finite score.
   * @param {number} [count]
   */
  rank(count = this.capacity) {
    const ranked = this.#invoke("rank", count);
    this.#native.check(ranked >= 0);
    return ranked;
  }

  /**
   * Fits `mean` and `sigma` to the best ranked samples, keeping `memory` of their old values.
   * @param {{ elites: number, memory?: number, minSigma?: number }} options
   */
  refit({ elites, memory = 0, minSigma = 0 }) {
    this.#run("refit", elites, memory, minSigma);
  }

  /**
   * Sets the best ranked samples aside for `drawKept`.
   * @param {number} elites
   */
  keep(elites) {
    this.#run("keep", elites);
  }

  /**
   * Fills `weights` with MPPI's softmax of the ranked scores, and returns the effective sample size.
   * @param {{ temperature?: number, relative?: boolean, correction?: number }} [options]
   */
  weigh({ temperature = 1, relative = false, correction = 0 } = {}) {
    const effective = this.#invoke("weigh", temperature, relative, correction);
    this.#native.check(effective >= 0);
    return effective;
  }

  /** Sets `mean` to the weighted average of the ranked samples. */
  average() {
    this.#run("average");
  }

  /** Gives each vehicle, in the plan, its part of the sample in which its credit is highest. */
  combine() {
    this.#run("combine");
  }

  /**
   * A copy of sequences in the channels' own units, clipped to their bounds.
   * @param {Sequence} [first]
   * @param {number} [count]
   */
  actions(first = "plan", count = 1) {
    const length = count * this.length;
    const pointer = this.#native.allocate(4 * Math.max(length, 1));
    try {
      this.#run("get_actions", sequenceIndex(first), count, pointer);
      return this.#native.read(Float32Array, pointer, length);
    } finally {
      this.#native.free(pointer);
    }
  }

  /** The plan's first action, in the channels' own units. */
  action() {
    return this.actions().slice(0, this.engine.actionDim);
  }

  /** Copies of every array: with the root, the seed and the round, the sampler's whole state. */
  save() {
    return Object.fromEntries(ARRAYS.map((name) => [name, this[name].slice()]));
  }

  /**
   * Takes what `save` gave. Nothing changes if it is refused.
   * @param {Record<string, ArrayLike<number>>} arrays
   */
  load(arrays) {
    for (const name of ARRAYS) {
      if (arrays[name]?.length === this[name].length) continue;
      throw new Error(`The checkpoint's "${name}" does not fit this scene and these settings.`);
    }
    for (const name of /** @type {const} */ (["plan", "mean", "sigma", "samples", "kept"])) {
      if (Float32Array.from(arrays[name]).every(Number.isFinite)) continue;
      throw new Error(`The checkpoint's "${name}" holds a number that is not finite.`);
    }
    for (const name of ARRAYS) this[name].set(arrays[name]);
  }

  dispose() {
    if (this.#owner) this.#owner.dispose();
    else if (this.#handle) this.#invoke("destroy");
    this.#handle = 0;
  }
}
