// The native program's side of a stepping benchmark.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FRAMES, SAMPLES, STEPS, WORLDS } from "./workload.js";

/** @import { Workload } from "./workload.js" */

export const BUILD = resolve(
  process.env.FGC_BUILD ?? fileURLToPath(new URL("../../../build", import.meta.url)),
);

/**
 * The best of several runs of `fgc-native rate`, which does the same work as `steppingRate`.
 * @param {"native" | "one-lane"} build
 * @param {Workload} workload
 * @param {number} seconds Roughly how long each run lasts.
 * @returns {{ rate: number, hash: string }}
 */
export function nativeRate(build, workload, seconds) {
  const { scene, worlds = WORLDS, threads = 1, flatOut = false } = workload;
  const file = join(BUILD, "bench-scene.json");
  mkdirSync(BUILD, { recursive: true });
  writeFileSync(file, JSON.stringify(scene));
  /** @param {number} rollouts */
  const once = (rollouts) => {
    const options = { worlds, threads, rollouts, "flat-out": Number(flatOut) };
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const program = join(BUILD, build, "fgc-native");
    return JSON.parse(execFileSync(program, ["rate", file, ...flags], { encoding: "utf8" }));
  };
  const { worldFramesPerSecond, hash } = once(1);
  const rollouts = Math.ceil((seconds * worldFramesPerSecond) / (worlds * STEPS * FRAMES));
  const rates = Array.from({ length: SAMPLES }, () => once(rollouts).worldFramesPerSecond);
  return { rate: Math.max(...rates), hash };
}
