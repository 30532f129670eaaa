// What surrounds a circuit. None of it stands on the road.

import { mix, shade } from "../draw/color.js";
import { regularPolygon } from "../draw/plane.js";
import { scatter } from "../draw/scatter.js";
import { faceLight } from "../draw/surface.js";
import { clearance, extent } from "./rings.js";

/**
 * @import { Surface } from "../draw/surface.js"
 * @import { Palette } from "../palette.js"
 * @import { Point, Scene } from "../types.js"
 */

const TREE_SITES = 900; // at most, so a large circuit costs no more than a small one

/**
 * Grass under the whole circuit, fading into the page beyond it.
 * @param {Surface} ground
 * @param {Scene} scene
 * @param {Palette} palette
 */
export function addLawn(ground, scene, palette) {
  const { centre, width, height } = extent(scene.boundary);
  /** @type {(size: number) => Point[]} */
  const oval = (size) =>
    regularPolygon([0, 0], size, 32).map(([x, y]) => [
      centre[0] + x * width,
      centre[1] + y * height,
    ]);
  const [inner, outer] = [oval(0.42), oval(0.75)];
  ground.fill(inner, 0, palette.lawn);
  inner.forEach((from, index) => {
    const next = (index + 1) % inner.length;
    ground.band(
      { from, to: inner[next], z: 0, color: palette.lawn },
      { from: outer[index], to: outer[next], z: 0, color: palette.page },
    );
  });
}

/**
 * A fir of two tiers.
 * @param {Surface} surface
 * @param {Point} centre
 * @param {number} radius
 * @param {import("../types.js").Triple} color
 */
function addFir(surface, centre, radius, color) {
  for (const tier of [0, 1]) {
    const skirt = regularPolygon(centre, radius * (1 - 0.32 * tier), 6, centre[0] + tier / 2);
    const z = radius * (0.3 + 0.95 * tier);
    skirt.forEach((from, index) => {
      const to = skirt[(index + 1) % skirt.length];
      const lit = shade(color, faceLight(to, from) ** 2 + 0.1 * tier);
      surface.vertex(from, z, shade(lit, 0.9));
      surface.vertex(to, z, shade(lit, 0.9));
      surface.vertex(centre, z + 1.5 * radius, shade(lit, 1.15));
    });
  }
}

/**
 * Clumps of firs, the same for the same circuit.
 * @param {Surface} surface
 * @param {Surface} ground
 * @param {Scene} scene
 * @param {import("./rings.js").Edge[]} walls
 * @param {Palette} palette
 */
export function addTrees(surface, ground, scene, walls, palette) {
  const { left, bottom, centre, width, height } = extent(scene.boundary);
  const { sponsor, start, width: road = 8 } = scene.environment;
  const spacing = Math.max(3, Math.sqrt((width * height) / TREE_SITES));
  /** @type {(point: Point, place: { position: Point } | undefined, reach: number) => boolean} */
  const near = ([x, y], place, reach) =>
    Boolean(place && Math.hypot(x - place.position[0], y - place.position[1]) < reach);
  for (let column = 0; column * spacing < width; column++) {
    for (let row = 0; row * spacing < height; row++) {
      const dice = (/** @type {number} */ which) => scatter(column * 8 + which, row);
      if (dice(0) > 1.5 * scatter(column >> 2, (row >> 1) + 500) - 0.5) continue;
      /** @type {Point} */
      const point = [
        left + (column + 0.7 * dice(1)) * spacing,
        bottom + (row + 0.7 * dice(2)) * spacing,
      ];
      const radius = Math.min(spacing, 5) * (0.24 + 0.18 * dice(3));
      if (near(point, sponsor, 0.8 * (sponsor?.size ?? 11)) || near(point, start, 1.4 * road))
        continue;
      // The corners are left bare, because Whole arena frames only the track.
      if (Math.hypot((point[0] - centre[0]) / width, (point[1] - centre[1]) / height) > 0.58)
        continue;
      if (clearance(walls, point) > -1.2 - 2 * radius) continue;
      const shadow = regularPolygon([point[0] + 0.3 * radius, point[1] - 0.15 * radius], radius, 8);
      ground.fill(shadow, 0, mix(palette.lawn, palette.shadow, palette.neon ? 0.5 : 0.1));
      addFir(surface, point, radius, mix(palette.tree, palette.wallFace, 0.7 * dice(4)));
    }
  }
}
