// The native program's side of a stepping benchmark.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FRAMES, STEPS, WORLDS } from "./workload.js";

/** @import { Gauge, Workload } from "./workload.js" */

export const BUILD = resolve(
  process.env.FGC_BUILD ?? fileURLToPath(new URL("../../../build", import.meta.url)),
);

/**
 * Runs `fgc-native rate`, which does the same work as `steppingGauge`.
 * @param {"native" | "one-lane"} build
 * @param {Workload} workload
 * @param {number} seconds Roughly how long each run lasts.
 * @returns {Gauge}
 */
export function nativeGauge(build, workload, seconds) {
  const { scene, worlds = WORLDS, threads = 1, flatOut = false } = workload;
  const file = join(BUILD, "bench-scene.json");
  mkdirSync(BUILD, { recursive: true });
  /** @param {number} rollouts */
  const once = (rollouts) => {
    writeFileSync(file, JSON.stringify(scene));
    const options = { worlds, threads, rollouts, "flat-out": Number(flatOut) };
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const program = join(BUILD, build, "fgc-native");
    return JSON.parse(execFileSync(program, ["rate", file, ...flags], { encoding: "utf8" }));
  };
  const { worldFramesPerSecond, hash } = once(1);
  const rollouts = Math.ceil((seconds * worldFramesPerSecond) / (worlds * STEPS * FRAMES));
  return { sample: () => once(rollouts).worldFramesPerSecond, hash };
}
