// Bases, refineries, gravity wells and the glow under pickups. A zone's bright ring is its radius.

import { placed, regularPolygon } from "../draw/plane.js";

/**
 * @import { Zone } from "../../wasm/types/scene.js"
 * @import { Triple } from "../types.js"
 * @import { Frame, Sheet } from "./sheet.js"
 */

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Zone} zone
 * @param {Triple} color
 */
function drawPad({ spots }, { palette, time }, { position, radius }, color) {
  spots.glow(...position, 1.8 * radius, { color, alpha: palette.neon ? 0.26 : 0.12 });
  spots.disc(...position, radius, { color, alpha: 0.07 });
  spots.ring(...position, radius, { color, width: 2.2 });
  const ticks = { dashes: 36, share: 0.25, phase: time / 60 };
  spots.ring(...position, 0.9 * radius, { color, alpha: 0.55, width: 4, ...ticks });
}

/**
 * Chevrons point at the place to deliver to: the inner disc, when delivered rocks are kept.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Zone} base
 */
function drawBase(sheet, frame, base) {
  const color = frame.palette.base;
  const { position, radius } = base;
  drawPad(sheet, frame, base, color);
  if (frame.scene.keep_delivered_rocks) {
    sheet.spots.disc(...position, radius / 2, { color, alpha: 0.16 });
    sheet.spots.ring(...position, radius / 2, { color, width: 1.5 });
  }
  sheet.spots.disc(...position, 0.05 * radius, { color });
  for (let quarter = 0; quarter < 4; quarter++) {
    const at = placed(position, ((quarter + 0.5) * Math.PI) / 2, radius);
    sheet.lines.path([at(0.73, 0.12), at(0.61, 0), at(0.73, -0.12)], { color, width: 2 });
  }
}

/**
 * A hopper with a turbine, and a stream from each vehicle that is unloading into it.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Zone} refinery
 */
function drawRefinery(sheet, frame, refinery) {
  const { palette, world, poses, time } = frame;
  const color = palette.refinery;
  const { position, radius } = refinery;
  drawPad(sheet, frame, refinery, color);
  const outer = regularPolygon(position, 0.62 * radius, 6, time / 3);
  const inner = regularPolygon(position, 0.24 * radius, 6, time / 3 + 1.17);
  sheet.lines.loop(outer, { color, width: 1.8, alpha: 0.9 });
  outer.forEach((corner, index) => {
    sheet.lines.line(...corner, ...inner[index], { color, width: 1.4, alpha: 0.7 });
  });
  sheet.spots.disc(...position, 0.13 * radius, { color });
  for (const { body, returning } of world.vehicles) {
    const [dx, dy] = [position[0] - poses[3 * body], position[1] - poses[3 * body + 1]];
    if (!returning || Math.hypot(dx, dy) > radius) continue;
    for (let drop = 0; drop < 4; drop++) {
      const left = 1 - ((1.5 * time + drop / 4) % 1);
      const brush = { color: palette.pickup, z: 4 * left * (1 - left) + left, least: 2.5 };
      sheet.spots.disc(position[0] - dx * left, position[1] - dy * left, 0.12, brush);
    }
  }
}

/**
 * Spiral arms that wind in toward a source that attracts, and out from one that repels. Nothing
 * about it looks solid, because it is not.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {import("../../wasm/types/scene.js").GravitySource} source
 */
export function drawWell(
  { spots, lines },
  { palette, time, light },
  { position, strength, softening },
) {
  const color = strength < 0 ? palette.repulsor : palette.well;
  const reach = Math.max(1.5 * softening, 2);
  const drift = Math.sign(strength) * time;
  spots.glow(...position, 1.2 * reach, { color, alpha: palette.neon ? 0.3 : 0.14, light });
  spots.glow(...position, 0.3 * reach, { color, alpha: 0.8, light });
  spots.disc(...position, 0.06 * reach, { color: palette.neon ? palette.ink : color });
  for (let ring = 0; ring < 3; ring++) {
    const size = 1 - ((((drift / 5 + ring / 3) % 1) + 1) % 1);
    spots.ring(...position, size * reach, { color, alpha: 0.35 * (1 - size), width: 1 });
  }
  const steps = 14;
  for (let arm = 0; arm < 5; arm++) {
    /** @param {number} step */
    const point = (step) => {
      const angle = 0.5 * drift + 0.4 * Math.PI * arm - 0.2 * step;
      return placed(position, angle)(reach * (0.1 + 0.9 * (step / steps) ** 1.4), 0);
    };
    for (let step = 0; step < steps; step++) {
      const pen = { color, alpha: 0.7 * (1 - step / steps), width: 1.3, light };
      lines.line(...point(step), ...point(step + 1), pen);
    }
  }
}

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawZones(sheet, frame) {
  const { scene, world, palette, light } = frame;
  for (const base of scene.bases) drawBase(sheet, frame, base);
  for (const refinery of scene.refineries) drawRefinery(sheet, frame, refinery);
  const color = palette.pickup;
  world.pickups.forEach(({ x, y, active }, index) => {
    if (!active) return;
    const { radius } = scene.pickups[index];
    const alpha = palette.neon ? 0.45 : 0.3;
    sheet.spots.glow(x, y, radius + 1.1 * frame.unit, { color, alpha, light, least: 10 });
    if (radius > 0.8) sheet.spots.ring(x, y, radius, { color, alpha: 0.6, width: 1 });
  });
}
