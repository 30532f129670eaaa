// What a body looks like, and the plane geometry of its shapes. Nothing here needs three.js.

import { distance, placed } from "./draw/plane.js";
import { clearance, edgesOf } from "./environments/rings.js";

/** @import { Body, Point, Scene } from "./types.js" */

/**
 * An anticlockwise outline of one or more points, grown by a radius.
 * @typedef {{ outline: Point[], radius: number, solid: boolean, color?: string }} Shape
 */

/** @typedef {NonNullable<Body["visual"]["look"]>} Look */

const ARC_STEP = Math.PI / 16; // radians of a rounded corner for each side
const LONGEST_MITRE = 3;

/**
 * @param {Body} body
 * @returns {Shape[]} A plain body's circle or hull is its one shape.
 */
export function shapesOf({ shapes, vertices, radius }) {
  if (shapes?.length) return shapes;
  return [{ outline: vertices ?? [[0, 0]], radius: vertices ? 0 : radius, solid: true }];
}

/** Whether only the scene moves it, so that no push or plan can. @param {Body} body */
export function isScenery({ fixed, path }) {
  return Boolean(fixed || path);
}

/**
 * @param {Scene} scene
 * @param {number} index
 * @returns {Look}
 */
export function lookOf({ bodies, joints }, index) {
  const body = bodies[index];
  if (body.visual.look) return body.visual.look;
  if (body.shapes?.length) return body.visual.model ? "model" : "shapes";
  if (body.controlled) return "model";
  const isLink = body.jointed || joints.some(({ parent_index }) => parent_index === index);
  const isBuilt = isLink || isScenery(body) || body.wheels?.length > 0 || body.floor_friction > 0;
  return isBuilt ? "shapes" : "rock";
}

/**
 * What touches nothing and is never pushed is a marker, unless the body asks for another look.
 * @param {Body} body
 * @param {Look} look The body's.
 * @param {Shape} shape
 */
export function shapeLook(body, look, shape) {
  const isSign = isScenery(body) && !(body.solid && shape.solid);
  return look === "shapes" && isSign && !body.visual.look ? "marker" : look;
}

/** The radius of the largest disc inside it, or near that. @param {Shape} shape */
export function thickness({ outline, radius }) {
  if (outline.length < 3) return radius;
  const edges = edgesOf(outline);
  const area = edges.reduce((sum, { from, to }) => sum + from[0] * to[1] - from[1] * to[0], 0) / 2;
  const perimeter = edges.reduce((sum, { length }) => sum + length, 0);
  return radius + (1.5 * Math.abs(area)) / perimeter;
}

/**
 * One place on the way round a shape.
 * @typedef {object} Spoke
 * @property {Point} corner Of the outline.
 * @property {Point} normal Outward.
 * @property {Point} mitre Moves the corner so that both its sides go out by one.
 * @property {boolean} convex
 */

/**
 * The spokes at one corner, from the normal of the side before it to that of the side after.
 * @param {Point} corner
 * @param {number} start
 * @param {number} turn
 * @param {boolean} rounded
 * @returns {Spoke[]}
 */
function fan(corner, start, turn, rounded) {
  const convex = turn > 0;
  const steps = convex && rounded ? Math.ceil(turn / ARC_STEP) : 1;
  const length = Math.min(LONGEST_MITRE, 1 / Math.abs(Math.cos(turn / 2)));
  /** @type {(angle: number, size: number) => Point} */
  const towards = (angle, size) => [size * Math.cos(angle), size * Math.sin(angle)];
  const mitre = towards(start + turn / 2, length);
  return Array.from({ length: steps + 1 }, (_, step) => {
    return { corner, normal: towards(start + (turn * step) / steps, 1), mitre, convex };
  });
}

/** @param {Shape} shape */
export function spokesOf({ outline, radius }) {
  if (outline.length === 1) return fan(outline[0], 0, 2 * Math.PI, true).slice(1);
  const normals = edgesOf(outline).map(({ x, y }) => Math.atan2(-x, y));
  if (outline.length === 2) {
    return outline.flatMap((end, index) =>
      fan(end, normals[0] + (index + 1) * Math.PI, Math.PI, true),
    );
  }
  return outline.flatMap((corner, index) => {
    const before = normals.at(index - 1) ?? 0;
    const change = normals[index] - before;
    return fan(corner, before, Math.atan2(Math.sin(change), Math.cos(change)), radius > 0);
  });
}

/**
 * @param {Spoke} spoke
 * @param {number} out Metres beyond the outline; negative within it.
 * @returns {Point}
 */
export function alongSpoke({ corner, normal, mitre, convex }, out) {
  const [x, y] = convex && out > 0 ? normal : mitre;
  return [corner[0] + out * x, corner[1] + out * y];
}

/** A shape's edge as a ring of points. @param {Shape} shape */
export function silhouette(shape) {
  const ring = spokesOf(shape).map((spoke) => alongSpoke(spoke, shape.radius));
  return ring.filter((point, index) => distance(point, ring.at(index - 1) ?? point) > 1e-9);
}

/**
 * @param {Body} body
 * @param {Point} point In its frame.
 * @returns {number} Metres to its nearest shape; negative inside one.
 */
export function distanceToBody(body, point) {
  const gaps = shapesOf(body).map(({ outline, radius }) => {
    if (outline.length === 1) return distance(outline[0], point) - radius;
    const depth = clearance(edgesOf(outline), point);
    return (outline.length === 2 ? Math.abs(depth) : -depth) - radius;
  });
  return Math.min(...gaps);
}

/**
 * The point of a body's shapes that is farthest from another, and how far they reach.
 * @param {Body} body
 * @param {Point} from In its frame.
 */
export function farthest(body, from) {
  const ends = shapesOf(body).flatMap(({ outline, radius }) =>
    outline.map((point) => ({ point, reach: distance(point, from) + radius })),
  );
  return ends.reduce((best, end) => (end.reach > best.reach ? end : best));
}

/**
 * @param {Body} body
 * @returns {Shape[]} A tyre for each wheel, seen from above.
 */
export function tyresOf({ wheels = [] }) {
  return wheels.map(({ position, angle, radius }) => {
    const at = placed(position, angle, radius);
    const outline = [at(-0.8, -0.16), at(0.8, -0.16), at(0.8, 0.16), at(-0.8, 0.16)];
    return { outline, radius: 0.2 * radius, solid: false };
  });
}
