// Hinges and sliders: their pins, mounts and rails, their limits, and their motors' effort.

import { farthest } from "../body-shapes.js";
import { mix } from "../draw/color.js";
import { triangulate } from "../draw/fills.js";
import { distance, placed } from "../draw/plane.js";
import { movingJoints, onlyFrees } from "../linkage.js";

/**
 * @import { Point, Scene } from "../types.js"
 * @import { Frame, Sheet } from "./sheet.js"
 */

/**
 * A joint where it is now.
 * @typedef {object} Placed
 * @property {Scene["joints"][number]} joint
 * @property {number} q
 * @property {number} effort Its motor's input, from -1 to 1.
 * @property {Point} pivot
 * @property {number} angle Of the frame that it carries.
 * @property {number} size Metres: what its marks are measured in.
 * @property {number} top Of its body.
 */

const TURN = 2 * Math.PI;
const NEAR_LIMIT = 0.01; // of the range
const LARGEST = 0.4; // in the scene's units
const LEAST_PIXELS = 2.5; // a joint that is smaller on screen is left out
const MOUNT = /** @type {Point[]} */ ([
  [-0.7, 0],
  [-1.7, -2.6],
  [1.7, -2.6],
  [0.7, 0],
]);

/**
 * Undoes each body's joints, last first, to find the frame that each of them carries.
 * @param {Frame} frame
 * @returns {Placed[]}
 */
function placeJoints({ scene, motion, poses, figures, pixel, unit }) {
  const moving = movingJoints(scene);
  const frames = poses.slice();
  /** @type {Placed[]} */
  const all = [];
  for (const [index, joint] of [...moving.entries()].reverse()) {
    const body = joint.body_index;
    const [x, y, angle] = frames.subarray(3 * body);
    const q = motion.coordinates[index];
    const pivot = placed([x, y], angle)(...joint.anchor);
    const moved = q - joint.reference;
    if (joint.kind === "hinge") {
      const before = angle + (joint.clockwise ? moved : -moved);
      frames.set([...placed(pivot, before, -1)(...joint.anchor), before], 3 * body);
    } else {
      frames.set(placed([x, y], angle + axisAngle(joint))(-moved, 0), 3 * body);
    }
    const { thickness, top, look } = figures[body];
    const sizes = [thickness, figures[joint.parent_index]?.thickness].filter((each) => each > 0);
    const size = Math.min(...sizes, LARGEST * unit);
    const siblings = moving.filter(({ body_index }) => body_index === body);
    if (look !== "shapes" || size < LEAST_PIXELS * pixel || onlyFrees(joint, siblings)) continue;
    all.push({ joint, q, effort: motion.efforts[index], pivot, angle, size, top });
  }
  return all;
}

/** @param {Scene["joints"][number]} slider */
function axisAngle({ axis }) {
  return Math.atan2(axis[1], axis[0]);
}

/**
 * The part of a disc or ring between two bearings.
 * @param {number} from
 * @param {number} to
 */
function arc(from, to) {
  return { dashes: 1, share: Math.abs(to - from) / TURN, phase: Math.max(from, to) / TURN - 0.25 };
}

/**
 * @param {Placed} joint
 * @param {number} limit
 * @param {Frame} frame
 */
function stopColor({ joint: { limits = [0, 0] }, q }, limit, { palette }) {
  const gap = limit === limits[0] ? q - limit : limit - q;
  return gap < NEAR_LIMIT * (limits[1] - limits[0]) ? palette.death : palette.edge;
}

/**
 * The sector that a link may swing through.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Placed} hinge
 */
function drawSwing({ spots, lines }, frame, hinge) {
  const { joint, q, pivot, angle, size } = hinge;
  if (!joint.limits || joint.limits[1] - joint.limits[0] >= TURN) return;
  const { point } = farthest(frame.scene.bodies[joint.body_index], joint.anchor);
  const bearing = angle + Math.atan2(point[1] - joint.anchor[1], point[0] - joint.anchor[0]);
  const [from, to] = joint.limits.map(
    (limit) => bearing + (joint.clockwise ? q - limit : limit - q),
  );
  const radius = Math.max(2.6 * size, Math.min(3.4 * size, 0.45 * distance(point, joint.anchor)));
  const brush = { color: frame.palette.edge, z: frame.height / 2, ...arc(from, to) };
  spots.disc(...pivot, radius, { ...brush, alpha: 0.13 });
  spots.ring(...pivot, radius, { ...brush, alpha: 0.6, width: 1.1 });
  [from, to].forEach((end, index) => {
    const at = placed(pivot, end, radius);
    const color = stopColor(hinge, joint.limits?.[index] ?? 0, frame);
    lines.line(...at(0.7, 0), ...at(1.15, 0), { color, width: 1.8, z: brush.z });
  });
}

