/**
 * Playable space from overlapping shapes, through Clipper2's integer booleans. Clipper's own
 * offsetting is not used: it takes one width for a whole path, and calls Math.sin.
 * @import { Point } from "./geometry.js"
 * @typedef {{ point: Point, halfWidth: number }} Station a place on a centre line
 * @typedef {{ boundary: Point[], holes: Point[][] }} Walls
 */
import { Clipper, FillRule } from "clipper2-ts";
import {
  advance,
  arcBetween,
  around,
  cross,
  findCrossing,
  heading,
  leftOf,
  signedArea,
} from "./geometry.js";

/** Clipper works on whole millimetres. */
const UNITS_PER_METRE = 1000;
/** The angle between the vertices of a rounded joint, in radians. */
const JOINT_STEP = 0.15;
const MOST_ATTEMPTS = 6;

/** @param {Point[]} ring */
const toPath = (ring) =>
  ring.map(([x, y]) => ({
    x: Math.round(x * UNITS_PER_METRE),
    y: Math.round(y * UNITS_PER_METRE),
  }));

/** @type {(path: { x: number, y: number }[]) => Point[]} */
const toRing = (path) => path.map(({ x, y }) => [x / UNITS_PER_METRE, y / UNITS_PER_METRE]);

/** Under the non-zero rule, shapes add up only if they all wind one way. @param {Point[][]} shapes */
const toSolids = (shapes) =>
  shapes.map((shape) => toPath(signedArea(shape) < 0 ? shape.toReversed() : shape));

/**
 * Shapes that together cover a closed line drawn with its widths: a slab for each segment and a
 * wedge on the outside of each bend. Overlaps on the inside vanish in the union, which is why a
 * corner tighter than the half-width needs no special case.
 * @param {Station[]} line
 * @returns {Point[][]}
 */
export function strokeLoop(line) {
  const normals = line.map(({ point }, index) =>
    leftOf(heading(point, around(line, index + 1).point)),
  );
  return line.flatMap((from, index) => {
    const to = around(line, index + 1);
    const normal = normals[index];
    const nextNormal = around(normals, index + 1);
    const slab = [
      ...[1, 0, -1].map((side) => advance(from.point, normal, side * from.halfWidth)),
      ...[-1, 0, 1].map((side) => advance(to.point, normal, side * to.halfWidth)),
    ];
    const outward = cross(normal, nextNormal) >= 0 ? -to.halfWidth : to.halfWidth;
    const rim = arcBetween(normal, nextNormal, JOINT_STEP).map((ray) =>
      advance(to.point, ray, outward),
    );
    return [slab, [to.point, ...rim]];
  });
}

/**
 * Drops the vertices of a ring that change its course by less than `tolerance` metres.
 * @param {Point[]} ring
 * @param {number} tolerance
 */
export function simplifyRing(ring, tolerance) {
  const epsilon = tolerance * UNITS_PER_METRE;
  const kept = Clipper.ramerDouglasPeucker(toPath(ring), epsilon);
  // That pass treats the ring as an open path, and so always keeps the two ends of its seam.
  return toRing(Clipper.simplifyPath(kept, epsilon / 4, true));
}

/**
 * The walls around the union of `open` shapes, less the `solid` ones. Open space shrinks by
 * `inset` on every side, so draw it that much larger. In return no wall is thinner than twice the
 * inset, which leaves room to simplify the rings.
 * @param {Point[][]} open
 * @param {Point[][]} solid
 * @param {{ inset: number, tolerance: number }} metres `tolerance` is how far a simplified wall
 *   may stray, and is less than the inset
 * @returns {Walls}
 */
export function carveWalls(open, solid, { inset, tolerance }) {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    // Open space can still pinch to a hair, whose sides then meet. A little more inset closes it.
    const walls = carveOnce(open, solid, inset * (1 + attempt / 10), tolerance);
    if (!findCrossing([walls.boundary, ...walls.holes])) return walls;
  }
  throw new Error("The walls are too intricate to trace. Smooth the line or its widths.");
}

/**
 * @param {Point[][]} open
 * @param {Point[][]} solid
 * @param {number} inset
 * @param {number} tolerance
 * @returns {Walls}
 */
function carveOnce(open, solid, inset, tolerance) {
  const speck = 16 * inset * inset;
  /** @type {(paths: { x: number, y: number }[][], within: number) => Point[][]} */
  const toCleanRings = (paths, within) =>
    paths
      .map((path) => simplifyRing(toRing(path), within))
      .filter((ring) => Math.abs(signedArea(ring)) > speck);

  const carved = Clipper.difference(toSolids(open), toSolids(solid), FillRule.NonZero);
  const outlines = toCleanRings(carved, inset / 16);
  const rims = outlines.flatMap((ring) =>
    strokeLoop(ring.map((point) => ({ point, halfWidth: inset }))),
  );
  const shrunk = Clipper.difference(outlines.map(toPath), toSolids(rims), FillRule.NonZero);
  const rings = toCleanRings(shrunk, tolerance).sort((a, b) => signedArea(b) - signedArea(a));
  return { boundary: rings[0] ?? [], holes: rings.filter((ring) => signedArea(ring) < 0) };
}

/**
 * What is left of some shapes without the others, where that has no holes.
 * @param {Point[][]} shapes
 * @param {Point[][]} removed
 */
export function remainderOf(shapes, removed) {
  const paths = Clipper.difference(toSolids(shapes), toSolids(removed), FillRule.NonZero);
  return paths.map(toRing).filter((ring) => signedArea(ring) > 0);
}
