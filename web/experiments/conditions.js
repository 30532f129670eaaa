// The scenes of an honest trial: a start that varies with the seed, and a model that is wrong.

import { Random } from "../scene/generators/random.js";
import {
  advance,
  directionOf,
  distance,
  distanceToSegment,
  edgesOf,
  ringContains,
} from "../scene/geometry.js";

/**
 * @import { BodyDocument, Point, ResolvedBody } from "../../wasm/description.js"
 * @import { ResolvedScene, SceneDocument } from "../../wasm/description.js"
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
 */
function clearance({ boundary, holes, bodies }, positions, body, place) {
  const isPlayable = ringContains(boundary, place) && !holes.some((h) => ringContains(h, place));
  let gap = isPlayable ? Infinity : -Infinity;
  for (const [from, to] of [boundary, ...holes].flatMap(edgesOf)) {
    gap = Math.min(gap, distanceToSegment(place, from, to));
  }
  for (const [other, position] of positions.entries()) {
    if (other === body) continue;
    gap = Math.min(gap, distance(place, position) - bodies[other].bounding_radius);
  }
  return gap - bodies[body].bounding_radius;
}

/**
 * Moves each vehicle to a free place within `position` metres, and turns it by up to `angle`.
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

  /** @param {number} body */
  function freePlace(body) {
    const home = positions[body];
    const leastGap = Math.min(0, clearance(scene, positions, body, home));
    for (let draw = 0; draw < MOST_DRAWS && reach > 0; draw++) {
      const direction = directionOf(random.between(-Math.PI, Math.PI));
      const place = advance(home, direction, reach * Math.sqrt(random.between(0, 1)));
      if (clearance(scene, positions, body, place) >= leastGap) return place;
    }
    return home;
  }

  const bodies = document.bodies.map((authored, body) => {
    const { controlled, angle } = scene.bodies[body];
    if (!controlled) return authored;
    positions[body] = freePlace(body);
    return { ...authored, position: positions[body], angle: angle + random.between(-turn, turn) };
  });
  return { ...document, bodies };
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
 * The scene as a controller with a wrong model takes it to be. Inertia goes with mass, and angular
 * drag with drag.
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
      ...(drag !== 1 && { drag: body.drag * drag, angular_drag: body.angular_drag * drag }),
      ...(thrust !== 1 && body.controlled && scaledThrust(body, thrust)),
    };
  });
  const hasHooks = scene.bodies.some(({ hook }) => hook);
  return { ...document, bodies, ...(hasHooks && { hook_mass: scene.hook_mass * mass }) };
}
