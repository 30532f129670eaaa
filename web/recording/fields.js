/** Taking typed values out of a record that came from a file, and so may hold anything. */
import { FgcError } from "../../wasm/native.js";
import { isObject } from "../scene/paths.js";

/** @import { FileRecord, Values } from "../../wasm/formats.js" */

/** @param {string} problem Completes "The file is damaged: …". */
export function damaged(problem) {
  return new FgcError("damaged_file", `The file is damaged: ${problem}.`);
}

/**
 * @param {FileRecord} record
 * @param {string} name
 */
export function malformed(record, name) {
  return damaged(`its ${record.tag} record has no valid "${name}"`);
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
export function isCount(value) {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, number | boolean | string>}
 */
export function isSettings(value) {
  return isObject(value);
}

/**
 * @param {unknown} value
 * @returns {value is string[]}
 */
export function isNames(value) {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}

/**
 * @param {FileRecord} record
 * @param {string} name
 */
export function textOf(record, name) {
  const text = record.arrays.get(name);
  if (typeof text !== "string") throw malformed(record, name);
  return text;
}

/**
 * @param {FileRecord} record
 * @param {string} name
 * @returns {unknown}
 */
export function jsonOf(record, name) {
  try {
    return JSON.parse(textOf(record, name));
  } catch {
    throw malformed(record, name);
  }
}

/**
 * @template {Values} T
 * @param {FileRecord} record
 * @param {string} name
 * @param {new (length: number) => T} Type
 * @param {number} [length] Any, when omitted.
 * @returns {T}
 */
export function valuesOf(record, name, Type, length) {
  const array = record.arrays.get(name);
  const values = typeof array === "object" ? array.values : null;
  if (!(values instanceof Type) || values.length !== (length ?? values.length)) {
    throw malformed(record, name);
  }
  return values;
}

/**
 * @param {string} tag
 * @param {number} key
 * @param {number} count
 * @param {Record<string, string | import("../../wasm/formats.js").Matrix>} arrays
 * @returns {FileRecord}
 */
export function makeRecord(tag, key, count, arrays) {
  return { tag, key, count, arrays: new Map(Object.entries(arrays)) };
}
