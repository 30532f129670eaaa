/**
 * What the editor draws over the world: the grid, the gates' order, the selection and its
 * handles, the gesture under way, and what is wrong.
 * @import { Editor } from "../../editor/editor.js"
 * @import { Point } from "../../scene/geometry.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Pen } from "./pen.js"
 * @import { Surface } from "./surface.js"
 */
import { html, nothing, svg } from "lit-html";
import { gripsOf } from "../../editor/grips.js";
import { handleOf, radiusOf, tetherLine } from "../../editor/selection.js";
import { roadThrough } from "../../editor/tools/sketch.js";
import { withCarried } from "../../scene/edits/transform.js";
import {
  arenaOf,
  entitiesOf,
  entityAt,
  isBody,
  isPlaced,
  isRing,
  isShape,
  isVertex,
  pathsIn,
  pointsOf,
  ringAt,
  ringsOf,
  shapePathsOf,
} from "../../scene/entities.js";
import { around, between, distance, edgesOf, subtract } from "../../scene/geometry.js";
import { isWithin, parsePath } from "../../scene/paths.js";
import { outlineOf as ringAround } from "../../scene/shapes.js";
import { joinedBodies, jointOutline, shapeOutline } from "./part-marks.js";
import { createPen } from "./pen.js";

/** Grid lines that would be closer than this many CSS pixels are left out. */
const LEAST_SPACING = 9;
/** Gate numbers closer than this many CSS pixels would hide the road between them. */
const LEAST_NUMBER_SPACING = 40;
const NUMBER_STRIDES = [1, 5, 10, 25, 100];
/** A ring with more vertices shows them only when it is selected or pointed at. */
const FEW_VERTICES = 40;
/** Fewer gates than this are numbered however close they stand. */
const MANY_GATES = 20;
const CALLOUT_WIDTH = 280;

/**
 * @param {Editor} editor
 * @param {Surface} surface
 */
