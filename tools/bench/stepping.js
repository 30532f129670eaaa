// Stepping speed on the presets, in each build.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadModule } from "../../wasm/index.js";
import { FgcModule } from "../../wasm/module.js";
import { BUILD, nativeGauge } from "./support/native.js";
import { bestRates, preset, rateRow, sampleSeconds, steppingGauge } from "./support/workload.js";

const PRESETS = ["racing", "tandem", "ants", "mining", "harvest", "rocket"];
const SECTION = "Stepping 256 worlds on one thread";

async function loadOneLane() {
  const glue = await import(pathToFileURL(join(BUILD, "one-lane", "serial.mjs")).href);
  return new FgcModule(await glue.default());
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const seconds = sampleSeconds(options);
  const vector = await loadModule();
  const oneLane = await loadOneLane();
  const gauges = PRESETS.flatMap((id) =>
    [false, true].flatMap((flatOut) => {
      const workload = { scene: preset(id), flatOut };
      const name = `${id}, ${flatOut ? "flat out" : "gentle"}`;
      const builds = Object.entries({
        WebAssembly: steppingGauge(vector, workload, seconds),
        "WebAssembly, one lane": steppingGauge(oneLane, workload, seconds),
        native: nativeGauge("native", workload, seconds),
        "native, one lane": nativeGauge("one-lane", workload, seconds),
      });
      if (new Set(builds.map(([, { hash }]) => hash)).size > 1) {
        throw new Error(`The builds end with different worlds on ${name}.`);
      }
      return builds.map(([build, gauge]) => ({ ...gauge, name, build }));
    }),
  );
  return bestRates(gauges).map(({ name, build, rate }) => rateRow(SECTION, name, build, rate));
}
