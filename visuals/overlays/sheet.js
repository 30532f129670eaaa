import { Group } from "three";
import { Fills } from "../draw/fills.js";
import { ORDER } from "../draw/quads.js";
import { Spots } from "../draw/spots.js";
import { Strokes } from "../draw/strokes.js";

/** Fills, spots and lines, in that order, cleared and redrawn together. */
export class Sheet {
  group = new Group();

  /**
   * @param {import("../draw/materials.js").Materials} materials
   * @param {number} order At `ORDER.top`, nothing in the world hides the sheet.
   */
  constructor(materials, order) {
    const onTop = order === ORDER.top;
    this.fills = new Fills(materials.decal, order - 0.5);
    this.spots = new Spots(onTop ? materials.topSpot : materials.spot, order);
    this.lines = new Strokes(onTop ? materials.topStroke : materials.stroke, order + 1);
    this.group.add(this.fills.mesh, this.spots.mesh, this.lines.mesh);
  }

  /** @param {() => void} draw */
  redraw(draw) {
    const layers = [this.fills, this.spots, this.lines];
    for (const layer of layers) layer.clear();
    draw();
    for (const layer of layers) layer.commit();
  }
}

/**
 * What an overlay is given to draw one frame.
 * @typedef {import("../types.js").FrameInfo & {
 *   scene: import("../types.js").Scene,
 *   world: import("../types.js").World,
 *   palette: import("../palette.js").Palette,
 *   motion: import("../motion.js").Motion,
 *   colors: import("../types.js").Triple[],
 *   radii: Float32Array,
 *   figures: import("../models/links.js").Figure[],
 *   unit: number,
 *   height: number,
 *   light: number,
 * }} Frame
 * `colors` and `radii` are the bodies' as drawn. Lines between bodies run at `height`, and a glow
 * has this `light`. `unit` is what scenery draws as one metre.
 */

/**
 * Where a body is drawn.
 * @param {{ poses: Float32Array }} frame
 * @param {number} body
 * @returns {import("../types.js").Point}
 */
export function centreOf({ poses }, body) {
  return [poses[3 * body], poses[3 * body + 1]];
}
