import { MODEL_NAMES } from "../names.js";

/**
 * One piece of a model. A model faces +x with z up, and a body of radius 0.8 shows it at full size.
 * The kit parts of a scene file are parts too.
 * @typedef {object} Part
 * @property {"box" | "sphere" | "cylinder" | "cone" | "ring"} [shape]
 * @property {number[]} [size]
 * @property {import("three").BufferGeometry} [geometry] In place of a shape.
 * @property {number[]} [position]
 * @property {number[]} [rotation]
 * @property {string} [color] The vehicle's own colour when omitted.
 * @property {boolean | number} [emissive] True, or a share from 0 to 1, for a part that shines.
 * @property {"thrust" | "steer" | "wheel" | "rotor" | "load" | "steered-wheel"} [motion]
 * @property {number[]} [pivot] What the motion turns about; the part's position when omitted.
 */

/** @typedef {(visual: import("../../wasm/description.js").Visual) => Part[]} ModelFactory */

/** @type {Map<string, ModelFactory>} */
const factories = new Map();

/**
 * Makes `id` a value of `visual.model`. Vehicles that differ only in colour and scale share one
 * call of the factory.
 * @param {string} id
 * @param {ModelFactory} create
 */
export function registerAgentModel(id, create) {
  if (typeof create !== "function") throw new Error(`The model "${id}" needs a factory function.`);
  if (factories.has(id)) throw new Error(`A model called "${id}" is already registered.`);
  factories.set(id, create);
  if (!MODEL_NAMES.includes(id)) MODEL_NAMES.push(id);
}

/** @param {import("../../wasm/description.js").Visual} visual */
export function createModel(visual) {
  const create = factories.get(visual.model);
  if (create) return create(visual);
  const known = [...factories.keys()].join(", ");
  throw new Error(`There is no model "${visual.model}". The models are ${known}.`);
}
