// The ground of a side view that the camera travels along: tiles and a ruler, which show speed.

import { Group } from "three";
import { mix } from "../draw/color.js";
import { lettering } from "../draw/lettering.js";
import { placed } from "../draw/plane.js";
import { ORDER } from "../draw/quads.js";
import { Strokes } from "../draw/strokes.js";
import { Surface } from "../draw/surface.js";
import { edgesOf } from "./rings.js";

/** @import { Point, Scene, Studio } from "../types.js" */

const NUMBERS_IN_VIEW = 7;
const TILES_PER_NUMBER = 2;
const MOST_NUMBERS = 1000;
const LEVEL = 0.7; // the cosine of the steepest edge that is ground

/** The least of 1, 2 and 5 times a power of ten that is no less. @param {number} length */
function roundUp(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([1, 2, 5].find((times) => times * power >= length) ?? 10);
}

/**
 * The stretches into which the multiples of `spacing` along x cut the ground.
 * @param {import("./rings.js").Edge[]} edges
 * @param {number} spacing
 */
function tilesOf(edges, spacing) {
  return edges.flatMap(({ from, to, x, y }) => {
    /** @type {(along: number) => Point} */
    const at = (along) => {
      const within = Math.min(to[0], Math.max(from[0], along));
      return [within, from[1] + ((within - from[0]) * y) / x];
    };
    const first = Math.floor(from[0] / spacing);
    return Array.from({ length: Math.ceil(to[0] / spacing) - first }, (_, tile) => {
      const index = first + tile;
      const isWhole = index * spacing >= from[0];
      return { index, isWhole, from: at(index * spacing), to: at((index + 1) * spacing) };
    });
  });
}

/**
 * @param {Scene} scene
 * @param {Studio} studio
 * @param {{ bottom: number, top: number, thickness: number, unit: number }} walls
 * @param {number} width Of the shot.
 */
export function createGround(
  scene,
  { palette, materials },
  { bottom, top, thickness, unit },
  width,
) {
  const edges = edgesOf(scene.boundary).filter(({ x }) => x > LEVEL);
  const length = edges.reduce((sum, edge) => sum + edge.length, 0);
  const spacing = roundUp(Math.max(width / NUMBERS_IN_VIEW, length / MOST_NUMBERS));
  const tiles = new Surface();
  const lines = new Strokes(materials.stroke, ORDER.zones);
  const z = top + 0.04 * unit;
  const lift = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x, y + 0.01 * unit]);
  const color = mix(palette.edge, palette.wash, 0.4);
  for (const { index, isWhole, from, to } of tilesOf(edges, spacing / TILES_PER_NUMBER)) {
    if (index % 2 === 0) {
      const side = { from: lift(from), to: lift(to), color };
      tiles.band({ ...side, z: bottom, alpha: 0.04 }, { ...side, z: top, alpha: 0.3 });
    }
    if (!isWhole) continue;
    const isNumbered = index % TILES_PER_NUMBER === 0;
    const [x, y] = from;
    const pen = { color: isNumbered ? palette.edge : palette.muted, width: 1.3, z };
    lines.line(x, y, x, y - (isNumbered ? 1 : 0.55) * thickness, pen);
    if (!isNumbered) continue;
    const at = placed([x, y - thickness - 0.55 * unit], 0, 0.42 * unit);
    for (const stroke of lettering(String(Number(x.toPrecision(6))))) {
      lines.path(
        stroke.map((point) => at(...point)),
        { ...pen, color: palette.muted },
      );
    }
  }
  return new Group().add(tiles.mesh(materials.decal, ORDER.decal), lines.commit());
}
