/**
 * Draws world geometry as SVG, through whichever camera the view has.
 * @import { Point } from "../../scene/geometry.js"
 * @import { Surface } from "./surface.js"
 */
import { nothing, svg } from "lit-html";
import { advance, directionOf, distance } from "../../scene/geometry.js";

const CIRCLE = Array.from({ length: 48 }, (_, step) => directionOf((step * Math.PI) / 24));

/** @param {Surface} surface */
export function createPen(surface) {
  /** @param {Point} point */
  const place = (point) =>
    surface
      .toScreen(point)
      .map((pixels) => pixels.toFixed(1))
      .join(" ");
  /** @type {(style: string, parts: string[]) => unknown} */
  const path = (style, parts) =>
    parts.length > 0 ? svg`<path class=${style} d=${parts.join("")}></path>` : nothing;
  /** @type {(points: Point[]) => string} */
  const line = (points) => `M${points.map(place).join("L")}`;
  /** @type {(centre: Point) => number} */
  const pixelsPerMetre = (centre) =>
    distance(surface.toScreen(centre), surface.toScreen(advance(centre, [1, 0], 1)));

  return {
    path,
    line,
    pixelsPerMetre,
    /** @type {(points: Point[]) => string} */
    ring: (points) => `${line(points)}Z`,
    /** A stroke of no length, which a round cap turns into a dot. @type {(point: Point) => string} */
    dot: (point) => `M${place(point)}h0`,

    /**
     * @param {Point} centre
     * @param {number} radius metres
     * @param {number} [margin] CSS pixels more
     */
    circle(centre, radius, margin = 0) {
      const reach = radius + margin / pixelsPerMetre(centre);
      return `${line(CIRCLE.map((ray) => advance(centre, ray, reach)))}Z`;
    },

    /**
     * @param {Point} point
     * @param {unknown} words
     */
    text(point, words) {
      const [x, y] = surface.toScreen(point);
      return svg`<text x=${x.toFixed(1)} y=${y.toFixed(1)}>${words}</text>`;
    },
  };
}

/** @typedef {ReturnType<typeof createPen>} Pen */
