/** Questions about a decision, answered on worlds of their own so that no search is disturbed. */
import { decisionSeed } from "../../controllers/decision.js";
import { Engine } from "../../wasm/engine.js";
import { tune } from "../../wasm/tuning.js";

/** @import { TimedAction } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Tuning } from "../../wasm/tuning.js" */
/** @import { Forecast, Risk } from "./protocol.js" */

/** @typedef {{ root: Uint8Array, seed: number } & Tuning} Start */

const RISK_SAMPLES = 16;
/** About how many points the plan's path gets: enough for a smooth curve. */
const PATH_POINTS = 48;

export class Probe {
  #single;
  #batch;

  /**
   * @param {FgcModule} module
   * @param {string} scene
   */
  constructor(module, scene) {
    this.#single = new Engine(module, scene);
    this.#batch = new Engine(module, scene, { worlds: RISK_SAMPLES });
  }

  /**
   * Plays a plan from its root.
   * @param {Start} start
   * @param {TimedAction[]} plan
   * @returns {Forecast}
   */
  forecast({ root, ...tuning }, plan) {
    const engine = this.#single;
    tune(engine, tuning);
    engine.broadcast(root);
    const frames = plan.reduce((sum, slot) => sum + slot.frames, 0);
    const stride = Math.ceil(frames / PATH_POINTS);
    const terms = engine.termNames.map(() => 0);
    const points = [this.#vehiclePositions()];
    for (const slot of plan) {
      for (let left = slot.frames; left > 0; left -= stride) {
        const result = engine.step(slot.action, Math.min(left, stride), { terms: true });
        result.terms?.forEach((value, term) => {
          terms[term] += value;
        });
        points.push(this.#vehiclePositions());
      }
    }
    return { frames, terms, path: Float32Array.from(points.flat()) };
  }

  /**
   * Counts the worlds that end when `action` is followed by a random one, held twice as long.
   * @param {Start} start
   * @param {Float32Array} action
   * @param {number} frames
   * @returns {Risk}
   */
  risk({ root, seed, parameters }, action, frames) {
    const engine = this.#batch;
    const { channels } = engine;
    const actions = new Float32Array(RISK_SAMPLES * channels.length);
    tune(engine, { parameters });
    engine.broadcast(root);
    engine.step(
      actions.map((_, index) => action[index % channels.length]),
      frames,
    );
    const random = actions.map((_, index) => {
      const { low, high } = channels[index % channels.length];
      return low + ((high - low) * decisionSeed(seed, index)) / 2 ** 32;
    });
    const { dead } = engine.step(random, 2 * frames);
    return { deaths: dead.filter(Boolean).length, samples: RISK_SAMPLES, frames: 3 * frames };
  }

  dispose() {
    this.#single.dispose();
    this.#batch.dispose();
  }

  #vehiclePositions() {
    const { bodies, vehicles } = this.#single.world(0);
    return vehicles.flatMap(({ body }) => bodies[body].slice(0, 2));
  }
}
