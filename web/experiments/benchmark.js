// The one runner of experiments, for the page, the command and the package.

import { checkInteger } from "../../wasm/arguments.js";
import { loadModule } from "../../wasm/index.js";
import { nextTask } from "../live/clock.js";
import { planExperiment } from "./experiment.js";
import { playingOrder } from "./grid.js";
import { buildReport } from "./report/report.js";
import { errorResult, playTrial } from "./trial.js";

/**
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { ExperimentOptions } from "./experiment.js"
 * @import { Experiment, Report, TrialResult } from "./types.js"
 */

/**
 * Something that plays one trial at a time: this thread, or a worker.
 * @typedef {object} Player
 * @property {(index: number) => Promise<TrialResult>} play Rejects with a WorkerLost if the trial
 *   takes its worker down. Any other rejection ends the experiment.
 * @property {() => unknown} stop Makes a `play` under way reject.
 */

/**
 * Where finished trials are kept. Those that it has at the start are not played again.
 * @template {Iterable<TrialResult>} [Results=TrialResult[]]
 * @typedef {object} TrialStore
 * @property {(index: number) => boolean} has
 * @property {(result: TrialResult) => void} add
 * @property {() => Results} inOrder
 */

/**
 * @typedef {object} Progress
 * @property {number} done
 * @property {number} total
 * @property {number | null} secondsLeft Null until a trial has ended.
 * @property {TrialResult | null} result The trial that has just ended; null at the start.
 * @property {Experiment} experiment
 */

/**
 * @typedef {object} RunOptions
 * @property {FgcModule} [module]
 * @property {AbortSignal} [signal] Ends the run, with a report of the trials that have finished.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(experiment: Experiment) => Promise<Player>} [startPlayer] Called for each job.
 * @property {number} [jobs] How many players work at once. It helps only with `startPlayer`.
 */

export const MOST_JOBS = 256;

export class WorkerLost extends Error {}

/** @returns {TrialStore} */
function memoryStore() {
  /** @type {Map<number, TrialResult>} */
  const results = new Map();
  return {
    has: (index) => results.has(index),
    add: (result) => void results.set(result.index, result),
    inOrder: () => [...results.values()].sort((a, b) => a.index - b.index),
  };
}

/**
 * @param {FgcModule} module
 * @param {Experiment} experiment
 * @returns {Player}
 */
function localPlayer(module, experiment) {
  const stopper = new AbortController();
  return {
    async play(index) {
      // A row of short trials would otherwise never give timers and messages a turn.
      await nextTask();
      return playTrial(module, experiment, index, { signal: stopper.signal });
    },
    stop: () => stopper.abort(),
  };
}

/**
 * Takes trials from a queue that every job shares, until it is empty.
 * @param {Experiment} experiment
 * @param {Iterable<number>} queue
 * @param {{ start(): Promise<Player>, finish(result: TrialResult): void, signal: AbortSignal }} job
 */
async function work(experiment, queue, { start, finish, signal }) {
  /** @type {Player | undefined} */
  let player;
  const stop = () => player?.stop();
  signal.addEventListener("abort", stop);
  try {
    for (const index of queue) {
      if (signal.aborted) return;
      player ??= await start();
      if (signal.aborted) return;
      const result = await player.play(index).catch(async (error) => {
        if (signal.aborted || !(error instanceof WorkerLost)) throw error;
        await stop();
        player = undefined;
        return errorResult(experiment, index, error);
      });
      finish(result);
    }
  } finally {
    signal.removeEventListener("abort", stop);
    await stop();
  }
}

/**
 * @param {Experiment} experiment
 * @param {TrialStore<Iterable<TrialResult>>} store
 * @param {RunOptions & Required<Pick<RunOptions, "startPlayer">>} options
 */
async function playAll(experiment, store, { startPlayer, jobs = 1, signal, onProgress }) {
  const order = playingOrder(experiment);
  const pending = order.filter((index) => !store.has(index));
  const queue = pending.values();
  const total = order.length;
  const startedAt = performance.now();
  let left = pending.length;
  onProgress?.({ done: total - left, total, secondsLeft: null, result: null, experiment });

  /** @param {TrialResult} result */
  function finish(result) {
    store.add(result);
    left--;
    const secondsEach = (performance.now() - startedAt) / 1000 / (pending.length - left);
    const secondsLeft = left * secondsEach;
    onProgress?.({ done: total - left, total, secondsLeft, result, experiment });
  }

  const failure = new AbortController();
  const start = () => startPlayer(experiment);
  const startJob = () => {
    const ended = AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]);
    return work(experiment, queue, { start, finish, signal: ended }).catch((error) => {
      if (!ended.aborted) failure.abort(error);
    });
  };
  await Promise.all(Array.from({ length: Math.min(jobs, left) }, startJob));
  failure.signal.throwIfAborted();
}

/**
 * Plays every variant on every scene with every seed. A bad specification is refused before any
 * trial is played, with an error that names the field.
 * @template {Iterable<TrialResult>} [Results=TrialResult[]]
 * @param {ExperimentOptions & RunOptions
 *   & { openStore?: (experiment: Experiment) => TrialStore<Results> }} options
 * @returns {Promise<Report<Results>>}
 */
export async function runBenchmark(options) {
  checkInteger("jobs", options.jobs ?? 1, 1, MOST_JOBS);
  const module = options.module ?? (await loadModule());
  const experiment = planExperiment(module, options);
  const store = options.openStore?.(experiment) ?? memoryStore();
  const startPlayer = options.startPlayer ?? (async () => localPlayer(module, experiment));
  await playAll(experiment, store, { ...options, startPlayer });
  return buildReport(experiment, /** @type {Results} */ (store.inOrder()));
}
