/** Taking one world from a .fgcs file, which may hold a whole batch. */
import { Engine } from "../../wasm/engine.js";

/** @import { FgcModule } from "../../wasm/module.js" */

export const STATE_HEADER_BYTES = 32;

/**
 * Refuses a state that is damaged or of another scene.
 * @param {FgcModule} module
 * @param {string} scene
 * @param {Uint8Array} bytes
 */
export function firstRowOfState(module, scene, bytes) {
  let engine = new Engine(module, scene);
  try {
    const worlds = (bytes.length - STATE_HEADER_BYTES) / (4 * engine.rowWords);
    if (Number.isInteger(worlds) && worlds > 1) {
      // This checks the bytes and the layout, before their size is trusted for an allocation.
      engine.broadcast(bytes);
      engine.dispose();
      engine = new Engine(module, scene, { worlds });
    }
    engine.restore(bytes);
    return { row: engine.getRow(0), worlds };
  } finally {
    engine.dispose();
  }
}
