// Points and frames in the plane of the world. Nothing here needs three.js.

/** @import { Point } from "../types.js" */

const CABLE_PIECES = 16;

/**
 * Maps local coordinates to the world.
 * @param {Point} origin
 * @param {number} angle
 * @param {number} [scale]
 * @returns {(x: number, y: number) => Point}
 */
export function placed([originX, originY], angle, scale = 1) {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return (x, y) => [originX + x * cos - y * sin, originY + x * sin + y * cos];
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @param {number} sides
 * @param {number} [angle] Of the first corner.
 */
export function regularPolygon(centre, radius, sides, angle = 0) {
  const corner = (/** @type {number} */ index) => angle + (2 * Math.PI * index) / sides;
  return Array.from({ length: sides }, (_, index) => placed(centre, corner(index))(radius, 0));
}

/**
 * @param {ArrayLike<number>} a
 * @param {ArrayLike<number>} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * Maps a body's frame to the world. Body -1 is the arena.
 * @param {Float32Array} poses [body][x, y, angle]
 * @param {number} body
 */
export function frameOf(poses, body) {
  if (body < 0) return placed([0, 0], 0);
  return placed([poses[3 * body], poses[3 * body + 1]], poses[3 * body + 2]);
}

/**
 * A cable is straight when taut, and bows by as much as it is slack.
 * @param {Point} from
 * @param {Point} to
 * @param {number} length
 * @returns {Point[]}
 */
export function cablePath(from, to, length) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const span = Math.hypot(dx, dy) || 1e-6;
  // A parabola of sag s over a span d is longer than d by about 8s² / 3d.
  const sag = Math.sqrt((3 * span * Math.max(0, length - span)) / 8);
  const bow = (-sag * Math.tanh((4 * dx) / span)) / span;
  return Array.from({ length: CABLE_PIECES + 1 }, (_, piece) => {
    const along = piece / CABLE_PIECES;
    const aside = 4 * along * (1 - along) * bow;
    return [from[0] + dx * along - dy * aside, from[1] + dy * along + dx * aside];
  });
}
