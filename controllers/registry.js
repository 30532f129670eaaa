// The controllers known to this JavaScript context, and how one is set up.

import { Engine } from "../wasm/engine.js";
import { checkSetting, SettingError, SHARED_PARAMETERS } from "./parameters.js";
import { Planner } from "./planner.js";
import { suggestion } from "./suggest.js";
import { answerOf } from "./synchronous.js";

/**
 * @import { Controller, ControllerDefinition, Parameters, RegisteredController } from "./types.js"
 * @import { Descriptor, Settings } from "./types.js"
 * @import { FgcModule } from "../wasm/module.js"
 * @import { SceneInput } from "../wasm/scene-input.js"
 */

export { SettingError, SHARED_PARAMETERS };

const MEBIBYTE = 1024 * 1024;
const MEMORY_LIMIT = 1024 * MEBIBYTE;

/** @type {Parameters} */
const shared = SHARED_PARAMETERS;

/** @type {Map<string, RegisteredController>} */
const registry = new Map();

/**
 * Adds a controller to the selector, the command and the experiment runner.
 * @param {string} id Letters, digits, "-" and "_".
 * @param {ControllerDefinition} definition
 */
export function registerController(id, definition) {
  if (typeof id !== "string" || !/^[A-Za-z][\w-]*$/.test(id)) {
    throw new Error(`A controller's id is a word such as "coast", not ${JSON.stringify(id)}.`);
  }
  if (registry.has(id)) throw new Error(`A controller called "${id}" is already registered.`);
  if (typeof definition?.create !== "function") {
    throw new Error(`The controller "${id}" needs a create function.`);
  }
  /** @type {Parameters} */
  const parameters = { ...definition.parameters };
  parameters.frames ??= shared.frames;
  for (const [key, parameter] of Object.entries(parameters)) {
    checkSetting(`The default of ${key} in "${id}"`, parameter, parameter.default);
  }
  const label = definition.label ?? id;
  registry.set(id, { ...definition, id, label, parameters, open: !definition.parameters });
}

/** Every registered controller, in the order of registration. */
export function listControllers() {
  return [...registry.values()];
}

/** @param {string} id */
export function hasController(id) {
  return registry.has(id);
}

/**
 * The registration of `id`. Throws a SettingError, with a suggestion, when there is none.
 * @param {string} id
 */
export function getController(id) {
  const definition = registry.get(id);
  if (definition) return definition;
  const hint = suggestion(String(id), registry.keys());
  throw new SettingError("algorithm", `There is no controller "${id}". ${hint}`);
}

/**
 * A plugin may read the shared settings without declaring them.
 * @param {Settings} settings
 * @returns {Settings}
 */
function withSharedDefaults(settings) {
  const defaults = Object.entries(shared).map(([key, parameter]) => [key, parameter.default]);
  return { ...Object.fromEntries(defaults), ...settings };
}

/**
 * Fills in a controller's defaults and checks every value. A wrong value or an unknown key is
 * refused with a SettingError. A controller that declares no `parameters` is given any key.
 * @param {string} id
 * @param {Record<string, unknown>} [given] An `algorithm` key is ignored.
 * @returns {Settings}
 */
export function resolveSettings(id, given = {}) {
  const { parameters, open, validate } = getController(id);
  /** @type {Map<string, unknown>} */
  const values = new Map(Object.entries(parameters).map(([key, each]) => [key, each.default]));
  const accepted = new Map(Object.entries({ ...shared, ...parameters }));
  for (const [key, value] of Object.entries(given)) {
    if (key === "algorithm" || value === undefined) continue;
    const parameter = accepted.get(key);
    if (!parameter && !open) {
      const hint = suggestion(key, Object.keys(parameters));
      throw new SettingError(key, `The controller "${id}" has no setting "${key}". ${hint}`);
    }
    values.set(key, parameter ? checkSetting(key, parameter, value) : value);
  }
  const settings = /** @type {Settings} */ (Object.fromEntries(values));
  validate?.(withSharedDefaults(settings));
  return settings;
}

/**
 * Refuses a search that needs more than the limit, naming the settings that size it.
 * @param {RegisteredController} definition
 * @param {Settings} settings
 * @param {Descriptor} descriptor
 */
function checkMemory({ id, worlds, memory }, settings, descriptor) {
  /** @param {Settings} values */
  const need = (values) =>
    (worlds?.(values) ?? 1) * descriptor.bytesPerWorld + (memory?.(values, descriptor) ?? 0);
  const bytes = need(settings);
  if (bytes <= MEMORY_LIMIT) return;
  const lowered = (/** @type {string} */ key) => need({ ...settings, [key]: settings[key] >> 1 });
  const causes = Object.keys(settings).filter((key) => settings[key] > 1 && lowered(key) < bytes);
  const advice = causes.map((key) => `${key} (${settings[key]})`).join(" or ");
  throw new SettingError(
    causes[0] ?? "algorithm",
    `"${id}" would need ${Math.ceil(bytes / MEBIBYTE)} MiB on this scene, and the limit is ` +
      `${MEMORY_LIMIT / MEBIBYTE} MiB.${advice ? ` Lower ${advice}.` : ""}`,
  );
}

/**
 * Makes a controller over an engine that the caller owns.
 * @param {string} id
 * @param {Engine} engine A batch of at least the controller's `worlds(settings)`.
 * @param {Record<string, unknown>} [given]
 * @param {import("./types.js").ControllerContext["scene"]} [scene]
 * @returns {Controller}
 */
export function instantiateController(id, engine, given = {}, scene = engine.description?.scene) {
  const definition = getController(id);
  const settings = withSharedDefaults(resolveSettings(id, given));
  const worlds = definition.worlds?.(settings) ?? 1;
  if (engine.worlds < worlds) {
    throw new Error(`"${id}" needs an engine of ${worlds} worlds; this one has ${engine.worlds}.`);
  }
  if (definition.memory) checkMemory(definition, settings, engine.descriptor());
  const controller = answerOf(id, "create", definition.create({ engine, settings, scene }));
  for (const method of /** @type {const} */ (["begin", "advance", "result"])) {
    if (typeof controller?.[method] !== "function") {
      throw new Error(`The controller "${id}" has no ${method} method.`);
    }
  }
  return controller;
}

/**
 * Makes a controller with an engine of its own. Dispose of it when done.
 * @param {FgcModule} module
 * @param {SceneInput} scene The scene to plan in. A root need only share its row layout.
 * @param {string} id
 * @param {Record<string, unknown>} [given]
 * @param {{ threads?: number }} [options]
 */
export function createController(module, scene, id, given = {}, { threads = 1 } = {}) {
  const definition = getController(id);
  const settings = resolveSettings(id, given);
  const complete = withSharedDefaults(settings);
  const probe = new Engine(module, scene);
  const descriptor = probe.descriptor();
  probe.dispose();
  checkMemory(definition, complete, descriptor);

  const worlds = definition.worlds?.(complete) ?? 1;
  const engine = new Engine(module, scene, { worlds, threads });
  try {
    return new Planner(id, settings, engine, instantiateController(id, engine, settings));
  } catch (error) {
    engine.dispose();
    throw error;
  }
}
