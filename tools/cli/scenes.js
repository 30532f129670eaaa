// Finds the scene that a command line names: a file, or one of the presets and circuits.

import { existsSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { closest } from "../../controllers/suggest.js";
import { MOST_DOCUMENT_BYTES } from "../../wasm/arguments.js";
import { listEvaluationMetrics } from "../../web/experiments/metrics.js";
import { isAimlessMechanism } from "../../web/scene/aim.js";
import { checkScene, isError } from "../../web/scene/checks.js";
import { decodeText } from "../../web/scene/document.js";
import { readInput } from "./files.js";
import { refuseMistakenFile } from "./mistaken-file.js";
import { warn } from "./terminal.js";

const SCENARIOS = new URL("../../scenarios/", import.meta.url);
const MOST_MESSAGES = 20;

/** @typedef {{ id: string, label: string, file: string }} Entry */

/** @returns {{ presets: Entry[], problems: Entry[], circuits: Entry[] }} */
export function readCatalog() {
  return JSON.parse(readFileSync(new URL("catalog.json", SCENARIOS), "utf8"));
}

/** The sets of presets that `fgc bench` knows by name. */
export function readSuites() {
  const { presets, problems } = readCatalog();
  return new Map(Object.entries({ all: presets, gallery: [...presets, ...problems] }));
}

/** The file of each preset and circuit, by id. */
export function builtInScenes() {
  const { presets, problems, circuits } = readCatalog();
  const pathOf = (/** @type {string} */ file) => fileURLToPath(new URL(file, SCENARIOS));
  return new Map([...presets, ...problems, ...circuits].map(({ id, file }) => [id, pathOf(file)]));
}

/** @type {import("./arguments.js").Operand} */
export const SCENE_OPERAND = {
  name: "SCENE",
  help: `A scene file, - for standard input, or one of: ${[...builtInScenes().keys()].join(", ")}`,
};

/**
 * The path to read. A file wins over a preset of the same name, and a folder does not.
 * @param {string} name
 */
export function locateScene(name) {
  const builtIn = builtInScenes();
  const exists = name === "-" || existsSync(name);
  const preset = builtIn.get(name);
  if (preset && (!exists || statSync(name).isDirectory())) return preset;
  if (exists || /[/\\]/.test(name)) return name;
  throw noSuchScene(name);
}

/** @param {string} name */
export function noSuchScene(name) {
  const builtIn = builtInScenes();
  const likely = closest(name.replace(/\.json$/, ""), builtIn.keys());
  const hint = likely
    ? `Did you mean "${likely}"?`
    : `The presets are ${[...builtIn.keys()].join(", ")}.`;
  return new Error(`There is no file or preset called "${name}". ${hint}`);
}

/**
 * @param {string} name
 * @param {import("../../wasm/description.js").Diagnostic[]} diagnostics
 */
function messages(name, diagnostics) {
  const lines = diagnostics.slice(0, MOST_MESSAGES).map(({ message }) => `${name}: ${message}`);
  const unlisted = diagnostics.length - lines.length;
  return unlisted > 0 ? [...lines, `${name}: and ${unlisted} more.`] : lines;
}

/**
 * @param {string} name
 * @param {import("../../wasm/description.js").Description} description
 */
function warnIfAimless(name, { scene }) {
  if (!isAimlessMechanism(scene)) return;
  warn(`${name}: there is nothing to aim for, so every action scores the same. Add a "problem".`);
}

/**
 * Reads and checks a scene. Prints its warnings, and throws its errors as one.
 * @param {import("../../wasm/module.js").FgcModule} module
 * @param {string} name
 * @param {{ anyMetric?: boolean }} [options] `anyMetric` when the scene's own goal goes unused.
 */
export function openScene(module, name, { anyMetric = false } = {}) {
  const path = locateScene(name);
  const label = name === "-" ? "standard input" : name;
  const bytes = readInput(path, MOST_DOCUMENT_BYTES);
  const goalMetrics = anyMetric ? undefined : listEvaluationMetrics();
  const checked = checkScene(module, bytes, { goalMetrics });
  if (!checked.valid) refuseMistakenFile(label, bytes, ["a scene"]);
  const warnings = checked.diagnostics.filter((diagnostic) => !isError(diagnostic));
  for (const line of messages(label, warnings)) warn(line);
  if (!checked.valid) {
    throw new Error(messages(label, checked.diagnostics.filter(isError)).join("\n     "));
  }
  const { document, description } = checked;
  warnIfAimless(label, description);
  return { name: label, path, text: decodeText(bytes), document, description };
}
