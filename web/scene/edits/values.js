/**
 * Edits of fields and of agent types.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Path } from "../paths.js"
 * @import { Edited } from "./edit.js"
 */
import { authoredValue, isVertex, ringAt } from "../entities.js";
import { getAt, setAt } from "../paths.js";
import { setRing } from "./edit.js";
import { withAgentType } from "./place.js";

/** Which body it is and where, rather than what. These stay with it when it becomes a type. */
const OWN_KEYS = ["name", "position", "velocity", "angle", "omega", "path"];
/** A body's own value of these replaces the inherited one whole. */
const WHOLE_KEYS = ["actuator", "shapes", "wheels", "sensors"];

/**
 * Sets one field. A value of undefined goes back to the inherited one or the default.
 * @param {SceneDocument} document
 * @param {Path} path
 * @param {unknown} value
 * @returns {SceneDocument}
 */
export function setValue(document, path, value) {
  if (isVertex(path)) {
    const ring = path.slice(0, -1);
    return setRing(document, ring, setAt(ringAt(document, ring), path.slice(-1), value));
  }
  if (path[0] === "bodies" && path[2] === "agent_type" && typeof value === "string") {
    return setAt(withAgentType(document, value), path, value);
  }
  const depth = path.findIndex((key, at) => at >= 2 && WHOLE_KEYS.includes(String(key)));
  if (depth > 0 && depth < path.length - 1) {
    // Changing one part of what is inherited must copy the rest.
    const whole = authoredValue(document, path.slice(0, depth), String(path[depth]));
    return setAt(setAt(document, path.slice(0, depth + 1), whole), path, value);
  }
  const edited = setAt(document, path, value);
  // Even an empty `visual` changes which model a body falls back to.
  const parent = path.slice(0, -1);
  const isEmptyVisual =
    parent.at(-1) === "visual" && Object.keys(Object(getAt(edited, parent))).length === 0;
  return isEmptyVisual ? setAt(edited, parent, undefined) : edited;
}

/**
 * Turns a body's own fields into a new agent type that extends its present one. The body then
 * uses the new type, and so resolves exactly as before.
 * @param {SceneDocument} document
 * @param {number} index the body's
 * @param {string} label
 * @returns {Edited}
 */
export function saveAgentType(document, index, label) {
  const name = label.trim();
  if (name === "") throw new Error("Give the type a name.");
  if (getAt(document, ["agent_types", name]))
    throw new Error(`The scene already has a type called "${name}".`);
  const { agent_type: parent, visual, ...fields } = document.bodies[index];
  const entries = Object.entries(fields);
  const type = {
    label: name,
    ...(parent && { extends: parent }),
    physics: Object.fromEntries(entries.filter(([key]) => !OWN_KEYS.includes(key))),
    ...(visual && { visual }),
  };
  const body = {
    agent_type: name,
    ...Object.fromEntries(entries.filter(([key]) => OWN_KEYS.includes(key))),
  };
  return { document: setAt(setAt(document, ["agent_types", name], type), ["bodies", index], body) };
}
