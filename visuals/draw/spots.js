import { Quads } from "./quads.js";

/**
 * @typedef {object} Brush
 * @property {import("../types.js").Triple} color
 * @property {number} [alpha]
 * @property {number} [z] Metres above the floor.
 * @property {number} [least] The least radius on screen, in CSS pixels.
 * @property {number} [light] 0 covers what is behind it; 1 adds to it.
 * @property {number} [width] Of a ring, in CSS pixels.
 * @property {number} [dashes] How many arcs a ring is cut into, clockwise from the top.
 * @property {number} [share] How much of each arc is drawn.
 * @property {number} [phase] Turns.
 */

const FILLED = 0;
const GLOWING = -1;

/** Discs, rings and glows that lie in the plane of the world. */
export class Spots extends Quads {
  /**
   * @param {import("three").Material} material
   * @param {number} order
   */
  constructor(material, order) {
    super(material, { position: 3, corner: 2, shape: 4, arc: 3, tint: 4 }, order);
  }

  /** @type {(x: number, y: number, radius: number, brush: Brush) => void} */
  disc = (x, y, radius, brush) => this.#add(x, y, radius, FILLED, brush);

  /** @type {(x: number, y: number, radius: number, brush: Brush) => void} */
  glow = (x, y, radius, brush) => this.#add(x, y, radius, GLOWING, brush);

  /** @type {(x: number, y: number, radius: number, brush: Brush) => void} */
  ring = (x, y, radius, brush) => this.#add(x, y, radius, brush.width ?? 1.5, brush);

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {number} width
   * @param {Brush} brush
   */
  #add(x, y, radius, width, brush) {
    const { color, alpha = 1, z = 0, least = 0, light = 0 } = brush;
    const { dashes = 0, share = 0.6, phase = 0 } = brush;
    const vertex = [x, y, z, 0, 0, radius, least, width, light, dashes, phase % 1, share];
    vertex.push(color[0], color[1], color[2], alpha);
    const at = this.reserve();
    for (let corner = 0; corner < 4; corner++) {
      vertex[3] = corner & 1 ? 1 : -1;
      vertex[4] = corner & 2 ? 1 : -1;
      this.data.set(vertex, at + corner * vertex.length);
    }
  }
}
