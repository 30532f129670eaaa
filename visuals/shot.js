// What the camera opens on, and the scale that this sets. Nothing here needs three.js.

import { farthest } from "./body-shapes.js";
import { distance, placed } from "./draw/plane.js";
import { extent } from "./environments/rings.js";

/** @import { Point, Scene } from "./types.js" */

/** @typedef {{ follow: number | null, centre: Point, size: Point }} Shot */

/** Metres across a picture at and above which walls and arrows have their full size. */
const FULL_SCALE = 32;
const AIR = 1.2; // a still shot, over what it must hold
/** A travelling shot's width and height, over the reach of what it follows. */
const ROOM = { side: [4, 2.2], above: [12, 8] };
/** An arena no larger than this many shots is shown whole. */
const SMALL_ARENA = { still: 1.3, travelling: 2 };
const ASPECT = 1.4; // of a usual canvas
const FLOOR_SHARE = 0.1; // of a side view's height, below the floor

/** How wide a usual canvas is when it holds a rectangle. @param {Point} size */
export function spanOf([width, height]) {
  return Math.max(width, ASPECT * height);
}

/**
 * @param {Scene} scene
 * @param {number} body
 */
function jointsOf({ joints }, body) {
  return joints.filter(({ body_index }) => body_index === body);
}

/**
 * What a body turns about, in its own frame and in the world's.
 * @param {Scene} scene
 * @param {number} body
 */
function pivotOf(scene, body) {
  const { position, angle } = scene.bodies[body];
  /** @type {Point} */
  const local = jointsOf(scene, body).find(({ kind }) => kind === "hinge")?.anchor ?? [0, 0];
  return { local, world: placed(position, angle)(...local) };
}

/**
 * How far a slider goes either way from where it is authored: to its limits, or until its spring
 * balances its motor.
 * @param {Scene["joints"][number]} slider
 */
function travelOf({ limits, reference, stiffness, motor }) {
  if (limits) return limits.map((limit) => limit - reference);
  const most = stiffness > 0 ? Math.abs(motor?.gear ?? 0) / stiffness : Infinity;
  return [-most, most];
}

/**
 * The corners of the region that a body's sliders can take its pivot to; null if it has no bound.
 * @param {Scene} scene
 * @param {number} body
 */
function rangeOf(scene, body) {
  let corners = [pivotOf(scene, body).world];
  for (const joint of jointsOf(scene, body).filter(({ kind }) => kind === "slider")) {
    const travel = travelOf(joint);
    if (!travel.every(Number.isFinite)) return null;
    const angle = scene.bodies[body].angle + Math.atan2(joint.axis[1], joint.axis[0]);
    const { left, right, bottom, top } = extent(
      corners.flatMap((corner) => travel.map((along) => placed(corner, angle)(along, 0))),
    );
    corners = [
      [left, bottom],
      [right, top],
    ];
  }
  return corners;
}

/**
 * How far a body, and all that it carries, can reach from its pivot.
 * @param {Scene} scene
 * @param {number} body
 * @returns {number}
 */
function reachOf(scene, body) {
  const pivot = pivotOf(scene, body);
  const carried = scene.joints.filter(({ parent_index }) => parent_index === body);
  const reaches = [...new Set(carried.map(({ body_index }) => body_index))].map((child) => {
    const places = rangeOf(scene, child) ?? [pivotOf(scene, child).world];
    return Math.max(...places.map((place) => distance(place, pivot.world))) + reachOf(scene, child);
  });
  return Math.max(farthest(scene.bodies[body], pivot.local).reach, ...reaches);
}

/**
 * The first moving body of the tree that a body is in.
 * @param {Scene} scene
 * @param {number} body
 * @returns {number}
 */
function rootOf(scene, body) {
  const parent = jointsOf(scene, body).at(0)?.parent_index ?? -1;
  return parent < 0 || scene.bodies[parent].fixed ? body : rootOf(scene, parent);
}

/** @param {Scene} scene */
function movingRoots(scene) {
  return [...scene.bodies.keys()].filter(
    (body) => !scene.bodies[body].fixed && rootOf(scene, body) === body,
  );
}

