/** @import { Point, Tree } from "./types.js" */

/** @typedef {{ project(x: number, y: number): Point, unproject(pixel: Point): Point | null }} Lens */

const BODY_REACH = 18; // CSS pixels from the centre, for a body drawn smaller than a fingertip
const NODE_REACH = 12;

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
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
    if (!world.bodyStates[index].active) continue;
    /** @type {Point} */
    const centre = [poses[3 * index], poses[3 * index + 1]];
    const inRadii = distance(ground, centre) / body.bounding_radius;
    // Any body under the pointer beats one that is only beside it.
    const score = inRadii <= 1 ? inRadii - 1 : distance(pointer, lens.project(...centre));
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
