/** Taking one world from a .fgcs file, which may hold a whole batch. */
import { Engine } from "../../wasm/engine.js";
import { describeState } from "../../wasm/formats.js";

/**
 * Refuses a state that is damaged or of another scene.
 * @param {import("../../wasm/module.js").FgcModule} module
 * @param {string} scene
 * @param {Uint8Array} bytes
 */
export function firstRowOfState(module, scene, bytes) {
  const { worlds } = describeState(module, bytes);
  const engine = new Engine(module, scene, { worlds });
  try {
    engine.restore(bytes);
    return { row: engine.getRow(0), worlds, physics: engine.physics };
  } finally {
    engine.dispose();
  }
}
