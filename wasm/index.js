// The engine's short way in: these load the module themselves.

import { Engine } from "./engine.js";
import { loadModule } from "./load.js";

/** @import { SceneInput } from "./scene-input.js" */

/**
 * Rejects with an error that names the JSON path at fault.
 * @param {SceneInput} scene
 * @param {import("./engine.js").EngineOptions} [options]
 */
export async function createEngine(scene, options = {}) {
  return new Engine(await loadModule({ threads: options.threads }), scene, options);
}

/**
 * Resolves and checks a scene without making any world.
 * @param {SceneInput} scene
 */
export async function describeScene(scene) {
  return (await loadModule()).describe(scene);
}

export { FgcModule } from "./module.js";
export { FgcError } from "./native.js";
export { readPart } from "./row.js";
export { REWARD_TERMS } from "./weights.js";
export { decodeWorld } from "./world.js";
export { Engine, loadModule };
