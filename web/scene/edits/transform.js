/**
 * Edits that move things.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Path } from "../paths.js"
 * @import { Edited } from "./edit.js"
 */
import {
  authoredValue,
  frameOf,
  isBody,
  isShape,
  jointAt,
  PLACED_LISTS,
  pathsIn,
  pointsOf,
  ringAt,
  ringsOf,
  shapeAt,
  shapesOf,
} from "../entities.js";
import {
  add,
  between,
  boundsOf,
  directionOf,
  fine,
  finePoint,
  fromFrame,
  intoFrame,
  rotate,
  subtract,
  tidy,
  wrapAngle,
} from "../geometry.js";
import { isHinge, jointsOf, withDescendants } from "../linkage.js";
import { getAt, listAt, samePath, setAt } from "../paths.js";
import { mapShape } from "../shapes.js";
import { indicesUnder, setRing } from "./edit.js";
import { setValue } from "./values.js";

/**
 * How moved things are rounded. A millimetre would show in a small mechanism.
 * @param {SceneDocument} document
 */
function roundingOf(document) {
  const hasShapes = document.bodies.some((_, body) => shapesOf(document, body).length > 0);
  return hasShapes || document.joints ? fine : tidy;
}

/**
 * A selection, with all that hangs from its bodies by joints.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @returns {Path[]}
 */
export function withCarried(document, selection) {
  const bodies = withDescendants(document, indicesUnder(selection, ["bodies"]));
  return [...selection.filter((path) => !isBody(path)), ...bodies.map((body) => ["bodies", body])];
}

/**
 * Moving a hinge moves its pivot. A slider or a weld has no place of its own, and moves its body.
 * A tether follows its bodies, so moving one moves only an end that is tied to the world.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {Point} offset metres
 * @returns {Edited}
 */
export function move(document, selection, offset) {
  const held = selection.map((path) => {
    if (path[0] !== "joints") return path;
    const { joint, body } = jointAt(document, path);
    return isHinge(joint) ? path : ["bodies", body];
  });
  const shift = (/** @type {Point} */ point) => add(point, offset);
  return { document: mapPoints(document, withCarried(document, held), shift, 0) };
}

/**
 * Turns the selection about a point. Bodies turn with it, and so do their velocities.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {number} angle radians, counterclockwise
 * @param {Point} [pivot]
 * @returns {Edited}
 */
export function turn(document, selection, angle, pivot = pivotOf(document, selection)) {
  const rotation = directionOf(angle);
  const round = roundingOf(document);
  const carried = withCarried(document, selection);
  const swing = (/** @type {Point} */ point) =>
    add(pivot, rotate(subtract(point, pivot), rotation));
  const swung = mapPoints(document, carried, swing, angle);
  const turned = mapItems(swung, carried, "bodies", (path) => {
    const earlier = Number(authoredValue(document, path, "angle") ?? 0);
    const velocity = /** @type {Point | undefined} */ (authoredValue(document, path, "velocity"));
    return {
      angle: round(wrapAngle(earlier + angle)),
      ...(velocity && { velocity: rotate(velocity, rotation).map(round) }),
    };
  });
  return { document: turnSliders(turned, carried, angle) };
}

/**
 * A slider's axis is in its body's frame, and so turns with it. But a body that swings on a hinge
 * must leave the sliders before that hinge lying as they were, such as a walker's along the floor.
 * @param {SceneDocument} document
 * @param {Path[]} turned
 * @param {number} angle
 */
function turnSliders(document, turned, angle) {
  const bodies = indicesUnder(turned, ["bodies"]);
  const names = [...bodies].flatMap((body) => document.bodies[body].name ?? []);
  const chosen = indicesUnder(turned, ["joints"]);
  return mapItems(document, pathsIn(document, "joints"), "joints", (path) => {
    const { joint, body } = jointAt(document, path);
    const fellows = jointsOf(document, body);
    const swings = fellows.slice(fellows.indexOf(joint)).some(isHinge);
    const follows = bodies.has(body) && (!swings || names.some((name) => name === joint.parent));
    const turns = Number(follows || chosen.has(Number(path[1]))) - Number(bodies.has(body));
    if (joint.kind !== "slider" || turns === 0) return {};
    return { axis: finePoint(rotate(joint.axis ?? [1, 0], directionOf(turns * angle))) };
  });
}

