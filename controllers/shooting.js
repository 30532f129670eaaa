// A shooting controller: the engine's rounds of propose, roll out and learn, the steps of them that
// a recipe does itself, and what the page draws.

import { Sampler } from "../wasm/sampling.js";
import { decodeWorld } from "../wasm/world.js";
import table from "./built-in.json" with { type: "json" };
import { NativeController } from "./native-controller.js";
import { policyHelp } from "./policy-setting.js";

/**
 * @import { Status } from "../wasm/planner.js"
 * @import { ControllerContext, Parameters, Settings, Thinking } from "./types.js"
 */

/**
 * One round, as a recipe sees it. With `team_search` "turns", each vehicle has its own rounds.
 * @typedef {object} RoundInfo
 * @property {number} round From 0, within the turn.
 * @property {boolean} last Whether the turn ends with it.
 * @property {boolean} warm Whether an earlier round, of this decision or another, had this turn.
 * @property {number} count The samples to propose, restarts aside; or, to `learn`, those ranked.
 */

/**
 * @typedef {object} Recipe
 * @property {string} [extends] A built-in shooting controller, which does the steps left out.
 * @property {(sampler: Sampler, warm: boolean) => void} [start] Prepares a decision; `warm` after
 *   the first.
 * @property {(round: number) => number} [population] `walkers` when omitted.
 * @property {(sampler: Sampler, info: RoundInfo) => void} [propose]
 * @property {(world: ReturnType<typeof decodeWorld>, place: StatePlace) => number} [scoreState]
 *   What a sample's world is worth at the end of a slot. It is discounted like a reward.
 * @property {(sampler: Sampler, span: { first: number, count: number }) => void} [score] May change
 *   the scores of some samples whose rollouts have just ended.
 * @property {(sampler: Sampler, info: RoundInfo) => Lesson} [learn]
 */

/** @typedef {{ sample: number, slot: number, last: boolean }} StatePlace */

/**
 * @typedef {object} Lesson
 * @property {number} [elites] How many of the best samples were learnt from.
 * @property {number} [effectiveSamples] Given when the samples were weighed instead.
 * @property {boolean} [planned] The recipe has set the plan. Otherwise it is the best sample so far.
 */

/** The settings that every shooting controller has. */
export const SHOOTING_PARAMETERS = /** @type {Parameters} */ (table.shooting);

/** One world for each sample, and the sampler's arrays. */
export const SHOOTING_NEEDS = {
  worlds: (/** @type {Settings} */ settings) => settings.walkers,
  memory: Sampler.bytes,
};

/**
 * Those of a controller's settings that the engine knows. The rest are the recipe's own, as is any
 * team search that the engine has no name for.
 * @param {Settings} settings
 * @param {string} [base]
 */
function engineSettings(settings, base) {
  const known = table.controllers.find(({ id }) => id === base)?.parameters ?? table.shooting;
  /** @param {[string, unknown]} entry */
  const isKnown = ([key, value]) =>
    Object.hasOwn(known, key) && (base || key !== "team_search" || value === "turns");
  return /** @type {Settings} */ (Object.fromEntries(Object.entries(settings).filter(isKnown)));
}

export class Shooting extends NativeController {
  #recipe;
  #sampler;
  /** @type {boolean[]} Which worlds of the batch in flight had died before the latest slot. */
  #ended = [];

  /**
   * @param {ControllerContext} context
   * @param {Recipe} recipe
   */
  constructor(context, recipe) {
    const settings = engineSettings(context.settings, recipe.extends);
    super({ ...context, settings }, recipe.extends ?? "recipe");
    this.#recipe = recipe;
    this.planner.delegate((step) => typeof Object(recipe)[step] === "function");
    this.#sampler = new Sampler(this.engine, settings, this.planner);
  }

  /**
   * @param {Uint8Array} root
   * @param {number} seed
   */
  begin(root, seed) {
    super.begin(root, seed);
    this.#recipe.start?.(this.#sampler, this.planner.round.warm);
  }

  advance() {
    for (;;) {
      const status = this.planner.advance();
      if (status === "paused" || status === "done") return status === "done";
      this.#doStep(status);
    }
  }

