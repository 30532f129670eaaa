/**
 * The points by which a lone selected shape, joint or tether is reshaped.
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Editor } from "./editor.js"
 *
 * @typedef {object} Grip
 * @property {Point} point
 * @property {(to: Point) => object} fieldsAt what dragging it there sets on the selected entity
 */
import { endsOf, frameOf, isShape, jointAt, pointsOf, shapeAt } from "../scene/entities.js";
import {
  advance,
  around,
  between,
  distance,
  distanceToSegment,
  fine,
  finePoint,
  fromFrame,
  heading,
  intoFrame,
  leftOf,
  tidy,
} from "../scene/geometry.js";
import { isHinge } from "../scene/linkage.js";
import { completed, coreOf } from "../scene/shapes.js";
import { trackOf } from "./parts.js";

/**
 * @param {Editor} editor
 * @param {number} reach
 * @returns {Grip[]}
 */
export function gripsOf(editor, reach) {
  const [path, ...others] = editor.draft.selection;
  if (!path || others.length > 0) return [];
  if (isShape(path)) return shapeGrips(editor, path);
  if (path[0] === "joints") return limitGrips(editor, path, reach);
  return path[0] === "tethers" ? anchorGrips(editor, path) : [];
}

/**
 * @param {Editor} editor
 * @param {Path} path
 * @returns {Grip[]}
 */
function shapeGrips(editor, path) {
  const { shown } = editor.draft;
  const frame = frameOf(shown, Number(path[1]));
  const shape = completed(shapeAt(shown, path));
  const core = coreOf(shape);
  /** @type {(index: number, corner: Point) => object} */
  const withCorner = (index, corner) => {
    if (shape.kind === "capsule") return { [index === 0 ? "from" : "to"]: corner };
    if (shape.kind === "polygon") return { vertices: core.with(index, corner) };
    // The opposite corner of a box stays where it is.
    const opposite = around(core, index + 2);
    const sides = intoFrame({ position: opposite, angle: shape.angle }, corner);
    return {
      position: finePoint(between(opposite, corner, 0.5)),
      size: sides.map((side) => fine(Math.abs(side))),
    };
  };
  /** @type {Grip[]} */
  const corners = core.map((corner, index) => ({
    point: fromFrame(frame, corner),
    fieldsAt: (to) => withCorner(index, finePoint(intoFrame(frame, editor.snap(to)))),
  }));
  if (shape.kind === "box" || shape.kind === "polygon") return corners;
  const [start, end = start] = pointsOf(shown, path);
  /** @type {Grip} */
  const rim = {
    point: advance(between(start, end, 0.5), leftOf(heading(end, start)), -shape.radius),
    fieldsAt: (to) => ({ radius: editor.snapRadius(distanceToSegment(to, start, end)) }),
  };
  return distance(start, end) > 0 ? [...corners, rim] : [rim];
}

/**
 * @param {Editor} editor
 * @param {Path} path
 * @param {number} reach
 * @returns {Grip[]}
 */
function limitGrips(editor, path, reach) {
  const { joint } = jointAt(editor.draft.shown, path);
  const { range, pointAt, valueAt } = trackOf(editor.draft.shown, path, reach);
  if (!range || !joint.limits) return [];
  /** @param {Point} to */
  const limitAt = (to) =>
    isHinge(joint) ? tidy(editor.snapAngle(valueAt(to))) : editor.snap([valueAt(to), 0])[0];
  return range.map((limit, end) => ({
    point: pointAt(limit),
    fieldsAt: (to) => ({ limits: range.with(end, limitAt(to)) }),
  }));
}

/**
 * @param {Editor} editor
 * @param {Path} path
 * @returns {Grip[]}
 */
function anchorGrips(editor, path) {
  const { shown } = editor.draft;
  const bodies = endsOf(shown.tethers?.[Number(path[1])] ?? {});
  const ends = pointsOf(shown, path);
  // A hook has no second end, and hangs where the task puts it.
  if (ends.length < 2) return [];
  return ends.map((point, end) => ({
    point,
    fieldsAt(to) {
      const place = editor.snap(to);
      const local = end < bodies.length ? intoFrame(frameOf(shown, bodies[end]), place) : place;
      return { [end === 0 ? "anchor_a" : "anchor_b"]: finePoint(local) };
    },
  }));
}
