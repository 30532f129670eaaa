// The bodies of a figure: their order, their colours, and where their points are.

import { isScenery, lookOf, shapeLook, shapesOf } from "../../visuals/body-shapes.js";
import { distance, placed } from "../../visuals/draw/plane.js";
import { bodyHues, stackingOrder } from "../../visuals/linkage.js";
import { authoredColor, COLORS, INK, lineColor, mixed, PAPER, seriesColor } from "./colors.js";

/** @import { Point, ResolvedScene } from "../../wasm/description.js" */
/** @import { Actor, Moment } from "./types.js" */

const PALE = 0.4; // the white in every other link of a limb
const STILL = 0.1; // a body that stays within this share of its radius has not moved

/**
 * @param {Moment} moment
 * @param {number} body -1 or less is the arena.
 * @param {Point} point In the body's frame.
 * @returns {Point}
 */
export function pointAt({ bodies }, body, point) {
  if (body < 0) return point;
  const [x, y, , , angle] = bodies[body];
  return placed([x, y], angle)(...point);
}

/**
 * @param {ResolvedScene} scene
 * @param {number} index
 */
function isSign(scene, index) {
  const body = scene.bodies[index];
  const look = lookOf(scene, index);
  return shapesOf(body).every((shape) => shapeLook(body, look, shape) === "marker");
}

/**
 * The colour of a body that has no part in the action.
 * @param {ResolvedScene} scene
 * @param {number} index
 */
function plainColor(scene, index) {
  const body = scene.bodies[index];
  const look = lookOf(scene, index);
  if (body.hook || look === "paint") return COLORS.muted;
  if (look === "rock") return COLORS.rock;
  if (isSign(scene, index)) return COLORS.base;
  return body.fixed ? COLORS.fixture : null;
}

/**
 * @param {ResolvedScene} scene
 * @param {Moment[]} moments
 * @param {number} body
 */
function hasMoved(scene, moments, body) {
  const radius = scene.bodies[body].bounding_radius;
  const rim = (/** @type {Moment} */ moment) => pointAt(moment, body, [radius, 0]);
  const start = rim(moments[0]);
  return moments.some((moment) => distance(rim(moment), start) > STILL * radius);
}

/**
 * @param {ResolvedScene} scene
 * @param {Moment[]} moments
 * @returns {Actor[]} Those that show, from the back to the front.
 */
export function actorsOf(scene, moments) {
  const plain = scene.bodies.map((_, body) => plainColor(scene, body));
  const hues = bodyHues(scene, (body) => plain[body] !== null);
  const actors = stackingOrder(scene).map(({ body }) => {
    const hue = hues[body];
    const authored = authoredColor(scene.bodies[body].visual.color);
    const color = authored ?? (hue ? seriesColor(hue.index) : (plain[body] ?? COLORS.muted));
    return {
      body,
      look: lookOf(scene, body),
      color: mixed(color, PAPER, hue?.pale && !authored ? PALE : 0),
      // Darker than the body, so that a path shows over its poses.
      pathColor: mixed(lineColor(color), INK, 0.2),
      isSign: isSign(scene, body),
      moves: hasMoved(scene, moments, body),
      scenery: isScenery(scene.bodies[body]),
    };
  });
  /** @param {Actor} actor */
  const depth = ({ look, scenery }) => (look === "paint" ? 0 : scenery ? 1 : 2);
  return actors.filter(({ look }) => look !== "hidden").sort((a, b) => depth(a) - depth(b));
}
