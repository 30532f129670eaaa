// The planner of csrc/api/planner.h: any built-in controller, or the loop of a user's recipe.

import { checkBytes, checkInteger, MAX_SEED } from "./arguments.js";
import { addArray, copyRecord, matrix } from "./formats.js";
import { FgcError } from "./native.js";

/**
 * @import { Engine } from "./engine.js"
 * @import { TypedArray } from "./native.js"
 */

/** In the order of fgc_planner_status. */
const STATUSES = /** @type {const} */ ([
  "paused",
  "done",
  "start",
  "population",
  "propose",
  "scoreState",
  "score",
  "learn",
]);

/** @typedef {(typeof STATUSES)[number]} Status */

const STATE_PREFIX = "state/";
const ROUND_WORDS = 12;
const COUNT_WORD = 3;
const LESSON_WORD = 6;

export class NativePlanner {
  #pointer;
  #engine;
  #native;
  #mostActions;
  /** @type {string[]} */
  #measureNames = [];

  /**
   * @param {Engine} engine Disposing of it disposes of the planner.
   * @param {string} algorithm
   * @param {Record<string, unknown>} settings
   */
  constructor(engine, algorithm, settings) {
    const { native } = engine;
    this.#engine = engine;
    this.#native = native;
    this.#mostActions = 2 * Number(settings.horizon ?? 1);
    this.#pointer = native.withText(algorithm, (id) =>
      native.withText(JSON.stringify(settings), (text) =>
        native.check(native.api.fgc_planner_create(engine.pointer, id, text)),
      ),
    );
    engine.onDispose(() => this.dispose());
    for (let index = 0; this.#call("measure_name", index); index++) {
      const name = native.string(this.#call("measure_name", index));
      this.#measureNames.push(name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
    }
  }

  /**
   * @param {string} name
   * @param {number[]} values
   */
  #call(name, ...values) {
    if (!this.#pointer) throw new FgcError("disposed", "This search has been disposed of.");
    return this.#native.api[`fgc_planner_${name}`](this.#pointer, ...values);
  }

  /**
   * The search that it owns, for other files in wasm/.
   * @param {"wave" | "sampler"} kind
   */
  search(kind) {
    return this.#call(kind);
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
    native.check(this.#call("begin", at, bytes.length, seed));
  }

  /** @returns {Status} */
  advance() {
    const status = this.#call("advance");
    if (status < 0) throw this.#native.error();
    return STATUSES[status];
  }

  /** The joint actions to play, each for `frames` frames. */
  actions() {
    const native = this.#native;
    const { actionDim } = this.#engine;
    const at = native.scratch(4 * this.#mostActions * actionDim);
    const length = this.#call("result", at, this.#mostActions);
    return Array.from({ length }, (_, slot) =>
      native.read(Float32Array, at + 4 * slot * actionDim, actionDim),
    );
  }

  /** How the search stands. */
  report() {
    const { budgetUsed, ...metrics } = Object.fromEntries(
      this.#measureNames.map((name, index) => [name, this.#call("measure", index)]),
    );
    const warning = this.#call("warning");
    return { metrics, budgetUsed, warnings: warning ? [this.#native.string(warning)] : [] };
  }

  /** @param {(status: Status) => boolean} isOwn Which steps of shooting the caller does. */
  delegate(isOwn) {
    const steps = STATUSES.reduce((bits, status, i) => bits | (Number(isOwn(status)) << i), 0);
    this.#native.check(this.#call("delegate", steps));
  }

  /** A copy of its fgc_round. */
  get round() {
    const at = this.#call("round") >> 2;
    const words = this.#native.i32.subarray(at, at + ROUND_WORDS);
    const [round, last, warm, count, first, slot, elites, , weighed, , index, evaluated] = words;
    const flags = { last: last > 0, warm: warm > 0, weighed: weighed > 0 };
    return { round, count, first, slot, elites, index, evaluated, ...flags };
  }

  /** @param {number} count The answer to "population". */
  setPopulation(count) {
    this.#native.i32[(this.#call("round") >> 2) + COUNT_WORD] = count;
  }

  /** @param {{ elites?: number, planned?: boolean, effectiveSamples?: number }} lesson */
  setLesson({ elites = 0, planned = false, effectiveSamples }) {
    const at = (this.#call("round") >> 2) + LESSON_WORD;
    this.#native.i32.set([elites, Number(planned), Number(effectiveSamples !== undefined)], at);
    this.#native.f32[at + 3] = effectiveSamples ?? 0;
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
      this.#native.check(this.#call("save", record));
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
      this.#native.check(this.#call("load", record));
    });
  }

  dispose() {
    if (this.#pointer) this.#call("destroy");
    this.#pointer = 0;
  }
}
