/**
 * Edits that add something.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @import { Edited } from "./edit.js"
 */
import { BUILT_IN_TYPES } from "../agent-types.js";
import { authoredValue, endsOf, frameOf, pathsIn, ringAt } from "../entities.js";
import { finePoint, intoFrame, length } from "../geometry.js";
import { getAt, setAt } from "../paths.js";
import { append, setRing } from "./edit.js";

/** What each new thing starts as, and the list that it joins. */
export const STARTING_VALUES = {
  rock: {
    list: "bodies",
    values: { radius: 0.9, mass: 0.5, drag: 0.5, cargo: true, respawn: true },
  },
  pickup: { list: "pickups", values: { radius: 0.5 } },
  base: { list: "bases", values: { radius: 4 } },
  refinery: { list: "refineries", values: { radius: 3 } },
  gate: { list: "gates", values: { radius: 2.5 } },
  well: { list: "gravity", values: { strength: 60, softening: 3 } },
};

const HOOK = { b: -1, automatic: true, hook_range: 2.5 };

/**
 * @param {SceneDocument} document
 * @param {keyof typeof STARTING_VALUES} kind
 * @param {{ position: Point, radius?: number }} placement
 * @returns {Edited}
 */
export function place(document, kind, placement) {
  const { list, values } = STARTING_VALUES[kind];
  return append(document, list, [
    Object.assign({ position: placement.position }, values, placement),
  ]);
}

/**
 * Readies a scene for a body of some type, copying in a built-in one that it lacks. The first
 * vehicle that can fly would turn a map into a side view, so such a scene is told to stay a map.
 * @param {SceneDocument} document
 * @param {string} type
 */
export function withAgentType(document, type) {
  const path = ["agent_types", type];
  const typed = setAt(document, path, getAt(document, path) ?? getAt(BUILT_IN_TYPES, [type]));
  const flies = (/** @type {Path} */ body) =>
    ["controlled", "flight_capable"].every((key) => authoredValue(typed, body, key));
  const isSettled = typed.environment?.flight !== undefined || pathsIn(typed, "bodies").some(flies);
  return isSettled || !flies([...path, "physics"])
    ? typed
    : setAt(typed, ["environment", "flight"], false);
}

/**
 * In the harvest task a vehicle is of no use without a hook, so it arrives with one like the others'.
 * @param {SceneDocument} document
 * @param {string} type one of the scene's agent types, or a built-in one
 * @param {{ position: Point, angle?: number }} placement
 * @returns {Edited}
 */
export function placeBody(document, type, placement) {
  const added = append(withAgentType(document, type), "bodies", [
    { agent_type: type, ...placement },
  ]);
  const [body] = added.selection;
  if (document.task !== "harvest" || !authoredValue(added.document, body, "controlled"))
    return added;
  return { ...added, document: connect(added.document, Number(body[1]), Number(body[1])).document };
}

/**
 * Joins two bodies by a tether. A body joined to itself gets a hook that catches rocks.
 * @param {SceneDocument} document
 * @param {number} a
 * @param {number} b
 * @returns {Edited}
 */
export function connect(document, a, b) {
  if (a !== b) return append(document, "tethers", [{ a, b }]);
  const model = document.tethers?.find((tether) => tether.automatic && endsOf(tether).length === 1);
  return append(document, "tethers", [Object.assign({ a }, model ?? HOOK, { a })]);
}

/**
 * Ties a point of a body to a point of another body, or of the world.
 * @param {SceneDocument} document
 * @param {{ body: number, point: Point }} from
 * @param {{ body: number, point: Point }} to its `body` is -1 for the world
 * @returns {Edited}
 */
export function tie(document, from, to) {
  if (from.body === to.body) return connect(document, from.body, to.body);
  /** @type {(key: string, end: typeof from) => object} */
  const anchor = (key, { body, point }) => {
    const local = finePoint(body < 0 ? point : intoFrame(frameOf(document, body), point));
    return length(local) > 0 ? { [key]: local } : {};
  };
  const ends = { a: from.body, ...(to.body < 0 ? { to_world: true } : { b: to.body }) };
  return append(document, "tethers", [
    { ...ends, ...anchor("anchor_a", from), ...anchor("anchor_b", to) },
  ]);
}

/** @type {(document: SceneDocument, ring: Point[]) => Edited} */
export const addHole = (document, ring) => append(document, "holes", [ring]);

/** @type {(document: SceneDocument, ring: Point[]) => Edited} */
export const setBoundary = (document, ring) => ({
  document: setRing(document, ["boundary"], ring),
  selection: [["boundary"]],
});

/**
 * @param {SceneDocument} document
 * @param {Path} ring
 * @param {number} index the new vertex's
 * @param {Point} point
 * @returns {Edited}
 */
export function insertVertex(document, ring, index, point) {
  const vertices = ringAt(document, ring).toSpliced(index, 0, point);
  return { document: setRing(document, ring, vertices), selection: [[...ring, index]] };
}
