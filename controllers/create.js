// Setting a registered controller up, with an engine of its own or over the caller's.

import { Engine } from "../wasm/engine.js";
import { resolveController } from "./defaults.js";
import { Planner } from "./planner.js";
import { getController, resolveSettings, SettingError, withSharedDefaults } from "./registry.js";
import { answerOf } from "./synchronous.js";

/**
 * @import { Controller, Descriptor, RegisteredController, Settings } from "./types.js"
 * @import { FgcModule } from "../wasm/module.js"
 * @import { SceneInput } from "../wasm/scene-input.js"
 */

const MEBIBYTE = 1024 * 1024;
const MEMORY_LIMIT = 1024 * MEBIBYTE;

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
 * @param {{ threads?: number, recommended?: boolean }} [options] `recommended` says whether settings
 *   left out are the scene's (the default) or the controller's own.
 */
export function createController(module, scene, id, given = {}, options = {}) {
  const { threads = 1, recommended = true } = options;
  const definition = getController(id);
  const probe = new Engine(module, scene);
  const descriptor = probe.descriptor();
  probe.dispose();
  const settings = recommended
    ? resolveController(probe.description, { ...given, algorithm: id }).settings
    : resolveSettings(id, given);
  const complete = withSharedDefaults(settings);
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
