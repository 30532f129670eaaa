/** Questions about a decision, answered on worlds of their own so that no search is disturbed. */
import { decisionSeed } from "../../controllers/decision.js";
import { describePolicy, policyHelp } from "../../controllers/policy-setting.js";
import { Engine } from "../../wasm/engine.js";
import { guidanceOf, stepWithGuidance } from "../../wasm/guidance.js";
import { Policy } from "../../wasm/policy.js";
import { tune } from "../../wasm/tuning.js";

/** @import { Thinking, TimedAction } from "../../controllers/types.js" */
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
  #policy;
  #guidance;
  #valueWeight;

  /**
   * @param {FgcModule} module
   * @param {string} scene
   * @param {Record<string, unknown>} settings Of the controller whose plans it is to play.
   */
  constructor(module, scene, settings) {
    this.#guidance = guidanceOf(settings);
    this.#valueWeight = policyHelp(settings).valueWeight;
    this.#policy = describePolicy(settings.policy) && new Policy(module, String(settings.policy));
    this.#single = new Engine(module, scene);
    this.#batch = new Engine(module, scene, { worlds: RISK_SAMPLES });
  }

  /**
   * Plays a plan from its root.
   * @param {Start} start
   * @param {Pick<Thinking, "plan" | "corrections">} thinking
   * @returns {Forecast}
   */
  forecast({ root, ...tuning }, thinking) {
    const engine = this.#single;
    tune(engine, tuning);
    const plan = thinking.corrections ? this.#steer(root, thinking.corrections) : thinking.plan;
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
    const value = this.#valueWeight > 0 ? this.#valueWeight * this.#endValue() : null;
    const guidance = this.#guidance && this.#guide(root, plan, this.#guidance);
    return { frames, terms, guidance, value, ...picture };
  }

  /**
   * The actions that the policy plays under some corrections.
   * @param {Uint8Array} root
   * @param {TimedAction[]} corrections
   */
  #steer(root, corrections) {
    const engine = this.#single;
    engine.broadcast(root);
    return corrections.map(({ action: added, frames }) => {
      const own = this.#policy?.act(engine) ?? engine.neutralAction();
      const action = Float32Array.from(engine.channels, ({ low, high }, i) =>
        Math.max(low, Math.min(high, own[i] + added[i])),
      );
      engine.step(action, frames);
      return { action, frames };
    });
  }

  #endValue() {
    return this.#single.world(0).dead ? 0 : (this.#policy?.values(this.#single)[0] ?? 0);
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
    this.#policy?.dispose();
  }
}
