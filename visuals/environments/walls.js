import { Group } from "three";
import { mix } from "../draw/color.js";
import { ORDER } from "../draw/quads.js";
import { Strokes } from "../draw/strokes.js";
import { Surface } from "../draw/surface.js";
import { offsetRings } from "./rings.js";

/**
 * @import { Point, Scene, Triple } from "../types.js"
 * @import { Studio } from "../types.js"
 */

/** @typedef {{ z: number, color: Triple, alpha?: number }} Side */

/**
 * Fills the space between rings and their offsets.
 * @param {Surface} surface
 * @param {Point[][]} rings
 * @param {Point[][]} offsets
 * @param {Side} near
 * @param {Side} far
 */
export function addBands(surface, rings, offsets, near, far) {
  rings.forEach((ring, which) => {
    ring.forEach((from, index) => {
      const next = (index + 1) % ring.length;
      surface.band(
        { ...near, from, to: ring[next] },
        { ...far, from: offsets[which][index], to: offsets[which][next] },
      );
    });
  });
}

/**
 * Light, or in the light style shade, that falls on the floor beside the walls.
 * @param {Point[][]} rings
 * @param {Studio} studio
 * @param {number} z
 * @param {number} reach
 */
function createWash(rings, { palette, materials }, z, reach) {
  const surface = new Surface();
  const alpha = palette.neon ? 0.3 : 0.14;
  const side = (/** @type {number} */ share) => ({ z, color: palette.wash, alpha: alpha * share });
  // The washes of two walls may overlap, so each ring is offset alone.
  const inset = (/** @type {number} */ width) => rings.map((ring) => offsetRings([ring], width)[0]);
  const near = inset(0.35 * reach);
  addBands(surface, rings, near, side(1), side(0.3));
  addBands(surface, near, inset(reach), side(0.3), side(0));
  return surface.mesh(materials.decal, ORDER.decal);
}

/**
 * The walls of a scene. Their faces stand on the physical rings, and all their thickness lies on
 * the solid side.
 * @param {Scene} scene
 * @param {Studio} studio
 * @param {{ bottom: number, top: number, thickness: number, wash: number, lids: boolean,
 *   unit?: number }} shape
 *   With `lids`, holes are solid blocks; without, they are fenced.
 */
export function createWalls(scene, studio, { bottom, top, thickness, wash, lids, unit = 1 }) {
  const { palette, materials } = studio;
  const rings = [scene.boundary, ...scene.holes];
  const backs = offsetRings(rings, -thickness);
  const solid = new Surface();
  const blocks = new Surface();
  const lines = new Strokes(materials.stroke, ORDER.zones);
  const foot = { z: bottom, color: palette.wallFoot };
  const lit = mix(palette.wallTop, palette.edge, palette.neon ? 0.22 : 0);
  addBands(solid, rings, backs, { z: top, color: lit }, { z: top, color: palette.wallTop });
  rings.forEach((ring, index) => {
    solid.fence(ring, foot, { z: top, color: palette.wallFace });
    if (lids && index > 0) blocks.fill(ring, top - 0.04 * unit, palette.block);
    else
      solid.fence(backs[index], foot, {
        z: top,
        color: mix(palette.wallFoot, palette.wallFace, 0.4),
      });
    const z = top + 0.04 * unit;
    if (palette.neon) {
      lines.loop(ring, { color: palette.wash, z, width: 16, soft: true, alpha: 0.5, light: 1 });
    }
    lines.loop(ring, { color: palette.edge, z, width: 1.6 });
  });
  const group = new Group();
  return group.add(
    solid.mesh(materials.solid),
    blocks.mesh(materials.hatch),
    createWash(rings, studio, bottom, wash),
    lines.commit(),
  );
}
