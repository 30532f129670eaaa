// What CEM, iCEM, MPPI and Predictive Sampling share: rounds of propose, roll out and learn, in
// bounded steps, within the engine's frame limit, and resumable between any two steps.

import { Sampler } from "../wasm/sampling.js";
import { frameCost } from "./sizing.js";

/**
 * @import { Controller, ControllerContext, NamedArrays, Settings, Thinking } from "./types.js"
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
 * @property {(sampler: Sampler, warm: boolean) => void} start Prepares a decision; `warm` after
 *   the first.
 * @property {(round: number) => number} [population] `walkers` when omitted.
 * @property {(sampler: Sampler, info: RoundInfo) => void} propose
 * @property {(sampler: Sampler, info: RoundInfo) => Lesson} learn
 */

/**
 * @typedef {object} Lesson
 * @property {number} [elites] How many of the best samples were learnt from.
 * @property {number} [effectiveSamples] Given when the samples were weighed instead.
 * @property {boolean} [planned] The recipe has set the plan. Otherwise it is the best sample so far.
 */

/** One call of `advance` simulates about this much on each thread, by the cost model. */
const STEP_NANOSECONDS = 10e6;

/** A batch is a multiple of this many samples, which fills the SIMD lanes of any build. */
const LANE_BLOCK = 32;

/** A round that the frame limit cuts below this share would unlearn more than it learns. */
const LEAST_ROUND_SHARE = 0.25;

/** Where a search stands. The keys' order is that of the checkpoint's `progress`. */
const START = {
  seed: 0,
  decisions: 0,
  rounds: 0, // Finished in this decision, over all turns.
  done: 1,
  count: 0, // Samples in the latest round.
  evaluated: 0,
  bestScore: -Infinity, // In this turn.
  bestReturn: 0,
  informed: 0, // Rounds that had a finite score to learn from.
  elites: 0,
  effectiveSamples: 0,
  weighed: 0,
};

/** @implements {Controller} */
export class Shooting {
  #engine;
  #settings;
  #recipe;
  #sampler;
  #turns;
  #warmTurns;
  #batch;
  #state = { ...START };
  /** @type {Uint8Array} */
  #root = new Uint8Array();
  /** The next slot of the batch in flight. A checkpoint leaves it out, and the batch starts over. */
  #slot = 0;

  /**
   * @param {ControllerContext} context
   * @param {Recipe} recipe
   */
  constructor({ engine, settings }, recipe) {
    this.#engine = engine;
    this.#settings = settings;
    this.#recipe = recipe;
    this.#sampler = new Sampler(engine, settings);
    const inTurns = String(settings.team_search) === "turns";
    this.#turns = inTurns ? Math.max(this.#sampler.vehicles, 1) : 1;
    this.#warmTurns = new Uint8Array(this.#turns);
    this.#batch = batchShape(frameCost(engine.description), settings, engine.threads);
  }

  /**
   * @param {Uint8Array} root
   * @param {number} seed
   */
  begin(root, seed) {
    this.#sampler.begin(root, seed, this.#settings);
    const { decisions } = this.#state;
    this.#root = root.slice();
    this.#state = { ...START, seed, decisions: decisions + 1, done: 0 };
    this.#slot = 0;
    this.#recipe.start(this.#sampler, decisions > 0);
  }

  advance() {
    const state = this.#state;
    if (!state.done && state.evaluated === state.count) this.#propose();
    if (state.done) return true;
    this.#rollOutBatch();
    if (state.evaluated === state.count) this.#learn();
    return Boolean(state.done);
  }

