// What part of the arena a figure shows, and where on the page.

import { shapesOf } from "../../visuals/body-shapes.js";
import { boundsOf } from "../scene/geometry.js";
import { pointAt } from "./actors.js";
import { WALL } from "./arena.js";

/** @import { Point, ResolvedScene } from "../../wasm/description.js" */
/** @import { Actor, FigureOptions, Moment } from "./types.js" */
/** @typedef {{ min: Point, max: Point }} Box */

/** Pixels: around everything, between rows, and for the scale bar and the times. */
export const [MARGIN, ROW_GAP, FOOTER] = [8, 10, 30];
const PADDING = 0.12; // around the action, as a share of its shorter side
const LONGEST_ROW = 6; // in its heights; a longer view is folded, as a line of text is
const MOST_ROWS = 6;
const TALLEST = 0.8; // in the page's widths, unless a height is given
const MUCH = 0.3; // of the arena's area: action that covers more is shown with all the rest

/** @type {(box: Box) => Point} */
const sizeOf = ({ min, max }) => [max[0] - min[0], max[1] - min[1]];

/** @type {(centre: Point, x: number, y?: number) => Point[]} */
const cornersAround = (centre, x, y = x) => [
  [centre[0] - x, centre[1] - y],
  [centre[0] + x, centre[1] + y],
];

/**
 * @param {ResolvedScene} scene
 * @param {Moment} moment
 * @param {number} body
 */
function cornersOf(scene, moment, body) {
  return shapesOf(scene.bodies[body]).flatMap(({ outline, radius }) =>
    outline.flatMap((point) => cornersAround(pointAt(moment, body, point), radius)),
  );
}

/**
 * Everywhere that bodies went, and what the scene's own camera shows.
 * @param {ResolvedScene} scene
 * @param {Moment[]} moments
 * @param {Actor[]} actors
 * @returns {Box | null}
 */
function actionBox(scene, moments, actors) {
  const { follow, center, size } = scene.presentation?.camera ?? {};
  const free = actors.filter(({ scenery }) => !scenery);
  const boxes = free.flatMap(({ body, moves }) => {
    const { controlled, jointed } = scene.bodies[body];
    if (!moves && !controlled && !jointed) return [];
    const present = moments.filter(({ bodyStates }) => bodyStates[body].active);
    const corners = present.flatMap((moment) => cornersOf(scene, moment, body));
    return corners.length > 0 ? [boundsOf(corners)] : [];
  });
  if (boxes.length === 0) return null;
  const { min, max } = boundsOf(boxes.flatMap((box) => [box.min, box.max]));
  const padding = PADDING * Math.min(...sizeOf({ min, max }));
  const corners = [...cornersAround(min, padding), ...cornersAround(max, padding)];
  if (size) {
    /** @type {Point} */
    const middle = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    // A camera that follows says only how much to show around its body.
    const [centre, share] = follow || !center ? [middle, 0.35] : [center, 0.5];
    corners.push(...cornersAround(centre, share * size[0], share * size[1]));
  }
  return boundsOf(corners);
}

/**
 * @param {ResolvedScene} scene
 * @param {Moment[]} moments
 * @param {Actor[]} actors
 * @param {FigureOptions["view"]} view
 * @returns {Box} In metres.
 */
export function viewBox(scene, moments, actors, view) {
  const arena = boundsOf(scene.boundary);
  const hasCamera = scene.presentation?.camera && scene.environment.kind !== "circuit";
  const isClose = scene.joints.length > 0 || hasCamera;
  const wantsAction = view === "action" || (view === "auto" && isClose);
  const action = wantsAction ? actionBox(scene, moments, actors) : null;
  if (!action) return arena;
  const within = (/** @type {Point} */ point) =>
    /** @type {Point} */ (
      point.map((value, axis) => Math.min(arena.max[axis], Math.max(arena.min[axis], value)))
    );
  const box = { min: within(action.min), max: within(action.max) };
  // Seen from the side, a floor that is near belongs in the picture.
  const isNearFloor = box.min[1] - arena.min[1] < 0.5 * sizeOf(box)[1];
  if (scene.environment.flight && isNearFloor) box.min[1] = arena.min[1];
  const [area, whole] = [box, arena].map(sizeOf).map(([width, height]) => width * height);
  return area === 0 || (view === "auto" && area > MUCH * whole) ? arena : box;
}

/**
 * The view is drawn once, as one long strip, and each row shows its own part of that.
 * @param {Box} box
 * @param {number} width
 * @param {number} [givenHeight]
 */
export function layOut(box, width, givenHeight) {
  const [across, up] = sizeOf(box);
  const rowWidth = width - 2 * MARGIN;
  const room = (givenHeight ?? TALLEST * width) - MARGIN - FOOTER;
  /** @param {number} count */
  const scaleFor = (count) =>
    Math.min(
      (count * rowWidth - 2 * WALL) / across,
      ((room + ROW_GAP) / count - ROW_GAP - 2 * WALL) / up,
    );
  let rows = 1;
  const isLong = () => across / rows > LONGEST_ROW * up;
  while (rows < MOST_ROWS && isLong() && scaleFor(rows + 1) > scaleFor(rows)) rows++;
  const scale = scaleFor(rows);
  const rowHeight = scale * up + 2 * WALL;
  const used = rows * (rowHeight + ROW_GAP) - ROW_GAP;
  const height = givenHeight ?? Math.ceil(MARGIN + used + FOOTER);
  const left = (rows * rowWidth - scale * across) / 2;
  const top = MARGIN + (height - MARGIN - FOOTER - used) / 2;
  /** @type {(point: ArrayLike<number>) => Point} */
  const toPage = (point) => [
    left + scale * (point[0] - box.min[0]),
    WALL + scale * (box.max[1] - point[1]),
  ];
  return { scale, toPage, rows, rowWidth, rowHeight, top, height };
}
