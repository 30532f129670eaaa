// Whole rollouts, as the shooting controllers make them, on several threads.

import { Engine, loadModule } from "../../wasm/index.js";
import { Sampler } from "../../wasm/sampling.js";
import { nativeGauge } from "./support/native.js";
import {
  bestRates,
  callRate,
  FRAMES,
  preset,
  rateRow,
  STEPS,
  sampleSeconds,
  WORLDS,
} from "./support/workload.js";

const SECTION = "Threads";
const THREADS = [1, 2, 4];

/**
 * @param {object} scene
 * @param {number} threads
 * @param {number} seconds
 */
async function rolloutGauge(scene, threads, seconds) {
  const module = await loadModule({ threads });
  if (module.fallback) throw new Error(`There are no threads: ${module.fallback}.`);
  const engine = new Engine(module, JSON.stringify(scene), { worlds: WORLDS, threads });
  const sampler = new Sampler(engine, { horizon: STEPS, frames: FRAMES });
  sampler.begin(engine.snapshot(0), 7);
  sampler.sigma.fill(0.5);
  sampler.drawGaussian({ beta: 2 });
  return { sample: () => callRate(() => sampler.rollOut(), seconds) * WORLDS * STEPS * FRAMES };
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const seconds = 3 * sampleSeconds(options);
  const gauges = [];
  for (const id of ["racing", "harvest"]) {
    const scene = preset(id);
    for (const threads of THREADS) {
      const name = `${id}, ${threads} thread${threads > 1 ? "s" : ""}`;
      const wasm = await rolloutGauge(scene, threads, seconds);
      const native = nativeGauge("native", { scene, threads, worlds: 16 * WORLDS }, seconds);
      gauges.push(
        { ...wasm, name, measure: "WebAssembly, 256 rollouts" },
        { ...native, name, measure: "native, steps of 4,096 worlds" },
      );
    }
  }
  return bestRates(gauges).map(({ name, measure, rate }) => rateRow(SECTION, name, measure, rate));
}
