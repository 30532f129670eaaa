/**
 * What the editor draws of a mechanism: outlines of shapes, and joints with their travel.
 * @import { Editor } from "../../editor/editor.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Pen } from "./pen.js"
 */
import { trackOf } from "../../editor/parts.js";
import { frameOf, jointAt, shapeAt } from "../../scene/entities.js";
import { fromFrame } from "../../scene/geometry.js";
import { bodyNamed } from "../../scene/linkage.js";
import { outlineOf } from "../../scene/shapes.js";

/** CSS pixels between a shape and its outline, and from a pivot to the ring around it. */
const SHAPE_MARGIN = 3;
const PIVOT_RING = 8;
const ARC_POINTS = 32;

/**
 * @param {Editor} editor
 * @param {Pen} pen
 * @param {Path} path
 */
export function shapeOutline({ draft: { shown } }, pen, path) {
  const frame = frameOf(shown, Number(path[1]));
  const ring = outlineOf(shapeAt(shown, path), SHAPE_MARGIN / pen.pixelsPerMetre(frame.position));
  return pen.ring(ring.map((point) => fromFrame(frame, point)));
}

/**
 * A ring around the pivot, and the rail or the arc between the limits.
 * @param {Editor} editor
 * @param {Pen} pen
 * @param {Path} path
 */
export function jointOutline({ draft, reach }, pen, path) {
  const { pivot, range, pointAt } = trackOf(draft.shown, path, reach);
  const ring = pen.circle(pivot, 0, PIVOT_RING);
  if (!range) return ring;
  const [low, high] = range;
  const track = Array.from({ length: ARC_POINTS + 1 }, (_, step) =>
    pointAt(low + ((high - low) * step) / ARC_POINTS),
  );
  return ring + pen.line(track);
}

/**
 * The bodies that the selected joints join.
 * @param {Editor} editor
 * @returns {Path[]}
 */
export function joinedBodies({ draft: { shown, selection } }) {
  return selection
    .filter(([list]) => list === "joints")
    .map((path) => jointAt(shown, path))
    .flatMap(({ joint, body }) => [body, bodyNamed(shown, joint.parent)])
    .filter((body) => body >= 0)
    .map((body) => ["bodies", body]);
}
