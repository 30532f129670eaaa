import { ENVIRONMENT_NAMES } from "../names.js";

/** @import { FrameInfo, Scene, World } from "../types.js" */

/**
 * @typedef {object} Environment
 * @property {import("three").Object3D} group In world metres, with z up from the floor. The view
 *   frees its geometries, materials and textures when the scene changes.
 * @property {boolean} [replacesGates] True when the environment draws the gates itself.
 * @property {(state: World, info: FrameInfo) => void} [update] Called before each drawn frame.
 */

/**
 * @typedef {object} Studio What a factory may draw with.
 * @property {import("../palette.js").Palette} palette The colours of the current style.
 * @property {import("../draw/materials.js").Materials} materials
 */

/** @typedef {(scene: Scene, studio: Studio) => Environment} EnvironmentFactory */

/** @type {Map<string, EnvironmentFactory>} */
const factories = new Map();

/**
 * Makes `id` a value of `environment.kind`. The factory is called again when the style changes.
 * @param {string} id
 * @param {EnvironmentFactory} create
 */
export function registerEnvironment(id, create) {
  if (typeof create !== "function") {
    throw new Error(`The environment "${id}" needs a factory function.`);
  }
  if (factories.has(id)) throw new Error(`An environment called "${id}" is already registered.`);
  factories.set(id, create);
  if (!ENVIRONMENT_NAMES.includes(id)) ENVIRONMENT_NAMES.push(id);
}

/**
 * @param {Scene} scene
 * @param {Studio} studio
 * @param {string} [kind] Lets one environment build on another.
 */
export function createEnvironment(scene, studio, kind = scene.environment.kind) {
  const create = factories.get(kind);
  if (create) return create(scene, studio);
  const known = [...factories.keys()].join(", ");
  throw new Error(`There is no environment "${kind}". The environments are ${known}.`);
}
