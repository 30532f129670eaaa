// Checks on what callers pass, made before anything crosses into C, where a wrong length would
// be read as memory and a fraction would be cut short.

import { FgcError } from "./native.js";

export const DEFAULT_SEED = 7;
export const MAX_SEED = 2 ** 32 - 1;
export const MAX_THREADS = 64;
/** Of a scene's file, or a policy's. */
export const MOST_DOCUMENT_BYTES = 8 * 1024 * 1024;

/** @param {unknown} value */
function show(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  return value.constructor?.name ?? "an object";
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 */
export function checkInteger(name, value, least, most) {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  const message = `${name} must be a whole number from ${least} to ${most}, not ${show(value)}.`;
  throw new FgcError("bad_argument", message);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function checkFinite(name, value) {
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new FgcError("bad_argument", `${name} must be a finite number, not ${show(value)}.`);
}

/**
 * Requires a typed or plain array of `rows` × `columns` numbers.
 * @param {string} name
 * @param {ArrayLike<number>} values
 * @param {number} rows
 * @param {number} [columns]
 */
export function checkShape(name, values, rows, columns = 1) {
  const isTyped = ArrayBuffer.isView(values);
  const isList = isTyped || Array.isArray(values);
  if (!isList || values.length !== rows * columns) {
    const shape = columns === 1 ? "" : ` (${rows} × ${columns})`;
    const given = isList ? values.length : show(values);
    const message = `${name} must be an array of ${rows * columns} numbers${shape}, not ${given}.`;
    throw new FgcError("bad_shape", message);
  }
  if (isTyped) return;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) checkFinite(`${name}[${i}]`, values[i]);
  }
}

/**
 * Requires `count` whole numbers. C checks the range of an Int32Array's.
 * @param {string} name
 * @param {ArrayLike<number>} values
 * @param {number} count
 * @param {number} most
 */
export function checkIntegers(name, values, count, most) {
  checkShape(name, values, count);
  if (values instanceof Int32Array) return;
  for (let i = 0; i < count; i++) checkInteger(`${name}[${i}]`, values[i], 0, most);
}

/**
 * @param {string} name
 * @param {unknown} bytes
 */
export function checkBytes(name, bytes) {
  if (bytes instanceof Uint8Array) return bytes;
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw new FgcError("bad_argument", `${name} must be a Uint8Array, not ${show(bytes)}.`);
}
