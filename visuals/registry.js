// The models and environments, by name. Nothing here needs three.js, so a plugin can register its
// own wherever scenes are checked: in Node and in workers, as well as in the page.
import { ENVIRONMENT_NAMES, MODEL_NAMES } from "./names.js";

/** @import { ResolvedScene, Visual } from "../wasm/types/scene.js" */

/**
 * types.js has the full types. These are looser, so that the package's users need no three.js.
 * @typedef {(visual: Visual, tools: any) => any[]} ModelFactory
 * @typedef {(scene: ResolvedScene, studio: any) => any} EnvironmentFactory
 */

/** @template {Function} Factory */
class Registry {
  /** @type {Map<string, Factory>} */
  #factories = new Map();
  #kind;
  #names;

  /**
   * @param {string} kind
   * @param {string[]} names Those built in. Registering adds to this list.
   */
  constructor(kind, names) {
    this.#kind = kind;
    this.#names = names;
  }

  /**
   * @param {string} id
   * @param {Factory} create
   */
  register(id, create) {
    if (typeof id !== "string" || id === "" || typeof create !== "function") {
      throw new Error(`A new ${this.#kind} needs a name and a factory function.`);
    }
    if (this.#names.includes(id)) {
      throw new Error(`The ${this.#kind} "${id}" is already registered.`);
    }
    this.#names.push(id);
    this.#factories.set(id, create);
  }

  /** @param {(id: string) => Promise<{ default: Factory }>} load Imports a built-in's file. */
  async loadBuiltIns(load) {
    const missing = this.#names.filter((id) => !this.#factories.has(id));
    await Promise.all(missing.map(async (id) => this.#factories.set(id, (await load(id)).default)));
  }

  /** @param {string} id */
  factory(id) {
    const create = this.#factories.get(id);
    if (create) return create;
    const kind = this.#kind;
    if (this.#names.includes(id)) throw new Error(`The ${kind} "${id}" needs loadBuiltIns().`);
    throw new Error(`There is no ${kind} "${id}". The ${kind}s are ${this.#names.join(", ")}.`);
  }
}

/** @type {Registry<ModelFactory>} */
export const models = new Registry("model", MODEL_NAMES);

/** @type {Registry<EnvironmentFactory>} */
export const environments = new Registry("environment", ENVIRONMENT_NAMES);

/**
 * Makes `id` a value of `visual.model`. Vehicles that differ only in colour and scale share one
 * call of the factory.
 * @param {string} id
 * @param {ModelFactory} create
 */
export function registerAgentModel(id, create) {
  models.register(id, create);
}

/**
 * Makes `id` a value of `environment.kind`. The factory is called again when the style changes.
 * @param {string} id
 * @param {EnvironmentFactory} create
 */
export function registerEnvironment(id, create) {
  environments.register(id, create);
}

/**
 * @param {ResolvedScene} scene
 * @param {object} studio
 * @param {string} [kind] Lets one environment build on another.
 */
export function createEnvironment(scene, studio, kind = scene.environment.kind) {
  return environments.factory(kind)(scene, studio);
}
