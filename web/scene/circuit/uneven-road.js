/**
 * Roads whose given line is not their middle, because they are wider on one side of it.
 * @import { Point } from "../geometry.js"
 * @import { Station } from "../regions.js"
 * @typedef {Station & { label?: string, leftward?: number }} GivenStation `leftward` is how many
 *   metres to the left of the point the middle of the road lies. A label says where the station
 *   came from: "row 7".
 */
import {
  add,
  advance,
  around,
  between,
  cross,
  distance,
  distanceToSegment,
  dot,
  heading,
  leftOf,
  length,
  signedArea,
} from "../geometry.js";
import { remainderOf, strokeLoop } from "../regions.js";

/** A long stretch gets this many more stations near each end, half a half-width apart. */
const END_STATIONS = 12;
/** How far along the line a corner can disturb the middle, in multiples of the offset. */
const CORNER_REACH = 16;
/** The share by which rounding may put a point off its distance from the line. */
const SLACK = 1e-4;

/** @param {GivenStation[]} line */
export const isUneven = (line) => line.some(({ leftward }) => leftward);

/**
 * The line with its width on one side.
 * @param {GivenStation[]} line
 * @param {"inner" | "outer"} side
 * @param {number} [extra] metres to add
 * @returns {Station[]}
 */
export function sideOf(line, side, extra = 0) {
  const isLeftInner = signedArea(line.map(({ point }) => point)) > 0;
  const sign = isLeftInner === (side === "inner") ? 1 : -1;
  return line.map(({ point, halfWidth, leftward = 0 }) => ({
    point,
    halfWidth: halfWidth + sign * leftward + extra,
  }));
}

/**
 * The road is the loop grown by its outer widths, less the loop shrunk by its inner ones.
 * @param {GivenStation[]} line
 * @param {number} extra metres to add on each side
 */
export function shapesOf(line, extra) {
  const loop = line.map(({ point }) => point);
  return {
    open: [loop, ...strokeLoop(sideOf(line, "outer", extra))],
    solid: remainderOf([loop], strokeLoop(sideOf(line, "inner", extra))),
  };
}

/**
 * The middle of the road. Moved to the inside of a tight corner, points would pass each other and
 * tie a knot. Those are the ones that end up nearer to another part of the line, and are left out.
 * @param {GivenStation[]} line with no repeated station
 * @returns {Station[]}
 */
export function middleOf(line) {
  return line.flatMap((station, index) =>
    [atCorner(line, index), ...alongStretch(station, around(line, index + 1))]
      .filter(({ point, offset }) => {
        const error = clearance(line, index, point, CORNER_REACH * offset) - offset;
        return Math.abs(error) <= SLACK * offset;
      })
      .map(({ point, halfWidth }) => ({ point, halfWidth })),
  );
}

/**
 * @param {GivenStation[]} line
 * @param {number} index
 */
function atCorner(line, index) {
  const { point, halfWidth, leftward = 0 } = line[index];
  const entry = heading(around(line, index - 1).point, point);
  const exit = heading(point, around(line, index + 1).point);
  const bisector = leftOf(add(entry, exit));
  // Inside a corner the two offset stretches meet in a mitre. Outside, an arc joins them.
  const isInside = cross(entry, exit) * leftward > 0;
  const divisor = isInside ? 1 + dot(entry, exit) : length(bisector);
  const moved = advance(point, bisector, leftward / (divisor || 1));
  return { point: moved, halfWidth, offset: Math.abs(leftward) };
}

/**
 * Stations near the ends of a stretch, which keep it straight if its corners are left out.
 * @param {GivenStation} from
 * @param {GivenStation} to
 */
function alongStretch(from, to) {
  const step = from.halfWidth / 2 / distance(from.point, to.point);
  const early = Array.from({ length: END_STATIONS }, (_, count) => (count + 1) * step).filter(
    (share) => share < 0.45,
  );
  const normal = leftOf(heading(from.point, to.point));
  return [...early, ...early.map((share) => 1 - share).reverse()].map((share) => {
    const blend = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * share;
    const leftward = blend(from.leftward ?? 0, to.leftward ?? 0);
    return {
      point: advance(between(from.point, to.point, share), normal, leftward),
      halfWidth: blend(from.halfWidth, to.halfWidth),
      offset: Math.abs(leftward),
    };
  });
}

/**
 * The distance from a point to the stretch that starts at `index`, and to those around it.
 * @param {GivenStation[]} line
 * @param {number} index
 * @param {Point} point
 * @param {number} reach metres to look along the line, each way
 */
function clearance(line, index, point, reach) {
  const stretch = (/** @type {number} */ at) => [
    around(line, at).point,
    around(line, at + 1).point,
  ];
  const [start, end] = stretch(index);
  let least = distanceToSegment(point, start, end);
  for (const direction of [-1, 1]) {
    let covered = 0;
    for (let count = 1; count < line.length && covered <= reach; count++) {
      const [from, to] = stretch(index + direction * count);
      least = Math.min(least, distanceToSegment(point, from, to));
      covered += distance(from, to);
    }
  }
  return least;
}
