/** The scenes that ship with the lab. They are small, so the page carries them all. */
import catalog from "../../scenarios/catalog.json" with { type: "json" };

/** @import { SceneDocument } from "../../wasm/description.js" */

/** @type {Record<string, SceneDocument>} */
const documents = import.meta.glob(
  ["../../scenarios/{,circuits/,gallery/}*.json", "!**/{catalog,agent-types,*.schema}.json"],
  { eager: true, import: "default" },
);

/**
 * @template {{ file: string }} Entry
 * @param {Entry} entry
 */
function withDocument(entry) {
  return { ...entry, document: documents[`../../scenarios/${entry.file}`] };
}

const presets = catalog.presets.map(withDocument);

export const PRESETS = [...presets, ...catalog.problems.map(withDocument)];
export const CIRCUITS = catalog.circuits.map(withDocument);

/** The sets of presets that an experiment can name, as in `fgc bench`. */
export const SUITES = { all: presets, gallery: PRESETS };

export const GROUPS = catalog.groups.map(({ id, label }) => ({
  id,
  label,
  presets: PRESETS.filter(({ group }) => group === id),
}));
