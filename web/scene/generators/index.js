/** @import { SceneDocument } from "../../../wasm/description.js" */
import { suggestion } from "../../../controllers/suggest.js";
import { generateCave } from "./cave.js";
import { generateCircuit } from "./circuit.js";

/**
 * Every generator. Each gives the same scene for the same seed in every JavaScript engine.
 * @type {Map<string, (seed: number) => SceneDocument>}
 */
export const GENERATORS = new Map([
  ["circuit", generateCircuit],
  ["cave", generateCave],
]);

/**
 * @param {string} kind "circuit" or "cave"
 * @param {number} seed a whole number from 0 to 2³² - 1
 */
export function generateScene(kind, seed) {
  const generate = GENERATORS.get(kind);
  if (!generate)
    throw new Error(`There is no generator "${kind}". ${suggestion(kind, GENERATORS.keys())}`);
  return generate(seed);
}
