// Turns a scene, however it is given, into the bytes that the compiler reads.

import { FgcError } from "./native.js";

/**
 * A scene document, its JSON text, or the bytes of its file.
 * @typedef {object | string | Uint8Array | ArrayBuffer} SceneInput
 */

const NESTING_LIMIT = 64;

/**
 * @param {(string | number)[]} keys
 * @returns {string} Such as `bodies[1].mass` or `agent_types["heavy tug"]`.
 */
export function formatPath(keys) {
  const steps = keys.map((key) =>
    typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key)
      ? `.${key}`
      : `[${JSON.stringify(key)}]`,
  );
  return steps.join("").replace(/^\./, "");
}

/**
 * Refuses what JSON.stringify would quietly turn into null, or choke on.
 * @param {unknown} value
 * @param {(string | number)[]} keys The way to `value`; it is pushed and popped on the way down.
 */
function checkValue(value, keys) {
  /** @type {(code: string, fault: string, way?: typeof keys) => FgcError} */
  const refusal = (code, fault, way = keys) =>
    new FgcError(code, `${formatPath(way)} ${fault}.`, formatPath(way));
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw refusal("not_finite", `must be a finite number, not ${value}`);
  }
  const isHole = value === undefined && typeof keys.at(-1) === "number";
  if (isHole || ["bigint", "function", "symbol"].includes(typeof value)) {
    throw refusal("wrong_type", `holds a value that JSON cannot (${typeof value})`);
  }
  if (typeof value !== "object" || value === null) return;
  if (keys.length >= NESTING_LIMIT) {
    const fault = `contains itself, or is nested more than ${NESTING_LIMIT} deep`;
    throw refusal("too_deep", fault, keys.slice(0, 3));
  }
  const list = asList(value);
  for (const [key, child] of Array.isArray(list) ? list.entries() : Object.entries(value)) {
    keys.push(key);
    checkValue(child, keys);
    keys.pop();
  }
}

/**
 * A typed array stands for the list of its numbers.
 * @param {unknown} value
 */
function asList(value) {
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Float64Array} */ (value)) : value;
}

/**
 * @param {SceneInput} scene
 * @returns {Uint8Array}
 */
export function sceneBytes(scene) {
  if (scene instanceof Uint8Array) return scene;
  if (scene instanceof ArrayBuffer) return new Uint8Array(scene);
  if (typeof scene === "string") return new TextEncoder().encode(scene);
  if (typeof scene !== "object" || scene === null) {
    const message = `A scene is an object, JSON text or the bytes of a file, not ${String(scene)}.`;
    throw new FgcError("wrong_type", message, "");
  }
  checkValue(scene, []);
  return new TextEncoder().encode(JSON.stringify(scene, (_, value) => asList(value)));
}
