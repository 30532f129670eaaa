// Observations: the world as it is, and what has happened to it since the last one.

import { resolveGoal } from "../../experiments/episode-setup.js";
import { measure } from "../../experiments/metrics.js";
import { EventWatcher } from "../../recording/events.js";
import { named, namedState, termNamer } from "./names.js";

/** @import { Engine } from "../../../wasm/engine.js" */
/** @import { World } from "../../../wasm/world.js" */
/** @import { Goal } from "../../experiments/metrics.js" */
/** @import { RunExtension, RunPort } from "../../live/extension.js" */
/** @import { Run } from "../../live/run.js" */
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

/** @param {Command} command Anything but a step or a shove. */
function labelOf(command) {
  return command.kind === "cut" ? command.label : `The ${command.kind} were changed`;
}

/**
 * How a run stands against a goal. A dead world has not met it.
 * @param {Run} run
 * @param {Goal} goal
 */
export function judge(run, { metric, target }, world = run.engine.world(0)) {
  const statistics = { ...run.totals, decisions: run.decisions, simulatorFrames: 0, planningMs: 0 };
  const score = measure(metric, run.engine.description, world, statistics);
  return { metric, target, score, met: score >= target && !world.dead };
}

/** @implements {RunExtension} */
export class Observer {
  #port;
  /** @type {EventWatcher | undefined} */
  #watcher;
  /** @type {ReturnType<typeof resolveGoal> | undefined} */
  #task;
  /** @type {ReturnType<typeof termNamer> | undefined} */
  #nameTerms;
  #reward = 0;
  /** @type {number[]} */
  #terms = [];
  /** @type {RunEvent[]} */
  #events = [];
  #eventsLeftOut = 0;

  /** @param {RunPort} port */
  constructor(port) {
    this.#port = port;
  }

  /** The scene's goal and frame limit. */
  get task() {
    this.#task ??= resolveGoal(this.#port.engine(), {});
    return this.#task;
  }

  onStart() {
    this.#forget();
    this.#task = undefined;
    this.#watchAfresh();
  }

  onEdit() {
    this.#terms = [];
    this.#task = undefined;
    this.#watchAfresh();
    this.#note([{ frame: this.#port.frame(), kind: "segment", label: "Problem edited" }]);
  }

  /** @param {{ terms: Float32Array, reward: number }} frame */
  onFrame({ terms, reward }) {
    const { frame, engine } = this.#port.world();
    this.#reward += reward;
    for (const [index, earned] of terms.entries()) {
      this.#terms[index] = (this.#terms[index] ?? 0) + earned;
    }
    this.#note(this.#watcher?.step(frame, engine.getRow(0)));
  }

  /** @param {Command} command */
  onCommand(command) {
    const frame = this.#port.frame();
    if (command.kind === "cut") this.#watchAfresh();
    if (command.kind === "weights") this.#nameTerms = termNamer(this.#port.engine());
    this.#note(
      command.kind === "shove"
        ? this.#watcher?.shove(frame, command.body)
        : [{ frame, kind: "segment", label: labelOf(command) }],
    );
  }

  /** @param {string[]} [include] */
  observe(include = []) {
    const run = this.#port.world();
    const { engine } = run;
    const world = engine.world(0);
    const observation = {
      frame: run.frame,
      time: world.tick * run.dt,
      hash: engine.hash(0),
      ...namedState(engine.description, world),
      goal: judge(run, this.task.goal, world),
      reward: this.#reward,
      terms: this.#nameTerms?.(this.#terms),
      events: this.#events,
      ...(this.#eventsLeftOut > 0 && { eventsLeftOut: this.#eventsLeftOut }),
      ...named(include, (index) => EXTRAS[include[index]](engine, world)),
    };
    this.#forget();
    return observation;
  }

  /** @param {RunEvent[]} [events] */
  #note(events = []) {
    this.#events.push(...events);
    this.#eventsLeftOut += this.#events.splice(0, this.#events.length - MOST_EVENTS).length;
  }

  #watchAfresh() {
    const engine = this.#port.engine();
    this.#watcher = new EventWatcher(engine.description, engine.getRow(0));
    this.#nameTerms = termNamer(engine);
  }

  #forget() {
    this.#reward = 0;
    this.#terms = [];
    this.#events = [];
    this.#eventsLeftOut = 0;
  }
}
