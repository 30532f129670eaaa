// A solid geom as it is seen across the plane of motion, and its colour.

import { angleOf, distance, subtract as subtractPoints } from "../geometry.js";
import { childrenOf } from "./source.js";
import { add, dot, length, place, scale, subtract, unit } from "./space.js";

/**
 * @import { Point } from "../geometry.js"
 * @import { DefaultClasses } from "./attributes.js"
 * @import { Geom } from "./bodies.js"
 * @import { Plane } from "./plane.js"
 * @import { Element } from "./source.js"
 * @import { Vector } from "./space.js"
 */

/** The corners of a curved outline. It then falls short of a circle by 0.5% of its radius. */
const CURVE_CORNERS = 32;
/** Points nearer than this share of a geom's size are one point. */
const SAME_POINT = 1e-4;

/** @type {(way: Vector) => Vector} */
const unitOrZero = (way) => (length(way) > 1e-12 ? unit(way) : way);

/**
 * The point of each solid that lies farthest along a unit vector, in the solid's own frame.
 * @type {Record<string, (sizes: number[], way: Vector) => Vector>}
 */
const FARTHEST = {
  sphere: ([radius], way) => scale(way, radius),
  capsule: ([radius, half], way) => add(scale(way, radius), [0, 0, Math.sign(way[2]) * half]),
  cylinder: ([radius, half], [x, y, z]) =>
    add(scale(unitOrZero([x, y, 0]), radius), [0, 0, Math.sign(z) * half]),
  box: (sizes, way) => sizes.map((size, axis) => Math.sign(way[axis]) * size),
  ellipsoid: (sizes, way) =>
    unit(sizes.map((size, axis) => size * way[axis])).map((part, axis) => part * sizes[axis]),
};

/** Planes, meshes and height fields have none. @param {Geom} geom */
export const hasOutline = ({ type }) => type in FARTHEST;

/**
 * @param {Geom} geom
 * @param {Vector} way Of unit length, in the world's frame.
 */
export function farthestPoint({ type, sizes, pose }, way) {
  const local = pose.axes.map((axis) => dot(axis, way));
  return place(pose, FARTHEST[type](sizes, local));
}

/**
 * @param {Geom} geom
 * @param {Plane} plane
 * @param {(point: Vector) => Point} locate
 */
function polygonOf(geom, plane, locate) {
  const corners = Array.from({ length: CURVE_CORNERS }, (_, index) => {
    const angle = (2 * Math.PI * (index + 0.5)) / CURVE_CORNERS;
    const way = add(scale(plane.right, Math.cos(angle)), scale(plane.up, Math.sin(angle)));
    return locate(farthestPoint(geom, way));
  });
  const nearest = SAME_POINT * Math.max(...geom.sizes);
  const vertices = corners.filter(
    (corner, index) => distance(corner, corners[(index + 1) % CURVE_CORNERS]) > nearest,
  );
  return { kind: "polygon", vertices };
}

/**
 * A box or a cylinder is seen as a rectangle when it lies square to the plane.
 * @param {Geom} geom
 * @param {Plane} plane
 */
function rectangleOf({ type, sizes, pose }, plane) {
  if (type === "cylinder" && plane.contains(pose.axes[2])) {
    return { angle: angleOf(plane.project(pose.axes[2])), size: [2 * sizes[1], 2 * sizes[0]] };
  }
  const flat = [0, 1, 2].filter((axis) => plane.contains(pose.axes[axis]));
  if (type !== "box" || flat.length < 2) return undefined;
  const angle = angleOf(plane.project(pose.axes[flat[0]]));
  return { angle: angle || undefined, size: flat.map((axis) => 2 * sizes[axis]) };
}

/**
 * @param {Geom} geom
 * @param {Plane} plane
 * @param {Point} origin Of its body, in the scene.
 */
export function outlineOf(geom, plane, origin) {
  const { type, sizes, pose } = geom;
  const locate = (/** @type {Vector} */ point) => subtractPoints(plane.project(point), origin);
  const [position, radius] = [locate(pose.position), sizes[0]];
  const isRod = type === "capsule" || type === "cylinder";
  if (type === "sphere" || (isRod && plane.isCrossedBy(pose.axes[2]))) {
    return { kind: "circle", position, radius };
  }
  if (type === "capsule") {
    const half = scale(pose.axes[2], sizes[1]);
    const [from, to] = [add(pose.position, half), subtract(pose.position, half)].map(locate);
    return { kind: "capsule", from, to, radius };
  }
  const rectangle = rectangleOf(geom, plane);
  return rectangle ? { kind: "box", position, ...rectangle } : polygonOf(geom, plane, locate);
}

/**
 * @param {Element} root
 * @param {DefaultClasses} classes
 * @returns {(geom: Geom) => string | undefined} A geom's own colour, or else its material's.
 */
export function colorReader(root, classes) {
  const materials = childrenOf(childrenOf([root], "asset"), "material");
  const byName = new Map(materials.map((each) => [each.attributes.name, classes.of(each)]));
  return ({ given }) => {
    const source = given.setter("rgba") ? given : byName.get(given.text("material") ?? "");
    if (!source?.setter("rgba")) return undefined;
    const levels = source.numbers("rgba", [0, 0, 0, 1], 3).slice(0, 3);
    const bytes = levels.map((level) => Math.round(255 * Math.min(Math.max(level, 0), 1)));
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  };
}
