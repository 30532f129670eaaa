// How well the presets and circuits are played with their recommended settings, on one thread.
// Every figure but the planning share is the same on any machine.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadModule, REWARD_TERMS } from "../../wasm/index.js";
import { Episode } from "../../web/experiments/episode.js";
import { setVehicleCount } from "../../web/scene/setup-edits.js";
import { openScene, readCatalog } from "../cli/scenes.js";

/**
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { EpisodeOptions } from "../../web/experiments/episode-setup.js"
 */

/** @typedef {{ section: string, name: string, measure: string, value: number, unit: string }} Row */

/** No setting was tuned on seeds from here up. */
export const FIRST_SEED = 1001;
export const SEEDS = 20;
const MINUTE = 3600;
const FORMATION = REWARD_TERMS.indexOf("formation");
const ENDLESS = { metric: "survival", target: 1e9 };

/**
 * @param {string} file
 * @returns {SceneDocument}
 */
function readScene(file) {
  return JSON.parse(readFileSync(new URL(`../../scenarios/${file}`, import.meta.url), "utf8"));
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Plays one episode. Its share is the processor time of all of it over the time simulated.
 * @param {FgcModule} module
 * @param {EpisodeOptions} options
 */
function play(module, options) {
  let formation = 0;
  /** @type {number[]} The deliveries so far, at the end of each minute. */
  const deliveries = [];
  const start = process.cpuUsage();
  const episode = new Episode(module, {
    ...options,
    onCommand(_, { terms }) {
      formation += terms?.[FORMATION] ?? 0;
      if (episode.statistics.frames % MINUTE > 0) return;
      deliveries.push(episode.engine.world().counters.deliveries);
    },
  });
  while (!episode.advance());
  const { user, system } = process.cpuUsage(start);
  const result = episode.result();
  const { physics, rewards } = episode.engine.description.scene;
  const { counters } = episode.engine.world();
  episode.dispose();
  return {
    ...result,
    counters,
    deliveries,
    formation: formation / (rewards.formation * result.frames),
    share: (user + system) / 1e6 / (result.frames * physics.dt),
  };
}

/**
 * @param {FgcModule} module
 * @param {number} seeds
 * @param {EpisodeOptions} options
 */
function playSeeds(module, seeds, options) {
  return Array.from({ length: seeds }, (_, i) =>
    play(module, { ...options, seed: FIRST_SEED + i }),
  );
}

/**
 * @param {string} section
 * @param {string} name
 * @param {[measure: string, value: number, unit: string][]} figures
 * @returns {Row[]}
 */
function rows(section, name, figures) {
  return figures.map(([measure, value, unit]) => ({ section, name, measure, value, unit }));
}

/**
 * @param {FgcModule} module
 * @param {string} name
 * @param {SceneDocument} scene
 * @param {number} seeds
 * @param {string} [algorithm] Else the scene's own.
 */
export function goalRows(module, name, scene, seeds, algorithm) {
  const runs = playSeeds(module, seeds, { scene, algorithm });
  const middle = (/** @type {"frames" | "wallFrames" | "share"} */ key) =>
    median(runs.map((run) => run[key]));
  const figures = rows("Tasks", name, [
    ["goals met", runs.filter((run) => run.success).length, `of ${seeds}`],
    ["median time", middle("frames"), "frames"],
    ["median wall contact", middle("wallFrames"), "frames"],
    ["runs that touch a wall", runs.filter((run) => run.wallFrames > 0).length, `of ${seeds}`],
    ["planning", 100 * middle("share"), "% of real time"],
  ]);
  if (scene.task !== "tandem") return figures;
  const formation = runs.reduce((sum, run) => sum + run.formation, 0) / seeds;
  return [...figures, ...rows("Tasks", name, [["mean formation score", formation, ""]])];
}

/**
 * @param {FgcModule} module
 * @param {string} id
 */
function enduranceRows(module, id) {
  const options = { scene: readScene(`${id}.json`), goal: ENDLESS, maxFrames: 3 * MINUTE };
  const [{ deliveries, wallFrames }] = playSeeds(module, 1, options);
  return rows("Three minutes", id, [
    ["first minute", deliveries[0], "deliveries"],
    ["third minute", deliveries[2] - deliveries[1], "deliveries"],
    ["wall contact", wallFrames, "frames"],
  ]);
}

/**
 * @param {FgcModule} module
 * @param {string} id
 * @param {number} count
 */
function withVehicles(module, id, count) {
  const scene = readScene(`${id}.json`);
  const described = module.describe(scene);
  if (!described.valid) throw new Error(described.diagnostics[0].message);
  return setVehicleCount(scene, described.scene, count);
}

/**
 * @param {FgcModule} module
 * @param {number} count
 */
function crowdRows(module, count) {
  const options = { scene: withVehicles(module, "ants", count), goal: ENDLESS, maxFrames: 1200 };
  const [{ counters, wallFrames, share }] = playSeeds(module, 1, options);
  return rows("Crowds", `ants, ${count} vehicles`, [
    ["in 20 seconds", counters.pickups, "pickups"],
    ["wall contact", wallFrames, "frames"],
    ["planning", 100 * share, "% of real time"],
  ]);
}

/**
 * The benchmark's parts, by name. None depends on another.
 * @param {FgcModule} module
 * @param {boolean} quick
 */
function listParts(module, quick) {
  const { presets, circuits } = readCatalog();
  /** @type {Map<string, () => Row[]>} */
  const parts = new Map();
  for (const { id, file } of quick ? presets : [...presets, ...circuits]) {
    parts.set(id, () => goalRows(module, id, readScene(file), quick ? 1 : SEEDS));
  }
  if (quick) return parts;
  const alone = "mining, one rocket";
  parts.set(alone, () => goalRows(module, alone, withVehicles(module, "mining", 1), SEEDS));
  for (const id of ["mining", "ants", "rocket"]) {
    parts.set(`${id} for three minutes`, () => enduranceRows(module, id));
  }
  for (const count of [1, 32, 128]) {
    parts.set(`a crowd of ${count}`, () => crowdRows(module, count));
  }
  for (const { id, file } of presets) {
    const scene = readScene(file);
    const own = scene.controller_defaults?.algorithm ?? "predictive";
    for (const algorithm of ["predictive", "fmc", "wave-jump"].filter((other) => other !== own)) {
      const name = `${id}, ${algorithm}`;
      parts.set(name, () => goalRows(module, name, scene, SEEDS, algorithm));
    }
  }
  return parts;
}

/**
 * With FGC_BENCH_SCENE set to a scene file, only that scene is played, to its own goal.
 * @param {{ quick?: boolean }} options
 */
export async function run({ quick = false }) {
  const module = await loadModule();
  const path = process.env.FGC_BENCH_SCENE;
  if (path) {
    const { document } = openScene(module, path);
    return goalRows(module, basename(path), document, quick ? 1 : SEEDS);
  }
  const parts = [...listParts(module, quick)];
  return parts.flatMap(([name, measure], index) => {
    console.error(`presets, part ${index + 1} of ${parts.length}: ${name}`);
    return measure();
  });
}
