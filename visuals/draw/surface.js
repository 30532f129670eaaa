import { BufferGeometry, Float32BufferAttribute, Mesh, ShapeUtils, Vector2 } from "three";
import { shade } from "./color.js";
import { placed } from "./plane.js";

/** @import { Point, Triple } from "../types.js" */

/**
 * How bright an upright face is, with the sun to the upper left.
 * @param {Point} from The face looks to the left of from → to.
 * @param {Point} to
 */
export function faceLight(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return 0.94 + (0.1 * dy - 0.04 * dx) / (Math.hypot(dx, dy) || 1);
}

/** Collects coloured triangles that never move into one mesh. */
export class Surface {
  /** @type {number[]} */
  #positions = [];
  /** @type {number[]} */
  #tints = [];

  /**
   * @param {Point} point
   * @param {number} z
   * @param {Triple} color
   * @param {number} [alpha]
   */
  vertex([x, y], z, color, alpha = 1) {
    this.#positions.push(x, y, z);
    this.#tints.push(...color, alpha);
  }

  /**
   * Joins two edges, each of one height and colour.
   * @param {{ from: Point, to: Point, z: number, color: Triple, alpha?: number }[]} edges
   */
  band(...edges) {
    for (const corner of [0, 1, 2, 2, 1, 3]) {
      const { from, to, z, color, alpha } = edges[corner >> 1];
      this.vertex(corner & 1 ? to : from, z, color, alpha);
    }
  }

  /**
   * @param {Point[]} outline
   * @param {number} z
   * @param {Triple} color
   * @param {{ holes?: Point[][], alpha?: number }} [options]
   */
  fill(outline, z, color, { holes = [], alpha = 1 } = {}) {
    const [contour, ...gaps] = [outline, ...holes].map((ring) =>
      ring.map(([x, y]) => new Vector2(x, y)),
    );
    const triangles = ShapeUtils.triangulateShape(contour, gaps);
    const corners = [contour, ...gaps].flat();
    for (const index of triangles.flat()) {
      this.vertex([corners[index].x, corners[index].y], z, color, alpha);
    }
  }

  /**
   * A line whose width is in metres.
   * @param {Point[]} points
   * @param {number} width
   * @param {number} z
   * @param {Triple} color
   * @param {number} [alpha]
   */
  ribbon(points, width, z, color, alpha = 1) {
    for (let index = 1; index < points.length; index++) {
      const [from, to] = [points[index - 1], points[index]];
      const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
      const [start, end] = [placed(from, angle, width / 2), placed(to, angle, width / 2)];
      this.band(
        { from: start(0, 1), to: end(0, 1), z, color, alpha },
        { from: start(0, -1), to: end(0, -1), z, color, alpha },
      );
    }
  }

  /**
   * The upright faces of a ring.
   * @param {Point[]} ring
   * @param {{ z: number, color: Triple, alpha?: number }} foot
   * @param {{ z: number, color: Triple, alpha?: number }} head
   */
  fence(ring, foot, head) {
    ring.forEach((from, index) => {
      const to = ring[(index + 1) % ring.length];
      const light = faceLight(from, to);
      this.band(
        { ...foot, from, to, color: shade(foot.color, light) },
        { ...head, from, to, color: shade(head.color, light) },
      );
    });
  }

  /**
   * @param {Point[]} outline
   * @param {number} bottom
   * @param {number} top
   * @param {Triple} side
   * @param {Triple} lid
   */
  prism(outline, bottom, top, side, lid) {
    this.fence(outline, { z: bottom, color: shade(side, 0.8) }, { z: top, color: side });
    this.fill(outline, top, lid);
  }

  /**
   * @param {import("three").Material} material
   * @param {number} [order]
   */
  mesh(material, order = 0) {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new Float32BufferAttribute(this.#positions, 3));
    geometry.setAttribute("tint", new Float32BufferAttribute(this.#tints, 4));
    const mesh = new Mesh(geometry, material);
    mesh.renderOrder = order;
    mesh.frustumCulled = false;
    return mesh;
  }
}
