/** Which fields of a shape, a joint, a motor, a sensor or a tether do anything, given its others. */
/** @import { Path } from "../scene/paths.js" */
import { isForeignTo, withKind } from "../scene/shapes.js";

const WELD_FIELDS = ["name", "kind", "body", "parent"];

const RAY_FIELDS = ["range", "spread", "angle", "position", "level", "sees"];

/** @type {Record<string, (owner: any, name: string) => boolean>} */
const IDLE_FIELDS = {
  shapes: isForeignTo,
  joints({ kind = "hinge" }, name) {
    if (kind === "weld") return !WELD_FIELDS.includes(name);
    return kind === "hinge" ? name === "axis" : name === "clockwise" || name === "anchor";
  },
  motor: ({ kind = "force" }, name) =>
    (name === "stiffness" && kind !== "position") || (name === "damping" && kind === "force"),
  sensors: ({ kind = "rays" }, name) =>
    kind !== "rays" && (RAY_FIELDS.includes(name) || (name === "count" && kind !== "targets")),
  tethers: ({ rigid, to_world: isTied }, name) =>
    (rigid && ["stiffness", "damping"].includes(name)) ||
    (isTied && ["b", "automatic", "hook_range"].includes(name)),
};

/** What the object at a path is: the name of its list, or its own. @param {Path} path */
const sortOf = (path) => String(path.at(typeof path.at(-1) === "number" ? -2 : -1));

/** @param {Path} path of an object */
export const isPart = (path) =>
  path[0] !== "problem" && path.length > 1 && Object.hasOwn(IDLE_FIELDS, sortOf(path));

/**
 * @param {Path} path of the object that has the field
 * @param {unknown} owner that object
 * @param {string} name
 */
export const isIdle = (path, owner, name) =>
  isPart(path) && Boolean(IDLE_FIELDS[sortOf(path)](Object(owner), name));

/**
 * A part of another kind, without the fields that only the old kind read.
 * @param {Path} path
 * @param {object} part
 * @param {any} kind undefined for the default one
 */
export function partOfKind(path, part, kind) {
  if (sortOf(path) === "shapes") return withKind(part, kind ?? "circle");
  // A count of rays would be too many targets.
  const changed = { ...part, kind, ...(sortOf(path) === "sensors" && { count: undefined }) };
  return Object.fromEntries(
    Object.entries(changed).filter(
      ([name, value]) => value !== undefined && !isIdle(path, changed, name),
    ),
  );
}
