import { frameOf } from "../draw/plane.js";
import { ringAt } from "./flat-shapes.js";
import { drawAncestry } from "./search.js";
import { centreOf } from "./sheet.js";

/**
 * Draws what the host has asked for: selections, handles, outlines, a box, an arrow and a branch.
 * @param {import("./sheet.js").Sheet} sheet
 * @param {import("./sheet.js").Frame} frame
 * @param {Pick<import("../stage.js").Shown, "marks" | "thinking">} shown
 */
export function drawMarks(sheet, frame, { marks, thinking }) {
  const { spots, lines } = sheet;
  const { palette, radii, pixel } = frame;
  const { selection = [], handles = [], outlines = [], box, arrow, node } = marks;
  const color = palette.ink;
  for (const body of selection.filter((index) => index < radii.length)) {
    const { pieces } = frame.figures[body];
    for (const piece of pieces)
      lines.loop(ringAt(piece, frame.poses, body), { color, width: 2.2, z: piece.z });
    if (pieces.length > 0) continue;
    const brackets = { color, width: 1.8, dashes: 4, share: 0.5, phase: -1 / 16 };
    spots.ring(...centreOf(frame, body), 1.6 * radii[body] + 4 * pixel, brackets);
  }
  for (const { points, closed } of outlines) {
    if (closed) lines.loop(points, { color });
    else lines.path(points, { color });
  }
  for (const handle of handles) {
    spots.disc(...handle, 0, { color: palette.page, least: 5 });
    spots.ring(...handle, 0, { color, least: 5, width: 2 });
  }
  if (box) {
    const [from, to] = box;
    lines.loop([from, [to[0], from[1]], to, [from[0], to[1]]], { color, dash: 8 });
  }
  if (arrow && arrow.body < radii.length) {
    const from = frameOf(frame.poses, arrow.body)(...(arrow.grip ?? [0, 0]));
    lines.arrow(from, arrow.to, 11 * pixel, { color, width: 2.5 });
  }
  if (thinking?.tree && typeof node === "number") {
    drawAncestry(sheet, frame, thinking.tree, node, color);
  }
}
