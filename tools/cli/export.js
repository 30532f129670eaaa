// fgc export: converts a recorded run, takes a part of it, or draws it.

import { extname } from "node:path";
import { Engine, loadModule } from "../../wasm/index.js";
import { FIGURE_LIMITS, FIGURE_VIEWS, FIGURE_WIDTH } from "../../web/figures/options.js";
import { drawRun } from "../../web/figures/run-figure.js";
import { exportCsv } from "../../web/recording/csv.js";
import { exportJson } from "../../web/recording/json-file.js";
import { exportRun } from "../../web/recording/run-file.js";
import { UsageError } from "./arguments.js";
import { checkOutput, writeOutput } from "./files.js";
import { PNG_ZOOM, svgToPng } from "./png.js";
import { openRunFile, RUN_OPERAND, SALVAGE_OPTION } from "./recordings.js";

/** @import { Recording } from "../../web/recording/recording.js" */
/** @import { FigureOptions } from "../../web/figures/types.js" */
/** @import { Arguments } from "./arguments.js" */

/**
 * @typedef {object} Format
 * @property {(recording: Recording, given: Arguments) => AsyncIterable<string | Uint8Array> | string[]} write
 * @property {string[]} [takes] The options that only some formats have.
 * @property {boolean} [binary]
 */

const FIGURE_OPTIONS = ["from", "to", "poses", "view", "width", "height"];

/** @type {(recording: Recording, given: Arguments, name: string) => number} */
const frameOf = ({ length }, given, name) => given.integer(name, 0, length - 1) ?? length - 1;

/**
 * @param {Recording} recording
 * @param {Arguments} given
 */
async function* exportState(recording, given) {
  const frame = frameOf(recording, given, "frame");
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

/**
 * @param {Recording} recording
 * @param {Arguments} given
 */
async function* exportSvg(recording, given) {
  const to = frameOf(recording, given, "to");
  const view = /** @type {FigureOptions["view"]} */ (given.text("view"));
  if (view !== undefined && !FIGURE_VIEWS.includes(view)) {
    throw new UsageError(`--view takes one of ${FIGURE_VIEWS.join(", ")}, not "${view}".`);
  }
  const sizes = Object.entries(FIGURE_LIMITS).map(([name, [low, high]]) => [
    name,
    given.integer(name, low, high),
  ]);
  const from = given.integer("from", 0, to);
  yield await drawRun(recording, { ...Object.fromEntries(sizes), from, to, view });
}

/**
 * @param {Recording} recording
 * @param {Arguments} given
 */
async function* exportPng(recording, given) {
  for await (const svg of exportSvg(recording, given)) {
    yield await svgToPng(svg, { zoom: PNG_ZOOM });
  }
}

/** @type {Record<string, Format>} */
const FORMATS = {
  csv: { write: exportCsv },
  fgcrec: { write: exportRun, binary: true },
  fgclab: { write: exportJson },
  fgcs: { write: exportState, takes: ["frame"], binary: true },
  json: {
    write: (recording, given) => [recording.editions.at(frameOf(recording, given, "frame")).scene],
    takes: ["frame"],
  },
  svg: { write: exportSvg, takes: FIGURE_OPTIONS },
  png: { write: exportPng, takes: FIGURE_OPTIONS, binary: true },
};

/**
 * @param {Arguments} given
 * @param {string} format
 */
function refuseForeignOptions(given, format) {
  for (const option of given.options.keys()) {
    const takers = Object.keys(FORMATS).filter((name) => FORMATS[name].takes?.includes(option));
    if (takers.length === 0 || takers.includes(format)) continue;
    throw new UsageError(`--${option} goes only with the ${takers.join(" and ")} formats.`);
  }
}

/**
 * @param {string | undefined} output
 * @param {string | undefined} format
 */
function chooseFormat(output, format) {
  const name = format ?? (output === undefined ? "csv" : extname(output).slice(1).toLowerCase());
  if (Object.hasOwn(FORMATS, name)) return name;
  const fault =
    format === undefined ? `The name ${output} gives no format` : `"${name}" is no format`;
  throw new UsageError(`${fault}. The formats are ${Object.keys(FORMATS).join(", ")}.`);
}

/** @type {import("./arguments.js").Command} */
export const command = {
  operands: [RUN_OPERAND],
  options: {
    output: { value: "FILE", short: "o", help: "Where to write; the standard output by default" },
    format: { value: "NAME", help: `${Object.keys(FORMATS).join(", ")}; by default FILE's ending` },
    frame: { value: "N", help: "The frame that fgcs and json take; the last by default" },
    from: { value: "N", help: "A figure's first frame; 0 by default" },
    to: { value: "N", help: "A figure's last frame; the run's by default" },
    poses: { value: "N", help: "How many poses it shows; by default, as many as fit" },
    view: { value: "NAME", help: "arena, action (where things moved) or auto, the default" },
    width: { value: "PIXELS", help: `Its width; ${FIGURE_WIDTH} by default` },
    height: { value: "PIXELS", help: "Its height; by default, what the view needs" },
    salvage: SALVAGE_OPTION,
  },
  about:
    "csv is a table of poses, actions and reward terms, one line a frame. fgcrec and fgclab are " +
    "the whole run, fgcs is the state at one frame, and json is the scene at that frame. " +
    "svg and png are a figure: the arena, the paths, and poses that fade with age. A png has " +
    `${PNG_ZOOM} dots to each pixel of the width and height.`,
  examples: [
    "fgc export lap.fgcrec --output lap.csv",
    "fgc export lap.fgcrec --from 120 --to 480 --poses 12 --output corner.svg",
    "fgc export lap.fgcrec --frame 300 --output corner.fgcs",
    "fgc export cut-short.fgcrec --salvage --output whole.fgcrec",
  ],

  async run(given) {
    const [path] = given.operands;
    const output = given.text("output");
    const name = chooseFormat(output, given.text("format"));
    refuseForeignOptions(given, name);
    if (output === undefined && process.stdout.isTTY && FORMATS[name].binary) {
      throw new UsageError(`The ${name} format is not text. Give --output FILE.`);
    }
    if (output !== undefined) checkOutput(output, [path]);
    const salvage = given.has("salvage");
    const recording = await openRunFile(await loadModule(), path, { salvage });
    const pieces = FORMATS[name].write(recording, given);
    if (output !== undefined) return writeOutput(output, pieces);
    for await (const piece of pieces) {
      const failure = await new Promise((resolve) => process.stdout.write(piece, resolve));
      if (failure) return;
    }
  },
};
