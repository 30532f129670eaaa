/**
 * Closed centre lines: making one from a few corners, and walking along one.
 * @import { Point } from "../geometry.js"
 * @import { Station } from "../regions.js"
 * @typedef {Station & { forward: Point }} Pose a station, and the direction of travel there
 * @typedef {{ point: Point, width: number, radius?: number }} Corner
 *   `radius` is that of the bend; without one the bend is as wide as its two straights allow.
 */
import {
  advance,
  arcBetween,
  around,
  between,
  cross,
  distance,
  dot,
  heading,
  leftOf,
} from "../geometry.js";

/** The angle between the stations of a bend, in radians. */
const BEND_STEP = 0.1;
/** Stations nearer to each other than this many metres are one station. */
const SAME_PLACE = 1e-3;

/**
 * Leaves out each station that repeats the one before it, and a last one that repeats the first.
 * @template {Station} T
 * @param {T[]} line
 * @param {number} [share] of the half-width: stations this close count as repeats too
 */
export function withoutRepeats(line, share = 0) {
  /** @type {T[]} */
  const kept = [];
  /** @type {(a: Station, b: Station) => boolean} */
  const same = (a, b) => distance(a.point, b.point) < Math.max(SAME_PLACE, share * a.halfWidth);
  for (const station of line) {
    if (kept.length === 0 || !same(station, around(kept, -1))) kept.push(station);
  }
  while (kept.length > 1 && same(kept[0], around(kept, -1))) kept.pop();
  return kept;
}

/**
 * Joins corners by straights and circular bends. The line begins halfway along the straight
 * from the first corner to the second.
 * @param {Corner[]} corners
 * @returns {Station[]}
 */
export function roundCorners(corners) {
  const bends = corners.map((_, index) => bendAt(corners, index + 1));
  const from = around(around(bends, -1), -1);
  const to = bends[0][0];
  const start = {
    point: between(from.point, to.point, 0.5),
    halfWidth: (from.halfWidth + to.halfWidth) / 2,
  };
  return withoutRepeats([start, ...bends.flat()]);
}

/**
 * @param {Corner[]} corners
 * @param {number} index
 * @returns {Station[]}
 */
function bendAt(corners, index) {
  const { point, width, radius: wanted = Infinity } = around(corners, index);
  const before = around(corners, index - 1).point;
  const after = around(corners, index + 1).point;
  const entry = heading(before, point);
  const exit = heading(point, after);
  const halfWidth = width / 2;
  // A bend of radius r leaves each straight r tan(turn / 2) from the corner; the sign is the side.
  const tangent = cross(entry, exit) / (1 + dot(entry, exit));
  if (!(Math.abs(tangent) > 1e-3 && Math.abs(tangent) < 1e3)) return [{ point, halfWidth }];
  const room = Math.min(distance(before, point), distance(point, after)) / 2;
  const reach = Math.min(room, wanted * Math.abs(tangent));
  const radius = reach / tangent;
  const centre = advance(advance(point, entry, -reach), leftOf(entry), radius);
  return arcBetween(entry, exit, BEND_STEP).map((forward, step, arc) => {
    // The width eases towards the neighbour's, so that bends which touch meet without a ledge.
    const fromApex = (2 * step) / (arc.length - 1) - 1;
    const neighbour = around(corners, index + Math.sign(fromApex));
    const share = (Math.abs(fromApex) * reach) / (distance(point, neighbour.point) || 1);
    return {
      point: advance(centre, leftOf(forward), -radius),
      halfWidth: halfWidth + (neighbour.width / 2 - halfWidth) * share,
    };
  });
}

/** A centre line, addressed by the distance along it. */
export class Lap {
  /** @param {Station[]} line with no repeated station */
  constructor(line) {
    this.line = line;
    /** Metres from the start to each station, and last to the start again. */
    this.marks = [0];
    for (const [index, { point }] of line.entries()) {
      this.marks.push(this.marks[index] + distance(point, around(line, index + 1).point));
    }
    this.length = this.marks[line.length];
    const widths = line.map(
      ({ halfWidth }, index) =>
        (halfWidth + around(line, index + 1).halfWidth) *
        (this.marks[index + 1] - this.marks[index]),
    );
    this.meanWidth = widths.reduce((sum, width) => sum + width, 0) / this.length;
    this.leastWidth =
      2 * line.reduce((least, { halfWidth }) => Math.min(least, halfWidth), Infinity);
  }

  /**
   * @param {number} metres from the start; wraps around in both directions
   * @returns {Pose}
   */
  at(metres) {
    const wrapped = metres - this.length * Math.floor(metres / this.length);
    let low = 0;
    let high = this.line.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.marks[middle] <= wrapped) low = middle;
      else high = middle;
    }
    const from = this.line[low];
    const to = around(this.line, high);
    const share = (wrapped - this.marks[low]) / (this.marks[high] - this.marks[low]);
    return {
      point: between(from.point, to.point, share),
      halfWidth: from.halfWidth + (to.halfWidth - from.halfWidth) * share,
      forward: heading(from.point, to.point),
    };
  }
}
