/**
 * Edits of the entries of a scene's problem.
 * @import { Description, SceneDocument } from "../../../wasm/description.js"
 * @import { Path } from "../paths.js"
 * @import { Rewrite } from "./names.js"
 * @typedef {keyof typeof NEW_ENTRIES} Part One that holds named entries.
 */
import { writeName } from "../formula-text.js";
import { getAt, setAt } from "../paths.js";
import { freeName, keysAt, rekey, renamingValue, rewriteFormulas } from "./names.js";

/** A new entry changes nothing until its formula is written. */
const NEW_ENTRIES = {
  parameters: { name: "parameter", value: { value: 1, range: [0, 10] } },
  let: { name: "value", value: "0" },
  terms: { name: "term", value: { cost: "0" } },
  fail: { name: "failure", value: "0" },
  start: { name: "", value: "" },
  variables: { name: "variable", value: { start: "0" } },
  hints: { name: "hint", value: { cost: "0" } },
  observe: { name: "observation", value: "0" },
};

/** Formulas know these by a bare name, so they share one set of names. */
const VALUE_PARTS = ["parameters", "let", "variables"];
const BODY_STATE = ["x", "y", "vx", "vy", "angle", "omega"];
const JOINT_STATE = ["q", "v"];
const METRIC_PATHS = [
  ["evaluation", "metric"],
  ["presentation", "score", "metric"],
  ["presentation", "progress", "metric"],
];

/**
 * All that a start may set.
 * @param {Description} description
 */
export function startTargets({ scene, joints }) {
  const names = scene.bodies.map((body) => getAt(body, ["name"]));
  const ofBodies = scene.bodies.flatMap((body, index) => {
    if (["fixed", "jointed", "path"].some((key) => getAt(body, [key]))) return [];
    const name = names[index];
    const isNamed = name && names.indexOf(name) === names.lastIndexOf(name);
    const written = isNamed ? writeName(String(name)) : `bodies[${index}]`;
    return BODY_STATE.map((property) => `${written}.${property}`);
  });
  const ofJoints = joints.flatMap(({ name }) =>
    JOINT_STATE.map((property) => `${writeName(name)}.${property}`),
  );
  return [...ofJoints, ...ofBodies];
}

/**
 * Adds an entry at the end of its part.
 * @param {SceneDocument} document
 * @param {Description} description
 * @param {Part} part
 */
export function addEntry(document, description, part) {
  const rivals = VALUE_PARTS.includes(part) ? VALUE_PARTS : [part];
  const taken = rivals.flatMap((each) => keysAt(document, ["problem", each]));
  if (part !== "start") {
    const { name, value } = NEW_ENTRIES[part];
    return setAt(document, ["problem", part, freeName(name, taken)], value);
  }
  const target = startTargets(description).find((each) => !taken.includes(each));
  if (!target) throw new Error("There is nothing more that a start could set.");
  return setAt(document, ["problem", part, target], target);
}

/**
 * What the renaming of an entry does to a formula.
 * @param {Path} entry ["problem", part, name]
 * @param {string} name
 * @returns {Rewrite}
 */
export function renamingEntry([, part, from], name) {
  const isValue = VALUE_PARTS.includes(String(part));
  return isValue ? renamingValue(String(from), name) : (formula) => formula;
}

/**
 * @param {SceneDocument} document
 * @param {Path} entry
 * @param {string} name
 */
export function renameEntry(document, entry, name) {
  const [, part, from] = entry;
  // A start that left its target as it was goes on doing so.
  const isIdle = part === "start" && getAt(document, entry) === from;
  const moved = rekey(isIdle ? setAt(document, entry, name) : document, entry, name);
  const metrics = METRIC_PATHS.filter(
    (path) => part === "variables" && getAt(document, path) === from,
  );
  return metrics.reduce(
    (edited, path) => setAt(edited, path, name),
    rewriteFormulas(moved, renamingEntry(entry, name)),
  );
}

/**
 * An emptied part is left out, and so is an emptied problem.
 * @param {SceneDocument} document
 * @param {Path} entry
 * @returns {SceneDocument}
 */
export function removeEntry(document, entry) {
  const edited = setAt(document, entry, undefined);
  const parent = entry.slice(0, -1);
  const isEmptied = parent.length > 0 && keysAt(edited, parent).length === 0;
  return isEmptied ? removeEntry(edited, parent) : edited;
}

/**
 * Takes a removal back, and keeps what has been edited since.
 * @param {SceneDocument} document
 * @param {SceneDocument} earlier It has the entry.
 * @param {Path} entry
 */
export function restoreEntry(document, earlier, entry) {
  const parent = entry.slice(0, -1);
  const key = String(entry.at(-1));
  if (getAt(document, entry) !== undefined) throw new Error(`There is another "${key}" now.`);
  const entries = keysAt(document, parent)
    .map((each) => [each, getAt(document, [...parent, each])])
    .toSpliced(keysAt(earlier, parent).indexOf(key), 0, [key, getAt(earlier, entry)]);
  return setAt(document, parent, Object.fromEntries(entries));
}
