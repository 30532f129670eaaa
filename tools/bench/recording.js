// An hour of racing: recording it in flat memory, seeking in it, and verifying it.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Engine, loadModule } from "../../wasm/index.js";
import { runEpisode } from "../../web/experiments/episode.js";
import { Recorder } from "../../web/recording/recorder.js";
import { exportRun } from "../../web/recording/run-file.js";
import { verifyRun } from "../../web/recording/verify.js";
import { writeOutput } from "../cli/files.js";
import { openRunFile } from "../cli/recordings.js";
import { Spool } from "../cli/run/spool.js";
import { BUILD } from "./support/native.js";

/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Recording } from "../../web/recording/recording.js" */

const HOUR_FRAMES = 216_000;
/** Planning a whole hour would take minutes, so one planned stint is driven again and again. */
const STINT_FRAMES = 1800;
const SEEKS = 200;
const MEBIBYTE = 2 ** 20;
const SCENE = new URL("../../scenarios/racing.json", import.meta.url);
const NATIVE = join(BUILD, "native", "fgc-native");

/** @param {FgcModule} module */
async function liveMebibytes(module) {
  setFlagsFromString("--expose-gc");
  // Buffers are freed in the background, after the collection that finds them.
  for (let pass = 0; pass < 2; pass++) {
    runInNewContext("gc")();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers + module.memoryBytes) / MEBIBYTE;
}

/** @param {() => unknown} work */
async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Chunks are compressed one by one, so the repetition does not make the file smaller.
 * @param {FgcModule} module
 * @param {number} frames
 * @param {string} path
 */
async function record(module, frames, path) {
  const scene = readFileSync(SCENE, "utf8");
  const goal = { metric: "survival", target: STINT_FRAMES };
  const stint = await runEpisode({ module, scene, goal, maxFrames: STINT_FRAMES });
  const { seed, algorithm, settings } = stint;
  const engine = new Engine(module, scene, { seed });
  const recorder = new Recorder(engine, { scene, info: { seed, controller: algorithm, settings } });
  const spool = new Spool();
  recorder.recording.attach(spool);
  const row = engine.getRow(0);
  /** @param {number} length */
  const driveUntil = (length) => {
    while (recorder.recording.length < length) {
      for (const [decision, { action, frames: held }] of stint.actions.entries()) {
        recorder.apply({ kind: "step", action: Float32Array.from(action), frames: held, decision });
      }
      recorder.apply({ kind: "cut", row, label: "Next stint" });
    }
  };
  let time = await milliseconds(() => driveUntil(frames / 10));
  const early = await liveMebibytes(module);
  time += await milliseconds(() => driveUntil(frames));
  const growth = (await liveMebibytes(module)) - early;
  await recorder.recording.flush();
  await writeOutput(path, exportRun(recorder.recording));
  spool.close();
  engine.dispose();
  return { time, growth };
}

/** @param {Recording} recording Visited in strides so long that no chunk is still cached. */
async function slowestSeek(recording) {
  const stride = Math.floor(recording.length * 0.381966);
  let slowest = 0;
  for (let seek = 1; seek <= SEEKS; seek++) {
    const time = await milliseconds(() => recording.frame((seek * stride) % recording.length));
    slowest = Math.max(slowest, time);
  }
  return slowest;
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  const folder = mkdtempSync(join(tmpdir(), "fgc-bench-"));
  const path = join(folder, "racing.fgcrec");
  try {
    const { time, growth } = await record(module, quick ? HOUR_FRAMES / 10 : HOUR_FRAMES, path);
    const opening = await milliseconds(() => openRunFile(module, path));
    const recording = await openRunFile(module, path);
    const verifying = await milliseconds(async () => {
      const { status, message } = await verifyRun(recording);
      if (status !== "verified") throw new Error(message);
    });
    /** @type {[string, number, string][]} */
    const rows = [
      ["simulate and record", time / 1000, "s"],
      ["memory growth after the first tenth", growth, "MiB"],
      ["file size", statSync(path).size / MEBIBYTE, "MiB"],
      ["open and check the file", opening / 1000, "s"],
      [`slowest of ${SEEKS} seeks`, await slowestSeek(recording), "ms"],
      ["verify, WebAssembly", verifying / 1000, "s"],
    ];
    if (existsSync(NATIVE)) {
      const natively = await milliseconds(() => execFileSync(NATIVE, ["verify", path]));
      rows.push(["open and verify, native", natively / 1000, "s"]);
    }
    const name = `racing, ${recording.length - 1} frames`;
    return rows.map(([measure, value, unit]) => ({
      section: "Recording",
      name,
      measure,
      value,
      unit,
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