/**
 * What a selection turns about: a lone body's hinge, or else its middle.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 */
export function pivotOf(document, selection) {
  const isLoneBody = selection.length === 1 && isBody(selection[0]);
  const body = Number(selection[0][1]);
  const hinge = isLoneBody && jointsOf(document, body).findLast(isHinge);
  if (!hinge) return centreOf(document, selection);
  return fromFrame(frameOf(document, body), hinge.anchor ?? [0, 0]);
}

/**
 * The middle of the box around a selection.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 */
export function centreOf(document, selection) {
  const { min, max } = boundsOf(selection.flatMap((path) => pointsOf(document, path)));
  return between(min, max, 0.5);
}

/**
 * Gives a gate another place in the order; the gates between shift by one.
 * @param {SceneDocument} document
 * @param {number} from
 * @param {number} to
 * @returns {Edited}
 */
export function reorderGate(document, from, to) {
  const gates = document.gates ?? [];
  const place = Math.min(gates.length - 1, Math.max(0, to));
  if (place === from) return { document };
  const reordered = gates.toSpliced(from, 1).toSpliced(place, 0, gates[from]);
  return { document: { ...document, gates: reordered }, selection: [["gates", place]] };
}

/**
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {(point: Point) => Point} exact
 * @param {number} angle the radians by which `exact` turns
 */
function mapPoints(document, selection, exact, angle) {
  const round = roundingOf(document);
  const map = (/** @type {Point} */ point) => /** @type {Point} */ (exact(point).map(round));
  let edited = mapParts(document, selection, exact, angle);
  for (const list of PLACED_LISTS) {
    edited = mapItems(edited, selection, list, (path) => ({
      position: map(pointsOf(document, path)[0]),
    }));
  }
  for (const ring of ringsOf(document)) {
    const isWhole = selection.some((path) => samePath(path, ring));
    const chosen = indicesUnder(selection, ring);
    if (!isWhole && chosen.size === 0) continue;
    const vertices = ringAt(document, ring).map((point, index) =>
      isWhole || chosen.has(index) ? map(point) : point,
    );
    edited = setRing(edited, ring, vertices);
  }
  return edited;
}

/**
 * Moves the selected shapes and pivots within the bodies that stay, and tethers' ends in the world.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {(point: Point) => Point} map
 * @param {number} angle
 */
function mapParts(document, selection, map, angle) {
  const moving = indicesUnder(selection, ["bodies"]);
  /** @type {(body: number) => (point: Point) => Point} */
  const within = (body) => (point) => {
    const frame = frameOf(document, body);
    return finePoint(intoFrame(frame, map(fromFrame(frame, point))));
  };
  let edited = document;
  for (const path of selection.filter(isShape)) {
    const body = Number(path[1]);
    if (moving.has(body)) continue;
    edited = setValue(edited, path, mapShape(shapeAt(document, path), within(body), angle));
  }
  edited = mapItems(edited, selection, "joints", (path) => {
    const { joint, body } = jointAt(document, path);
    const stays = moving.has(body) || !isHinge(joint);
    return stays ? {} : { anchor: within(body)(joint.anchor ?? [0, 0]) };
  });
  return mapItems(edited, selection, "tethers", (path) =>
    getAt(document, [...path, "to_world"])
      ? { anchor_b: finePoint(map(pointsOf(document, path)[1])) }
      : {},
  );
}

/**
 * Overlays fields on the selected entries of one list.
 * @param {SceneDocument} document
 * @param {Path[]} selection
 * @param {string} list
 * @param {(path: Path) => object} fieldsOf
 */
function mapItems(document, selection, list, fieldsOf) {
  const chosen = indicesUnder(selection, [list]);
  if (chosen.size === 0) return document;
  const items = listAt(document, [list]).map((item, index) =>
    chosen.has(index) ? { ...Object(item), ...fieldsOf([list, index]) } : item,
  );
  return setAt(document, [list], items);
}
