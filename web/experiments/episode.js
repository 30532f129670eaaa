// One planned episode: decide, play the answer frame by frame, and stop at the goal, at death or
// at the frame limit. The command, the package and the experiments all play through this.

import { decisionSeed, getController } from "../../controllers/index.js";
import { checkFinite } from "../../wasm/arguments.js";
import { loadModule } from "../../wasm/index.js";
import { readTuning } from "../../wasm/tuning.js";
import { Run } from "../live/run.js";
import { packProgress, unpackProgress } from "./episode-progress.js";
import { createPlanner, resolveGoal } from "./episode-setup.js";
import { meterOf } from "./metrics.js";

/**
 * @import { TimedAction } from "../../controllers/types.js"
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { World } from "../../wasm/world.js"
 * @import { Checkpoint } from "../recording/checkpoint.js"
 * @import { EpisodeOptions } from "./episode-setup.js"
 * @import { EpisodeStatistics, Goal } from "./metrics.js"
 */

/**
 * @typedef {EpisodeStatistics & { success: boolean, outcome: Outcome, score: number, goal: Goal,
 *   maxFrames: number, seed: number, algorithm: string, settings: Record<string, number>,
 *   death: World["death"], variables: World["variables"], parameters: Record<string, number>,
 *   hash: string, warnings: string[], actions: { action: number[], frames: number }[] }} EpisodeResult
 *   `score` is the goal's quantity at the end, and `hash` is the final world's.
 * @typedef {"goal" | "death" | "limit" | "unfinished"} Outcome
 */

/**
 * The episode as it stood at the root of a decision. `actions` is how many had been played.
 * @typedef {{ root: Uint8Array, statistics: EpisodeStatistics, actions: number }} DecisionStart
 */

/** An episode that advances in small pieces, so that its host can draw, cancel or save it. */
export class Episode {
  /** @type {Outcome} */
  outcome = "unfinished";
  /** The goal's quantity now. */
  score = 0;
  /** @type {TimedAction[]} What has been played. */
  actions = [];
  /** @type {Set<string>} */
  warnings = new Set();

  #options;
  #run;
  #searching = false;
  /** @type {DecisionStart | undefined} */
  #decisionStart;

  /**
   * Dispose of it when done.
   * @param {FgcModule} module
   * @param {EpisodeOptions} options
   */
  constructor(module, options) {
    const { budget } = options;
    if (budget !== undefined && checkFinite("budget", budget) <= 0) {
      throw new Error(`budget must be above 0, not ${budget}.`);
    }
    this.#options = options;
    this.#run = new Run(module, options, (command, result) => options.onCommand?.(command, result));
    /** Holds the executed world. */
    this.engine = this.#run.engine;
    const planning = { decisions: 0, simulatorFrames: 0, planningMs: 0 };
    /** The run's own totals, with the planner's beside them. @type {EpisodeStatistics} */
    this.statistics = Object.assign(this.#run.totals, planning);
    try {
      const { goal, maxFrames } = resolveGoal(this.engine, options);
      this.goal = goal;
      this.maxFrames = maxFrames;
      this.#judge();
      this.planner = createPlanner(this.engine, options);
    } catch (error) {
      this.#run.dispose();
      throw error;
    }
  }

  /**
   * Continues from a checkpoint, which fixes the scene, the controller, the seed and the start.
   * @param {FgcModule} module
   * @param {Checkpoint} checkpoint
   * @param {Partial<EpisodeOptions>} [options]
   */
  static resume(module, checkpoint, options = {}) {
    const { scene, algorithm, settings, seed, root, decision, arrays } = checkpoint;
    const saved = {
      scene,
      algorithm,
      settings,
      seed,
      root,
      ...readTuning(checkpoint),
      recommended: false,
    };
    const episode = new Episode(module, { ...options, ...saved });
    try {
      const { statistics, actions, controllerArrays } = unpackProgress(arrays, episode.engine);
      Object.assign(episode.statistics, statistics, { decisions: decision });
      episode.#run.decisions = decision;
      episode.actions = actions;
      episode.#judge();
      episode.#prepareDecision();
      episode.planner.restore(controllerArrays);
      return episode;
    } catch (error) {
      episode.dispose();
      throw error;
    }
  }

  get done() {
    return this.outcome !== "unfinished";
  }

  /** Does one bounded piece of planning, and plays the decision if that completes it. */
  advance() {
    if (this.done) return true;
    const decision = this.#plan(() => {
      if (!this.#searching) this.#beginDecision();
      return this.planner.advance() ? this.planner.result() : null;
    });
    if (!decision) return false;
    this.#searching = false;
    for (const warning of decision.warnings) this.warnings.add(warning);
    this.#warnIfInterrupted();
    this.#options.onDecision?.(decision, this);
    this.#play(decision.actions);
    this.statistics.decisions++;
    return this.done;
  }

