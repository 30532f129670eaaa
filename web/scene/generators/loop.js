/**
 * Random closed routes. A route is the outline of a patch of grid cells, with its corners shaken.
 * It can fold back on itself, yet never crosses or crowds itself, so no seed is ever rejected.
 * @import { Point } from "../geometry.js"
 * @import { Random } from "./random.js"
 */
import { add, around, cross, distance, edgesOf, scale, subtract } from "../geometry.js";

/** A cell's neighbours, counterclockwise; the even ones share a side with it. @type {Point[]} */
const NEIGHBOURS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];
/** A cell's corners, counterclockwise from the one where its right side begins. @type {Point[]} */
const CORNERS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];
/** The share of the points along a straight that stay, to become kinks. */
const KINK_SHARE = 0.25;

/**
 * @param {Random} random
 * @param {object} grid
 * @param {Point} grid.extent columns and rows
 * @param {number} grid.cells how many the patch takes
 * @param {number} grid.pitch a cell's side, in metres
 * @param {number} grid.shake how far a corner may move along each axis, in metres
 * @returns {Point[]} corners in travelling order; the longest straight joins the first two
 */
export function randomLoop(random, { extent, cells, pitch, shake }) {
  const outline = outlineOf(growPatch(random, extent, cells));
  const corners = outline
    .filter((_, index) => turnsAt(outline, index) || random.between(0, 1) < KINK_SHARE)
    .map((point) =>
      add(scale(point, pitch), [random.between(-shake, shake), random.between(-shake, shake)]),
    );
  if (random.between(0, 1) < 0.5) corners.reverse();
  const lengths = edgesOf(corners).map(([from, to]) => distance(from, to));
  const longest = lengths.indexOf(Math.max(...lengths));
  return corners.map((_, index) => around(corners, longest + index));
}

/**
 * @param {Point[]} ring
 * @param {number} index
 */
function turnsAt(ring, index) {
  const point = ring[index];
  return (
    cross(subtract(point, around(ring, index - 1)), subtract(around(ring, index + 1), point)) !== 0
  );
}

/**
 * @param {Random} random
 * @param {Point} extent
 * @param {number} count
 */
function growPatch(random, [columns, rows], count) {
  /** @type {Point[]} */
  const grid = Array.from({ length: columns * rows }, (_, index) => [
    index % columns,
    Math.floor(index / columns),
  ]);
  const first = random.pick(grid);
  const patch = new Map([[String(first), first]]);
  while (patch.size < count) {
    const joinable = grid.filter((cell) => !patch.has(String(cell)) && canJoin(patch, cell));
    // Cells that touch the patch along one side only grow arms, and arms make hairpins.
    const tips = joinable.filter((cell) => sidesShared(patch, cell) === 1);
    const cell = random.pick(tips.length > 0 ? tips : joinable);
    patch.set(String(cell), cell);
  }
  return patch;
}

/** @type {(patch: Map<string, Point>, cell: Point) => boolean[]} */
const neighboursTaken = (patch, cell) =>
  NEIGHBOURS.map((step) => patch.has(String(add(cell, step))));

/** @type {(patch: Map<string, Point>, cell: Point) => number} */
const sidesShared = (patch, cell) =>
  neighboursTaken(patch, cell).filter((taken, index) => taken && index % 2 === 0).length;

/**
 * A cell whose taken neighbours form one unbroken run can neither close a hole nor pinch the outline.
 * @param {Map<string, Point>} patch
 * @param {Point} cell
 */
function canJoin(patch, cell) {
  const taken = neighboursTaken(patch, cell);
  const runs = taken.filter((isTaken, index) => isTaken && !around(taken, index - 1)).length;
  return runs === 1 && sidesShared(patch, cell) > 0;
}

/** The grid points around a patch, counterclockwise. @param {Map<string, Point>} patch */
function outlineOf(patch) {
  /** @type {Map<string, Point>} */
  const next = new Map();
  for (const cell of patch.values()) {
    const taken = neighboursTaken(patch, cell);
    for (const [side, [from, to]] of edgesOf(CORNERS).entries()) {
      if (!taken[2 * side]) next.set(String(add(cell, from)), add(cell, to));
    }
  }
  const outline = [...next.values()].slice(0, 1);
  while (outline.length < next.size) {
    outline.push(/** @type {Point} */ (next.get(String(outline.at(-1)))));
  }
  return outline;
}
