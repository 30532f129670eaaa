// What is drawn flat of bodies' shapes: edges, shadows, markers, paint, and copies along a plan.

import { isScenery } from "../body-shapes.js";
import { mix } from "../draw/color.js";
import { distance, frameOf } from "../draw/plane.js";
import { solidPieces } from "../models/links.js";

/**
 * @import { Piece } from "../models/links.js"
 * @import { Point } from "../types.js"
 * @import { Frame, Sheet } from "./sheet.js"
 */

const DASH_PIXELS = 9;
const MARK_PIXELS = 5;

/**
 * @param {Piece} piece
 * @param {Float32Array} poses
 * @param {number} body
 */
export function ringAt({ ring }, poses, body) {
  const at = frameOf(poses, body);
  return ring.map((point) => at(...point));
}

/**
 * Calls `draw` for each piece of one look, with its edge where it is now.
 * @param {Frame} frame
 * @param {Piece["look"]} look
 * @param {(piece: Piece, ring: Point[], color: import("../types.js").Triple) => void} draw
 */
function eachPiece({ figures, world, poses, colors, palette, scene }, look, draw) {
  figures.forEach((figure, body) => {
    if (!world.bodyStates[body].active) return;
    // A body's own colour is that of its solid shapes, if it has any.
    const isSign = look === "marker" && !scene.bodies[body].visual.color;
    for (const piece of figure.pieces.filter((each) => each.look === look)) {
      draw(
        piece,
        ringAt(piece, poses, body),
        piece.color ?? (isSign ? palette.base : colors[body]),
      );
    }
  });
}

/**
 * Paint, markers, and the shadow or the glow of what is solid.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawUnderlays({ fills, lines }, frame) {
  const { palette, light, scene, unit } = frame;
  const z = scene.environment.flight ? -0.2 * unit : 0;
  eachPiece(frame, "paint", ({ triangles }, ring, color) => {
    fills.polygon(ring, triangles, { color, alpha: 0.85, z });
  });
  eachPiece(frame, "marker", ({ triangles }, ring, color) => {
    fills.polygon(ring, triangles, { color, alpha: 0.16, z });
    if (palette.neon) lines.loop(ring, { color, width: 11, soft: true, alpha: 0.3, light, z });
    // A dash pattern starts afresh on each side, so a curve's short sides show none.
    lines.loop(ring, { color, width: 1.7, dash: ring.length > 16 ? 0 : DASH_PIXELS, z });
  });
  eachPiece(frame, "shapes", (piece, ring, color) => {
    if (scene.environment.flight) {
      if (palette.neon) lines.loop(ring, { color, width: 18, soft: true, alpha: 0.22, light, z });
      return;
    }
    /** @type {Point[]} */
    const cast = ring.map(([x, y]) => [x + 0.5 * piece.z, y - 0.6 * piece.z]);
    fills.polygon(cast, piece.triangles, {
      color: palette.shadow,
      alpha: palette.neon ? 0.5 : 0.13,
    });
  });
}

/**
 * A crisp edge round each solid shape, and a dot that shows a ball's spin.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawEdges({ lines, spots }, frame) {
  const { palette, figures, poses, scene, world } = frame;
  eachPiece(frame, "shapes", ({ z }, ring, color) => {
    const edge = mix(color, palette.ink, palette.neon ? 0.45 : 0.6);
    lines.loop(ring, { color: edge, width: 1.4, z: z + 0.002 * frame.unit });
  });
  figures.forEach((figure, body) => {
    const [piece, ...others] = solidPieces(figure);
    const { jointed, fixed } = scene.bodies[body];
    if (piece?.shape.outline.length !== 1 || others.length > 0 || jointed || fixed) return;
    if (!world.bodyStates[body].active) return;
    const { outline, radius } = piece.shape;
    const dot = frameOf(poses, body)(outline[0][0] + 0.6 * radius, outline[0][1]);
    spots.disc(...dot, 0.13 * radius, { color: palette.pin, alpha: 0.55, z: figure.top });
  });
}

/**
 * A crosshair on each point that the scene marks.
 * @param {Sheet} sheet
 * @param {Frame} frame
 */
export function drawMarkedPoints({ lines, spots }, { motion, poses, palette, pixel }) {
  const pen = { color: palette.base, width: 1.5 };
  const [near, far] = [0.5 * MARK_PIXELS * pixel, 1.9 * MARK_PIXELS * pixel];
  for (const { body, point } of motion.marks) {
    const [x, y] = frameOf(poses, body)(...point);
    spots.ring(x, y, 0, { ...pen, least: MARK_PIXELS });
    for (const side of [-1, 1]) {
      lines.line(x + side * near, y, x + side * far, y, pen);
      lines.line(x, y + side * near, x, y + side * far, pen);
    }
  }
}

/** @type {(index: number, moments: Float32Array[]) => number} */
const lifeAt = (index, moments) => 1 - (0.8 * index) / moments.length;

/**
 * The ropes and rods between the copies along a plan.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Float32Array[]} moments
 */
export function drawTieCopies({ lines }, { scene, palette, height: z }, moments) {
  for (const { a, b, anchor_a, anchor_b, rope, rigid, to_world } of scene.tethers) {
    if (!(rope || rigid) || (b < 0 && !to_world)) continue;
    moments.slice(1).forEach((poses, index) => {
      const pen = { color: palette.cable, alpha: 0.35 * lifeAt(index + 1, moments), width: 1, z };
      lines.line(...frameOf(poses, a)(...anchor_a), ...frameOf(poses, b)(...anchor_b), pen);
    });
  }
}

/**
 * Copies of the moving bodies along the plan, which fade with time. A body that has stayed where
 * its last copy was gets no other, so that copies do not pile up into a solid.
 * @param {Sheet} sheet
 * @param {Frame} frame
 * @param {Float32Array[]} moments The poses, [body][x, y, angle], from the plan's start to its end.
 */
export function drawCopies(
  { fills, lines },
  { figures, scene, colors, height: z, light },
  moments,
) {
  figures.forEach((figure, body) => {
    if (isScenery(scene.bodies[body])) return;
    // Decals and tyres are left out, unless they are all that the body has.
    const pieces = solidPieces(figure);
    const touching = pieces.filter(({ shape }) => shape.solid);
    for (const piece of touching.length > 0 ? touching : pieces) {
      const color = piece.color ?? colors[body];
      let last = ringAt(piece, moments[0], body);
      moments.forEach((poses, index) => {
        const ring = ringAt(piece, poses, body);
        if (ring.every((point, at) => distance(point, last[at]) < figure.thickness / 2)) return;
        last = ring;
        const life = lifeAt(index, moments);
        fills.polygon(ring, piece.triangles, { color, alpha: 0.2 * life, z });
        lines.loop(ring, { color, alpha: 0.6 * life, width: 1.1, light: light / 2, z });
      });
    }
  });
}
