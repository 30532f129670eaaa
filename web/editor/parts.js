/**
 * Finding the parts of a mechanism under a pointer, and where joints are drawn.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 */
import { frameOf, jointAt, pathsIn, pointsOf, shapeAt, shapePathsOf } from "../scene/entities.js";
import {
  advance,
  angleOf,
  directionOf,
  distance,
  distanceToSegment,
  intoFrame,
  subtract,
} from "../scene/geometry.js";
import { isHinge } from "../scene/linkage.js";
import { completed, gapToShape } from "../scene/shapes.js";

/** A joint's marks extend this many of the pointer's reaches, where nothing else sizes them. */
export const JOINT_REACHES = 5;

/**
 * A body's shapes under or beside a point, the nearest and then the last drawn first.
 * @param {SceneDocument} document
 * @param {number} body
 * @param {Point} point
 * @param {number} slack metres
 */
export function shapesAt(document, body, point, slack) {
  const local = intoFrame(frameOf(document, body), point);
  return shapePathsOf(document, body)
    .map((path) => ({ path, gap: gapToShape(shapeAt(document, path), local) }))
    .filter(({ gap }) => gap <= slack)
    .reverse()
    .sort((a, b) => a.gap - b.gap);
}

/**
 * The points of a body that a pivot or a tether is most often meant for: its origin, its circles'
 * centres and its capsules' ends.
 * @param {SceneDocument} document
 * @param {number} body
 */
export function landmarksOf(document, body) {
  const round = shapePathsOf(document, body).filter((path) =>
    ["circle", "capsule"].includes(completed(shapeAt(document, path)).kind),
  );
  return [["bodies", body], ...round].flatMap((path) => pointsOf(document, path));
}

/**
 * A joint's motion, drawn as a line: a slider's rail, or an arc about a hinge's pivot. The arc is
 * where the body's origin would point.
 * @param {SceneDocument} document
 * @param {Path} path
 * @param {number} reach
 */
export function trackOf(document, path, reach) {
  const { joint, body } = jointAt(document, path);
  const { limits, axis = [1, 0], reference = 0 } = joint;
  const { position, angle } = frameOf(document, body);
  const [pivot] = pointsOf(document, path);
  const span = JOINT_REACHES * reach;
  if (joint.kind === "slider") {
    const along = directionOf(angle + angleOf(axis));
    return {
      pivot,
      range: limits ?? [reference - span, reference + span],
      /** @param {number} q */
      pointAt: (q) => advance(pivot, along, q - reference),
      /** @param {Point} point */
      valueAt: (point) =>
        reference + intoFrame({ position: pivot, angle: angleOf(along) }, point)[0],
    };
  }
  const zero = distance(position, pivot) > 0 ? angleOf(subtract(position, pivot)) : angle;
  const sense = joint.clockwise ? -1 : 1;
  return {
    pivot,
    range: isHinge(joint) ? limits : undefined,
    /** @param {number} q */
    pointAt: (q) => advance(pivot, directionOf(zero + sense * (q - reference)), span),
    /** @param {Point} point */
    valueAt: (point) =>
      reference + sense * angleOf(intoFrame({ position: pivot, angle: zero }, point)),
  };
}

/**
 * The joints whose pivot or rail is beside a point, the nearest first.
 * @param {SceneDocument} document
 * @param {Point} point
 * @param {number} reach
 * @returns {Path[]}
 */
export function jointsAt(document, point, reach) {
  const gapTo = (/** @type {Path} */ path) => {
    const { pivot, range, pointAt } = trackOf(document, path, reach);
    const isRail = range && jointAt(document, path).joint.kind === "slider";
    if (!isRail) return distance(point, pivot);
    return distanceToSegment(point, pointAt(range[0]), pointAt(range[1]));
  };
  return pathsIn(document, "joints")
    .filter((path) => gapTo(path) <= reach)
    .sort((a, b) => gapTo(a) - gapTo(b));
}
