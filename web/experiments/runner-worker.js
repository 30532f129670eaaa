// The page's worker that runs one experiment. It leaves the trials to workers of its own, and so
// stays free to hear a cancellation.

import { loadPlugins } from "../live/plugins.js";
import { runBenchmark } from "./benchmark.js";
import { serve, tell, WorkerCalls } from "./worker-calls.js";

/**
 * @import { Player, Progress } from "./benchmark.js"
 * @import { ExperimentOptions } from "./experiment.js"
 * @import { RecordedTrial } from "./trial-worker.js"
 * @import { Experiment, TrialResult } from "./types.js"
 */

/**
 * @typedef {{ plugins: string[], jobs: number, recorded: number }} Host The first `recorded`
 *   trials are also recorded.
 * @typedef {Omit<Progress, "experiment" | "result">} Tally
 * @typedef {{ tally?: Tally, recorded?: RecordedTrial }} News
 */

const cancellation = new AbortController();

/** @param {string} url */
async function stampOf(url) {
  const digest = await crypto.subtle.digest("SHA-256", await (await fetch(url)).arrayBuffer());
  const digits = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0"));
  return { name: decodeURIComponent(url.split("/").at(-1) ?? ""), sha256: digits.join("") };
}

/**
 * @param {Experiment} experiment
 * @param {Host} host
 * @returns {Promise<Player>}
 */
async function startPlayer(experiment, host) {
  const worker = new Worker(new URL("./trial-worker.js", import.meta.url), { type: "module" });
  const calls = new WorkerCalls(worker);
  await calls.call("open", experiment, host.plugins);
  return {
    async play(index) {
      if (index >= host.recorded)
        return /** @type {TrialResult} */ (await calls.call("play", index));
      const recorded = /** @type {RecordedTrial} */ (await calls.call("record", index));
      tell({ recorded });
      return recorded.result;
    },
    stop: () => calls.stop(),
  };
}

serve({
  /**
   * @param {ExperimentOptions} options
   * @param {Host} host
   */
  async run(options, host) {
    await loadPlugins(host.plugins);
    return runBenchmark({
      ...options,
      plugins: await Promise.all(host.plugins.map(stampOf)),
      jobs: host.jobs,
      signal: cancellation.signal,
      startPlayer: (experiment) => startPlayer(experiment, host),
      onProgress: ({ done, total, secondsLeft }) => tell({ tally: { done, total, secondsLeft } }),
    });
  },

  cancel: () => cancellation.abort(),
});
