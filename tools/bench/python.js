// Python's stepping rate against the native program's, on the same actions and the same library.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const BUILD = process.env.FGC_BUILD ?? join(PROJECT, "build");
const SCENE = join(PROJECT, "scenarios/harvest.json");

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {{ worldFramesPerSecond: number, hash: string }}
 */
function measure(program, args) {
  const env = {
    ...process.env,
    PYTHONPATH: join(PROJECT, "tools/python"),
    FGC_LIBRARY: join(BUILD, "native/libfgc.so"),
  };
  return JSON.parse(execFileSync(join(BUILD, program), args, { env, encoding: "utf8" }));
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const rollouts = quick ? "5" : "25";
  const script = join(PROJECT, "tools/bench/support/python_rate.py");
  let native = 0;
  let python = 0;
  // Taking turns, and keeping the best of each, cancels whatever else the machine is doing.
  for (let turn = 0; turn < (quick ? 2 : 5); turn++) {
    const first = measure("native/fgc-native", ["rate", SCENE, "--rollouts", rollouts]);
    const second = measure("tools/python/bin/python", [script, SCENE, rollouts]);
    if (first.hash !== second.hash) throw new Error("Python and fgc-native did different work.");
    native = Math.max(native, first.worldFramesPerSecond);
    python = Math.max(python, second.worldFramesPerSecond);
  }
  const row = { section: "Python", name: "harvest, 256 worlds, 6 frames a step" };
  return [
    { ...row, measure: "native program", value: native / 1e6, unit: "M world-frames/s" },
    { ...row, measure: "Python", value: python / 1e6, unit: "M world-frames/s" },
    { ...row, measure: "Python's share", value: (100 * python) / native, unit: "%" },
  ];
}
