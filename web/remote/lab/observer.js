// Observations: the world as it is, and what has happened to it since the last one.

import { resolveGoal } from "../../experiments/episode-setup.js";
import { meterOf } from "../../experiments/metrics.js";
import { named, namedState, termNamer } from "./names.js";

/** @import { Engine } from "../../../wasm/engine.js" */
/** @import { World } from "../../../wasm/world.js" */
/** @import { Goal } from "../../experiments/metrics.js" */
/** @import { RunExtension, RunPort } from "../../live/extension.js" */
/** @import { Run } from "../../live/run.js" */
/** @import { Recorder } from "../../recording/recorder.js" */
/** @import { Command } from "../../recording/run.js" */
/** @import { RunEvent } from "../../recording/types.js" */

/** An observation keeps the latest of its events, and counts the rest. */
const MOST_EVENTS = 200;

/** @type {Record<string, (engine: Engine, world: World) => unknown>} */
const EXTRAS = {
  world: (_, { bodyStates, vehicles, tethers, pickups }) => ({
    bodyStates,
    vehicles,
    tethers,
    pickups,
  }),
  readouts: (engine) => engine.readouts(),
  inputs(engine) {
    const values = engine.inputs();
    return named(engine.inputNames, (index) => values[index]);
  },
};

/**
 * Makes the function that says how a run stands against a goal. A dead world has not met it.
 * @param {Run} run
 * @param {Goal} goal
 */
export function judgeOf(run, { metric, target }) {
  const meter = meterOf(metric, run.engine.description);
  return (world = run.engine.world(0)) => {
    const { decisions, totals } = run;
    const score = meter(world, { decisions, simulatorFrames: 0, planningMs: 0, ...totals });
    return { metric, target, score, met: score >= target && !world.dead };
  };
}

/**
 * It must hear of a new run after the extension that records it.
 * @implements {RunExtension}
 */
export class Observer {
  #port;
  #recorder;
  /** @type {ReturnType<typeof resolveGoal> & { judge: ReturnType<typeof judgeOf> } | undefined} */
  #task;
  /** @type {ReturnType<typeof termNamer> | undefined} */
  #nameTerms;
  #reward = 0;
  /** @type {number[]} */
  #terms = [];
  /** @type {RunEvent[]} */
  #events = [];
  #eventsLeftOut = 0;

  /**
   * @param {RunPort} port
   * @param {() => Recorder} recorder
   */
  constructor(port, recorder) {
    this.#port = port;
    this.#recorder = recorder;
  }

  /** The scene's goal and frame limit. */
  get task() {
    if (!this.#task) {
      const { goal, maxFrames } = resolveGoal(this.#port.engine(), {});
      this.#task = { goal, maxFrames, judge: judgeOf(this.#port.world(), goal) };
    }
    return this.#task;
  }

  onStart() {
    this.#recorder().onEvent = (event) => this.#note(event);
    this.#forget();
    this.onEdit();
  }

  onEdit() {
    this.#terms = [];
    this.#task = undefined;
    this.#nameTerms = undefined;
  }

  /** @param {{ terms: Float32Array, reward: number }} frame */
  onFrame({ terms, reward }) {
    this.#reward += reward;
    for (let term = 0; term < terms.length; term++) {
      this.#terms[term] = (this.#terms[term] ?? 0) + terms[term];
    }
  }

  /** @param {Command} command */
  onCommand({ kind }) {
    if (kind === "weights") this.#nameTerms = undefined;
  }

  /** @param {string[]} [include] */
  observe(include = []) {
    const { engine, frame, dt } = this.#port.world();
    const { world } = this.#recorder();
    this.#nameTerms ??= termNamer(engine);
    const observation = {
      frame,
      time: world.tick * dt,
      hash: engine.hash(0),
      ...namedState(engine.description, world),
      goal: this.task.judge(world),
      reward: this.#reward,
      terms: this.#nameTerms(this.#terms),
      events: this.#events,
      ...(this.#eventsLeftOut > 0 && { eventsLeftOut: this.#eventsLeftOut }),
      ...named(include, (_, name) => EXTRAS[name](engine, world)),
    };
    this.#forget();
    return observation;
  }

  /** @param {RunEvent} event */
  #note(event) {
    if (this.#events.push(event) <= MOST_EVENTS) return;
    this.#events.shift();
    this.#eventsLeftOut++;
  }

  #forget() {
    this.#reward = 0;
    this.#terms = [];
    this.#events = [];
    this.#eventsLeftOut = 0;
  }
}
