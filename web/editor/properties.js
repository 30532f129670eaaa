/**
 * The model behind the generated forms: what a field of the field table shows, and where that
 * value comes from.
 * @import { Field, FieldTable } from "../../wasm/types/fields.js"
 * @import { SceneDocument } from "../../wasm/types/scene.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Shown } from "./selection.js"
 * @typedef {{ value: unknown, authored: boolean, source: string }} Property `source` is a few
 *   words on where a value that is not authored comes from
 */
import { nextContactPair, retie, setNamedBody } from "../scene/edits/mechanism.js";
import { BODY_NAME_FIELDS, freeName } from "../scene/edits/names.js";
import { setValue } from "../scene/edits/values.js";
import {
  authoredValue,
  isShape,
  isVertex,
  nameOf,
  pathsIn,
  pointsOf,
  shapeAt,
  shapesOf,
} from "../scene/entities.js";
import { bodyNamed, jointsOf } from "../scene/linkage.js";
import { formatPath, getAt, samePath, setAt } from "../scene/paths.js";
import { isPart, partOfKind } from "./part-fields.js";

/** @param {Path} path */
const holdsBodyName = (path) =>
  path.length === 3 && BODY_NAME_FIELDS[path[0]]?.includes(String(path[2]));

/**
 * @param {Shown} draft
 * @param {Field} field
 * @param {Path} path
 * @returns {Property}
 */
export function readProperty({ shown, description }, field, path) {
  const own = isVertex(path) ? pointsOf(shown, path)[0] : getAt(shown, path);
  if (own !== undefined) return { value: own, authored: true, source: "" };
  // The harvest task moves a tether's end to its hook, so there the resolved value would mislead.
  const isRewired = path[0] === "tethers" && field.default !== undefined && !field.derived;
  const resolved = isRewired ? undefined : getAt(description.scene, path);
  const value = resolved ?? field.default;
  const shortened = typeof value === "number" ? Number(value.toPrecision(7)) : value;
  return {
    value: shortened,
    authored: false,
    source: sourceOf({ shown, description }, path, value),
  };
}

/**
 * @param {Shown} draft
 * @param {Path} path
 * @param {unknown} value
 */
function sourceOf({ description }, path, value) {
  const origins = path.map((_, depth) => description.origins[formatPath(path.slice(0, depth + 1))]);
  const type = origins.findLast(Boolean)?.match(/^type:(.*)$/s)?.[1];
  if (type !== undefined) return `from ${description.scene.agent_types[type]?.label ?? type}`;
  return value === undefined ? "not set" : "default";
}

/**
 * What one field shows for several things. Where they differ it is empty, so that any value that
 * is entered counts as a change.
 * @template T
 * @param {T[]} values
 */
export function sharedValue([first, ...others]) {
  const mixed = others.some((other) => JSON.stringify(other) !== JSON.stringify(first));
  return { value: mixed ? undefined : first, mixed };
}

/**
 * The fields of an object. Those of an actuator or an extension depend on its kind.
 * @param {FieldTable} table
 * @param {Field} field
 * @param {unknown} value
 * @returns {Field[]}
 */
export function fieldsOf(table, field, value) {
  const own = field.fields ?? [];
  if (field.type !== "actuator" && field.type !== "extension") return own;
  const plugins = field.type === "actuator" ? table.actuators : table.extensions;
  const choices = plugins.map(({ kind }) => kind);
  const plugin = plugins.find(({ kind }) => kind === getAt(value, ["kind"]));
  return [
    ...own.map((each) => (each.name === "kind" ? { ...each, choices } : each)),
    ...(plugin?.fields ?? []),
  ];
}

/**
 * The least that a new value of a field must hold.
 * @param {Field} field
 * @returns {unknown}
 */
export function startingValue(field) {
  if (field.default !== undefined) return field.default;
  if (field.type === "text") return field.choices?.[0] ?? "";
  if (field.type === "point") return [0, 0];
  if (field.type === "flag") return false;
  if (field.type === "number" || field.type === "integer") return Math.max(1, field.low ?? 1);
  if (field.type === "list") {
    return Array.from({ length: field.low ?? 0 }, () => field.item && startingValue(field.item));
  }
  return requiredValues(field.fields ?? []);
}

/** @param {Field[]} fields */
const requiredValues = (fields) =>
  Object.fromEntries(
    fields.filter(({ required }) => required).map((field) => [field.name, startingValue(field)]),
  );

/**
 * A new entry for a list, chosen so that the scene stays valid.
 * @param {Shown} draft
 * @param {Field} list
 * @param {Path} path
 */
export function newItem({ shown, description }, list, path) {
  if (samePath(path, ["no_contact"])) return nextContactPair(shown);
  if (path.at(-1) === "sensors") {
    const taken = description.names.map(({ name }) => name);
    return { name: freeName("sensor", taken) };
  }
  if (!samePath(path, ["formation_pairs"])) return list.item && startingValue(list.item);
  const { bodies, formation_pairs: pairs, formation_distance: distance } = description.scene;
  const vehicles = [...bodies.keys()].filter((index) => bodies[index].controlled);
  for (const b of vehicles) {
    const taken = pairs.flatMap((pair) =>
      pair.a === b || pair.b === b ? [pair.a + pair.b - b] : [],
    );
    const a = vehicles.find((other) => other < b && !taken.includes(other));
    if (a !== undefined) return { a, b, distance };
  }
  throw new Error("There is no further pair of vehicles. Place another vehicle first.");
}

