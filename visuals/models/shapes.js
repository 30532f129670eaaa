// Geometry and colours that the built-in models share.

import {
  CylinderGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";

/** @import { Part } from "../types.js" */

export const SHELL = "#f4f2ff";
export const METAL = "#8f8bb0";
export const CARBON = "#403b60";
export const RUBBER = "#35314d";
export const GLASS = "#5fe6ff";
export const LAMP = "#fff6cf";
export const TAIL_LAMP = "#ff4d6d";

/**
 * A solid of revolution about the x axis.
 * @param {number[][]} profile [x, radius], from tail to nose.
 * @param {number} [sides]
 */
export function spindle(profile, sides = 12) {
  const points = profile.map(([x, radius]) => new Vector2(radius, x));
  return new LatheGeometry(points, sides).rotateZ(-Math.PI / 2);
}

/**
 * An outline in plan, raised from z = 0, whose top is smaller than its foot.
 * @param {number[][]} outline [x, y]
 * @param {number} height
 * @param {number} [taper] The size of the top, as a share of the foot's.
 */
export function slab(outline, height, taper = 1) {
  const shape = new Shape(outline.map(([x, y]) => new Vector2(x, y)));
  const geometry = new ExtrudeGeometry(shape, { depth: height, bevelEnabled: false });
  const centre = outline.reduce((sum, [x]) => sum + x, 0) / outline.length;
  const { position } = geometry.attributes;
  for (let index = 0; index < position.count; index++) {
    if (position.getZ(index) === 0) continue;
    const x = centre + (position.getX(index) - centre) * taper;
    position.setXY(index, x, position.getY(index) * taper);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * Completes an outline from its left half.
 * @param {number[][]} half [x, y], from nose to tail.
 */
export function mirrored(half) {
  return [...half, ...half.map(([x, y]) => [x, -y]).reverse()];
}

/**
 * @param {number} length
 * @param {number} width
 * @param {number} height
 */
export function blob(length, width, height) {
  return new SphereGeometry(0.5, 10, 6).rotateX(Math.PI / 2).scale(length, width, height);
}

/**
 * The parts for the left side and for the right.
 * @param {(side: number) => Part[]} parts `side` is 1 or -1.
 */
export function bothSides(parts) {
  return [...parts(1), ...parts(-1)];
}

/**
 * A tyre with a bright bar through its hub, so that it is seen to turn.
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} width
 * @param {Part["motion"]} motion
 * @returns {Part[]}
 */
export function wheel(x, y, radius, width, motion) {
  const position = [x, y, radius];
  const geometry = new CylinderGeometry(radius, radius, width, 10);
  const size = [1.3 * radius, width + 0.03, 0.45 * radius];
  return [
    { geometry, position, motion, color: RUBBER },
    { shape: "box", size, position, motion, color: SHELL },
  ];
}

/**
 * A flame that streams back from `position`. Its white core is the fatter near the nozzle.
 * @param {number[]} position
 * @param {number} length
 * @param {number} radius
 * @returns {Part[]}
 */
export function flame(position, length, radius) {
  /** @type {[string, number, number][]} */
  const layers = [
    ["#ff6a3d", 1, 0.9],
    ["#ffb63d", 0.68, 1],
    ["#fff3c4", 0.38, 1.08],
  ];
  return layers.map(([color, reach, girth]) => {
    const profile = [
      [-length * reach, 0],
      [-0.35 * length * reach, radius * girth],
      [0, 0.7 * radius * girth],
    ];
    return { geometry: spindle(profile, 8), position, color, emissive: true, motion: "thrust" };
  });
}
