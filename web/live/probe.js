/** Questions about a decision, answered on worlds of their own so that no search is disturbed. */
import { decisionSeed } from "../../controllers/decision.js";
import { Engine } from "../../wasm/engine.js";
import { stepWithGuidance } from "../../wasm/guidance.js";
import { tune } from "../../wasm/tuning.js";

/** @import { TimedAction } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Tuning } from "../../wasm/tuning.js" */
/** @import { Forecast, Risk } from "./protocol.js" */

/** @typedef {{ root: Uint8Array, seed: number } & Tuning} Start */

const RISK_SAMPLES = 16;
/** About how many points the plan's path gets: enough for a smooth curve. */
const PATH_POINTS = 48;
/** How many moments after its start show the whole body. */
const COPIES = 6;

/**
 * @param {import("../../wasm/description.js").Place} place
 * @param {number[][]} bodies
 */
function positionOf({ body, point: [along, across] }, bodies) {
  const [x, y, , , angle] = bodies[body];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + along * cos - across * sin, y + along * sin + across * cos];
}

/**
 * @param {number[][][]} states The bodies at each point of a plan.
 * @param {import("../../wasm/description.js").Place[]} traces
 */
function pictureOf(states, traces) {
  const path = states.flatMap((bodies) => traces.flatMap((trace) => positionOf(trace, bodies)));
  const moments = Array.from({ length: COPIES + 1 }, (_, copy) => {
    const bodies = states[Math.round((copy * (states.length - 1)) / COPIES)];
    return Float32Array.from(bodies.flatMap(([x, y, , , angle]) => [x, y, angle]));
  });
  return { path: Float32Array.from(path), moments };
}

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
   * @param {import("../../wasm/guidance.js").Guidance | null} [guidance]
   * @returns {Forecast}
   */
  forecast({ root, ...tuning }, plan, guidance = null) {
    const engine = this.#single;
    tune(engine, tuning);
    engine.broadcast(root);
    const frames = plan.reduce((sum, slot) => sum + slot.frames, 0);
    const stride = Math.ceil(frames / PATH_POINTS);
    const terms = engine.termNames.map(() => 0);
    const states = [engine.world(0).bodies];
    for (const slot of plan) {
      for (let left = slot.frames; left > 0; left -= stride) {
        const result = engine.step(slot.action, Math.min(left, stride), { terms: true });
        result.terms?.forEach((value, term) => {
          terms[term] += value;
        });
        states.push(engine.world(0).bodies);
      }
    }
    const picture = pictureOf(states, engine.description.traces);
    return { frames, terms, guidance: guidance && this.#guide(root, plan, guidance), ...picture };
  }

  /**
   * Guidance keeps a target for a whole action, so the plan is played again without stops.
   * @param {Uint8Array} root
   * @param {TimedAction[]} plan
   * @param {import("../../wasm/guidance.js").Guidance} guidance
   */
  #guide(root, plan, guidance) {
    const total = { paid: 0, prospects: 0 };
    this.#single.broadcast(root);
    for (const { action, frames } of plan) {
      const { paid, prospects } = stepWithGuidance(this.#single, action, frames, guidance);
      total.paid += paid[0];
      total.prospects = prospects[0];
    }
    return total;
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
}
