// How fast this machine steps and copies a batch of a scene's worlds, on one thread.

import { Engine } from "../../wasm/engine.js";
import { Random } from "../scene/generators/random.js";

/** @import { FgcModule } from "../../wasm/module.js" */

const MOST_WORLDS = 256;
const MOST_BATCH_BYTES = 32 * 1024 * 1024;
const FRAMES_PER_ACTION = 6;
/** Every rollout starts afresh, as a search's do, so that no world idles on after its death. */
const ACTIONS_PER_ROLLOUT = 8;

/**
 * @param {() => number} work Returns how much it did.
 * @param {number} milliseconds
 * @returns {number} Per second, after one call to warm up.
 */
function rate(work, milliseconds) {
  work();
  const start = performance.now();
  let amount = 0;
  do amount += work();
  while (performance.now() - start < milliseconds);
  return (1000 * amount) / (performance.now() - start);
}

/**
 * @param {Engine} engine
 * @returns {() => number} Plays seeded uniform actions from the start, and counts the frames.
 */
function rollouts(engine) {
  const { worlds, channels, actionDim } = engine;
  const random = new Random(1);
  const root = engine.snapshot(0);
  const plan = Array.from({ length: ACTIONS_PER_ROLLOUT }, () =>
    Float32Array.from({ length: worlds * actionDim }, (_, index) => {
      const { low, high } = channels[index % actionDim];
      return random.between(low, high);
    }),
  );
  return () => {
    const before = engine.simulatedFrames;
    engine.broadcast(root);
    for (const actions of plan) engine.step(actions, FRAMES_PER_ACTION);
    return engine.simulatedFrames - before;
  };
}

/**
 * `step` is in world-frames a second, and the others are in bytes a second.
 * @param {FgcModule} module
 * @param {string} scene
 * @param {number} [milliseconds] For each of the four figures.
 */
export function measureThroughput(module, scene, milliseconds = 400) {
  const single = new Engine(module, scene);
  const rowBytes = 4 * single.rowWords;
  single.dispose();
  const worlds = Math.min(MOST_WORLDS, Math.ceil(MOST_BATCH_BYTES / rowBytes));
  const engine = new Engine(module, scene, { worlds });
  try {
    const step = rate(rollouts(engine), milliseconds);
    const rows = engine.getRows();
    const reversed = Int32Array.from({ length: worlds }, (_, index) => worlds - 1 - index);
    const copies = [
      () => engine.getRows(),
      () => engine.setRows(rows),
      () => engine.gather(reversed),
    ];
    const [get, set, gather] = copies.map((copy) =>
      rate(() => {
        copy();
        return rows.byteLength;
      }, milliseconds),
    );
    return { worlds, rowBytes, step, get, set, gather };
  } finally {
    engine.dispose();
  }
}
