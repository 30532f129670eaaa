/** The field table, which describes every field of a scene. Types only. */

/** @import { Language } from "../problem.js" */
/** @import { Point } from "./scene.js" */

/**
 * One row of the field table.
 * @typedef {object} Field
 * @property {string} [name] Absent on the `item` of a list or map.
 * @property {"number" | "integer" | "flag" | "text" | "point" | "object" | "list" | "map"
 *   | "actuator" | "extension"} type An actuator or extension is an object of `fields` plus
 *   the fields of the plugin that its `kind` names.
 * @property {number | boolean | string | Point} [default]
 * @property {string} [derived] How the default is worked out, in words, when it is not fixed.
 * @property {number} [low] Least value or component; least length of a list or map.
 * @property {number} [high] Greatest value or component; greatest length of a list, map or text.
 * @property {true} [aboveLow] `low` itself is not allowed.
 * @property {true} [required]
 * @property {true} [cosmetic] Outside the scene's identity.
 * @property {true} [open] An object also takes unlisted keys; a text, other than its choices.
 * @property {true} [ring] The list may end with a copy of its first point, which is not counted.
 * @property {true} [formula] The text is a formula, and may be written as a number.
 * @property {string[]} [choices]
 * @property {string} [unit]
 * @property {string} [help]
 * @property {Field[]} [fields]
 * @property {Field} [item]
 */

/**
 * @typedef {object} FieldTable
 * @property {Field[]} scene The root fields.
 * @property {Language} formulas
 * @property {{ kind: string, help: string, fields: Field[] }[]} actuators
 * @property {{ kind: string, help: string, fields: Field[] }[]} extensions
 */

export {};
