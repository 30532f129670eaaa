/**
 * Places in a document, and reading and replacing the value at one. Nothing is changed in place:
 * a new document shares every untouched part with the old one, which makes history cheap.
 * @typedef {(string | number)[]} Path
 */

export { formatPath } from "../../wasm/scene-input.js";

const STEP = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[\]]+)/g;

/**
 * Reads a path as diagnostics write it: `bodies[1].mass`, `agent_types["heavy tug"]`.
 * @param {string} text
 * @returns {Path}
 */
export function parsePath(text) {
  return [...text.matchAll(STEP)].map(([, index, quoted, plain]) =>
    index ? Number(index) : (plain ?? JSON.parse(quoted)),
  );
}

/**
 * Whether JSON would write it between braces.
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether `path` is `ancestor` or lies under it. @type {(path: Path, ancestor: Path) => boolean} */
export const isWithin = (path, ancestor) => ancestor.every((key, depth) => path[depth] === key);

/** @type {(a: Path, b: Path) => boolean} */
export const samePath = (a, b) => a.length === b.length && isWithin(a, b);

/**
 * @param {unknown} root
 * @param {Path} path
 * @returns {unknown} undefined when there is nothing there
 */
export function getAt(root, path) {
  let value = root;
  for (const key of path) {
    const holds = typeof value === "object" && value !== null && Object.hasOwn(value, key);
    value = holds ? Reflect.get(Object(value), key) : undefined;
  }
  return value;
}

/**
 * Makes the objects and lists on the way where they are missing.
 * @template T
 * @param {T} root
 * @param {Path} path
 * @param {unknown} value undefined removes the key, or the item of a list
 * @returns {T} `root` itself when nothing changes
 */
export function setAt(root, path, value) {
  if (getAt(root, path) === value) return root;
  if (path.length === 0) return /** @type {T} */ (value);
  const [key, ...rest] = path;
  const child = setAt(getAt(root, [key]), rest, value);
  if (typeof key === "number") {
    const list = Array.isArray(root) ? root : [];
    return /** @type {T} */ (list.toSpliced(key, 1, ...(child === undefined ? [] : [child])));
  }
  const object = { ...root, [key]: child };
  if (child === undefined) Reflect.deleteProperty(object, key);
  return object;
}

/**
 * The list at a path; empty when the document has none there.
 * @param {unknown} root
 * @param {Path} path
 * @returns {unknown[]}
 */
export function listAt(root, path) {
  const value = getAt(root, path);
  return Array.isArray(value) ? value : [];
}