export function renderMarks(editor, surface) {
  const { draft, hovered } = editor;
  const pen = createPen(surface);
  /** @type {(style: string, paths: Path[]) => unknown} */
  const outline = (style, paths) =>
    pen.path(
      style,
      paths.map((path) => outlineOf(editor, pen, path)),
    );
  /** @param {{ path: string }[]} diagnostics */
  const faulty = (diagnostics) =>
    diagnostics.flatMap(({ path }) => {
      const entity = entityAt(draft.shown, parsePath(path));
      return entity ? [entity] : [];
    });
  const isRefused = draft.problem !== null && draft.shown !== draft.document;
  return html`<svg class="editor-marks" aria-hidden="true">
      ${renderGrid(editor, pen, surface)}
      ${outline("plain", surface.hasView ? [] : entitiesOf(draft.shown))}
      ${outline("route", pathsIn(draft.shown, "tethers"))} ${renderGateOrder(editor, pen)}
      ${outline("route", pathsIn(draft.shown, "joints"))}
      ${outline("stem", [...withCarried(draft.shown, draft.selection).filter(isBody), ...joinedBodies(editor)])}
      ${outline("doubtful", faulty(draft.warnings))}
      ${outline("hovered", hovered && entityAt(draft.shown, hovered) ? [hovered] : [])}
      ${outline(isRefused ? "refused" : "selected", draft.selection)}
      ${outline("refused", faulty(draft.problem ? [draft.problem] : []))}
      ${renderVertices(editor, pen)} ${renderHandle(editor, pen)} ${renderGrips(editor, pen)}
      ${renderSketch(editor, pen)} ${renderGuide(editor, pen)}
    </svg>
    ${renderProblem(editor, surface)}`;
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 * @param {Path} path
 */
function outlineOf(editor, pen, path) {
  const { draft } = editor;
  const shapes = isBody(path) ? shapePathsOf(draft.shown, Number(path[1])) : [path].filter(isShape);
  if (shapes.length > 0) return shapes.map((shape) => shapeOutline(editor, pen, shape)).join("");
  if (path[0] === "joints") return jointOutline(editor, pen, path);
  const points = pointsOf(draft.shown, path);
  if (isRing(path)) return pen.ring(points);
  if (path[0] === "tethers") return pen.line(tetherLine(draft, path));
  return pen.circle(points[0], radiusOf(draft, path), isVertex(path) ? 8 : 4);
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 * @param {Surface} surface
 */
function renderGrid({ grid, draft }, pen, surface) {
  if (!grid) return nothing;
  const { min, max } = surface.inSight(arenaOf(draft.shown));
  const [width, height] = subtract(max, min);
  const zoom = pen.pixelsPerMetre(between(min, max, 0.5));
  // The second bound keeps the count of lines small when a tilted camera sees far.
  const fits = (/** @type {number} */ pitch) =>
    pitch * zoom >= LEAST_SPACING && (width + height) / pitch < 1000;
  /** @type {(axis: number, pitch: number) => string[]} */
  const lines = (axis, pitch) => {
    const first = Math.ceil(min[axis] / pitch);
    return Array.from({ length: Math.floor(max[axis] / pitch) - first + 1 }, (_, index) =>
      pen.line(
        [min, max].map((end) => /** @type {Point} */ (end.with(axis, (first + index) * pitch))),
      ),
    );
  };
  return [grid, 5 * grid]
    .filter(fits)
    .map((pitch) => pen.path("grid", [...lines(0, pitch), ...lines(1, pitch)]));
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 */
function renderGateOrder({ draft }, pen) {
  const gates = pathsIn(draft.shown, "gates");
  if (gates.length === 0) return nothing;
  const centres = gates.map((gate) => pointsOf(draft.shown, gate)[0]);
  /** Gates at one place, as in a figure of eight, share a label. @type {Map<string, number[]>} */
  const labels = new Map();
  const stride = numberStride(centres, pen);
  for (const [index, centre] of centres.entries()) {
    if (index > 0 && (index + 1) % stride !== 0) continue;
    labels.set(String(centre), [...(labels.get(String(centre)) ?? []), index + 1]);
  }
  const numbered = [...labels.values()].map((numbers) => ({
    numbers,
    centre: centres[numbers[0] - 1],
  }));
  return [
    pen.path("route", [pen.ring(centres)]),
    pen.path(
      "plate",
      numbered.map(({ centre }) => pen.dot(centre)),
    ),
    numbered.map(({ centre, numbers }) => pen.text(centre, numbers.join("·"))),
  ];
}

/**
 * A long circuit, seen from afar, numbers only every so many gates.
 * @param {Point[]} centres
 * @param {Pen} pen
 */
function numberStride(centres, pen) {
  if (centres.length < MANY_GATES) return 1;
  const lap = edgesOf(centres).reduce((sum, [from, to]) => sum + distance(from, to), 0);
  const room = (lap / centres.length) * pen.pixelsPerMetre(centres[0]);
  return NUMBER_STRIDES.find((stride) => stride * room >= LEAST_NUMBER_SPACING) ?? Infinity;
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 */
function renderVertices({ draft, hovered, tool }, pen) {
  if (tool.id !== "select") return nothing;
  const active = [...draft.selection, ...(hovered ? [hovered] : [])];
  const dots = ringsOf(draft.shown).flatMap((path) => {
    const ring = ringAt(draft.shown, path);
    const isShown = ring.length <= FEW_VERTICES || active.some((other) => isWithin(other, path));
    return isShown ? ring.map(pen.dot) : [];
  });
  return [pen.path("dot", dots), pen.path("dot-core", dots)];
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 */
function renderGrips(editor, pen) {
  const grips = editor.tool.id === "select" ? gripsOf(editor, editor.reach) : [];
  const dots = grips.map(({ point }) => pen.dot(point));
  return [pen.path("handle", dots), pen.path("dot-core", dots)];
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 */
function renderHandle({ draft, tool, isPressed, reach }, pen) {
  const handle = tool.id === "select" ? handleOf(draft, reach) : undefined;
  if (!handle || (isPressed && draft.selection.length > 1)) return nothing;
  const grip = [pen.dot(handle.point)];
  return [pen.path("stem", [pen.line([handle.pivot, handle.point])]), pen.path("handle", grip)];
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 */
function renderSketch({ sketch, cursor, tool, snap, roadWidth }, pen) {
  if (sketch.length === 0) return nothing;
  const next = cursor && (tool.finish ? snap(cursor) : cursor);
  const corners = next && distance(next, around(sketch, -1)) > 0 ? [...sketch, next] : sketch;
  const dots = sketch.map(pen.dot);
  if (tool.id !== "circuit")
    return [pen.path("sketch", [pen.ring(corners)]), pen.path("handle", dots)];
  const road =
    corners.length < 3 ? corners : roadThrough(corners, roadWidth).map(({ point }) => point);
  const width = roadWidth * pen.pixelsPerMetre(sketch[0]);
  return [
    svg`<path class="road" stroke-width=${width} d=${pen.ring(road)}></path>`,
    pen.path("stem", [pen.ring(corners)]),
    pen.path("handle", dots),
  ];
}

/**
 * @param {Editor} editor
 * @param {Pen} pen
 */
function renderGuide(editor, pen) {
  const { guide, cursor, tool } = editor;
  if (!guide) {
    return cursor && tool.radius
      ? pen.path("sketch", [pen.circle(editor.snap(cursor), tool.radius(editor))])
      : nothing;
  }
  if (guide.kind === "shape") return pen.path("sketch", [pen.ring(ringAround(guide.shape))]);
  const { kind, from, to } = guide;
  if (kind === "line")
    return [pen.path("sketch", [pen.line([from, to])]), pen.path("handle", [pen.dot(from)])];
  if (kind === "circle")
    return pen.path("sketch", [pen.circle(from, editor.snapRadius(distance(from, to)))]);
  return pen.path("sketch", [pen.ring([from, [to[0], from[1]], to, [from[0], to[1]]])]);
}

/**
 * The body or zone that an edit of something else would strand, as a hole drawn over it does.
 * @param {Editor["draft"]} draft
 * @param {string} path of the refusal
 */
function bystanderOf({ shown, selection }, path) {
  const entity = entityAt(shown, parsePath(path));
  const isBystander = entity && isPlaced(entity) && !selection.some((own) => isWithin(entity, own));
  return isBystander ? pointsOf(shown, entity)[0] : undefined;
}

/**
 * A refusal is shown at what it names, or else where the edit was made, unless a field shows it.
 * @param {Editor} editor
 * @param {Surface} surface
 */
function renderProblem({ draft }, surface) {
  const { problem } = draft;
  if (!problem || problem.field) return nothing;
  const [width, height] = surface.size;
  const place = bystanderOf(draft, problem.path) ?? problem.at;
  const [x, y] = place ? surface.toScreen(place) : [width / 2, height / 2];
  const left = Math.max(8, Math.min(x + 14, width - CALLOUT_WIDTH - 8));
  const edge =
    y < height / 2 ? `top: ${Math.max(0, y) + 18}px` : `bottom: ${Math.max(0, height - y) + 18}px`;
  return html`<p class="editor-problem" role="alert" style="left: ${left}px; ${edge}; max-width: ${CALLOUT_WIDTH}px">
    ${problem.message}
  </p>`;
}
