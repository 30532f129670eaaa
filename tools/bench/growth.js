// How the cost of a step grows with worlds, bodies and wall edges.

import { loadModule } from "../../wasm/index.js";
import { kartYard, ringRoad } from "./support/arenas.js";
import { nativeRate } from "./support/native.js";
import { preset, rateRow, sampleSeconds, steppingRate } from "./support/workload.js";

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

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  const seconds = sampleSeconds(options);
  return SERIES.flatMap(({ noun, sizes, workload }) => {
    const section = `Growth with ${noun}, flat out`;
    let previousTime = 0;
    return sizes.flatMap((size) => {
      const work = { ...workload(size), flatOut: true };
      const name = `${size} ${noun}`;
      const { rate } = steppingRate(module, work, seconds);
      const time = (work.worlds ?? 1) / rate;
      const growth = {
        section,
        name,
        measure: "time over the size before",
        value: time / previousTime,
        unit: "×",
      };
      const isFirst = previousTime === 0;
      previousTime = time;
      return [
        rateRow(section, name, "WebAssembly", rate),
        ...(isFirst ? [] : [growth]),
        rateRow(section, name, "native", nativeRate("native", work, seconds).rate),
      ];
    });
  });
}
