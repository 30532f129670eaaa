// What sensors read, drawn from where their bodies are now. So noise trembles, and a late reading
// visibly misses its wall.

import { frameOf } from "../draw/plane.js";
import { centreOf } from "./sheet.js";

/** @import { Sensor } from "../../wasm/sensors.js" */
/** @import { Point } from "../types.js" */
/** @import { Frame, Sheet } from "./sheet.js" */

/** @typedef {(sheet: Sheet, frame: Frame, sensor: Sensor, reading?: Record<string, number>) => void} Drawer */

/** Between rays that are farther apart, in radians, a fill would claim space that nothing saw. */
const WIDEST_FILLED_GAP = 0.6;
/** A longer ray, as a share of the range, has met nothing. */
const LONGEST_HIT = 0.999;
const VELOCITY_SECONDS = 0.3; // the arrow ends where the body would be by then
const ONE_TRIANGLE = [[0, 1, 2]];

/** @type {Drawer} */
function drawRays({ lines, spots, fills }, frame, sensor, reading) {
  const { body, position = [0, 0], range = 1, level, angles = [] } = sensor;
  const { poses, palette, light, height: z } = frame;
  const color = palette.sensor;
  const origin = frameOf(poses, body)(...position);
  const heading = level ? 0 : poses[3 * body + 2];
  const lengths = angles.map((_, ray) => Math.max(0, reading?.[`ray${ray + 1}`] ?? range));
  /** @type {Point[]} */
  const ends = angles.map((angle, ray) => [
    origin[0] + lengths[ray] * Math.cos(heading + angle),
    origin[1] + lengths[ray] * Math.sin(heading + angle),
  ]);
  ends.forEach((end, ray) => {
    if (ray > 0 && angles[ray] - angles[ray - 1] < WIDEST_FILLED_GAP) {
      fills.polygon([origin, ends[ray - 1], end], ONE_TRIANGLE, { color, alpha: 0.06, z });
    }
    const share = lengths[ray] / range;
    if (share > LONGEST_HIT) {
      lines.line(...origin, ...end, { color, alpha: 0.4, width: 1, dash: 7, z });
      return;
    }
    lines.line(...origin, ...end, { color, alpha: 0.7 - 0.35 * share, width: 1.1, z });
    spots.glow(...end, 0, { color, alpha: 0.6, least: 12 - 5 * share, light, z });
    spots.disc(...end, 0, { color, least: 2.6, z });
  });
  spots.disc(...origin, 0, { color, least: 2, z });
}

/** @type {Drawer} */
function drawTargets({ lines, spots }, frame, { body }, reading = {}) {
  const { palette, height: z } = frame;
  const at = frameOf(frame.poses, body);
  // A vehicle with too few targets reads its own place for the rest.
  for (let rank = 1; reading[`distance${rank}`] > 0; rank++) {
    const pen = { color: palette.sensor, alpha: 0.9 / rank, z };
    const place = at(reading[`ahead${rank}`], reading[`left${rank}`]);
    lines.line(...at(0, 0), ...place, { ...pen, width: 1.4, dash: 10 });
    spots.ring(...place, 0, {
      ...pen,
      least: 15,
      width: 1.6,
      dashes: 4,
      share: 0.5,
      phase: -1 / 16,
    });
  }
}

/** @type {Drawer} */
function drawMotion({ lines }, frame, { body }, reading) {
  if (!reading) return;
  const at = frameOf(frame.poses, body);
  const end = at(VELOCITY_SECONDS * reading.forward, VELOCITY_SECONDS * reading.sideways);
  lines.arrow(at(0, 0), end, 7 * frame.pixel, { color: frame.palette.sensor, z: frame.height });
}

/** @type {Drawer} */
function drawContact({ spots }, frame, { body }, reading) {
  const brush = { color: frame.palette.sensor, z: frame.height };
  const centre = centreOf(frame, body);
  spots.ring(...centre, 0, { ...brush, alpha: 0.7, least: 5 });
  if ((reading?.touching ?? 0) < 0.5) return;
  spots.glow(...centre, 0, { ...brush, least: 16, light: frame.light });
  spots.disc(...centre, 0, { ...brush, least: 4 });
}

/** Joints already show their own state. @type {Partial<Record<Sensor["kind"], Drawer>>} */
const DRAWERS = { rays: drawRays, targets: drawTargets, motion: drawMotion, contact: drawContact };

/**
 * Without readings, as in the editor, the scene's own sensors are drawn at their full range.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawSensors(sheet, frame) {
  const { sensors, readings } = frame.motion;
  sensors.forEach((sensor, index) => {
    const reading = readings?.[index];
    const isSpatial = sensor.kind === "rays" || sensor.kind === "targets";
    const isShown = sensor.declared ? reading || frame.preview : reading && isSpatial;
    if (isShown && frame.world.bodyStates[sensor.body].active) {
      DRAWERS[sensor.kind]?.(sheet, frame, sensor, reading ?? undefined);
    }
  });
}
