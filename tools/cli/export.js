// fgc export: converts a recorded run, or takes a part of it.

import { extname } from "node:path";
import { Engine, loadModule } from "../../wasm/index.js";
import { exportCsv } from "../../web/recording/csv.js";
import { exportJson } from "../../web/recording/json-file.js";
import { exportRun } from "../../web/recording/run-file.js";
import { UsageError } from "./arguments.js";
import { checkOutput, writeOutput } from "./files.js";
import { openRunFile, RUN_OPERAND, SALVAGE_OPTION } from "./recordings.js";

/** @import { Recording } from "../../web/recording/recording.js" */

/**
 * @param {Recording} recording
 * @param {number} frame
 */
async function* exportState(recording, frame) {
  const { module, head } = recording;
  const { scene } = recording.editions.at(frame);
  const engine = new Engine(module, scene, { physics: module.physicsFor(head.physics) });
  try {
    engine.setRows((await recording.frame(frame)).row);
    yield engine.snapshot();
  } finally {
    engine.dispose();
  }
}

/** @type {Map<string, (recording: Recording, frame: number) => AsyncIterable<string | Uint8Array> | string[]>} */
const FORMATS = new Map(
  Object.entries({
    csv: exportCsv,
    fgcrec: exportRun,
    fgclab: exportJson,
    fgcs: exportState,
    json: (/** @type {Recording} */ { editions }, /** @type {number} */ frame) => [
      editions.at(frame).scene,
    ],
  }),
);

/**
 * @param {string | undefined} output
 * @param {string | undefined} format
 */
function chooseFormat(output, format) {
  const name = format ?? (output === undefined ? "csv" : extname(output).slice(1).toLowerCase());
  const write = FORMATS.get(name);
  if (write) return { name, write };
  const fault =
    format === undefined ? `The name ${output} gives no format` : `"${name}" is no format`;
  throw new UsageError(`${fault}. The formats are ${[...FORMATS.keys()].join(", ")}.`);
}

/** @type {import("./arguments.js").Command} */
export const command = {
  operands: [RUN_OPERAND],
  options: {
    output: { value: "FILE", short: "o", help: "Where to write; the standard output by default" },
    format: { value: "NAME", help: "csv, fgcrec, fgclab, fgcs or json; by default FILE's ending" },
    frame: { value: "N", help: "The frame that fgcs and json take; the last by default" },
    salvage: SALVAGE_OPTION,
  },
  about:
    "csv is a table of poses, actions and reward terms, one line a frame. fgcrec and fgclab are " +
    "the whole run, fgcs is the state at one frame, and json is the scene at that frame.",
  examples: [
    "fgc export lap.fgcrec --output lap.csv",
    "fgc export lap.fgcrec --frame 300 --output corner.fgcs",
    "fgc export cut-short.fgcrec --salvage --output whole.fgcrec",
  ],

  async run(given) {
    const [path] = given.operands;
    const output = given.text("output");
    const { name, write } = chooseFormat(output, given.text("format"));
    if (given.has("frame") && name !== "fgcs" && name !== "json") {
      throw new UsageError("--frame goes only with the fgcs and json formats.");
    }
    if (output === undefined && process.stdout.isTTY && ["fgcrec", "fgcs"].includes(name)) {
      throw new UsageError(`The ${name} format is not text. Give --output FILE.`);
    }
    if (output !== undefined) checkOutput(output, [path]);
    const salvage = given.has("salvage");
    const recording = await openRunFile(await loadModule(), path, { salvage });
    const last = recording.length - 1;
    const pieces = write(recording, given.integer("frame", 0, last) ?? last);
    if (output !== undefined) return writeOutput(output, pieces);
    for await (const piece of pieces) {
      const failure = await new Promise((resolve) => process.stdout.write(piece, resolve));
      if (failure) return;
    }
  },
};
