// The arena around a model: room to move in, cut off by the model's planes, and its gravity.

import { between, boundsOf, distance, dot, edgesOf, subtract } from "../geometry.js";
import { farthestPoint, hasOutline } from "./outlines.js";
import { TILT_TOLERANCE } from "./plane.js";
import { place, scale, Z } from "./space.js";

/**
 * @import { Point } from "../geometry.js"
 * @import { Geom } from "./bodies.js"
 * @import { Model } from "./model.js"
 */

/** In metres, all of these. */
const SPARE_ROOM = 5;
const ENDLESS_FLOOR_REACH = 200;
const LONGEST_FLOOR_REACH = 2000;
const SMALLEST_ARENA = 4;

/** The box that the model starts in, grown so that it can stretch out. @param {Model} model */
function roomFor({ bodies, geoms, plane }) {
  const ways = [plane.right, plane.up].flatMap((way) => [way, scale(way, -1)]);
  const points = [
    ...bodies.slice(1).map(({ pose }) => pose.position),
    ...geoms.filter(hasOutline).flatMap((geom) => ways.map((way) => farthestPoint(geom, way))),
  ];
  const { min, max } = boundsOf(points.map((point) => plane.project(point)));
  const margin = SPARE_ROOM + distance(min, max);
  return /** @type {Point[]} */ ([
    min.map((edge) => Math.floor(edge - margin)),
    max.map((edge) => Math.ceil(edge + margin)),
  ]);
}

/** A size of 0 makes a plane endless. @param {Geom} plane */
function cornersOf({ sizes, pose }) {
  const [x, y] = sizes.map((size) => Math.min(size || ENDLESS_FLOOR_REACH, LONGEST_FLOOR_REACH));
  return [-x, x].flatMap((across) => [-y, y].map((along) => place(pose, [across, along, 0])));
}

/**
 * How far a point of the scene is in front of a plane.
 * @param {Model} model
 * @param {Geom} wall
 * @param {Point} point
 */
function heightOver({ plane }, { pose }, point) {
  return dot(subtract(point, plane.project(pose.position)), plane.project(pose.axes[2]));
}

/**
 * @param {Point[]} ring Convex.
 * @param {(point: Point) => number} heightOf
 */
function keepInFront(ring, heightOf) {
  return edgesOf(ring).flatMap(([from, to]) => {
    const [start, end] = [heightOf(from), heightOf(to)];
    const crossing = start * end < 0 ? [between(from, to, start / (start - end))] : [];
    return start >= 0 ? [from, ...crossing] : crossing;
  });
}

/**
 * Where no plane collides, those that are only drawn still show the ground and the walls.
 * @param {Model} model
 * @param {Geom[]} planes
 */
function drawnWalls(model, planes) {
  const places = model.bodies.filter(({ moves }) => moves).map((body) => model.originOf(body));
  return planes
    .filter(({ pose }) => model.plane.contains(pose.axes[2]))
    .filter((wall) => places.every((point) => heightOver(model, wall, point) > 0));
}

/**
 * @param {Model} model
 * @param {Geom[]} walls The planes that collide.
 */
export function sceneArena(model, walls) {
  const planes = model.geoms.filter(({ type }) => type === "plane");
  const floors = planes.flatMap(cornersOf).map((corner) => model.plane.project(corner));
  const room = boundsOf([...roomFor(model), ...floors]);
  /** @type {Point[]} */
  let boundary = [room.min, [room.max[0], room.min[1]], room.max, [room.min[0], room.max[1]]];
  for (const wall of walls.length > 0 ? walls : drawnWalls(model, planes)) {
    boundary = keepInFront(boundary, (point) => heightOver(model, wall, point));
    if (boundary.length < 3) throw wall.given.refusal("leaves no room in front of the planes");
  }
  const { min, max } = boundsOf(boundary);
  const origin = min.map((edge) => Math.min(Math.floor(edge), 0));
  const size = max.map((edge, axis) => Math.max(Math.ceil(edge) - origin[axis], SMALLEST_ARENA));
  return { origin, size, boundary };
}

/** A model that stands upright is seen from the side, even without gravity. @param {Model} model */
export function sceneEnvironment({ plane, settings }) {
  const [sideways, upward] = plane.project(settings.gravity);
  if (upward > 0 || Math.abs(sideways) > -upward * TILT_TOLERANCE) {
    throw settings.option.fault("gravity", `must pull straight down in the ${plane.name} plane`);
  }
  return upward < 0 || plane.up === Z ? { flight: true, downward_gravity: -upward } : undefined;
}
