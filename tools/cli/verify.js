// fgc verify: simulates a recorded run again and compares every frame.

import { loadModule } from "../../wasm/index.js";
import { verifyRun } from "../../web/recording/verify.js";
import { openRunFile, RUN_OPERAND, SALVAGE_OPTION } from "./recordings.js";
import { openScene } from "./scenes.js";
import { clearStatus, printable, showStatus } from "./terminal.js";

/** @type {import("./arguments.js").Command} */
export const command = {
  operands: [RUN_OPERAND],
  options: {
    scene: { value: "FILE", help: "Replay the same actions in this scene or preset instead" },
    salvage: SALVAGE_OPTION,
    json: { help: "Print the verdict as one JSON object" },
  },
  about:
    "Applies the run's actions, cuts, shoves, weights, parameters and edits to a fresh engine. " +
    "Exits 0 only if every row and reward is the recorded one, bit for bit. Otherwise it gives the first " +
    "frame, body and field that differ, with both values.",
  examples: ["fgc verify lap.fgcrec", "fgc verify lap.fgcrec --scene heavier-kart.json"],

  async run(given) {
    const module = await loadModule();
    const salvage = given.has("salvage");
    const recording = await openRunFile(module, given.operands[0], { salvage });
    const changed = given.text("scene");
    const verdict = await verifyRun(recording, {
      scene:
        changed === undefined ? undefined : openScene(module, changed, { anyMetric: true }).text,
      onProgress: (frame) => showStatus(() => `frame ${frame} of ${recording.length - 1}`),
    });
    clearStatus();
    console.log(given.has("json") ? JSON.stringify(verdict) : printable(verdict.message));
    return verdict.status === "verified" ? 0 : 1;
  },
};
