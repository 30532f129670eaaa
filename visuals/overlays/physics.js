// The two layers that show what the engine sees: collision geometry and the inspector.

import { shapesOf, silhouette } from "../body-shapes.js";
import { frameOf } from "../draw/plane.js";
import { centreOf } from "./sheet.js";

/** @import { Frame, Sheet } from "./sheet.js" */

const COLUMNS = 8;
const [FORCE, CONTACT] = [0, 1];
const VELOCITY_SECONDS = 0.5; // the arrow ends where the body would be by then
const GRAVITY_METRES = 2.5; // the length of a force that accelerates the body at 1 g

/**
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawCollision({ lines, spots }, frame) {
  const { scene, world, poses, palette } = frame;
  const pen = { color: palette.collision, width: 1.3 };
  for (const ring of [scene.boundary, ...scene.holes]) lines.loop(ring, pen);
  scene.bodies.forEach((body, index) => {
    if (!world.bodyStates[index].active || body.solid === false) return;
    const at = frameOf(poses, index);
    for (const shape of shapesOf(body).filter(({ solid }) => solid)) {
      if (shape.outline.length === 1) spots.ring(...at(...shape.outline[0]), shape.radius, pen);
      else
        lines.loop(
          silhouette(shape).map((point) => at(...point)),
          pen,
        );
    }
    if (body.shapes?.length) return;
    lines.line(
      ...at(0, 0),
      ...at(body.vertices ? 0.4 * body.bounding_radius : body.radius, 0),
      pen,
    );
  });
}

/**
 * One body's velocity, forces and nearby contacts. A force's arrow grows as the square root of the
 * acceleration it gives, so that a nudge and a jolt both fit on screen.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {{ rows: ArrayLike<number>, body: number | null } | null} inspection
 */
export function drawInspector({ lines, spots }, frame, inspection) {
  const { scene, world, palette, pixel, radii, unit } = frame;
  const body = inspection?.body ?? world.vehicles[0]?.body ?? 0;
  if (!scene.bodies[body]) return;
  const centre = centreOf(frame, body);
  /** @type {(from: number[], x: number, y: number, color: import("../types.js").Triple) => void} */
  const arrow = ([fromX, fromY], x, y, color) =>
    lines.arrow([fromX, fromY], [fromX + x, fromY + y], 8 * pixel, { color, width: 2.2 });
  const state = world.bodies[body];
  spots.ring(...centre, 1.4 * radii[body], {
    color: palette.ink,
    alpha: 0.6,
    width: 1,
    dashes: 16,
  });
  arrow(centre, VELOCITY_SECONDS * state[2], VELOCITY_SECONDS * state[3], palette.velocity);
  const rows = Array.from(inspection?.rows ?? []);
  for (let at = 0; at + COLUMNS <= rows.length; at += COLUMNS) {
    const [kind, a, b, x, y, vectorX, vectorY] = rows.slice(at, at + COLUMNS);
    const size = Math.hypot(vectorX, vectorY);
    if ((a !== body && b !== body) || size === 0) continue;
    // A row gives what acts on its first body; the second feels the opposite.
    const sign = a === body ? 1 : -1;
    if (kind === CONTACT) {
      const scale = sign * Math.max(1.2 * unit, 26 * pixel);
      spots.disc(x, y, 0, { color: palette.contact, least: 3.5 });
      arrow([x, y], scale * vectorX, scale * vectorY, palette.contact);
    } else {
      const gravities = size / scene.bodies[body].mass / 9.81;
      const scale = (sign * GRAVITY_METRES * unit * Math.sqrt(Math.min(gravities, 16))) / size;
      arrow(
        centre,
        scale * vectorX,
        scale * vectorY,
        kind === FORCE ? palette.force : palette.tether,
      );
    }
  }
}
