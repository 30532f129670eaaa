import { ShapeUtils, Vector2 } from "three";
import { Quads } from "./quads.js";

/** @import { Point, Triple } from "../types.js" */

/**
 * @param {Point[]} ring
 * @returns {number[][]} Triangles, as indices into it.
 */
export function triangulate(ring) {
  const contour = ring.map(([x, y]) => new Vector2(x, y));
  return ShapeUtils.triangulateShape(contour, []);
}

/** Flat, translucent polygons that may move from frame to frame. */
export class Fills extends Quads {
  /**
   * @param {import("three").Material} material
   * @param {number} order
   */
  constructor(material, order) {
    super(material, { position: 3, tint: 4 }, order);
  }

  /**
   * @param {Point[]} ring
   * @param {number[][]} triangles
   * @param {{ color: Triple, alpha?: number, z?: number }} paint
   */
  polygon(ring, triangles, { color, alpha = 1, z = 0 }) {
    const vertex = [0, 0, z, ...color, alpha];
    for (const triangle of triangles) {
      const at = this.reserve();
      // The quad's last two corners coincide.
      for (let corner = 0; corner < 4; corner++) {
        [vertex[0], vertex[1]] = ring[triangle[Math.min(corner, 2)]];
        this.data.set(vertex, at + corner * vertex.length);
      }
    }
  }
}
