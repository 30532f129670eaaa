/** The panel's work, which is done in workers, one piece at a time. */
import { MOST_JOBS } from "../../experiments/benchmark.js";
import { experimentOf } from "../../experiments/report/report.js";
import { WorkerCalls } from "../../experiments/worker-calls.js";
import { codeOf, STALE } from "../../live/protocol.js";

/**
 * @import { ExperimentOptions } from "../../experiments/experiment.js"
 * @import { News, Tally } from "../../experiments/runner-worker.js"
 * @import { measureThroughput } from "../../experiments/throughput.js"
 * @import { RecordedTrial } from "../../experiments/trial-worker.js"
 * @import { Report } from "../../experiments/types.js"
 * @import { App } from "../panel.js"
 */

/** Each worker has a module of its own, so more than this cost much memory. */
const USUAL_MOST_JOBS = 8;

function trialWorker() {
  return new Worker(new URL("../../experiments/trial-worker.js", import.meta.url), {
    type: "module",
  });
}

function runnerWorker() {
  return new Worker(new URL("../../experiments/runner-worker.js", import.meta.url), {
    type: "module",
  });
}

export class Runner {
  #app;
  /** @type {WorkerCalls | undefined} */
  #calls;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.state = app.store.slice({
      /** What is under way, or "". */
      activity: "",
      /** @type {Tally | null} */
      tally: null,
      jobs: Math.min(navigator.hardwareConcurrency || 1, USUAL_MOST_JOBS, MOST_JOBS),
    });
  }

  get busy() {
    return this.state.get().activity !== "";
  }

  /**
   * @template T
   * @param {string} activity
   * @param {WorkerCalls} calls
   * @param {(calls: WorkerCalls) => Promise<unknown>} work
   * @returns {Promise<T | null>} Null when it was cancelled with nothing to show.
   */
  async #perform(activity, calls, work) {
    this.#calls = calls;
    this.state.set({ activity, tally: null });
    try {
      return /** @type {T} */ (await work(calls));
    } catch (error) {
      if (codeOf(error) === STALE) return null;
      throw error;
    } finally {
      calls.stop();
      this.state.set({ activity: "", tally: null });
    }
  }

  /**
   * @param {ExperimentOptions} options
   * @param {number} [recorded] How many of the first trials to record.
   */
  async run(options, recorded = 0) {
    /** @type {RecordedTrial[]} */
    const trials = [];
    const calls = new WorkerCalls(runnerWorker(), (/** @type {News} */ news) => {
      if (news.recorded) trials.push(news.recorded);
      if (news.tally) this.state.set({ tally: news.tally });
    });
    const host = { plugins: this.#app.plugins, jobs: this.state.get().jobs, recorded };
    /** @type {Report | null} */
    const report = await this.#perform("Preparing the trials…", calls, () =>
      calls.call("run", options, host),
    );
    for (const [index, task] of report?.scenes.entries() ?? []) {
      // A worker's copy of a scene has forgotten how its file wrote it.
      task.document = Object(options.scenes?.[index] ?? task.document);
    }
    return report && { report, trials: trials.sort((a, b) => a.result.index - b.result.index) };
  }

  /**
   * @param {Report} report
   * @param {number} index
   * @returns {Promise<RecordedTrial | null>}
   */
  replay(report, index) {
    return this.#perform(
      "Playing the trial again…",
      new WorkerCalls(trialWorker()),
      async (calls) => {
        await calls.call("open", experimentOf(report), this.#app.plugins);
        return calls.call("record", index);
      },
    );
  }

  /**
   * @param {string} scene
   * @returns {Promise<ReturnType<typeof measureThroughput> | null>}
   */
  measure(scene) {
    return this.#perform("Measuring…", new WorkerCalls(trialWorker()), (calls) =>
      calls.call("measure", scene),
    );
  }

  /** An experiment with finished trials is asked to stop, and answers with a report of them. */
  cancel() {
    if (this.state.get().tally?.done) this.#calls?.call("cancel").catch(() => {});
    else this.#calls?.stop();
  }
}
