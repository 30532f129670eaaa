// What a large batch occupies, and how fast it is copied.

import { statSync } from "node:fs";
import { Engine, loadModule } from "../../wasm/index.js";
import {
  bestRates,
  callRate,
  FRAMES,
  preset,
  rolloutActions,
  sampleSeconds,
} from "./support/workload.js";

const SECTION = "Memory";
const WORLDS = 8192;
const MEBIBYTE = 2 ** 20;

/** @param {string} build */
function moduleSize(build) {
  const { size } = statSync(new URL(`../../wasm/dist/${build}.wasm`, import.meta.url));
  return {
    section: SECTION,
    name: `${build} module`,
    measure: "size",
    value: size / 1000,
    unit: "kB",
  };
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  const engine = new Engine(module, JSON.stringify(preset("harvest")), { worlds: WORLDS });
  engine.step(rolloutActions(engine, false)[0], FRAMES);
  const shuffle = Int32Array.from({ length: WORLDS }, (_, i) => (77 * i + 13) % WORLDS);
  const snapshot = engine.snapshot();
  const copies = Object.entries({
    gather: () => engine.gather(shuffle),
    snapshot: () => engine.snapshot(),
    restore: () => engine.restore(snapshot),
  });
  const row = { section: SECTION, name: "8,192 harvest worlds" };
  const seconds = sampleSeconds(options);
  const gauges = copies.map(([measure, copy]) => ({
    measure,
    sample: () => callRate(copy, seconds),
  }));
  const bandwidths = bestRates(gauges).map(({ measure, rate }) => {
    const value = (rate * snapshot.length) / 1e9;
    return { ...row, measure, value, unit: "GB/s" };
  });
  return [
    ...bandwidths,
    {
      ...row,
      measure: "engine's buffers",
      value: engine.profile().bufferBytes / MEBIBYTE,
      unit: "MiB",
    },
    { ...row, measure: "peak module memory", value: module.memoryBytes / MEBIBYTE, unit: "MiB" },
    moduleSize("serial"),
    moduleSize("threaded"),
  ];
}