  /** @param {Status} step */
  #doStep(step) {
    const { planner } = this;
    const [recipe, sampler] = [this.#recipe, this.#sampler];
    const { round, last, warm, count, first, slot } = planner.round;
    const info = { round, last, warm, count };
    if (step === "population") planner.setPopulation(recipe.population?.(round) ?? count);
    if (step === "propose") recipe.propose?.(sampler, info);
    if (step === "scoreState") this.#scoreStates(first, count, slot);
    if (step === "score") recipe.score?.(sampler, { first, count });
    if (step === "learn") planner.setLesson(recipe.learn?.(sampler, info) ?? {});
  }

  /**
   * @param {number} first
   * @param {number} count
   * @param {number} slot
   */
  #scoreStates(first, count, slot) {
    const { description, rowWords, module } = this.engine;
    const rows = this.engine.getRows(0, count);
    const weight = module.math.pow(this.settings.discount ?? 1, slot);
    const last = slot === this.#sampler.horizon - 1;
    if (slot === 0) this.#ended = [];
    for (let i = 0; i < count; i++) {
      if (this.#ended[i]) continue;
      const world = decodeWorld(description, rows.subarray(i * rowWords, (i + 1) * rowWords));
      const worth = this.#recipe.scoreState?.(world, { sample: first + i, slot, last }) ?? 0;
      this.#sampler.scores[first + i] += weight * worth;
      this.#ended[i] = world.dead;
    }
  }

  /** Where each evaluated sample of the latest round ends. */
  #cloud() {
    const { poses, horizon, poseDim: width } = this.#sampler;
    const { evaluated } = this.planner.round;
    const cloud = new Float32Array(evaluated * width);
    for (let sample = 0; sample < evaluated; sample++) {
      const end = (sample + 1) * (horizon + 1) * width;
      cloud.set(poses.subarray(end - width, end), sample * width);
    }
    return cloud;
  }

  result() {
    return { ...super.result(), cloud: this.#cloud() };
  }

  /** @returns {Thinking} */
  inspect() {
    const { actionDim } = this.engine;
    const { horizon, frames, poseDim } = this.#sampler;
    const { action, cloud, metrics } = this.result();
    const count = this.planner.round.evaluated;
    const actions = this.#sampler.actions();
    const plan = Array.from({ length: horizon }, (_, slot) => ({
      action: actions.slice(slot * actionDim, (slot + 1) * actionDim),
      frames,
    }));
    const paths = {
      points: this.#sampler.poses.slice(0, count * (horizon + 1) * poseDim),
      count,
      length: horizon + 1,
      returns: this.#sampler.returns.slice(0, count),
      dead: this.#sampler.dead.slice(0, count),
    };
    const { correction } = policyHelp(this.settings);
    // With no finite score to go by, the action is not the plan's.
    const isPlayed = correction === 0 && action.every((value, i) => value === actions[i]);
    return {
      paths: count > 0 ? paths : null,
      tree: null,
      cloud,
      plan: isPlayed ? plan : [{ action, frames }],
      ...(correction > 0 && { corrections: this.#corrections(correction) }),
      round: count > 0 ? this.#describeRound() : null,
      metrics,
    };
  }

  /**
   * The plan, as what it adds to the actions of a policy that steers.
   * @param {number} correction What a value of 1 stands for, in half ranges.
   */
  #corrections(correction) {
    const { plan, horizon, frames } = this.#sampler;
    const { channels } = this.engine;
    const { fround } = Math;
    const units = channels.map(({ low, high }) =>
      fround(fround(correction) * (fround(high - low) / 2)),
    );
    return Array.from({ length: horizon }, (_, slot) => ({
      action: Float32Array.from(
        units,
        (unit, i) => unit * Math.max(-1, Math.min(1, plan[slot * units.length + i])),
      ),
      frames,
    }));
  }

  /** The latest round: its samples, and the distribution after it. */
  #describeRound() {
    const sampler = this.#sampler;
    const { channels } = this.engine;
    const { index, evaluated, elites, weighed } = this.planner.round;
    const halfRanges = channels.map(({ low, high }) => (high - low) / 2);
    return {
      index,
      samples: evaluated,
      actions: sampler.actions(0, evaluated),
      weights: weighed ? sampler.weights.slice(0, evaluated) : null,
      elites: elites > 0 ? sampler.order.slice(0, elites) : null,
      mean: sampler.actions("mean"),
      sigma: sampler.sigma.slice().map((sigma, i) => sigma * halfRanges[i % channels.length]),
    };
  }

  dispose() {
    this.#sampler.dispose();
  }
}
