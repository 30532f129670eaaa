// The scenes of an honest trial: a start that varies with the seed, and a model that is wrong.

import { Random } from "../scene/generators/random.js";
import {
  advance,
  directionOf,
  distance,
  distanceToSegment,
  edgesOf,
  fromFrame,
  intoFrame,
  ringContains,
} from "../scene/geometry.js";
import { withDescendants } from "../scene/linkage.js";

/**
 * @import { BodyDocument, Point, ResolvedBody } from "../../wasm/types/scene.js"
 * @import { ResolvedScene, SceneDocument } from "../../wasm/description.js"
 * @import { JointDocument, Motor, ResolvedJoint } from "../../wasm/types/mechanism.js"
 * @import { Jitter, Mismatch } from "./types.js"
 */

/** A vehicle that finds no free place in this many draws stays where it is. */
const MOST_DRAWS = 64;

/**
 * The gap between a body and the nearest wall or other body; negative when they overlap.
 * @param {ResolvedScene} scene
 * @param {Point[]} positions Of the authored bodies.
 * @param {number} body
 * @param {Point} place
 * @param {number[]} carried It and what hangs from it, which are no obstacles.
 */
function clearance({ boundary, holes, bodies }, positions, body, place, carried) {
  const isPlayable = ringContains(boundary, place) && !holes.some((h) => ringContains(h, place));
  let gap = isPlayable ? Infinity : -Infinity;
  for (const [from, to] of [boundary, ...holes].flatMap(edgesOf)) {
    gap = Math.min(gap, distanceToSegment(place, from, to));
  }
  for (const [other, position] of positions.entries()) {
    if (carried.includes(other)) continue;
    gap = Math.min(gap, distance(place, position) - bodies[other].bounding_radius);
  }
  return gap - bodies[body].bounding_radius;
}

/**
 * Moves each free vehicle to a free place within `position` metres, and turns it by up to `angle`,
 * with all that hangs from it. Each slider and each hinge starts off by as much, within its limits.
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene What `document` resolves to.
 * @param {Jitter} jitter
 * @param {number} seed
 * @returns {SceneDocument}
 */
export function withJitter(document, scene, { position: reach = 0, angle: turn = 0 }, seed) {
  if (reach === 0 && turn === 0) return document;
  const random = new Random(seed);
  const positions = document.bodies.map((_, body) => scene.bodies[body].position);

  /** @type {(body: number, carried: number[]) => Point} */
  function freePlace(body, carried) {
    const home = positions[body];
    const leastGap = Math.min(0, clearance(scene, positions, body, home, carried));
    for (let draw = 0; draw < MOST_DRAWS && reach > 0; draw++) {
      const direction = directionOf(random.between(-Math.PI, Math.PI));
      const place = advance(home, direction, reach * Math.sqrt(random.between(0, 1)));
      if (clearance(scene, positions, body, place, carried) >= leastGap) return place;
    }
    return home;
  }

  const bodies = [...document.bodies];
  for (const body of bodies.keys()) {
    const home = scene.bodies[body];
    if (!home.controlled || home.jointed || home.fixed) continue;
    const carried = withDescendants(document, [body]);
    const position = freePlace(body, carried);
    const swing = random.between(-turn, turn);
    const frame = { position, angle: home.angle + swing };
    for (const part of carried) {
      positions[part] = fromFrame(frame, intoFrame(home, positions[part]));
      const angle = scene.bodies[part].angle + swing;
      bodies[part] = { ...bodies[part], position: positions[part], angle };
    }
  }
  const joints = document.joints?.map((authored, index) => {
    const { kind, q, limits: [low, high] = [-Infinity, Infinity] } = scene.joints[index];
    const most = { hinge: turn, slider: reach, weld: 0 }[kind];
    if (most === 0) return authored;
    return { ...authored, q: Math.min(high, Math.max(low, q + random.between(-most, most))) };
  });
  return { ...document, bodies, ...(joints && { joints }) };
}

/**
 * @param {ResolvedBody} body
 * @param {number} factor
 * @returns {BodyDocument}
 */
function scaledThrust({ thrust, actuator }, factor) {
  const thrusters = actuator.thrusters?.map((each) => ({ ...each, force: each.force * factor }));
  return thrusters ? { actuator: { ...actuator, thrusters } } : { thrust: thrust * factor };
}

/**
 * A motor that gives `factor` times the force. A servo's gear sets its aim, and so stays.
 * @param {Motor} motor
 * @param {number} factor
 * @returns {Partial<Motor>}
 */
function scaledMotor({ kind, gear, stiffness, damping, force_limit: limit }, factor) {
  return {
    ...(kind === "force" ? { gear: gear * factor } : { damping: damping * factor }),
    ...(kind === "position" && { stiffness: stiffness * factor }),
    ...(limit !== undefined && { force_limit: limit * factor }),
  };
}

/**
 * @param {JointDocument} authored
 * @param {ResolvedJoint} joint
 * @param {{ mass: number, thrust: number, drag: number }} factors
 * @returns {JointDocument}
 */
function scaledJoint(authored, { armature, damping, motor }, { mass, thrust, drag }) {
  return {
    ...authored,
    ...(armature > 0 && { armature: armature * mass }),
    ...(damping > 0 && { damping: damping * drag }),
    ...(motor && { motor: { ...authored.motor, ...scaledMotor(motor, thrust) } }),
  };
}

/**
 * The scene as a controller with a wrong model takes it to be. Inertia and armature go with mass,
 * motors with thrust, and angular drag and joints' damping with drag.
 * @param {SceneDocument} document
 * @param {ResolvedScene} scene
 * @param {Mismatch} mismatch
 * @returns {SceneDocument}
 */
export function withMismatch(document, scene, { mass = 1, thrust = 1, drag = 1 }) {
  if (mass === 1 && thrust === 1 && drag === 1) return document;
  const bodies = document.bodies.map((authored, index) => {
    const body = scene.bodies[index];
    return {
      ...authored,
      ...(mass !== 1 && { mass: body.mass * mass, inertia: body.inertia * mass }),
      // A given inertia would otherwise be taken about the body's origin.
      ...(mass !== 1 && body.shapes && { center_of_mass: body.center_of_mass }),
      ...(drag !== 1 && { drag: body.drag * drag, angular_drag: body.angular_drag * drag }),
      ...(thrust !== 1 && body.controlled && scaledThrust(body, thrust)),
    };
  });
  const hasHooks = scene.bodies.some(({ hook }) => hook);
  const joints = document.joints?.map((authored, index) =>
    scaledJoint(authored, scene.joints[index], { mass, thrust, drag }),
  );
  return {
    ...document,
    bodies,
    ...(joints && { joints }),
    ...(hasHooks && { hook_mass: scene.hook_mass * mass }),
  };
}
