import { Group } from "three";
import { ORDER } from "../draw/quads.js";
import { Spots } from "../draw/spots.js";
import { Strokes } from "../draw/strokes.js";

/** Spots with lines over them, cleared and redrawn together. */
export class Sheet {
  group = new Group();

  /**
   * @param {import("../draw/materials.js").Materials} materials
   * @param {number} order At `ORDER.top`, nothing in the world hides the sheet.
   */
  constructor(materials, order) {
    const onTop = order === ORDER.top;
    this.spots = new Spots(onTop ? materials.topSpot : materials.spot, order);
    this.lines = new Strokes(onTop ? materials.topStroke : materials.stroke, order + 1);
    this.group.add(this.spots.mesh, this.lines.mesh);
  }

  /** @param {() => void} draw */
  redraw(draw) {
    this.spots.clear();
    this.lines.clear();
    draw();
    this.spots.commit();
    this.lines.commit();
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
 *   height: number,
 *   light: number,
 * }} Frame
 * `colors` and `radii` are the bodies' as drawn. Lines between bodies run at `height`, and a glow
 * has this `light`.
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
