// The same planar models, time step and random actions in our engine and in MuJoCo's WebAssembly.
// The models are Gymnasium's and two chains, or all that import from the folder FGC_BENCH_MODELS.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Engine, loadModule } from "../../wasm/index.js";
import { importMjcf } from "../../web/scene/mjcf/model-file.js";
import { ModelError } from "../../web/scene/mjcf/source.js";
import { mujoco, openInMujoco } from "./support/mujoco.js";
import { BUILD } from "./support/native.js";
import { bestRates, callRate, rolloutActions, sampleSeconds, WORLDS } from "./support/workload.js";

/** @typedef {{ name: string, text: string, readInclude: (path: string) => string }} Source */

const SECTION = "Against MuJoCo";
const GYMNASIUM_MODELS = ["inverted_pendulum", "hopper", "walker2d_v5", "half_cheetah"];
const ACTIONS = 16;
const ACTION_SECONDS = 0.1;
/** MuJoCo's cheapest integrator, and the one that the lab uses. */
const EULER = 0;

/**
 * A hanging chain with a motor on its last joint.
 * @param {string} name
 * @param {number} links
 * @returns {Source}
 */
function chain(name, links) {
  const openings = Array.from(
    { length: links },
    (_, link) => `<body pos="0 0 -1"><joint name="joint_${link}" axis="0 1 0" damping="0.05"/>
      <geom type="capsule" fromto="0 0 0 0 0 -1" size="0.04" mass="1"/>`,
  );
  const text = `<mujoco><option timestep="0.01"><flag contact="disable"/></option>
    <worldbody>${openings.join("")}${"</body>".repeat(links)}</worldbody>
    <actuator><motor joint="joint_${links - 1}" gear="2" ctrlrange="-1 1"/></actuator></mujoco>`;
  return { name, text, readInclude: () => "" };
}

/**
 * @param {string} folder
 * @param {string} name
 * @returns {Source}
 */
function fromFile(folder, name) {
  const readInclude = (/** @type {string} */ path) => readFileSync(join(folder, path), "utf8");
  return { name, text: readInclude(`${name}.xml`), readInclude };
}

function sources() {
  const folder = process.env.FGC_BENCH_MODELS;
  if (folder) {
    const files = readdirSync(folder).filter((file) => file.endsWith(".xml"));
    return files.map((file) => fromFile(folder, file.slice(0, -".xml".length)));
  }
  const script = "import gymnasium; print(gymnasium.__path__[0])";
  const home = execFileSync(join(BUILD, "tools/python/bin/python"), ["-c", script]).toString();
  const assets = join(home.trim(), "envs/mujoco/assets");
  const models = GYMNASIUM_MODELS.map((name) => fromFile(assets, name));
  return [chain("pendulum", 1), chain("acrobot", 2), ...models];
}

/**
 * @param {Source} source
 * @param {Float32Array[]} actions
 * @param {number} steps Time steps for each action.
 */
function mujocoRollout({ text, readInclude }, actions, steps) {
  const { model, data } = openInMujoco(text, readInclude);
  model.opt.integrator = EULER;
  let world = 0;
  return () => {
    mujoco.mj_resetData(model, data);
    world = (world + 1) % WORLDS;
    for (const action of actions) {
      data.ctrl.set(action.subarray(world * model.nu, (world + 1) * model.nu));
      for (let step = 0; step < steps; step++) mujoco.mj_step(model, data);
    }
  };
}

/**
 * @param {import("../../wasm/module.js").FgcModule} module
 * @param {Source} source
 * @param {number} seconds
 */
function measure(module, source, seconds) {
  const { document } = importMjcf(source.text, source);
  const timeStep = Number(document.physics?.dt);
  const steps = Math.round(ACTION_SECONDS / timeStep);
  // A planner needs the task's terms a few times an action, and not at every time step.
  const substeps = [5, 4, 2].find((count) => steps % count === 0) ?? 1;
  const physics = { ...document.physics, dt: timeStep * substeps, substeps };
  const engine = new Engine(module, { ...document, physics }, { worlds: WORLDS });
  const actions = rolloutActions(engine, false).slice(0, ACTIONS);
  const root = engine.snapshot();
  const ourRollout = () => {
    engine.restore(root);
    for (const action of actions) engine.step(action, steps / substeps);
  };
  const theirRollout = mujocoRollout(source, actions, steps);
  const [ours, theirs] = bestRates([
    { sample: () => callRate(ourRollout, seconds) * WORLDS * ACTIONS * steps },
    { sample: () => callRate(theirRollout, seconds) * ACTIONS * steps },
  ]);
  engine.dispose();
  const row = { section: SECTION, name: source.name };
  return [
    { ...row, measure: "FGC Lab", value: ours.rate / 1e6, unit: "M steps/s" },
    { ...row, measure: "MuJoCo", value: theirs.rate / 1e6, unit: "M steps/s" },
    { ...row, measure: "ratio", value: ours.rate / theirs.rate, unit: "×" },
  ];
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  return sources().flatMap((source) => {
    try {
      return measure(module, source, sampleSeconds(options));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      console.error(`${source.name} is left out. ${error.message}`);
      return [];
    }
  });
}