  /** The most frames that the next decision may play. */
  get #reach() {
    const { id, settings } = this.planner;
    return getController(id).mostFrames?.(settings) ?? settings.frames;
  }

  /** A decision that reaches past the frame limit has less than its usual allowance, and is excused. */
  #warnIfInterrupted() {
    const { planner, statistics } = this;
    if (!planner.interrupted || statistics.frames + this.#reach > this.maxFrames) return;
    this.warnings.add(
      `The budget stopped "${planner.id}" in the middle of its search, so it may have played badly. Give it less to simulate; "fit" does that only through a setting called walkers.`,
    );
  }

  /**
   * Charges the controller for some work.
   * @template T
   * @param {() => T} work
   */
  #plan(work) {
    const { engine } = this.planner;
    const framesBefore = engine.simulatedFrames;
    const start = performance.now();
    const answer = work();
    this.statistics.planningMs += performance.now() - start;
    this.statistics.simulatorFrames += engine.simulatedFrames - framesBefore;
    return answer;
  }

  #prepareDecision() {
    const { statistics, planner } = this;
    const { budget } = this.#options;
    if (budget !== undefined) {
      // A decision is advanced the frames that it may play. What it leaves or owes goes to the next.
      const earned = Math.floor(budget * Math.min(statistics.frames + this.#reach, this.maxFrames));
      planner.engine.limitFrames(
        planner.engine.simulatedFrames + earned - statistics.simulatorFrames,
      );
    }
    const next = this.#run.nextDecision();
    const { root } = next;
    this.#decisionStart = { root, statistics: { ...statistics }, actions: this.actions.length };
    this.#searching = true;
    return next;
  }

  #beginDecision() {
    const { planner } = this;
    let { root, seed } = this.#prepareDecision();
    if (this.#options.blind) {
      planner.engine.broadcast(root);
      planner.engine.reseed(decisionSeed(seed, 0), 0);
      root = planner.engine.snapshot(0);
    }
    planner.begin(root, seed);
  }

  /** @param {TimedAction[]} actions */
  #play(actions) {
    const stops = () => {
      this.#judge();
      return this.done;
    };
    const start = this.statistics.frames;
    this.#run.commitDecision(actions);
    this.#run.play({ stops });
    let left = this.statistics.frames - start;
    for (const { action, frames } of actions) {
      if (left > 0) this.actions.push({ action, frames: Math.min(frames, left) });
      left -= frames;
    }
  }

  /**
   * The value now of a registered metric, or of one of the scene's own.
   * @param {string} metric
   */
  measure(metric, world = this.engine.world(0)) {
    return meterOf(metric, this.engine.description)(world, this.statistics);
  }

  /** A dead world has not succeeded, even if it reached the target as it died. */
  #judge() {
    const world = this.engine.world(0);
    this.score = this.measure(this.goal.metric, world);
    if (world.dead) this.outcome = "death";
    else if (this.score >= this.goal.target) this.outcome = "goal";
    else this.outcome = this.statistics.frames >= this.maxFrames ? "limit" : "unfinished";
  }

  /**
   * The latest decision, finished or not, and the episode up to its root. Resuming it leads to the
   * same frames as going on would have.
   * @returns {Omit<Checkpoint, "scene">}
   */
  checkpoint() {
    if (!this.#decisionStart) this.#plan(() => this.#beginDecision());
    const start = /** @type {DecisionStart} */ (this.#decisionStart);
    const { simulatorFrames, planningMs } = this.statistics;
    const statistics = { ...start.statistics, simulatorFrames, planningMs };
    const progress = packProgress(statistics, this.actions.slice(0, start.actions));
    return {
      algorithm: this.planner.id,
      settings: this.planner.settings,
      seed: this.engine.seed,
      decision: statistics.decisions,
      root: start.root,
      ...readTuning(this.engine),
      arrays: { ...this.planner.checkpoint(), ...progress },
    };
  }

  /** @returns {EpisodeResult} */
  result() {
    const { death, variables } = this.engine.world(0);
    return {
      success: this.outcome === "goal",
      outcome: this.outcome,
      score: this.score,
      death,
      variables,
      parameters: this.engine.parameters,
      ...this.statistics,
      hash: this.engine.hash(0),
      goal: this.goal,
      maxFrames: this.maxFrames,
      seed: this.engine.seed,
      algorithm: this.planner.id,
      settings: this.planner.settings,
      warnings: [...this.warnings],
      actions: this.actions.map(({ action, frames }) => ({ action: [...action], frames })),
    };
  }

  dispose() {
    this.planner.dispose();
    this.#run.dispose();
  }
}

/** How long an episode may keep its thread before timers, signals and messages get a turn. */
const SLICE_MS = 50;

/**
 * Advances an episode until it is done or `signal` aborts.
 * @param {Episode} episode
 * @param {{ signal?: AbortSignal, onProgress?: (episode: Episode) => unknown }} [options]
 *   `onProgress` is awaited between slices of work.
 */
export async function finishEpisode(episode, { signal, onProgress } = {}) {
  while (!episode.done && !signal?.aborted) {
    const deadline = performance.now() + SLICE_MS;
    while (!episode.advance() && performance.now() < deadline);
    await onProgress?.(episode);
    if (!episode.done) await new Promise((resolve) => setTimeout(resolve));
  }
}

/**
 * Plays one episode to its end. Rejects with the signal's reason if it is aborted.
 * @param {EpisodeOptions & { module?: FgcModule } & Parameters<typeof finishEpisode>[1]} options
 */
export async function runEpisode(options) {
  const module = options.module ?? (await loadModule({ threads: options.threads }));
  const episode = new Episode(module, options);
  try {
    await finishEpisode(episode, options);
    if (!episode.done) options.signal?.throwIfAborted();
    return episode.result();
  } finally {
    episode.dispose();
  }
}
