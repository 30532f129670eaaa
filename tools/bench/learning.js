// What training reaches with its default settings, on one WebAssembly thread.

import { readFileSync } from "node:fs";
import { Engine, generateScene, loadModule, Policy, runEpisode, Training } from "../../index.js";
import { SUITE_FRAMES, suiteScene } from "./support/suite.js";

/** @import { FgcModule } from "../../wasm/module.js" */

const SECTION = "Learning";
const QUICK_FRAMES = 1e6;
const PRACTICE_CIRCUITS = [1, 2, 3, 4, 5, 6, 7, 8];
/** No default was chosen on these. */
const OTHER_CIRCUITS = Array.from({ length: 40 }, (_, index) => 201 + index);
/** Starts that a trained policy is scored from. */
const TRIALS = 32;
const RUNNER_FRAMES = 900;

/**
 * @param {FgcModule} module
 * @param {object[]} scenes
 * @param {Record<string, number>} settings
 */
function train(module, scenes, settings) {
  const began = process.cpuUsage();
  const training = new Training(module, scenes, { settings });
  training.advance(Number.POSITIVE_INFINITY);
  const { user, system } = process.cpuUsage(began);
  const policy = training.policy();
  const costs = [
    { measure: "trained for", value: training.progress().frames / 1e6, unit: "M frames" },
    { measure: "which took", value: (user + system) / 1e6, unit: "s of processor time" },
  ];
  training.dispose();
  return { policy, costs };
}

/**
 * Plays the scene's own starts, and gives the mean reward and the worlds as they end.
 * @param {FgcModule} module
 * @param {object} scene
 * @param {string} file
 * @param {number} frames
 */
function play(module, scene, file, frames) {
  const engine = new Engine(module, scene, { worlds: TRIALS });
  const policy = new Policy(module, file);
  for (let world = 0; world < TRIALS; world++) engine.reset(501 + world, world);
  const rewards = policy.play(engine, Math.floor(frames / policy.frames));
  policy.dispose();
  return { engine, reward: rewards.reduce((sum, reward) => sum + reward) / TRIALS };
}

/** @typedef {(module: FgcModule, settings: Record<string, number>) => Promise<object[]>} Lesson */

/** @type {Lesson} */
async function cheetah(module, settings) {
  const scene = suiteScene("cheetah");
  if (!scene) return [];
  const { policy, costs } = train(module, [scene], settings);
  const { engine, reward } = play(module, scene, policy, SUITE_FRAMES);
  engine.dispose();
  return [{ measure: "return", value: reward, unit: "of 1,000" }, ...costs];
}

/** @type {Lesson} */
async function circuits(module, settings) {
  const circuit = (/** @type {number} */ seed) => generateScene("circuit", seed);
  const { policy, costs } = train(module, PRACTICE_CIRCUITS.map(circuit), settings);
  const laps = [];
  for (const scene of OTHER_CIRCUITS.map(circuit)) {
    laps.push(await runEpisode({ module, scene, algorithm: "policy", settings: { policy } }));
  }
  const unit = `of ${laps.length} other circuits`;
  const lapped = laps.filter(({ success }) => success);
  const clean = lapped.filter(({ wallFrames }) => wallFrames === 0);
  return [
    { measure: "lapped", value: lapped.length, unit },
    { measure: "without touching a wall", value: clean.length, unit },
    ...costs,
  ];
}

/** @type {Lesson} */
async function runner(module, settings) {
  const file = new URL("../../scenarios/gallery/runner.json", import.meta.url);
  const scene = JSON.parse(readFileSync(file, "utf8"));
  const { policy, costs } = train(module, [scene], settings);
  const { engine } = play(module, scene, policy, RUNNER_FRAMES);
  /** @param {string} formula */
  const mean = (formula) =>
    Array.from({ length: TRIALS }, (_, world) => engine.evaluate(formula, world)).reduce(
      (sum, value) => sum + value / TRIALS,
      0,
    );
  const rows = [
    { measure: "speed", value: mean("cat.x") / mean("t"), unit: "m/s" },
    { measure: "hurdles cleared", value: mean("cleared"), unit: "in 15 s" },
  ];
  engine.dispose();
  return [...rows, ...costs];
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  const rows = [];
  for (const [name, lesson] of Object.entries({ cheetah, circuits, runner })) {
    const measured = await lesson(module, quick ? { total_frames: QUICK_FRAMES } : {});
    rows.push(...measured.map((row) => ({ section: SECTION, name, ...row })));
  }
  return rows;
}
