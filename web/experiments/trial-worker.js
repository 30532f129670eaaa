// The page's worker that simulates: it plays and records trials, and measures throughput.

import { loadModule } from "../../wasm/load.js";
import { loadPlugins } from "../live/plugins.js";
import { exportRun } from "../recording/run-file.js";
import { collect } from "../recording/sources.js";
import { measureThroughput } from "./throughput.js";
import { playTrial, recordTrial } from "./trial.js";
import { serve } from "./worker-calls.js";

/** @import { Experiment, TrialResult } from "./types.js" */

/** @typedef {{ result: TrialResult, file: Blob }} RecordedTrial `file` is a .fgcrec. */

/** @type {Experiment} */
let experiment;

serve({
  /**
   * The page has already told the user of any plugin that fails.
   * @param {Experiment} given
   * @param {string[]} plugins
   */
  async open(given, plugins) {
    experiment = given;
    await loadPlugins(plugins);
  },

  /** @param {number} index */
  play: async (index) => playTrial(await loadModule(), experiment, index),

  /**
   * @param {number} index
   * @returns {Promise<RecordedTrial>}
   */
  async record(index) {
    const { result, recording } = await recordTrial(await loadModule(), experiment, index);
    return { result, file: await collect(exportRun(recording)) };
  },

  /** @param {string} scene */
  measure: async (scene) => measureThroughput(await loadModule(), scene),
});
