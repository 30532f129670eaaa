// Stepping speed on the presets, in each build.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadModule } from "../../wasm/index.js";
import { FgcModule } from "../../wasm/module.js";
import { BUILD, nativeRate } from "./support/native.js";
import { preset, rateRow, sampleSeconds, steppingRate } from "./support/workload.js";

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
  return PRESETS.flatMap((id) =>
    [false, true].flatMap((flatOut) => {
      const workload = { scene: preset(id), flatOut };
      const name = `${id}, ${flatOut ? "flat out" : "gentle"}`;
      const builds = Object.entries({
        WebAssembly: steppingRate(vector, workload, seconds),
        "WebAssembly, one lane": steppingRate(oneLane, workload, seconds),
        native: nativeRate("native", workload, seconds),
        "native, one lane": nativeRate("one-lane", workload, seconds),
      });
      if (new Set(builds.map(([, { hash }]) => hash)).size > 1) {
        throw new Error(`The builds end with different worlds on ${name}.`);
      }
      return builds.map(([build, { rate }]) => rateRow(SECTION, name, build, rate));
    }),
  );
}