  /** @param {number} decisions How many have been begun. */
  #roundsPerTurn(decisions) {
    const { search_iterations, opening_iterations } = this.#settings;
    return search_iterations + (decisions === 1 ? opening_iterations : 0);
  }

  get #totalRounds() {
    return this.#turns * this.#roundsPerTurn(this.#state.decisions);
  }

  /** Points the sampler at the current round. The first turn rotates, in case the last is cut. */
  #enterRound() {
    const { rounds, decisions } = this.#state;
    const perTurn = this.#roundsPerTurn(decisions);
    const turn = (Math.floor(rounds / perTurn) + decisions - 1) % this.#turns;
    const round = rounds % perTurn;
    this.#sampler.setRound(rounds, this.#turns > 1 ? turn : -1);
    return { turn, round, last: round === perTurn - 1, warm: Boolean(this.#warmTurns[turn]) };
  }

  #propose() {
    const state = this.#state;
    const { walkers, horizon, frames, restarts } = this.#settings;
    const info = this.#enterRound();
    const wanted = this.#recipe.population?.(info.round) ?? walkers;
    const count = Math.min(wanted, Math.floor(this.#engine.framesLeft / (horizon * frames)));
    if (count < (state.rounds === 0 ? 1 : wanted * LEAST_ROUND_SHARE)) {
      state.done = 1;
      return;
    }
    const fresh = info.round === 0 ? Math.min(Math.floor(restarts * count), count - 1) : 0;
    this.#recipe.propose(this.#sampler, { ...info, count: count - fresh });
    this.#sampler.drawRestarts({ first: count - fresh, count: fresh });
    Object.assign(state, { count, evaluated: 0, elites: 0, weighed: 0 });
    if (info.round === 0) state.bestScore = -Infinity;
  }

  #rollOutBatch() {
    const state = this.#state;
    const { horizon } = this.#settings;
    const count = Math.min(this.#batch.samples, state.count - state.evaluated);
    const slots = Math.min(this.#batch.slots, horizon - this.#slot);
    this.#sampler.rollOut({ first: state.evaluated, count, firstSlot: this.#slot, slots });
    this.#slot = (this.#slot + slots) % horizon;
    if (this.#slot === 0) state.evaluated += count;
  }

  #learn() {
    const state = this.#state;
    const sampler = this.#sampler;
    const info = this.#enterRound();
    const ranked = sampler.rank(state.count);
    state.rounds++;
    state.done = Number(state.rounds === this.#totalRounds);
    if (ranked === 0) return;

    const lesson = this.#recipe.learn(sampler, { ...info, count: ranked });
    const best = sampler.order[0];
    if (sampler.scores[best] > state.bestScore) {
      state.bestScore = sampler.scores[best];
      state.bestReturn = sampler.returns[best];
      if (!lesson.planned) sampler.copy("plan", best);
    }
    state.informed++;
    state.elites = lesson.elites ?? 0;
    state.effectiveSamples = lesson.effectiveSamples ?? state.elites;
    state.weighed = Number(lesson.effectiveSamples !== undefined);
    this.#warmTurns[info.turn] = 1;
  }

  /** True when rollouts were made and not one had a finite score. */
  get #blind() {
    return this.#state.rounds > 0 && this.#state.informed === 0;
  }

  #warnings() {
    const { done, rounds, decisions } = this.#state;
    if (this.#blind) return ["No rollout had a finite score, so the action is neutral."];
    if (!done || rounds > 0 || decisions === 0) return [];
    return ["The frame limit is too small for one rollout. Lower horizon, or raise the limit."];
  }

  #metrics() {
    const { rounds, evaluated, effectiveSamples, bestReturn } = this.#state;
    const dead = this.#sampler.dead.subarray(0, evaluated).reduce((sum, flag) => sum + flag, 0);
    const deadRatio = dead / Math.max(evaluated, 1);
    return { iterations: rounds, deadRatio, effectiveSamples, bestReturn };
  }

  /** Where each evaluated sample of the latest round ends. */
  #cloud() {
    const { poses, horizon, vehicles } = this.#sampler;
    const width = 2 * vehicles;
    const cloud = new Float32Array(this.#state.evaluated * width);
    for (let sample = 0; sample < this.#state.evaluated; sample++) {
      const end = (sample + 1) * (horizon + 1) * width;
      cloud.set(poses.subarray(end - width, end), sample * width);
    }
    return cloud;
  }

  result() {
    const { rounds, evaluated, count } = this.#state;
    const started = evaluated < count ? evaluated / count : 0;
    return {
      action: this.#blind ? this.#neutralAction() : this.#sampler.action(),
      cloud: this.#cloud(),
      metrics: this.#metrics(),
      budgetUsed: (rounds + started) / this.#totalRounds,
      warnings: this.#warnings(),
    };
  }

  #neutralAction() {
    return this.#engine.neutralAction().slice(0, this.#engine.actionDim);
  }

  /** @returns {Thinking} */
  inspect() {
    const { actionDim } = this.#engine;
    const { horizon, frames, vehicles } = this.#sampler;
    const count = this.#state.evaluated;
    const actions = this.#sampler.actions();
    const plan = Array.from({ length: horizon }, (_, slot) => ({
      action: actions.slice(slot * actionDim, (slot + 1) * actionDim),
      frames,
    }));
    const paths = {
      points: this.#sampler.poses.slice(0, count * (horizon + 1) * 2 * vehicles),
      count,
      length: horizon + 1,
      returns: this.#sampler.returns.slice(0, count),
      dead: this.#sampler.dead.slice(0, count),
    };
    return {
      paths: count > 0 ? paths : null,
      tree: null,
      cloud: this.#cloud(),
      plan: this.#blind ? [{ action: this.#neutralAction(), frames }] : plan,
      round: count > 0 ? this.#describeRound() : null,
      metrics: this.#metrics(),
    };
  }

  /** The latest round: its samples, and the distribution after it. */
  #describeRound() {
    const sampler = this.#sampler;
    const { channels } = this.#engine;
    const { rounds, evaluated, count, elites, weighed } = this.#state;
    const halfRanges = channels.map(({ low, high }) => (high - low) / 2);
    return {
      index: evaluated === count ? rounds - 1 : rounds,
      samples: evaluated,
      actions: sampler.actions(0, evaluated),
      weights: weighed ? sampler.weights.slice(0, evaluated) : null,
      elites: elites > 0 ? sampler.order.slice(0, elites) : null,
      mean: sampler.actions("mean"),
      sigma: sampler.sigma.slice().map((sigma, i) => sigma * halfRanges[i % channels.length]),
    };
  }

  checkpoint() {
    return {
      ...this.#sampler.save(),
      root: this.#root.slice(),
      progress: Float64Array.from(Object.values(this.#state)),
      warmTurns: this.#warmTurns.slice(),
    };
  }

  /** @param {NamedArrays} arrays */
  restore(arrays) {
    const state = this.#readProgress(arrays);
    const root = Uint8Array.from(arrays.root);
    if (state.decisions > 0) this.#engine.adopt(root);
    this.#sampler.load(arrays);
    if (state.decisions > 0) this.#sampler.begin(root, state.seed, this.#settings);
    this.#warmTurns.set(arrays.warmTurns);
    this.#root = root;
    this.#state = state;
    this.#slot = 0;
  }

  /** @param {NamedArrays} arrays */
  #readProgress({ progress, warmTurns, root }) {
    const keys = /** @type {(keyof typeof START)[]} */ (Object.keys(START));
    const state = { ...START };
    keys.forEach((key, i) => {
      state[key] = progress?.[i];
    });
    const upTo = (/** @type {number} */ value, /** @type {number} */ most) =>
      Number.isInteger(value) && value >= 0 && value <= most;
    const fits =
      root &&
      progress?.length === keys.length &&
      warmTurns?.length === this.#turns &&
      upTo(state.decisions, Number.MAX_SAFE_INTEGER) &&
      upTo(
        state.rounds,
        this.#turns * this.#roundsPerTurn(state.decisions) - (state.done ? 0 : 1),
      ) &&
      upTo(state.count, this.#settings.walkers) &&
      upTo(state.evaluated, state.count) &&
      upTo(state.elites, state.count);
    if (!fits) throw new Error("The checkpoint's progress does not fit these settings.");
    return state;
  }

  dispose() {
    this.#sampler.dispose();
  }
}

/**
 * How many samples and slots one call of `advance` simulates. It never changes a result.
 * @param {number} cost Of one world-frame, in nanoseconds.
 * @param {Settings} settings
 * @param {number} threads
 */
function batchShape(cost, { horizon, frames }, threads) {
  const blockSlots = STEP_NANOSECONDS / (cost * frames * LANE_BLOCK);
  return {
    samples: Math.max(Math.floor(blockSlots / horizon), 1) * LANE_BLOCK * threads,
    slots: Math.min(Math.ceil(blockSlots), horizon),
  };
}
