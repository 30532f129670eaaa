// Runs unchanged in Node and in each browser.
import { listControllers, loadModule, runEpisode } from "../../../index.js";
import { neededSettings } from "../../node/controllers/made-up-policy.js";
import { SCENES } from "../../node/parity/scenes.js";

/** Frames to play. Only the crowd is enough work for every search to be shared among threads. */
const FRAMES = { quarry: 60, orchard: 60, lap: 60, crowd: 12 };
const SMALL_SEARCH = { walkers: 48, horizon: 4 };

/** One seeded, planned episode per controller and scene. */
export async function planEpisodes(threads) {
  const module = await loadModule({ threads, timeoutMs: 120_000 });
  const hashes = {};
  for (const { id, parameters } of listControllers()) {
    const small = Object.fromEntries(
      Object.entries(SMALL_SEARCH).filter(([name]) => name in parameters),
    );
    for (const [name, maxFrames] of Object.entries(FRAMES)) {
      const settings = { ...small, ...neededSettings(module, SCENES[name].scene, id) };
      const options = { module, threads, algorithm: id, settings, seed: 5, maxFrames };
      hashes[`${id} on ${name}`] = (
        await runEpisode({ ...options, scene: SCENES[name].scene })
      ).hash;
    }
  }
  return { backend: module.backend, hashes };
}
