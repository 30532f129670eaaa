// The readings of an engine's sensors: csrc/api/inputs.h.

/** @import { Engine } from "./engine.js" */

/** @typedef {"rays" | "targets" | "motion" | "joints" | "contact"} SensorKind */

/**
 * @typedef {object} SensorDocument
 * @property {string} [name]
 * @property {SensorKind} [kind]
 * @property {number} [count]
 * @property {number} [range]
 * @property {number} [spread]
 * @property {number} [angle]
 * @property {number[]} [position]
 * @property {boolean} [level]
 * @property {"all" | "walls" | "bodies"} [sees]
 * @property {number} [noise]
 * @property {number} [delay]
 */

/**
 * What `describe` says of a sensor. Only rays have the last four.
 * @typedef {object} Sensor
 * @property {string} name
 * @property {SensorKind} kind
 * @property {number} body
 * @property {boolean} declared False for one that only serves the default inputs.
 * @property {string[]} readings
 * @property {[number, number]} [position] In the body's frame.
 * @property {number} [range]
 * @property {boolean} [level] Whether `angles` are from the arena's x axis, and not the body's.
 * @property {number[]} [angles]
 */

/** @typedef {Record<string, number>[]} Readings One entry for each of a description's sensors. */

/**
 * @param {Engine} engine
 * @param {number} world
 * @returns {Readings}
 */
export function readSensors({ native, pointer, description: { sensors } }, world) {
  const count = sensors.reduce((sum, { readings }) => sum + readings.length, 0);
  const at = native.scratch(4 * count);
  native.check(native.api.fgc_sensor_readings(pointer, world, at));
  const values = native.read(Float32Array, at, count);
  let next = 0;
  return sensors.map(({ readings }) =>
    Object.fromEntries(readings.map((name) => [name, values[next++]])),
  );
}
