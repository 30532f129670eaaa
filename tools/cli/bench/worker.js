// One job of `fgc bench`: a thread that plays the trials that it is sent.

import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { loadModule } from "../../../wasm/load.js";
import { playForRecording, playTrial } from "../../../web/experiments/trial.js";
import { answer } from "../../../web/live/calls.js";
import { exportRun } from "../../../web/recording/run-file.js";
import { fileStem } from "../../../web/scene/document.js";
import { writeOutput } from "../files.js";
import { loadPlugins } from "../plugins.js";
import { Spool } from "../run/spool.js";

/** @type {import("./player.js").JobOptions} */
const { experiment, plugins, failures } = workerData;
const ready = loadPlugins(plugins).then(() => loadModule());

/** @param {number} index */
async function play(index) {
  const module = await ready;
  if (failures === undefined) return playTrial(module, experiment, index);
  const { result, record } = await playForRecording(module, experiment, index);
  if (result.success) return result;
  const { scene, variant, seed } = result;
  const words = [scene, variant].map((name) => fileStem({ name }).slice(0, 24));
  const path = join(failures, `${[index, ...words, "seed", seed].join("-")}.fgcrec`);
  const spool = new Spool();
  try {
    // A trial that threw before it had a world has nothing to record.
    const recording = await record(spool).catch((error) => {
      if (result.outcome !== "error") throw error;
    });
    if (recording) await writeOutput(path, exportRun(recording));
  } finally {
    spool.close();
  }
  return result;
}

parentPort?.on("message", async ({ id, index }) => {
  parentPort?.postMessage(await answer(id, () => play(index)));
});
