// A body's mass, centre of mass and inertia, from its solid geoms or its <inertial>.

import { readPose } from "./poses.js";
import { add, compose, cross, dot, scale, subtract } from "./space.js";

/**
 * @import { Body, Geom } from "./bodies.js"
 * @import { Settings } from "./settings.js"
 * @import { Vector } from "./space.js"
 */

/**
 * `inertia` is about the axis through `centre` that is normal to the plane of motion.
 * @typedef {{ mass: number, centre: Vector, inertia: number }} Mass
 * @typedef {{ volume: number, moments: number[] }} Solid The moments are for a mass of 1.
 */

/** @type {(sizes: number[], divisor: number) => number[]} */
const crossSquares = ([x, y, z], divisor) =>
  [y * y + z * z, x * x + z * z, x * x + y * y].map((sum) => sum / divisor);

/** @type {(sizes: number[]) => Solid} */
const ellipsoid = ([x, y, z]) => ({
  volume: (4 / 3) * Math.PI * x * y * z,
  moments: crossSquares([x, y, z], 5),
});

/** @type {(sizes: number[]) => Solid} */
function cylinder([radius, halfLength]) {
  const across = radius ** 2 / 4 + halfLength ** 2 / 3;
  const volume = 2 * Math.PI * radius ** 2 * halfLength;
  return { volume, moments: [across, across, radius ** 2 / 2] };
}

/**
 * A cylinder and two half balls, each with its centre of mass 3/8 of the radius beyond the end.
 * @type {(sizes: number[]) => Solid}
 */
function capsule([radius, halfLength]) {
  const shaft = cylinder([radius, halfLength]);
  const ball = ellipsoid([radius, radius, radius]);
  const shift = halfLength * (halfLength + (3 / 4) * radius);
  const caps = add(ball.moments, [shift, shift, 0]);
  const volume = shaft.volume + ball.volume;
  const weighted = add(scale(shaft.moments, shaft.volume), scale(caps, ball.volume));
  return { volume, moments: scale(weighted, 1 / volume) };
}

/** @type {Record<string, (sizes: number[]) => Solid>} */
const SOLIDS = {
  sphere: ([radius]) => ellipsoid([radius, radius, radius]),
  ellipsoid,
  cylinder,
  capsule,
  box: ([x, y, z]) => ({ volume: 8 * x * y * z, moments: crossSquares([x, y, z], 3) }),
};

/**
 * @param {Geom} geom
 * @param {Vector} normal
 * @returns {Mass[]} Nothing for a geom without mass.
 */
function massOfGeom({ given, type, sizes, pose }, normal) {
  const byMass = given.setter("mass") !== undefined;
  const amount = byMass ? given.amount("mass") : given.amount("density", 1000);
  if (amount === 0 || type === "plane") return [];
  if (!SOLIDS[type] || given.text("shellinertia") === "true") {
    const kind = SOLIDS[type] ? "a hollow shell" : `a ${type}`;
    throw given.refusal(`is ${kind}, whose mass cannot be found. Give its body an <inertial>`);
  }
  const { volume, moments } = SOLIDS[type](sizes);
  const mass = byMass ? amount : amount * volume;
  const shares = pose.axes.map((axis) => dot(axis, normal) ** 2);
  return [{ mass, centre: pose.position, inertia: mass * dot(moments, shares) }];
}

/**
 * @param {Body} body
 * @param {import("./attributes.js").Attributes} inertial
 * @param {Settings} settings
 * @param {Vector} normal
 * @returns {Mass}
 */
function statedMass(body, inertial, settings, normal) {
  const pose = compose(body.pose, readPose(inertial, settings));
  const diagonal = inertial.numbers("diaginertia", [0, 0, 0]);
  const [xx, yy, zz, xy, xz, yz] = inertial.numbers("fullinertia", [...diagonal, 0, 0, 0]);
  const [x, y, z] = pose.axes.map((axis) => dot(axis, normal));
  const inertia = xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + xz * x * z + yz * y * z);
  if (inertia < 0) throw inertial.refusal("has a negative inertia");
  return { mass: inertial.amount("mass"), centre: pose.position, inertia };
}

/**
 * @param {Mass[]} parts
 * @param {Vector} normal
 * @returns {Mass}
 */
function together(parts, normal) {
  const mass = parts.reduce((sum, part) => sum + part.mass, 0);
  const centre = parts.map((part) => scale(part.centre, part.mass / mass)).reduce(add);
  const inertia = parts.reduce((sum, part) => {
    const arm = cross(subtract(part.centre, centre), normal);
    return sum + part.inertia + part.mass * dot(arm, arm);
  }, 0);
  return { mass, centre, inertia };
}

/**
 * @param {Body} body
 * @param {Settings} settings
 * @param {Vector} normal
 * @returns {Mass}
 */
function ownMass(body, settings, normal) {
  const { inertiaFromGeoms, inertiaGroups } = settings;
  const fromGeoms = inertiaFromGeoms === "true" || (inertiaFromGeoms === "auto" && !body.inertial);
  const parts = (fromGeoms ? body.geoms : [])
    .filter(({ group }) => group >= inertiaGroups[0] && group <= inertiaGroups[1])
    // What never moves needs no mass, so a mesh may stand in the scenery.
    .filter(({ type }) => body.moves || SOLIDS[type])
    .flatMap((geom) => massOfGeom(geom, normal));
  if (parts.length > 0) return together(parts, normal);
  if (body.inertial) return statedMass(body, body.inertial, settings, normal);
  return { mass: 0, centre: body.pose.position, inertia: 0 };
}

/**
 * @param {Body[]} bodies Without the world.
 * @param {Settings} settings
 * @param {Vector} normal Of the plane of motion.
 * @returns {Map<Body, Mass>}
 */
export function findMasses(bodies, settings, normal) {
  const masses = bodies
    .map((body) => ownMass(body, settings, normal))
    .map(({ mass, centre, inertia }) => ({
      mass: Math.max(mass, settings.leastMass),
      centre,
      inertia: Math.max(inertia, settings.leastInertia),
    }));
  const total = masses.reduce((sum, { mass }) => sum + mass, 0);
  const factor = settings.totalMass > 0 && total > 0 ? settings.totalMass / total : 1;
  return new Map(
    masses.map(({ mass, centre, inertia }, index) => [
      bodies[index],
      { mass: mass * factor, centre, inertia: inertia * factor },
    ]),
  );
}
