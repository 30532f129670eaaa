import { mix, ramp } from "../draw/color.js";
import { cablePath, distance, frameOf } from "../draw/plane.js";
import { centreOf } from "./sheet.js";

/**
 * @import { Point, Scene } from "../types.js"
 * @import { Frame, Sheet } from "./sheet.js"
 */

const MOST_PAIRS = 8128; // every pair of 128 vehicles

/**
 * A pair's factor in the formation score: 1 at the target distance, falling on either side.
 * @param {number} gap
 * @param {number} target
 */
export function pairQuality(gap, target) {
  return target / (target + Math.abs(target - gap));
}

/**
 * Every pair of vehicles in a tandem scene, with the distance that it should keep.
 * @param {Scene} scene
 */
export function formationPairs(scene) {
  if (scene.task !== "tandem") return [];
  const vehicles = scene.bodies.flatMap((body, index) => (body.controlled ? [index] : []));
  const key = (/** @type {number} */ a, /** @type {number} */ b) =>
    `${Math.min(a, b)} ${Math.max(a, b)}`;
  const targets = new Map(scene.formation_pairs.map(({ a, b, distance }) => [key(a, b), distance]));
  const pairs = [];
  for (let last = 1; last < vehicles.length && pairs.length < MOST_PAIRS; last++) {
    for (const a of vehicles.slice(0, last)) {
      const b = vehicles[last];
      pairs.push({ a, b, distance: targets.get(key(a, b)) ?? scene.formation_distance });
    }
  }
  return pairs;
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {ReturnType<typeof formationPairs>} pairs
 */
export function drawFormation({ lines }, frame, pairs) {
  // Thousands of lines would hide the vehicles, so they thin out as they multiply.
  const alpha = Math.min(1, Math.max(0.03, 20 / pairs.length ** 0.8));
  const width = pairs.length > 30 ? 1 : 2.2;
  for (const { a, b, distance: target } of pairs) {
    const [from, to] = [centreOf(frame, a), centreOf(frame, b)];
    const quality = pairQuality(distance(from, to), target);
    const color = ramp(frame.palette.formation, quality);
    lines.line(...from, ...to, { color, alpha, width, dash: 10, z: frame.height });
  }
}

/**
 * A rope or a rod, with an eye at each end.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Point[]} path
 * @param {number} width
 */
function drawTie({ lines, spots }, { palette, height: z }, path, width) {
  lines.path(path, { color: palette.cable, width, z });
  for (const end of [path[0], path[path.length - 1]]) {
    spots.disc(...end, 0, { color: palette.cable, least: width + 1.5, z });
  }
}

/**
 * Cables, ropes and rods, and springs that redden as they stretch.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawTethers(sheet, frame) {
  const { lines, spots } = sheet;
  const { scene, world, palette, poses, light, unit, height: z } = frame;
  world.tethers.forEach(({ a, b, length }, index) => {
    const { cable, rope, rigid, to_world, anchor_a, anchor_b } = scene.tethers[index];
    // A tether that was tied to the world and broke is -1, like any other.
    const isTied = to_world ? b < -1 || frame.preview : world.bodyStates[b]?.active;
    if (!isTied || !world.bodyStates[a].active) return;
    /** @type {Point} */
    const tail = cable ? [-scene.bodies[a].bounding_radius, 0] : (anchor_a ?? [0, 0]);
    const from = frameOf(poses, a)(...tail);
    const to = frameOf(poses, b)(...(anchor_b ?? [0, 0]));
    if (to_world) spots.ring(...to, 0, { color: palette.edge, least: 6, width: 2, z });
    if (cable) {
      lines.path(cablePath(from, to, length), { color: palette.cable, width: 1.6, z });
    } else if (rope || rigid) {
      drawTie(sheet, frame, rope ? cablePath(from, to, length) : [from, to], rope ? 1.8 : 3.2);
    } else {
      const strain = distance(from, to) / Math.max(length, 0.1 * unit) - 1;
      const color = mix(palette.tether, palette.death, Math.min(1, Math.max(0, strain - 0.1)));
      lines.line(...from, ...to, { color, width: 10, soft: true, alpha: 0.5, light, z });
      lines.line(...from, ...to, { color, width: 1.8, z });
      if (!scene.bodies[b]?.cargo) return;
      const grip = {
        color,
        width: 1.4,
        alpha: 0.8,
        dashes: 12,
        phase: poses[3 * b + 2] / 6.283,
        z,
      };
      spots.ring(...centreOf(frame, b), 1.15 * scene.bodies[b].bounding_radius, grip);
    }
  });
}