/**
 * Sets a field, and the few others that cannot be valid without it.
 * @param {FieldTable} table
 * @param {SceneDocument} document
 * @param {Path} path
 * @param {unknown} value
 */
export function writeProperty(table, document, path, value) {
  const parent = path.slice(0, -1);
  if (parent.at(-1) === "actuator" && path.at(-1) === "kind") {
    if (value === undefined) return setValue(document, parent, undefined);
    const fields = table.actuators.find(({ kind }) => kind === value)?.fields ?? [];
    return setValue(document, parent, { kind: value, ...requiredValues(fields) });
  }
  if (holdsBodyName(path)) return setNamedBody(document, path, Number(value ?? -1));
  if (path.at(-1) === "kind" && isPart(parent)) {
    const part = isShape(parent) ? shapeAt(document, parent) : Object(getAt(document, parent));
    return setValue(document, parent, partOfKind(parent, part, value));
  }
  if (path[0] === "tethers" && path[2] === "to_world") {
    return retie(document, Number(path[1]), value === true);
  }
  const edited = setValue(document, path, value);
  if (parent.at(-1) === "visual" && value === "kit" && !getAt(edited, [...parent, "parts"])) {
    return setAt(edited, [...parent, "parts"], [{ shape: "box", size: [1.4, 0.8, 0.4] }]);
  }
  return samePath(parent, ["evaluation"]) && path[1] !== "max_frames"
    ? completeGoal(edited, value)
    : edited;
}

/**
 * A goal's metric and target come together or not at all.
 * @param {SceneDocument} document
 * @param {unknown} changed the value just given to one of them
 * @returns {SceneDocument}
 */
function completeGoal(document, changed) {
  const { metric, target, ...rest } = document.evaluation ?? {};
  if (changed === undefined) return { ...document, evaluation: rest };
  const lap = metric === "gates" ? document.gates?.length : undefined;
  return {
    ...document,
    evaluation: { metric: metric ?? "reward", target: target ?? (lap || 1), ...rest },
  };
}

/**
 * Whether a field does anything for a body, so that a rock's form does not offer it an engine.
 * @param {SceneDocument} document
 * @param {Path} body
 * @param {string} name
 */
export function mattersTo(document, body, name) {
  if (getAt(document, [...body, name]) !== undefined) return true;
  const has = (/** @type {string} */ key) => Boolean(authoredValue(document, body, key));
  if (["thrust", "torque", "actuator", "flight_capable"].includes(name)) return has("controlled");
  if (["velocity", "omega"].includes(name)) {
    return !has("fixed") && jointsOf(document, Number(body[1])).length === 0;
  }
  const hasShapes = shapesOf(document, Number(body[1])).length > 0;
  if (["radius", "vertices"].includes(name)) return !hasShapes;
  if (name === "density") return hasShapes;
  return name !== "respawn" || has("cargo");
}

/**
 * "Body 2 · Rocket", or "Body 2 · lander" once it has a name.
 * @param {Shown} draft
 * @param {Path} path
 */
export function describeEntity({ description }, path) {
  const name = getAt(description.scene, [...path, "name"]);
  if (name) return `${nameOf(path)} · ${name}`;
  if (isShape(path)) return `${nameOf(path)} · ${getAt(description.scene, [...path, "kind"])}`;
  if (path[0] !== "bodies") return nameOf(path);
  const { bodies, agent_types: types } = description.scene;
  const { agent_type: type = "", cargo } = bodies[Number(path[1])];
  return [nameOf(path), types[type]?.label ?? (cargo && "Rock")].filter(Boolean).join(" · ");
}

/**
 * What an end of a tether, a joint or a pair may be, by name. Other fields have no such list.
 * @param {Shown} draft
 * @param {Field} field
 * @param {Path} path
 * @returns {{ value: string, label: string }[] | undefined} each value is a body's index
 */
export function bodyChoices(draft, { name, low = 0 }, path) {
  const [list] = path;
  const isEnd =
    (list === "tethers" || list === "formation_pairs") && (name === "a" || name === "b");
  if (!isEnd && !holdsBodyName(path)) return undefined;
  const { bodies } = draft.description.scene;
  const choices = pathsIn(draft.shown, "bodies")
    .filter(([, index]) => list !== "formation_pairs" || bodies[Number(index)].controlled)
    .map((body) => ({ value: String(body[1]), label: describeEntity(draft, body) }));
  if (name === "parent") return [{ value: "-1", label: "The world" }, ...choices];
  return low < 0 ? [{ value: "-1", label: "None: detached" }, ...choices] : choices;
}

/**
 * The one of those choices that a field's value stands for.
 * @param {Shown} draft
 * @param {unknown} value an index, a name, or nothing for the world
 */
export const chosenBody = ({ shown }, value) =>
  String(typeof value === "string" ? bodyNamed(shown, value) : (value ?? -1));
