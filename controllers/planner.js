// A controller together with the engine it owns. Hosts talk to this, so that every controller,
// however minimal, gives complete and checked answers.

import { checkInteger, MAX_SEED } from "../wasm/arguments.js";
import { FgcError } from "../wasm/native.js";
import { actionList } from "./decision.js";
import { answerOf } from "./synchronous.js";

/**
 * @import { Controller, ControllerResult, Engine, NamedArrays } from "./types.js"
 * @import { Settings, Thinking, TimedAction } from "./types.js"
 */

/**
 * A controller's result with nothing left out. `action` is the first of `actions`.
 * @typedef {Required<Omit<ControllerResult, "action" | "actions">>
 *   & { action: Float32Array, actions: TimedAction[] }} Decision
 */

export class Planner {
  #done = false;
  /** Whether the engine's frame limit interrupted the controller in this decision. */
  #interrupted = false;

  /**
   * Use `createController`.
   * @param {string} id
   * @param {Settings} settings
   * @param {Engine} engine
   * @param {Controller} controller
   */
  constructor(id, settings, engine, controller) {
    this.id = id;
    /** The resolved settings. */
    this.settings = settings;
    /** Counts the simulated frames. Give it the world's reward weights when they change. */
    this.engine = engine;
    this.controller = controller;
  }

  /**
   * Starts a decision.
   * @param {Uint8Array} root A one-world snapshot with this scene's row layout.
   * @param {number} seed See `decisionSeed`.
   */
  begin(root, seed) {
    checkInteger("seed", seed, 0, MAX_SEED);
    const ownRoot = this.engine.adopt(root);
    this.#done = false;
    this.#interrupted = false;
    this.#withinLimit(() => answerOf(this.id, "begin", this.controller.begin(ownRoot, seed)));
  }

  /** Does a bounded amount of work. True once the decision is made or the frame limit is spent. */
  advance() {
    const advance = () => answerOf(this.id, "advance", this.controller.advance());
    this.#done ||= Boolean(this.#withinLimit(advance));
    this.#done ||= this.#interrupted;
    return this.#done;
  }

  /** Whether the engine's frame limit stopped this decision in the middle of the controller's work. */
  get interrupted() {
    return this.#interrupted;
  }

  /**
   * A controller that knows nothing of the frame limit is stopped by its engine's refusal.
   * @template T
   * @param {() => T} work
   */
  #withinLimit(work) {
    if (this.#interrupted) return undefined;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof FgcError && error.code === "frame_limit")) throw error;
      this.#interrupted = true;
      return undefined;
    }
  }

  /**
   * The best answer so far.
   * @returns {Decision}
   */
  result() {
    try {
      return this.#complete(answerOf(this.id, "result", this.controller.result()));
    } catch (error) {
      if (!this.#interrupted && Object(error).code !== "frame_limit") throw error;
      const warning = "The frame budget ran out before there was an answer: coasting instead.";
      return this.#complete({ action: this.engine.neutralAction(1), warnings: [warning] });
    }
  }

  /**
   * @param {ControllerResult} result
   * @returns {Decision}
   */
  #complete(result) {
    const actions = actionList(result, this.settings.frames, this.engine.channels);
    return {
      action: actions[0].action,
      actions,
      tree: result.tree ?? null,
      cloud: result.cloud ?? null,
      metrics: result.metrics ?? {},
      budgetUsed: result.budgetUsed ?? Number(this.#done),
      warnings: result.warnings ?? [],
    };
  }

  /**
   * Makes a whole decision.
   * @param {Uint8Array} root
   * @param {number} seed
   */
  decide(root, seed) {
    this.begin(root, seed);
    while (!this.advance());
    return this.result();
  }

  /**
   * What there is to draw of the search so far.
   * @returns {Thinking}
   */
  inspect() {
    if (this.controller.inspect) return answerOf(this.id, "inspect", this.controller.inspect());
    const { tree, cloud, actions, metrics } = this.result();
    const points = cloud ?? new Float32Array();
    return { paths: null, tree, cloud: points, plan: actions, round: null, metrics };
  }

  get canCheckpoint() {
    return Boolean(this.controller.checkpoint && this.controller.restore);
  }

  /** The controller's whole state, between two calls of `advance` or between decisions. */
  checkpoint() {
    if (!this.controller.checkpoint) throw this.#noCheckpoints();
    return answerOf(this.id, "checkpoint", this.controller.checkpoint());
  }

  /**
   * Continues from a checkpoint made with the same scene and settings: call `advance` next.
   * @param {NamedArrays} arrays
   */
  restore(arrays) {
    if (!this.controller.restore) throw this.#noCheckpoints();
    answerOf(this.id, "restore", this.controller.restore(arrays));
    this.#done = false;
    this.#interrupted = false;
  }

  #noCheckpoints() {
    return new Error(`The controller "${this.id}" has no checkpoint and restore methods.`);
  }

  dispose() {
    if (this.engine.disposed) return;
    try {
      this.controller.dispose?.();
    } finally {
      this.engine.dispose();
    }
  }
}
