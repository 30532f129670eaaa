import { Quads } from "./quads.js";

/** @import { Point, Triple } from "../types.js" */

/**
 * @typedef {object} Pen
 * @property {Triple} color
 * @property {number} [alpha]
 * @property {number} [width] CSS pixels.
 * @property {number} [z] Metres above the floor.
 * @property {number} [dash] CSS pixels from one dash to the next.
 * @property {boolean} [soft] Fades from the middle outward, as a glow.
 * @property {number} [light] 0 covers what is behind it; 1 adds to it.
 */

/** Smooth lines whose width is in pixels. */
export class Strokes extends Quads {
  /**
   * @param {import("three").Material} material
   * @param {number} order
   */
  constructor(material, order) {
    super(material, { position: 3, other: 3, corner: 2, look: 4, tint: 4 }, order);
  }

  /**
   * @param {number} x0
   * @param {number} y0
   * @param {number} x1
   * @param {number} y1
   * @param {Pen} pen
   */
  line(x0, y0, x1, y1, pen) {
    const { color, alpha = 1, width = 1.5, z = 0, dash = 0, soft = false, light = 0 } = pen;
    let at = this.reserve();
    const { data } = this;
    for (let corner = 0; corner < 4; corner++) {
      const end = corner >> 1;
      data[at++] = end ? x1 : x0;
      data[at++] = end ? y1 : y0;
      data[at++] = z;
      data[at++] = end ? x0 : x1;
      data[at++] = end ? y0 : y1;
      data[at++] = z;
      data[at++] = end;
      data[at++] = corner & 1 ? 1 : -1;
      data[at++] = width;
      data[at++] = soft ? 1 : 0;
      data[at++] = dash;
      data[at++] = light;
      data[at++] = color[0];
      data[at++] = color[1];
      data[at++] = color[2];
      data[at++] = alpha;
    }
  }

  /**
   * @param {Point[]} points
   * @param {Pen} pen
   */
  path(points, pen) {
    for (let index = 1; index < points.length; index++) {
      this.line(...points[index - 1], ...points[index], pen);
    }
  }

  /**
   * @param {Point[]} points
   * @param {Pen} pen
   */
  loop(points, pen) {
    this.path([...points, ...points.slice(0, 1)], pen);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {number} head The length of the barbs, in metres.
   * @param {Pen} pen
   */
  arrow(from, to, head, pen) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.hypot(dx, dy);
    if (!(length > head / 4)) return;
    const [x, y] = [dx, dy].map((part) => part * Math.min(0.5, head / length));
    this.line(...from, ...to, pen);
    this.line(...to, to[0] - x - y / 2, to[1] - y + x / 2, pen);
    this.line(...to, to[0] - x + y / 2, to[1] - y - x / 2, pen);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} reach Metres.
   * @param {Pen} pen
   */
  cross(x, y, reach, pen) {
    this.line(x - reach, y - reach, x + reach, y + reach, pen);
    this.line(x - reach, y + reach, x + reach, y - reach, pen);
  }
}
