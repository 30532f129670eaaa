// What an agent can read: pages of the manual, which the package carries, and the presets.

import { readFileSync } from "node:fs";
import { readCatalog } from "../scenes.js";

const PACKAGE = new URL("../../../", import.meta.url);
/** A resource's URI is its path in the package, so that the pages' relative links lead to others. */
const ROOT = "fgc://lab/";

/** Each is a name, a file and what it holds. */
const DOCUMENTS = [
  ["formulas", "docs/do/problems.md", "How to state a problem, and the language of formulas"],
  ["scenes", "docs/look-up/scene-reference.md", "Every field of a scene, with range and default"],
  ["mechanisms", "docs/do/mechanisms.md", "Joints, motors, shapes and ropes, by example"],
  ["sensors", "docs/do/sensors.md", "Rays and other sensors, and what a policy sees"],
  ["rules", "docs/look-up/rules.md", "Gates, pickups, hooks and the built-in rewards"],
  ["controllers", "docs/learn/controllers.md", "The planners and their settings"],
  ["score", "docs/learn/score.md", "What planners maximise: terms and hints"],
  ["policies", "docs/look-up/policies.md", "The file of a trained policy"],
  ["schema", "scenarios/scene.schema.json", "The JSON Schema of a scene. It is long"],
];

/** @typedef {{ name: string, uri: string, description: string, mimeType: string }} Reference */

/** @returns {Reference[]} */
export function listReferences() {
  const { presets, problems } = readCatalog();
  const scenes = [...problems, ...presets].map(({ id, file, label }) => [
    id,
    `scenarios/${file}`,
    `A preset scene: ${label}`,
  ]);
  return [...DOCUMENTS, ...scenes].map(([name, file, description]) => ({
    name,
    uri: ROOT + file,
    description,
    mimeType: file.endsWith(".md") ? "text/markdown" : "application/json",
  }));
}

/** @param {Reference} reference One from the list. */
export function readReference({ uri }) {
  return readFileSync(new URL(uri.slice(ROOT.length), PACKAGE), "utf8");
}
