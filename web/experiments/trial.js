// Plays one trial of an experiment. Whatever it throws becomes its result.

import { checkInteger } from "../../wasm/arguments.js";
import { readTuning } from "../../wasm/tuning.js";
import { messageOf } from "../live/protocol.js";
import { startingWorld } from "../live/run.js";
import { Recorder } from "../recording/recorder.js";
import { withJitter, withMismatch } from "./conditions.js";
import { Episode, finishEpisode } from "./episode.js";
import { gridSize, trialAt } from "./grid.js";
import { listEvaluationMetrics, listOwnMetrics } from "./metrics.js";
import { parametersFor } from "./parameters.js";

/**
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { StepCommand } from "../recording/run.js"
 * @import { RecordStore } from "../recording/types.js"
 * @import { EpisodeOptions } from "./episode-setup.js"
 * @import { Experiment, TrialResult } from "./types.js"
 */

/**
 * @typedef {object} TrialHooks
 * @property {AbortSignal} [signal] Makes `playTrial` reject.
 * @property {(episode: Episode) => unknown} [onProgress]
 * @property {(command: StepCommand) => void} [onCommand] After every frame.
 */

/** The numbers of a result, in the order in which it lists them. */
export const TRIAL_NUMBERS = /** @type {const} */ ([
  ...["score", "frames", "seconds", "reward", "contacts", "wallFrames", "effort"],
  ...["decisions", "simulatorFrames", "planningMs"],
]);

/** A controller that words each warning afresh would otherwise fill the report. */
const MOST_WARNINGS = 8;
const LONGEST_MESSAGE = 1000;

/** What JSON would make of it, so that a result is the same after a round trip. @param {unknown} value */
const stored = (value) => (typeof value === "number" && Number.isFinite(value) ? value + 0 : null);

/**
 * @param {FgcModule} module
 * @param {Experiment} experiment
 * @param {number} index
 * @returns {EpisodeOptions & { scene: string, seed: number, root?: Uint32Array }}
 */
function episodeOptions(module, experiment, index) {
  const { task, variant, controller, seed } = trialAt(experiment, index);
  const { document, goal, maxFrames, fork } = task;
  const description = JSON.parse(module.compile(JSON.stringify(document)).described);
  const resolved = description.scene;
  const jitter = fork ? {} : (experiment.spec.jitter ?? {});
  const world = withJitter(document, resolved, jitter, seed);
  return {
    ...controller,
    ...(fork && { root: Uint32Array.from(fork.row), ...readTuning(fork) }),
    parameters: { ...fork?.parameters, ...parametersFor(description, variant.parameters) },
    planningParameters: parametersFor(description, variant.mismatch.parameters),
    scene: JSON.stringify(world),
    planningScene: JSON.stringify(withMismatch(world, resolved, variant.mismatch)),
    recommended: false,
    seed,
    physics: module.physicsFor(experiment.physicsVersion),
    goal,
    maxFrames,
    blind: variant.blind,
    budget: variant.budget ?? undefined,
  };
}

/**
 * The result of a trial that threw, or whose worker was lost.
 * @param {Experiment} experiment
 * @param {number} index
 * @param {unknown} error
 * @returns {TrialResult}
 */
export function errorResult(experiment, index, error) {
  const { task, variant, controller, seed } = trialAt(experiment, index);
  const nulls = (/** @type {readonly string[]} */ keys) =>
    Object.fromEntries(keys.map((key) => [key, null]));
  return /** @type {TrialResult} */ ({
    index,
    scene: task.name,
    variant: variant.name,
    algorithm: controller.algorithm,
    seed,
    success: false,
    outcome: "error",
    ...nulls(TRIAL_NUMBERS),
    metrics: nulls(experiment.spec.metrics),
    hash: null,
    warnings: /** @type {string[]} */ ([]),
    error: messageOf(error).slice(0, LONGEST_MESSAGE),
  });
}

