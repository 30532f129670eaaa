// The lab's mark, as in web/public/favicon.svg, and the gantry that carries it.

import { mix, rgb } from "../draw/color.js";
import { lettering } from "../draw/lettering.js";
import { placed, regularPolygon } from "../draw/plane.js";

/**
 * @import { Surface } from "../draw/surface.js"
 * @import { Palette } from "../palette.js"
 * @import { Point, Triple } from "../types.js"
 */

/** @typedef {(x: number, y: number) => Point} Placing */

const BRAND = ["#5b2fd6", "#b9a2ff", "#ffffff", "#ffd873"].map(rgb);
const DECK = 3.4; // metres above the road

/**
 * Three futures that branch from one present, on a unit square centred on the origin.
 * @param {Surface} surface
 * @param {Placing} at
 * @param {number} size
 * @param {number} z
 * @param {Triple[]} colors Unchosen branches, the chosen one, and its end.
 */
function addMark(surface, at, size, z, [faint, bright, goal]) {
  /** @type {(x: number, y: number) => Point} From the icon's 64-unit grid. */
  const icon = (x, y) => at((size * (x - 32)) / 64, (size * (32 - y)) / 64);
  /** @type {(bend: Point, end: Point) => Point[]} */
  const branch = (bend, end) =>
    [0, 0.2, 0.4, 0.6, 0.8, 1].map((t) => {
      const [a, b, c] = [(1 - t) ** 2, 2 * t * (1 - t), t * t];
      return icon(16 * a + bend[0] * b + end[0] * c, 48 * a + bend[1] * b + end[1] * c);
    });
  /** @type {(x: number, y: number, radius: number, color: Triple) => void} */
  const dot = (x, y, radius, color) =>
    surface.fill(regularPolygon(icon(x, y), (size * radius) / 64, 20), z + 0.02, color);
  const width = (size * 4.5) / 64;
  surface.ribbon(branch([25, 36], [21, 17]), width, z, faint);
  surface.ribbon(branch([28, 39], [47, 43]), width, z, faint);
  surface.ribbon([icon(16, 48), icon(45, 19)], width, z + 0.01, bright);
  dot(21, 17, 4.5, faint);
  dot(47, 43, 4.5, faint);
  dot(16, 48, 6, bright);
  dot(45, 19, 7, goal);
}

/**
 * The mark, painted on the grass.
 * @param {Surface} ground
 * @param {Point} centre
 * @param {number} size
 * @param {Palette} palette
 */
export function addSponsor(ground, centre, size, palette) {
  const [tile, ...inks] = BRAND.map((color) => mix(palette.lawn, color, palette.neon ? 0.5 : 0.8));
  const corner = 0.23 * size;
  const outline = [0, 1, 2, 3].flatMap((quarter) => {
    const middle = placed(centre, (quarter * Math.PI) / 2)(size / 2 - corner, size / 2 - corner);
    return regularPolygon(middle, corner, 24, (quarter * Math.PI) / 2).slice(0, 7);
  });
  ground.fill(outline, 0, tile);
  addMark(ground, placed(centre, 0), size, 0, inks);
}

/**
 * @param {Placing} at
 * @param {number} x The centre.
 * @param {number} length
 * @param {number} width
 */
function rectangle(at, x, length, width) {
  const [left, right] = [x - length / 2, x + length / 2];
  return [at(left, width / 2), at(right, width / 2), at(right, -width / 2), at(left, -width / 2)];
}

/**
 * A bridge over the start line. Its sign faces up, where the camera is.
 * @param {Surface} surface
 * @param {Point} centre
 * @param {number} heading Of the road.
 * @param {number[]} reach From the centre to the left post, and to the right one.
 * @param {Palette} palette
 */
export function addGantry(surface, centre, heading, [left, right], palette) {
  const middle = placed(centre, heading)(0, (left - right) / 2);
  const span = left + right;
  // The lettering runs along the beam whichever way reads from left to right.
  const at = placed(middle, heading + (Math.sin(heading) > 0.01 ? -Math.PI : Math.PI) / 2);
  const [tile, ...inks] = BRAND;
  const steel = mix(palette.wallFace, palette.muted, 0.6);
  for (const x of [-span / 2, span / 2]) {
    surface.prism(rectangle(at, x, 0.45, 0.7), 0, DECK, steel, steel);
  }
  const height = Math.min(0.72, span / 13);
  const z = DECK + 0.5;
  surface.prism(rectangle(at, 0, span + 0.6, 2 * height), DECK, z, mix(tile, steel, 0.5), tile);
  addMark(surface, (x, y) => at(x - 4 * height, y), 2 * height, z + 0.03, inks);
  for (const stroke of lettering("FGC LAB")) {
    const points = stroke.map(([x, y]) => at((x + 1) * height, y * height));
    surface.ribbon(points, 0.19 * height, z + 0.03, inks[1]);
  }
}
