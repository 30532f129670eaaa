// fgc import-mjcf: a planar MuJoCo model becomes a scene.

import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { importMjcf, MOST_MODEL_BYTES } from "../../../web/scene/mjcf/model-file.js";
import { checkOutput, readInput } from "../files.js";
import { warn } from "../terminal.js";
import { OUTPUT_OPTION, outputScene } from "./output.js";

/** @type {import("../arguments.js").Command} */
export const command = {
  about:
    "The model must move in one plane. Its joints, motors and bodies keep their names. What " +
    "cannot be kept is named with its line, and refused if the motion would be wrong.",
  operands: [{ name: "MODEL", help: 'Give an MJCF file, or "-" for standard input' }],
  options: {
    ...OUTPUT_OPTION,
    name: { value: "TEXT", help: "Name the scene (default: the model's name)" },
  },
  examples: ["fgc import-mjcf walker.xml --output walker.json"],

  async run(given) {
    const [path] = given.operands;
    const output = given.text("output");
    const inputs = [path];
    const readInclude = (/** @type {string} */ included) => {
      const file = resolve(dirname(path), included);
      inputs.push(file);
      return existsSync(file) ? readInput(file, MOST_MODEL_BYTES) : undefined;
    };
    const options = { name: given.text("name"), readInclude };
    const { document, notes } = importMjcf(readInput(path, MOST_MODEL_BYTES), options);
    if (output !== undefined) checkOutput(output, inputs);
    notes.forEach(warn);
    await outputScene(document, output);
  },
};
