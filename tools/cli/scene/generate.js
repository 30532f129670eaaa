// fgc generate: a world from a seed.

import { GENERATORS, generateScene } from "../../../web/scene/generators/index.js";
import { OUTPUT_OPTION, outputScene } from "./output.js";

/** @type {import("../arguments.js").Command} */
export const command = {
  about:
    "A circuit is for a kart, and a cave for a rocket under gravity. The goal is one lap. " +
    "A seed gives the same scene on every computer, and in the editor.",
  operands: [{ name: "KIND", help: `Choose ${[...GENERATORS.keys()].join(" or ")}` }],
  options: { seed: { value: "N", help: "From 0 to 4294967295 (default: 1)" }, ...OUTPUT_OPTION },
  examples: ["fgc generate cave --seed 12 --output cave.json"],

  async run(given) {
    const seed = given.integer("seed", 0, 0xffffffff) ?? 1;
    await outputScene(generateScene(given.operands[0], seed), given.text("output"));
  },
};
