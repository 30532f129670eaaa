// What surrounds the bodies: shadows, halos, loads, trails, and signs of what just happened.

import { frameOf, placed } from "../draw/plane.js";
import { centreOf } from "./sheet.js";

/** @import { Frame, Sheet } from "./sheet.js" */

const FLAME = /** @type {import("../types.js").Triple} */ ([1, 0.55, 0.2]);
const TRAIL_SECONDS = 1.3;
const RIPPLE_SECONDS = 0.6;
const CROWD = 24; // vehicles, beyond which each is marked more quietly

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawShadows({ spots }, frame) {
  const { scene, world, palette, radii, colors, light } = frame;
  scene.bodies.forEach((body, index) => {
    const isRound = ["model", "rock"].includes(frame.figures[index].look);
    if (!world.bodyStates[index].active || body.hook || !isRound) return;
    const [x, y] = centreOf(frame, index);
    const radius = radii[index];
    if (!scene.environment.flight) {
      const brush = { color: palette.shadow, alpha: palette.neon ? 1 : 0.6 };
      spots.glow(x + 0.2 * radius, y - 0.25 * radius, 1.9 * radius, brush);
    }
    if (!body.controlled && !(body.cargo && palette.neon)) return;
    const color = body.controlled ? colors[index] : palette.ore;
    const alpha = body.controlled && palette.neon ? 0.55 : 0.25;
    spots.glow(x, y, (body.controlled ? 2.8 : 2.1) * radius, { color, alpha, light });
  });
}

/**
 * A ring with one arc for each unit of storage, which turns the refinery's colour when it is full.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawLoads({ spots }, frame) {
  const { scene, world, palette, radii } = frame;
  const capacity = scene.cargo?.capacity;
  if (!capacity) return;
  const width = world.vehicles.length > CROWD ? 1.5 : 2.6;
  for (const { body, load, returning } of world.vehicles) {
    const centre = centreOf(frame, body);
    const radius = 1.5 * radii[body];
    const color = returning ? palette.refinery : palette.pickup;
    if (world.vehicles.length <= CROWD) {
      const track = {
        color: palette.muted,
        alpha: 0.4,
        width,
        share: 0.9,
        phase: -0.05 / capacity,
      };
      spots.ring(...centre, radius, { ...track, dashes: capacity <= 12 ? capacity : 0 });
    }
    if (load > 0)
      spots.ring(...centre, radius, { color, width, dashes: 1, share: load / capacity });
  }
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawTrails({ lines }, frame) {
  const { motion, poses, colors, light } = frame;
  const seconds = motion.traces.length > CROWD ? TRAIL_SECONDS / 3 : TRAIL_SECONDS;
  const past = motion.history.filter(({ time }) => time < motion.time).reverse();
  for (const { body, point } of motion.traces) {
    const color = frame.figures[body].pieces[0]?.color ?? colors[body];
    let from = frameOf(poses, body)(...point);
    for (const sample of past) {
      const life = 1 - (motion.time - sample.time) / seconds;
      if (life <= 0) break;
      const to = frameOf(sample.poses, body)(...point);
      const pen = { color, alpha: 0.5 * life, width: 1 + 4 * life, light };
      lines.line(...from, ...to, pen);
      from = to;
    }
  }
}

/**
 * Engine glow, wall contacts, ripples where something was collected, and the place of a death.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {boolean} still
 */
export function drawEvents({ spots, lines }, frame, still) {
  const { scene, world, motion, palette, poses, radii, light, height: z } = frame;
  for (const { body } of world.vehicles) {
    if (frame.figures[body].look !== "model") continue;
    const centre = centreOf(frame, body);
    const thrust = motion.inputs[2 * body];
    if (thrust > 0.02 && !world.dead && scene.bodies[body].visual.model === "rocket") {
      const nozzle = placed(centre, poses[3 * body + 2])(-1.6 * radii[body], 0);
      const alpha = (palette.neon ? 0.7 : 0.3) * thrust;
      spots.glow(...nozzle, 2 * radii[body], { color: FLAME, alpha, light, z });
    }
    if (world.bodyStates[body].touchingWall) {
      spots.ring(...centre, 1.3 * radii[body], { color: palette.death, width: 2, alpha: 0.8, z });
    }
  }
  for (const { x, y, radius, time, kind } of still ? [] : motion.events) {
    const age = (motion.time - time) / RIPPLE_SECONDS;
    if (age < 0 || age >= 1) continue;
    const brush = { color: palette[kind], alpha: (1 - age) ** 2, width: 2, light };
    spots.ring(x, y, radius + 1.8 * frame.unit * Math.sqrt(age), brush);
  }
  const fallen = world.dead ? (world.death?.body ?? -1) : -1;
  if (fallen < 0 || fallen >= radii.length) return;
  const centre = centreOf(frame, fallen);
  const color = palette.death;
  spots.glow(...centre, 5 * radii[fallen], { color, alpha: 0.6, z });
  spots.ring(...centre, 2 * radii[fallen], { color, width: 2.5, z });
  lines.cross(...centre, 1.41 * radii[fallen], { color, width: 2.5, z });
}
