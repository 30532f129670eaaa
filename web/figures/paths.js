// The paths of a figure, which darken as time passes.

import { distance } from "../../visuals/draw/plane.js";
import { pointAt } from "./actors.js";
import { mixed, PAPER } from "./colors.js";
import { element, pathData, pen } from "./svg.js";

/** @import { Place, Point } from "../../wasm/description.js" */
/** @import { Drawing, Moment } from "./types.js" */

/** A path is drawn in this many parts, each of one shade: SVG has no gradient along a line. */
const SHADES = 16;
const PALEST = 0.55; // the white in the oldest part
const LEAST_STEP = 1; // pixels between two points that are both kept
const CROWD = 8; // more paths than this are drawn thinner

/** @type {(color: string, age: number) => string} The age runs from 0, for now, to 1. */
export const faded = (color, age) => mixed(color, PAPER, PALEST * age);

/**
 * Whether a body was put somewhere else, as cargo is when it respawns.
 * @param {Drawing} drawing
 * @param {Moment} before
 * @param {Moment} after
 * @param {number} body
 */
function jumps({ scene }, before, after, body) {
  if (after.cut || after.tick < before.tick || !before.bodyStates[body].active) return true;
  const [from, to] = [before.bodies[body], after.bodies[body]];
  const speed = Math.max(Math.hypot(from[2], from[3]), Math.hypot(to[2], to[3]));
  const reach = 2 * speed * (after.tick - before.tick) * scene.physics.dt;
  return distance(from, to) > reach + 2 * scene.bodies[body].bounding_radius;
}

/**
 * @param {Drawing} drawing
 * @param {Place} place
 * @param {Moment[]} moments
 * @returns {string} Path data.
 */
function trace(drawing, { body, point }, moments) {
  /** @type {Point[][]} */
  const runs = [];
  for (const [index, moment] of moments.entries()) {
    if (!moment.bodyStates[body].active) continue;
    if (index === 0 || jumps(drawing, moments[index - 1], moment, body)) runs.push([]);
    const run = runs[runs.length - 1];
    const here = drawing.toPage(pointAt(moment, body, point));
    const isEnd = run.length === 0 || index === moments.length - 1;
    if (isEnd || distance(here, run[run.length - 1]) >= LEAST_STEP) run.push(here);
  }
  return runs.map((run) => (run.length > 1 ? pathData(run) : "")).join("");
}

/**
 * The places that the scene traces, and then the cargo that moved.
 * @param {Drawing} drawing
 */
export function pathsOf({ description, scene, actors }) {
  const moving = new Map(actors.filter(({ moves }) => moves).map((actor) => [actor.body, actor]));
  const traced = description.traces.filter(({ body }) => moving.has(body));
  const others = [...moving.values()].filter(
    ({ body }) => scene.bodies[body].cargo && !traced.some((place) => place.body === body),
  );
  return [
    ...others.map(({ body }) => ({ body, point: /** @type {Point} */ ([0, 0]), width: 1 })),
    ...traced.map((place) => ({ ...place, width: traced.length > CROWD ? 0.9 : 1.6 })),
  ].map((path) => ({ ...path, color: moving.get(path.body)?.pathColor ?? PAPER }));
}

/** @param {Drawing} drawing */
export function drawPaths(drawing) {
  const { moments } = drawing;
  const paths = pathsOf(drawing);
  const shades = Math.min(SHADES, moments.length - 1);
  const start = (/** @type {number} */ shade) =>
    Math.round((shade * (moments.length - 1)) / shades);
  return Array.from({ length: shades }, (_, shade) => {
    const part = moments.slice(start(shade), start(shade + 1) + 1);
    return paths.map(({ color, width, ...place }) => {
      const d = trace(drawing, place, part);
      const stroke = pen(faded(color, 1 - (shade + 1) / shades), width);
      return d && element("path", { d, fill: "none", ...stroke });
    });
  }).flat();
}
