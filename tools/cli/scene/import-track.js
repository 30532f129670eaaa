// fgc import-track: a centre line with widths becomes a circuit.

import { importTrack, MOST_TRACK_BYTES } from "../../../web/scene/circuit/track-file.js";
import { nameFromFile } from "../../../web/scene/scene-file.js";
import { checkOutput, readInput } from "../files.js";
import { warn } from "../terminal.js";
import { OUTPUT_OPTION, outputScene } from "./output.js";

/** @type {import("../arguments.js").Command} */
export const command = {
  about:
    "Each row holds x, y, the width to the right and the width to the left, in metres and in " +
    "driving order. The first row is the start line, and the last joins up with it.",
  operands: [{ name: "CSV", help: 'Give a track file, or "-" for standard input' }],
  options: {
    ...OUTPUT_OPTION,
    scale: { value: "FACTOR", help: "Multiply every length (default: 1)" },
    width: { value: "METRES", help: "Use this road width, before scaling, in place of the file's" },
    vehicle: { value: "KIND", help: "A kart, or a car whose tyres can slide (default: kart)" },
    name: { value: "TEXT", help: "Name the circuit (default: from the file's name)" },
  },
  examples: ["fgc import-track harbour.csv --scale 0.5 --output harbour.json"],

  async run(given) {
    const [path] = given.operands;
    const output = given.text("output");
    const options = {
      scale: given.number("scale", 1e-4, 1e4),
      width: given.number("width", 1e-4, 1e6),
      vehicle: given.text("vehicle"),
      name: given.text("name") ?? (path === "-" ? undefined : nameFromFile(path)),
    };
    if (output !== undefined) checkOutput(output, [path]);
    const { document, notes } = importTrack(readInput(path, MOST_TRACK_BYTES), options);
    notes.forEach(warn);
    await outputScene(document, output);
  },
};
