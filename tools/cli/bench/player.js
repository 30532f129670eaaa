// The command's end of a job. Even a single job has a thread, so that Ctrl+C is heard at once and
// a plugin that brings its thread down costs one trial.

import { Worker } from "node:worker_threads";
import { WorkerLost } from "../../../web/experiments/benchmark.js";
import { OpenCalls } from "../../../web/live/calls.js";
import { messageOf } from "../../../web/live/protocol.js";

/**
 * @import { Experiment, TrialResult } from "../../../web/experiments/types.js"
 * @typedef {{ experiment: Experiment, plugins: string[], failures?: string }} JobOptions
 *   `failures` is the folder for the recordings of failed trials.
 */

/**
 * @param {JobOptions} workerData
 * @returns {Promise<import("../../../web/experiments/benchmark.js").Player>}
 */
export async function startJob(workerData) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData });
  const calls = new OpenCalls();
  /** @type {Error | undefined} */
  let loss;
  /** @param {string} cause */
  function lose(cause) {
    loss ??= new WorkerLost(`Its thread ${cause}`);
    calls.rejectAll(loss);
  }
  worker.on("message", (message) => calls.settle(message));
  worker.on("error", (error) => lose(`failed: ${messageOf(error)}`));
  worker.on("exit", (status) => lose(`exited with status ${status}.`));
  return {
    async play(index) {
      if (loss) throw loss;
      return /** @type {TrialResult} */ (
        await calls.call((id) => worker.postMessage({ id, index }))
      );
    },
    stop: () => worker.terminate(),
  };
}
