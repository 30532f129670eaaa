// Checks on JSON that people write or edit. Every refusal names the field at fault.

import { suggestion } from "../../controllers/suggest.js";
import { annotateMember } from "../scene/as-written.js";
import { decodeText } from "../scene/document.js";
import { isObject } from "../scene/paths.js";
import { findJsonFault } from "./json-fault.js";

/** @typedef {{ least?: number, most?: number, whole?: boolean, positive?: boolean }} Range */

const LONGEST_NAME = 200;
/** A brace, or a string with the colon that makes it a key. */
const JSON_TOKENS = /[{}]|"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?/g;

/** A refused specification or report. `path` is the field, such as `variants[1].horizon`. */
export class FieldError extends Error {
  /**
   * @param {string} path
   * @param {string} message
   */
  constructor(path, message) {
    super(message);
    this.name = "FieldError";
    this.code = "bad_field";
    this.path = path;
  }
}

/**
 * @param {string} path
 * @param {string} wanted
 * @param {unknown} value
 */
export function mustBe(path, wanted, value) {
  if (value === undefined) return new FieldError(path, `${path} is missing. It must be ${wanted}.`);
  const text = typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : "";
  const given = text.length > 60 ? `${text.slice(0, 60)}…` : text || String(value);
  return new FieldError(path, `${path} must be ${wanted}, not ${given}.`);
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {string[]} [keys] The only ones allowed, beside comments, which start with _ or $.
 */
export function checkRecord(path, value, keys) {
  if (!isObject(value)) throw mustBe(path || "The specification", "an object", value);
  const stray = keys && Object.keys(value).find((key) => !keys.includes(key) && !isComment(key));
  if (stray === undefined) return value;
  const field = path ? `${path}.${stray}` : stray;
  throw new FieldError(field, `There is no field ${field}. ${suggestion(stray, keys ?? [])}`);
}

/** @param {string} key */
export function isComment(key) {
  return /^[_$]/.test(key);
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 * @returns {unknown[]}
 */
export function checkList(path, value, least, most) {
  const size = least === most ? least : `${least} to ${most}`;
  if (!Array.isArray(value)) throw mustBe(path, "a list", value);
  if (value.length >= least && value.length <= most) return Array.from(value);
  throw new FieldError(path, `${path} must have ${size} entries, not ${value.length}.`);
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {Range} [range]
 */
export function checkNumber(path, value, { least, most, whole, positive } = {}) {
  const fits =
    typeof value === "number" &&
    (whole ? Number.isInteger(value) : Number.isFinite(value)) &&
    value >= (least ?? -Infinity) &&
    value <= (most ?? Infinity) &&
    (!positive || value > 0);
  if (fits) return value;
  const bounds = most === undefined ? "" : ` from ${least} to ${most}`;
  throw mustBe(path, `a ${whole ? "whole " : ""}number${positive ? " above 0" : bounds}`, value);
}

/**
 * @param {string} path
 * @param {unknown} value
 */
export function checkSwitch(path, value) {
  if (typeof value === "boolean") return value;
  throw mustBe(path, "true or false", value);
}

/**
 * @param {string} path
 * @param {unknown} value
 */
export function checkName(path, value, longest = LONGEST_NAME) {
  if (typeof value === "string" && value.trim() !== "" && value.length <= longest) return value;
  throw mustBe(path, `text of 1 to ${longest} characters`, value);
}

/**
 * @param {string} path
 * @param {unknown[]} values
 */
export function checkDistinct(path, values) {
  const seen = new Set();
  for (const value of values) {
    if (seen.has(value)) throw new FieldError(path, `${path} has ${JSON.stringify(value)} twice.`);
    seen.add(value);
  }
}

/**
 * Reads JSON however it was saved. A syntax error gives its line.
 * @param {unknown} source Text or bytes. Anything else is taken to be read already.
 * @returns {unknown}
 */
export function readJson(source) {
  if (typeof source !== "string" && !(source instanceof Uint8Array)) return source;
  const text = typeof source === "string" ? source.replace(/^\uFEFF/, "") : decodeText(source);
  if (text.trim() === "") throw new FieldError("", "It is empty.");
  const value = parse(text);
  checkKeysOnce(text);
  // A report gives its scenes back as their files had them.
  if (isObject(value) && Object.hasOwn(value, "scenes")) annotateMember(text, value, "scenes");
  return value;
}

/**
 * JSON.parse keeps the last of two equal keys, which would run another experiment than was meant.
 * @param {string} text Valid JSON.
 */
function checkKeysOnce(text) {
  /** @type {Set<string>[]} The keys of each object that is open. */
  const open = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(JSON_TOKENS)) {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (!colon) continue;
    const keys = open[open.length - 1];
    if (keys.has(key) && !isComment(key)) {
      throw new FieldError(key, `${key} is given twice, again at ${placeIn(text, index)}.`);
    }
    keys.add(key);
  }
}

/**
 * @param {string} text
 * @param {number} position
 */
function placeIn(text, position) {
  const lines = text.slice(0, position).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    const { position, cause } = findJsonFault(text);
    throw new FieldError("", `It is not valid JSON at ${placeIn(text, position)}: ${cause}.`);
  }
}
