/** The page has two of these: one trains, and is ended to pause it; the other does the short jobs. */
import { loadModule } from "../../wasm/load.js";
import { serve, tell } from "../experiments/worker-calls.js";
import { loadPlugins } from "../live/plugins.js";
import { companionKind } from "./companions.js";
import { Learner } from "./learner.js";
import { filmEpisode } from "./rehearsal.js";

/**
 * @import { Job, Standing } from "./learner.js"
 * @import { Rehearsal } from "./rehearsal.js"
 * @typedef {{ standing: Standing, speed: number, threads: number }} News
 */

const NEWS_INTERVAL_MS = 400;

/**
 * @param {Job} job
 * @param {number} wanted Threads.
 */
async function train(job, wanted) {
  const module = await loadModule({ threads: wanted });
  const { threads } = module;
  const learner = new Learner(module, job, threads);
  let toldAt = 0;
  function report() {
    toldAt = performance.now();
    tell(/** @type {News} */ ({ standing: learner.standing(), speed: learner.speed, threads }));
  }
  report();
  await learner.run({
    onProgress: () => performance.now() - toldAt > NEWS_INTERVAL_MS && report(),
  });
  report();
}

/**
 * @param {Rehearsal} rehearsal
 * @param {number} seconds
 * @param {string[]} plugins A scene's goal may be a plugin's metric.
 */
async function film(rehearsal, seconds, plugins) {
  await loadPlugins(plugins);
  return filmEpisode(await loadModule(), rehearsal, seconds);
}

serve({
  train,
  film,
  companionKind: async (/** @type {string} */ scene) => companionKind(await loadModule(), scene),
});
