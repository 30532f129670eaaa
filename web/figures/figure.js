// A scene and some of its worlds as a figure for a paper.

import { textHash } from "../../controllers/text-hash.js";
import { distance } from "../../visuals/draw/plane.js";
import { FgcError } from "../../wasm/native.js";
import { actorsOf, pointAt } from "./actors.js";
import { drawFixings, drawMarks, drawWalls, drawZones, isFixing } from "./arena.js";
import { drawDeath, drawMoment } from "./bodies.js";
import { INK } from "./colors.js";
import { drawFooter } from "./footer.js";
import { layOut, MARGIN, ROW_GAP, viewBox } from "./layout.js";
import { checkFigureOptions, FIGURE_WIDTH } from "./options.js";
import { drawPaths } from "./paths.js";
import { element, group, rounded, svgFile } from "./svg.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { Actor, Drawing, FigureOptions, Moment } from "./types.js" */

const XLINK = "http://www.w3.org/1999/xlink";
const [OLDEST, NEWEST] = [0.75, 0.35]; // the white in the first pose, and in the last but one
/** Of fills alone: a group with an `opacity` makes resvg fail when it is far off the page. */
const GHOST_OPACITY = 0.9;
const [FEWEST_POSES, MOST_POSES] = [8, 32];
const MOST_GHOSTS = 120; // bodies that are not links, over all the faded poses
const SWINGING_POSES = 16; // for a mechanism that is held in one place
const MOST_STANDS = 64;
const POSE_GAP = 45; // pixels of path between small bodies

/**
 * As many poses as the body that travels farthest has room for, and fewer in a crowd.
 * @param {Drawing} drawing
 */
function fittingPoses({ scene, moments, actors, scale }) {
  const movers = actors.filter(({ moves, scenery }) => moves && !scenery);
  const roots = movers.filter(
    ({ body }) =>
      !scene.joints.some((joint) => joint.body_index === body && joint.parent_index >= 0),
  );
  const rooms = roots.map(({ body }) => {
    const places = moments.map((moment) => pointAt(moment, body, [0, 0]));
    const travel = places.slice(1).reduce((sum, place, at) => sum + distance(place, places[at]), 0);
    return travel / Math.max(2.4 * scene.bodies[body].bounding_radius, POSE_GAP / scale);
  });
  const isHeld = scene.joints.some((joint) => isFixing(scene, joint));
  const wanted = Math.min(MOST_POSES, Math.max(isHeld ? SWINGING_POSES : FEWEST_POSES, ...rooms));
  return Math.ceil(Math.min(wanted, MOST_GHOSTS / Math.max(1, roots.length)));
}

/**
 * The poses before the last, evenly spaced among the moments.
 * @param {Drawing} drawing
 * @param {number} poses
 */
function drawGhosts(drawing, poses) {
  const { moments, actors } = drawing;
  const movers = actors.filter(({ moves, scenery }) => moves && !scenery);
  const count = Math.min(poses, moments.length) - 1;
  return Array.from({ length: count }, (_, pose) => {
    const moment = moments[Math.round((pose * (moments.length - 1)) / count)];
    const white = OLDEST + ((NEWEST - OLDEST) * pose) / Math.max(1, count - 1);
    return group(
      { class: "pose", "fill-opacity": GHOST_OPACITY },
      drawMoment(drawing, moment, movers, { white }),
    );
  });
}

/**
 * Scenery may stand, and then hop ahead to be met again, as hurdles do. It is drawn wherever it
 * stood, and where it is at the end.
 * @param {Drawing} drawing
 * @param {Actor} actor
 */
function drawScenery(drawing, actor) {
  const { moments } = drawing;
  const places = moments.map(({ bodies }) => [0, 1, 4].map((at) => bodies[actor.body][at]).join());
  const standing = [...places.keys()].filter((at) => places[at] === places[at + 1]);
  const shown = new Map([...standing, places.length - 1].map((at) => [places[at], moments[at]]));
  return [...shown.values()]
    .slice(-MOST_STANDS)
    .flatMap((moment) => drawMoment(drawing, moment, [actor], { tethers: false }));
}

/**
 * @param {Drawing} drawing
 * @param {number} poses
 */
function drawScene(drawing, poses) {
  const { moments, actors } = drawing;
  const last = moments[moments.length - 1];
  const scenery = actors.filter((actor) => actor.scenery);
  const free = actors.filter((actor) => !actor.scenery);
  const stills = (/** @type {boolean} */ isSign) =>
    scenery
      .filter((actor) => actor.isSign === isSign)
      .flatMap((actor) => drawScenery(drawing, actor));
  return [
    group({ class: "walls" }, drawWalls(drawing)),
    group({ class: "scenery" }, stills(false)),
    group({ class: "zones" }, drawZones(drawing, last)),
    ...drawGhosts(drawing, poses),
    // Old poses would bury a target, and the bracket that they all hang from.
    group({ class: "targets" }, [...stills(true), ...drawFixings(drawing, last)]),
    group({ class: "marks" }, drawMarks(drawing, last)),
    group({ class: "paths" }, drawPaths(drawing)),
    group({ class: "pose" }, [...drawMoment(drawing, last, free), drawDeath(drawing, last)]),
  ];
}

/**
 * Draws the arena, the paths through all the worlds, and some of them as poses that fade with age.
 * @param {Description} description An engine's.
 * @param {Moment[]} moments Worlds as `engine.world` gives them, evenly spaced, the oldest first.
 * @param {FigureOptions} [options]
 * @returns {string} The text of an SVG file.
 */
export function drawWorlds(description, moments, options = {}) {
  checkFigureOptions(options);
  const { scene } = description;
  const fits = (/** @type {Moment} */ moment) => moment?.bodies?.length === scene.bodies.length;
  if (!Array.isArray(moments) || moments.length === 0 || !moments.every(fits)) {
    throw new FgcError("bad_argument", "A figure needs a list of one or more worlds of its scene.");
  }
  const { width = FIGURE_WIDTH, view = "auto" } = options;
  const actors = actorsOf(scene, moments);
  const layout = layOut(viewBox(scene, moments, actors, view), width, options.height);
  const { scale, toPage, rowWidth, rowHeight, height } = layout;
  const drawing = { description, scene, moments, actors, scale, toPage };
  const strip = drawScene(drawing, options.poses ?? fittingPoses(drawing));
  // Ids are global in a page, which may hold two figures.
  const mark = textHash([...strip, rowWidth, rowHeight].join()).toString(36);
  const rows = Array.from({ length: layout.rows }, (_, row) => {
    const top = rounded(layout.top + row * (rowHeight + ROW_GAP));
    const again = { "xmlns:xlink": XLINK, "xlink:href": `#strip-${mark}`, x: -row * rowWidth };
    const part = row === 0 ? group({ id: `strip-${mark}` }, strip) : element("use", again);
    return group({ transform: `translate(${MARGIN} ${top})`, "clip-path": `url(#row-${mark})` }, [
      part,
    ]);
  });
  const window = element("rect", { width: rowWidth, height: rowHeight });
  return svgFile({ width, height, title: scene.name, ink: INK }, [
    element("clipPath", { id: `row-${mark}` }, window),
    ...rows,
    group({ class: "footer" }, drawFooter(drawing, width, height)),
  ]);
}
