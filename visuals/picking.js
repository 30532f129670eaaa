import { distanceToBody, lookOf } from "./body-shapes.js";
import { distance, placed } from "./draw/plane.js";

/** @import { Point, Tree } from "./types.js" */

/** @typedef {{ pixel: number, project(x: number, y: number): Point, unproject(pixel: Point): Point | null }} Lens */

const BODY_REACH = 18; // CSS pixels, for a body drawn smaller than a fingertip
const NODE_REACH = 12;
const SOLID_LOOKS = ["model", "shapes", "rock"];

/**
 * @param {Float32Array} poses
 * @param {number} body
 * @param {Point} point Of the world.
 */
function inFrameOf(poses, body, point) {
  const [x, y, angle] = poses.subarray(3 * body);
  return placed([0, 0], -angle)(point[0] - x, point[1] - y);
}

/**
 * A link is held where it was touched, since its origin may be far from there. Other bodies are
 * held by their centres.
 * @param {import("./motion.js").Motion} motion
 * @param {number} body
 * @param {Point} point Of the world.
 * @returns {Point}
 */
export function gripOn({ scene, poses }, body, point) {
  return lookOf(scene, body) === "shapes" ? inFrameOf(poses, body, point) : [0, 0];
}

/**
 * @param {import("./motion.js").Motion} motion
 * @param {Lens} lens
 * @param {Point} pointer Canvas pixels.
 */
export function nearestBody({ scene, world, poses }, lens, pointer) {
  const ground = lens.unproject(pointer);
  if (!ground) return null;
  let nearest = null;
  let least = Infinity;
  for (const [index, body] of scene.bodies.entries()) {
    const look = lookOf(scene, index);
    if (!world.bodyStates[index].active || body.fixed || !SOLID_LOOKS.includes(look)) continue;
    const [x, y] = poses.subarray(3 * index);
    const local = inFrameOf(poses, index, ground);
    const isRound = look !== "shapes";
    const gap = isRound ? Math.hypot(...local) - body.bounding_radius : distanceToBody(body, local);
    const beside = isRound ? distance(pointer, lens.project(x, y)) : gap / lens.pixel;
    // Any body under the pointer beats one that is only beside it. Later links are drawn on top.
    const under = isRound ? gap / body.bounding_radius : -1 - index;
    const score = gap <= 0 ? under : beside;
    if (score > BODY_REACH || score >= least) continue;
    nearest = index;
    least = score;
  }
  return nearest;
}

/**
 * @param {Tree} tree
 * @param {number[]} nodes Those on display.
 * @param {Lens} lens
 * @param {Point} pointer Canvas pixels.
 */
export function nearestNode(tree, nodes, lens, pointer) {
  const width = tree.poses.length / tree.count;
  let nearest = null;
  let least = NODE_REACH;
  for (const node of nodes) {
    for (let at = node * width; at < (node + 1) * width; at += 2) {
      const gap = distance(pointer, lens.project(tree.poses[at], tree.poses[at + 1]));
      if (!(gap < least)) continue;
      nearest = node;
      least = gap;
    }
  }
  return nearest;
}