/**
 * @param {Scene} scene
 * @param {number} body
 * @param {number} [around] Metres on every side that it must also hold.
 * @returns {Shot}
 */
function travellingShot(scene, body, around = 0) {
  const { flight } = scene.environment;
  const reach = reachOf(scene, rootOf(scene, body));
  const [width, height] = ROOM[flight ? "side" : "above"].map((times) =>
    Math.max(times * reach, 2 * around),
  );
  const [x, y] = scene.bodies[body].position;
  const grounded = extent(scene.boundary).bottom + (0.5 - FLOOR_SHARE) * height;
  const stands = flight && y < grounded + 0.3 * height;
  return { follow: body, centre: [x, stands ? grounded : y], size: [width, height] };
}

/**
 * All that the anchored trees can reach, and the place where each other moving body starts.
 * @param {Scene} scene
 * @returns {Shot}
 */
function stillShot(scene) {
  const arena = extent(scene.boundary);
  const corners = movingRoots(scene).flatMap((body) => {
    const reach = reachOf(scene, body);
    return (rangeOf(scene, body) ?? [scene.bodies[body].position]).flatMap(([x, y]) =>
      [-reach, reach].map(
        (out) =>
          /** @type {Point} */ ([
            Math.min(arena.right, Math.max(arena.left, x + out)),
            Math.min(arena.top, Math.max(arena.bottom, y + out)),
          ]),
      ),
    );
  });
  const { centre, width, height } = extent(corners);
  const least = Math.max(width, height, 0.01) / 4;
  return {
    follow: null,
    centre,
    size: [AIR * Math.max(width, least), AIR * Math.max(height, least)],
  };
}

/**
 * The shot of the mechanism that the first vehicle or motor belongs to, if it belongs to one.
 * @param {Scene} scene
 */
function mechanismShot(scene) {
  const { bodies, joints } = scene;
  const vehicle = bodies.findIndex(({ controlled }) => controlled);
  const lead =
    vehicle >= 0 ? vehicle : (joints.find(({ motor }) => motor) ?? joints[0])?.body_index;
  if (!joints.some((joint) => joint.body_index === lead || joint.parent_index === lead))
    return null;
  const root = rootOf(scene, lead);
  if (bodies[root].fixed) return null;
  const isAnchored = bodies[root].jointed && rangeOf(scene, root);
  // What else moves is part of the task, as a block is for the finger that pushes it.
  const gaps = movingRoots(scene).map(
    (other) => distance(bodies[other].position, bodies[root].position) + reachOf(scene, other),
  );
  const shot = isAnchored ? stillShot(scene) : travellingShot(scene, root, Math.max(...gaps));
  const { width, height } = extent(scene.boundary);
  const times = spanOf([width, height]) / spanOf(shot.size);
  return times > SMALL_ARENA[isAnchored ? "still" : "travelling"] ? shot : null;
}

/**
 * @param {Scene} scene
 * @returns {Shot | null} Null for a scene that opens on its whole arena.
 */
export function sceneShot(scene) {
  const asked = scene.presentation?.camera;
  if (!asked) return mechanismShot(scene);
  const followed = scene.bodies.findIndex(({ name }) => name && name === asked.follow);
  const { centre, width, height } = extent(scene.boundary);
  /** @type {Shot} */
  const whole = { follow: null, centre, size: [width, height] };
  const shot = followed >= 0 ? travellingShot(scene, followed) : (mechanismShot(scene) ?? whole);
  return {
    follow: followed >= 0 || !asked.center ? shot.follow : null,
    centre: asked.center ?? shot.centre,
    size: asked.size ?? shot.size,
  };
}

/**
 * What scenery and overlays draw as one metre: less than that in a small picture.
 * @param {Scene} scene
 */
export function sceneUnit(scene) {
  if (scene.environment.kind === "circuit") return 1;
  const { width, height } = extent(scene.boundary);
  return Math.min(1, spanOf(sceneShot(scene)?.size ?? [width, height]) / FULL_SCALE);
}
