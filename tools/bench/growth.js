// How the cost of a step grows with worlds, bodies and wall edges.

import { loadModule } from "../../wasm/index.js";
import { kartYard, ringRoad } from "./support/arenas.js";
import { nativeGauge } from "./support/native.js";
import { bestRates, preset, rateRow, sampleSeconds, steppingGauge } from "./support/workload.js";

/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Workload } from "./support/workload.js" */

/** @type {{ noun: string, sizes: number[], workload: (size: number) => Workload }[]} */
const SERIES = [
  {
    noun: "worlds",
    sizes: [1, 4, 41, 410, 4096],
    workload: (worlds) => ({ scene: preset("racing"), worlds }),
  },
  {
    noun: "bodies",
    sizes: [1, 10, 102, 1024],
    workload: (count) => ({ scene: kartYard(count), worlds: 32 }),
  },
  { noun: "wall edges", sizes: [30, 300, 3000], workload: (edges) => ({ scene: ringRoad(edges) }) },
];

/**
 * @param {FgcModule} module
 * @param {(typeof SERIES)[number]} series
 * @param {number} seconds
 */
function measureSeries(module, { noun, sizes, workload }, seconds) {
  const section = `Growth with ${noun}, flat out`;
  const works = sizes.map((size) => ({ ...workload(size), flatOut: true }));
  const wasm = bestRates(works.map((work) => steppingGauge(module, work, seconds)));
  const native = bestRates(works.map((work) => nativeGauge("native", work, seconds)));
  const times = works.map(({ worlds = 1 }, i) => worlds / wasm[i].rate);
  return sizes.flatMap((size, i) => {
    const name = `${size} ${noun}`;
    const growth = { section, name, measure: "time over the size before", unit: "×" };
    return [
      rateRow(section, name, "WebAssembly", wasm[i].rate),
      ...(i > 0 ? [{ ...growth, value: times[i] / times[i - 1] }] : []),
      rateRow(section, name, "native", native[i].rate),
    ];
  });
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  // The largest sizes take a second a rollout, and a shorter sample would more often be lucky.
  const seconds = 4 * sampleSeconds(options);
  return SERIES.flatMap((series) => measureSeries(module, series, seconds));
}
