/** Generated scenes that a policy can be trained on beside a given one. */
import { Engine } from "../../wasm/engine.js";
import { sceneText } from "../scene/document.js";
import { GENERATORS, generateScene } from "../scene/generators/index.js";

/** @import { FgcModule } from "../../wasm/module.js" */

/**
 * What a policy for the scene reads and writes.
 * @param {FgcModule} module
 * @param {string} scene
 */
function signatureOf(module, scene) {
  const engine = new Engine(module, scene);
  try {
    return JSON.stringify([engine.inputNames, engine.channels.map(({ name }) => name)]);
  } finally {
    engine.dispose();
  }
}

/**
 * Those of seeds 1 to `count`, as JSON text.
 * @param {string} kind A generator's.
 * @param {number} count
 */
export function companions(kind, count) {
  return Array.from({ length: count }, (_, index) => sceneText(generateScene(kind, index + 1)));
}

/**
 * The generator whose scenes have this one's inputs and channels, if there is one.
 * @param {FgcModule} module
 * @param {string} scene
 */
export function companionKind(module, scene) {
  const wanted = signatureOf(module, scene);
  return [...GENERATORS.keys()].find((kind) => {
    return signatureOf(module, companions(kind, 1)[0]) === wanted;
  });
}
