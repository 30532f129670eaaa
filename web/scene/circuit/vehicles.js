/**
 * The vehicles that a circuit can be built for, at any size.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 */
import { BUILT_IN_TYPES } from "../agent-types.js";
import { tidy } from "../geometry.js";

/**
 * The power of the size by which each field grows, so that the handling stays as it is. A kart
 * keeps its times. A car keeps its accelerations, since gravity sets its grip.
 * @type {Record<string, Record<string, number>>}
 */
const POWERS = {
  kart: { radius: 1, thrust: 1, wheelbase: 1, brake_deceleration: 1 },
  car: { radius: 1, inertia: 2, wheelbase: 1, mass_height: 1, top_speed: 0.5, steering_fade: -0.5 },
};

export const CIRCUIT_VEHICLES = Object.keys(POWERS);

/** Seconds: a full-size car must see a corner as long before as it takes to brake for it. */
const CAR_LOOK_AHEAD = 5;

/**
 * The part of a circuit's scene that depends on its vehicle.
 * @param {string} vehicle one of `CIRCUIT_VEHICLES`
 * @param {number} size 1 at full size
 * @param {{ position: Point, angle: number }} placement
 * @returns {Pick<SceneDocument, "agent_types" | "bodies" | "problem" | "controller_defaults">}
 */
export function circuitVehicle(vehicle, size, placement) {
  if (!CIRCUIT_VEHICLES.includes(vehicle)) {
    throw new Error(`There is no vehicle "${vehicle}". Choose ${CIRCUIT_VEHICLES.join(" or ")}.`);
  }
  const { physics, ...rest } = structuredClone(BUILT_IN_TYPES[vehicle]);
  const powers = POWERS[vehicle];
  /** @type {(fields: object | undefined) => Record<string, unknown>} */
  const scaled = (fields) =>
    Object.fromEntries(
      Object.entries(fields ?? {}).map(([key, value]) => [
        key,
        key in powers ? tidy(value * growth(size, powers[key])) : value,
      ]),
    );
  const type = { ...rest, physics: { ...scaled(physics), actuator: scaled(physics?.actuator) } };
  const isCar = vehicle === "car";
  return {
    agent_types: { [vehicle]: type },
    bodies: [{ ...(isCar && { name: "car" }), agent_type: vehicle, ...placement }],
    ...(isCar && carAdvice(size)),
  };
}

/**
 * Left to the lap's rewards, a planner finds that a wall or a spin is the quickest brake. A future
 * that ends at rest cannot end too fast for a corner beyond it, and with no discount a late crash
 * counts in full.
 * @param {number} size
 */
function carAdvice(size) {
  const hints = {
    crash: { cost: "car.touching_wall * (1 + car.impact)", weight: 10000 },
    room: { cost: `max(0, 3 - wall_distance(car) / ${tidy(size)})^2` },
    slide: { cost: "car.sideways^2 + min(0, car.forward + 3)^2", weight: tidy(0.2 / size) },
    stop: { cost: "car.speed^2", weight: tidy(1 / size), final: true },
  };
  return {
    problem: { look_ahead: tidy(CAR_LOOK_AHEAD * Math.sqrt(size)), hints },
    controller_defaults: { predictive: { discount: 1, search_iterations: 8 } },
  };
}

/**
 * `**` may round differently from one JavaScript engine to the next.
 * @param {number} size
 * @param {number} power ±0.5, 1 or 2
 */
function growth(size, power) {
  if (Math.abs(power) === 0.5) return Math.sqrt(power > 0 ? size : 1 / size);
  return power === 2 ? size * size : size;
}