/**
 * The bracket that holds a hinge to the world.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Placed} hinge
 */
function drawMount({ fills, lines, spots }, { scene, palette, height }, { pivot, size }) {
  const paint = { color: palette.fixture, z: height / 2 };
  const pen = { color: palette.edge, width: 1.4, z: paint.z };
  if (!scene.environment.flight) {
    spots.disc(...pivot, 1.9 * size, paint);
    spots.ring(...pivot, 1.9 * size, pen);
    return;
  }
  const at = placed(pivot, 0, size);
  const ring = MOUNT.map((point) => at(...point));
  fills.polygon(ring, triangulate(ring), paint);
  lines.loop(ring, pen);
  lines.line(...at(-2.6, -2.6), ...at(2.6, -2.6), pen);
  for (let x = -2; x <= 2.6; x += 0.9) lines.line(...at(x, -2.6), ...at(x - 0.6, -3.3), pen);
}

/**
 * A pin, which has a motor's colour if it has one, and an arc that grows with the motor's input.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Placed} hinge
 */
function drawPin({ spots }, { palette }, { joint, effort, pivot, size, top: z }) {
  spots.disc(...pivot, 0.8 * size, { color: palette.pin, z });
  spots.disc(...pivot, 0.3 * size, { color: joint.motor ? palette.motor : palette.pinHead, z });
  if (Math.abs(effort) < 0.02) return;
  const sweep = (joint.clockwise ? -Math.PI : Math.PI) * effort * Math.sign(joint.motor?.gear ?? 1);
  spots.ring(...pivot, 0.58 * size, {
    color: palette.motor,
    width: 2,
    z,
    ...arc(TURN / 4, TURN / 4 + sweep),
  });
}

/**
 * A rail, with a stop where the body's end would meet each limit, and an arrow for the motor's push.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Placed} slider
 */
function drawRail({ lines }, frame, slider) {
  const { palette, scene, height, pixel } = frame;
  const { joint, q, effort, pivot, angle, size, top } = slider;
  const at = placed(pivot, angle + axisAngle(joint));
  const { reach } = farthest(scene.bodies[joint.body_index], joint.anchor);
  const z = height / 2;
  const [low, high] = joint.limits ?? [q - 1.5 * reach, q + 1.5 * reach];
  const ends = [low - q - reach, high - q + reach];
  const rail = /** @type {const} */ ([...at(ends[0], 0), ...at(ends[1], 0)]);
  if (joint.limits) lines.line(...rail, { color: palette.fixture, width: 6, z });
  const dash = joint.limits ? 0 : 7;
  lines.line(...rail, { color: palette.edge, width: 1.3, alpha: 0.8, dash, z });
  joint.limits?.forEach((limit, index) => {
    const pen = { color: stopColor(slider, limit, frame), width: 4, z };
    lines.line(...at(ends[index], -size), ...at(ends[index], size), pen);
  });
  if (joint.motor?.kind !== "force") return;
  const push = effort * Math.sign(joint.motor.gear);
  const start = Math.sign(push) * (reach + 4 * pixel);
  const pen = {
    color: mix(palette.motor, palette.ink, palette.neon ? 0 : 0.25),
    width: 2.6,
    z: top,
  };
  lines.arrow(at(start, 0), at(start + 40 * pixel * push, 0), 8 * pixel, pen);
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawJoints(sheet, frame) {
  const { joints } = frame.scene;
  for (const each of joints.length > 0 ? placeJoints(frame) : []) {
    const { kind, body_index, parent_index } = each.joint;
    if (kind === "slider") {
      drawRail(sheet, frame, each);
      continue;
    }
    const isAlone = joints.filter((joint) => joint.body_index === body_index).length === 1;
    if (parent_index < 0 && isAlone) drawMount(sheet, frame, each);
    drawSwing(sheet, frame, each);
    drawPin(sheet, frame, each);
  }
}
