// The table of "A policy and a planner together" in docs/do/learning.md. Its returns are the same
// on any machine.

import { loadModule, runEpisode, Training } from "../../index.js";
import { SUITE_FRAMES, suiteScene } from "./support/suite.js";

/** @import { FgcModule } from "../../wasm/module.js" */
/** @typedef {[name: string, algorithm: string, help: Record<string, number> | null]} Way */

const SEEDS = [501, 502, 503];
const QUICK = { trainingFrames: 2e5, frames: 12, seeds: SEEDS.slice(0, 1) };
/** The same for every task, however long its policy is trained. */
const VALUE_FRAMES = 3e6;

/** @type {Way[]} */
const WAYS = [
  ["policy alone", "policy", {}],
  ["planner alone", "cma", null],
  ["samples", "cma", {}],
  ["samples and value", "cma", { value_weight: 0.5 }],
  ["correction", "cma", { policy_correction: 0.5 }],
];

const SHORT = { policy_correction: 0.5, horizon: 4, search_iterations: 3 };
/** @type {Way[]} */
const SMALL_SEARCHES = [
  ["correction, 3 rounds", "cma", { policy_correction: 0.5, search_iterations: 3 }],
  ["correction, 3 rounds of 4 slots", "cma", SHORT],
  ["the same with the value", "cma", { ...SHORT, value_weight: 1 }],
];

const TASKS = /** @type {const} */ ([
  { name: "cheetah", trainingFrames: 100e6, ways: [...WAYS, ...SMALL_SEARCHES] },
  { name: "walker-run", trainingFrames: 30e6, ways: WAYS },
  { name: "hopper", trainingFrames: 30e6, ways: WAYS },
]);

/**
 * Trains from an upright start. From the suite's tumbled ones, a policy learns only to lie still.
 * @param {FgcModule} module
 * @param {{ problem: object }} scene
 * @param {number} frames
 */
function train(module, scene, frames) {
  const upright = { ...scene, problem: { ...scene.problem, start: undefined } };
  const value_share = frames > VALUE_FRAMES ? VALUE_FRAMES / frames : 1;
  const training = new Training(module, [upright], {
    settings: { total_frames: frames, value_share },
  });
  training.advance(Number.POSITIVE_INFINITY);
  const policy = training.policy();
  training.dispose();
  return policy;
}

/**
 * @param {import("../../web/experiments/episode-setup.js").EpisodeOptions & { module: FgcModule }} options
 * @param {number[]} seeds
 */
async function play(options, seeds) {
  const began = process.cpuUsage();
  let [reward, frames] = [0, 0];
  for (const seed of seeds) {
    const result = await runEpisode({ ...options, seed });
    reward += result.reward;
    frames += result.frames;
  }
  const { user, system } = process.cpuUsage(began);
  return { reward: reward / seeds.length, secondsPerFrame: (user + system) / 1e6 / frames };
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  const rows = [];
  for (const task of TASKS) {
    const scene = suiteScene(task.name);
    if (!scene) continue;
    const { trainingFrames, frames, seeds } = quick
      ? QUICK
      : { ...task, frames: SUITE_FRAMES, seeds: SEEDS };
    const policy = train(module, scene, trainingFrames);
    for (const [name, algorithm, help] of task.ways) {
      const settings = help ? { ...help, policy } : {};
      const played = await play({ module, scene, algorithm, settings, maxFrames: frames }, seeds);
      const share = (100 * played.secondsPerFrame) / scene.physics.dt;
      const row = { section: `Policy and planner: ${task.name}`, name };
      rows.push(
        { ...row, measure: "return", value: played.reward, unit: "of 1,000" },
        { ...row, measure: "processor time", value: share, unit: "% of real time" },
      );
    }
  }
  return rows;
}
