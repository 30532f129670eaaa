/**
 * The geometry of a body's shapes, in the body's frame. Of any kind, a shape is a core of points
 * grown by a radius. Edits and thumbnails need that of shapes that have not been compiled.
 * @import { ShapeFields } from "../../wasm/types/mechanism.js"
 * @import { Point } from "./geometry.js"
 * @typedef {Partial<ShapeFields>} Shape
 */
import {
  advance,
  arcBetween,
  around,
  between,
  boundsOf,
  cross,
  directionOf,
  distance,
  distanceToSegment,
  edgesOf,
  fine,
  finePoint,
  fromFrame,
  heading,
  leftOf,
  ringContains,
  scale,
  signedArea,
  subtract,
  wrapAngle,
} from "./geometry.js";

/** The fields that give each kind its geometry, with the compiler's defaults. */
const GEOMETRY = {
  circle: { position: [0, 0], radius: 0.5 },
  capsule: { from: [-0.5, 0], to: [0.5, 0], radius: 0.1 },
  box: { position: [0, 0], angle: 0, size: [1, 1], radius: 0 },
  polygon: { vertices: [], radius: 0 },
};

/** Radians between the points of a rounded corner. */
const ARC_STEP = Math.PI / 16;

/** @type {Point[]} */
const BOX_CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];

/** A shape with the geometry that it leaves out. @param {Shape} shape */
export const completed = ({ kind = "circle", ...fields }) =>
  /** @type {Required<ShapeFields>} */ ({ kind, ...GEOMETRY[kind], ...fields });

/**
 * Whether a field belongs to other kinds of shape only.
 * @param {Shape} shape
 * @param {string} name
 */
export const isForeignTo = ({ kind = "circle" }, name) =>
  !(name in GEOMETRY[kind]) && Object.values(GEOMETRY).some((fields) => name in fields);

/**
 * A circle's centre, a capsule's ends, or the corners of a box or a polygon.
 * @param {Shape} shape
 * @returns {Point[]}
 */
export function coreOf(shape) {
  const { kind, position, angle, size, from, to, vertices } = completed(shape);
  if (kind === "circle") return [position];
  if (kind === "capsule") return [from, to];
  if (kind === "polygon") return vertices;
  return BOX_CORNERS.map(([x, y]) => fromFrame({ position, angle }, [x * size[0], y * size[1]]));
}

/**
 * Metres from a point to a shape; 0 within it.
 * @param {Shape} shape
 * @param {Point} point
 */
export function gapToShape(shape, point) {
  const core = coreOf(shape);
  if (ringContains(core, point)) return 0;
  const gaps = edgesOf(core).map((ends) => distanceToSegment(point, ...ends));
  return Math.max(0, Math.min(...gaps) - completed(shape).radius);
}

/**
 * A ring around a shape.
 * @param {Shape} shape
 * @param {number} [margin] metres
 * @returns {Point[]}
 */
export function outlineOf(shape, margin = 0) {
  const radius = completed(shape).radius + margin;
  const corners = coreOf(shape).filter(
    (point, index, all) => index === 0 || distance(point, all[index - 1]) > 0,
  );
  if (corners.length === 1) {
    return Array.from({ length: (2 * Math.PI) / ARC_STEP }, (_, step) =>
      advance(corners[0], directionOf(step * ARC_STEP), radius),
    );
  }
  const ring = signedArea(corners) < 0 ? corners.toReversed() : corners;
  return ring.flatMap((corner, index) =>
    raysAround(around(ring, index - 1), corner, around(ring, index + 1)).map((ray) =>
      advance(corner, ray, radius),
    ),
  );
}

/**
 * The outward directions at a corner of a counterclockwise ring.
 * @param {Point} before
 * @param {Point} corner
 * @param {Point} after
 */
function raysAround(before, corner, after) {
  const arriving = heading(before, corner);
  const leaving = heading(corner, after);
  const [first, last] = [arriving, leaving].map((along) => scale(leftOf(along), -1));
  if (cross(arriving, leaving) < 0) return [first, last];
  // A capsule's end is a half turn, which has no shorter arc until it is split at its tip.
  const tip = distance(arriving, leaving) > 1 ? heading(leaving, arriving) : first;
  return [...arcBetween(first, tip, ARC_STEP), ...arcBetween(tip, last, ARC_STEP)];
}

/**
 * A shape with its points moved.
 * @param {Shape} shape
 * @param {(point: Point) => Point} map
 * @param {number} [turn] the radians by which `map` turns
 * @returns {Shape}
 */
export function mapShape(shape, map, turn = 0) {
  const { kind, position, angle, from, to, vertices } = completed(shape);
  const place = (/** @type {Point} */ point) => finePoint(map(point));
  if (kind === "capsule") return { ...shape, from: place(from), to: place(to) };
  if (kind === "polygon") return { ...shape, vertices: vertices.map(place) };
  const turned = kind === "box" && turn !== 0 && { angle: fine(wrapAngle(angle + turn)) };
  return { ...shape, position: place(position), ...turned };
}

/**
 * @param {Shape} shape
 * @param {number} factor about the body's origin
 * @returns {Shape}
 */
export function scaleShape(shape, factor) {
  const { kind, size, radius } = completed(shape);
  return {
    ...mapShape(shape, (point) => scale(point, factor)),
    ...(kind === "box" && { size: finePoint(scale(size, factor)) }),
    ...(radius > 0 && { radius: fine(radius * factor) }),
  };
}

/**
 * A shape of another kind, in about the same room, with the same colour and contacts.
 * @param {Shape} shape
 * @param {ShapeFields["kind"]} kind
 * @returns {Shape}
 */
export function withKind(shape, kind) {
  const { min, max } = boundsOf(outlineOf(shape));
  const position = finePoint(between(min, max, 0.5));
  const size = finePoint(subtract(max, min));
  const radius = fine(Math.min(...size) / 2);
  /** @type {Point} */
  const along = size[0] >= size[1] ? [1, 0] : [0, 1];
  const [from, to] = [-1, 1].map((side) =>
    finePoint(advance(position, along, side * (Math.max(...size) / 2 - radius))),
  );
  const geometry = {
    circle: { position, radius },
    capsule: { from, to, radius },
    box: { position, size },
    polygon: { vertices: coreOf({ kind: "box", position, size }).map(finePoint) },
  };
  const kept = Object.entries(shape).filter(([name]) => !(name in GEOMETRY[completed(shape).kind]));
  return { ...Object.fromEntries(kept), kind, ...geometry[kind] };
}