/**
 * A metric that fails here costs the trial one figure, not its outcome.
 * @param {Episode} episode
 * @param {string} metric
 */
function measure(episode, metric) {
  // Another scene's variable has no value in this one.
  const known = [...listEvaluationMetrics(), ...listOwnMetrics(episode.engine.description)];
  if (!known.includes(metric)) return null;
  try {
    return stored(episode.measure(metric));
  } catch (error) {
    episode.warnings.add(`"${metric}" was not measured: ${messageOf(error)}`);
    return null;
  }
}

/**
 * @param {Experiment} experiment
 * @param {number} index
 * @param {Episode} episode
 * @returns {TrialResult}
 */
function resultOf(experiment, index, episode) {
  const { statistics, score, outcome, engine } = episode;
  const seconds = statistics.frames * trialAt(experiment, index).task.dt;
  const numbers = Object.entries({ ...statistics, score, seconds });
  const metrics = experiment.spec.metrics.map((metric) => [metric, measure(episode, metric)]);
  const warnings = [...episode.warnings].slice(0, MOST_WARNINGS);
  const failure = engine.world(0).death?.name;
  return {
    ...errorResult(experiment, index, ""),
    ...Object.fromEntries(numbers.map(([key, value]) => [key, stored(value)])),
    success: outcome === "goal",
    outcome: /** @type {TrialResult["outcome"]} */ (outcome),
    ...(failure !== undefined && { failure }),
    metrics: Object.fromEntries(metrics),
    hash: engine.hash(0),
    warnings: warnings.map((warning) => String(warning).slice(0, LONGEST_MESSAGE)),
    error: null,
  };
}

/**
 * @param {FgcModule} module
 * @param {Experiment} experiment Or a report.
 * @param {number} index
 * @param {TrialHooks} [hooks]
 * @returns {Promise<TrialResult>}
 */
export async function playTrial(module, experiment, index, hooks = {}) {
  try {
    const options = episodeOptions(module, experiment, index);
    const episode = new Episode(module, { ...options, onCommand: hooks.onCommand });
    try {
      await finishEpisode(episode, hooks);
      if (episode.done) return resultOf(experiment, index, episode);
    } finally {
      episode.dispose();
    }
  } catch (error) {
    return errorResult(experiment, index, error);
  }
  throw hooks.signal?.reason;
}

/**
 * Plays a trial, and offers its recording. That is made only when asked for, by stepping through
 * the same commands with no planning. A trial that threw is recorded up to its last frame.
 * @param {FgcModule} module
 * @param {Experiment} experiment
 * @param {number} index
 * @param {TrialHooks} [hooks]
 */
export async function playForRecording(module, experiment, index, hooks = {}) {
  /** @type {StepCommand[]} */
  const commands = [];
  const onCommand = (/** @type {StepCommand} */ command) => void commands.push(command);
  const result = await playTrial(module, experiment, index, { ...hooks, onCommand });

  /** @param {RecordStore} [store] Memory, when omitted. */
  async function record(store) {
    const options = episodeOptions(module, experiment, index);
    const { scene, seed, settings } = options;
    const engine = startingWorld(module, options);
    try {
      const info = { seed, controller: result.algorithm, settings: Object(settings) };
      const name = `${result.scene}, ${result.variant}, seed ${seed}`.slice(0, 200);
      const recorder = new Recorder(engine, { scene, info, name });
      if (store) recorder.recording.attach(store);
      for (const command of commands) recorder.apply(command);
      if (store) await recorder.recording.flush();
      return recorder.recording;
    } finally {
      engine.dispose();
    }
  }

  return { result, record };
}

/**
 * Plays one of a report's trials again from its seed.
 * @param {FgcModule} module
 * @param {Experiment} report
 * @param {number} index
 */
export async function recordTrial(module, report, index) {
  checkInteger("The trial's index", index, 0, gridSize(report) - 1);
  const { result, record } = await playForRecording(module, report, index);
  return { result, recording: await record() };
}
