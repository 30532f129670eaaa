/** The worker's end of the protocol: hands requests to the live run and to its extensions. */
import { answer } from "./calls.js";
import { LiveRun } from "./live-run.js";
import { SearchTools } from "./search-tools.js";

/** @import { ExtensionFactory, RunExtension, RunPort } from "./extension.js" */
/** @import { RunPorts } from "./live-run.js" */
/** @import { PageMessage, Request, RunEvent, WorkerMessage } from "./protocol.js" */

export class Session {
  #post;
  #run;
  #tools;
  /** @type {RunExtension[]} */
  #extensions = [];
  /** The latest revision that the page has asked for. */
  #wanted = 0;
  /** The revision of the run that exists; behind `#wanted` while a replacement is being read. */
  #current = 0;

  /**
   * @param {Pick<RunPorts, "module" | "clock" | "planner" | "isWatched"> & {
   *   post: (message: WorkerMessage) => void, extensions?: ExtensionFactory[] }} ports
   */
  constructor({ post, extensions = [], ...ports }) {
    this.#post = post;
    /** @param {RunEvent} event */
    const emit = (event) => this.emit(event);
    this.#run = new LiveRun({ ...ports, post: emit, extensions: this.#extensions });
    this.#tools = new SearchTools(this.#run, ports.planner, emit);
    this.port = runPort(this.#run, this.#tools, { module: ports.module, post: emit });
    this.extend(...extensions.map((create) => create(this.port)));
  }

  /** @param {RunExtension[]} extensions Made over `port`. */
  extend(...extensions) {
    this.#extensions.push(...extensions);
  }

  /** @param {PageMessage} message */
  async receive(message) {
    const { id, revision } = message;
    if (revision < this.#wanted) {
      return;
    }
    const replaces = revision > this.#wanted;
    this.#wanted = revision;
    const outcome = await answer(id, () => this.#handle(message));
    if (replaces && revision === this.#wanted && this.#current !== revision) {
      // The replacement was refused. The old run carries on, and the page has missed its news.
      this.#current = revision;
      this.#run.announce();
    }
    this.#post({ ...outcome, revision });
  }

  /** @param {Error} error Why the planner is gone, and with it the controller's memory. */
  plannerLost(error) {
    this.#run.pilot.drop({ forget: true });
    this.#run.fail(error);
  }

  /** @param {RunEvent} event */
  emit(event) {
    if (event.type === "started") {
      this.#current = this.#wanted;
    }
    this.#post({ ...event, revision: this.#current });
  }

  /** @param {Request} request */
  #handle(request) {
    const run = this.#run;
    for (const extension of this.#extensions) {
      extension.admit?.(request);
    }
    switch (request.type) {
      case "load":
        return run.start(request.setup);
      case "run":
        return run.run();
      case "pause":
        return run.pause();
      case "step":
        return run.step();
      case "advance-search":
        return this.#tools.advanceSearch();
      case "advance-wave":
        return this.#tools.advanceWave();
      case "set-clock":
        return run.setClock(request.clock, request.speed);
      case "set-controller":
        return run.setController(request);
      case "set-weights":
        return run.apply({ kind: "weights", weights: request.weights });
      case "set-parameters":
        return run.apply({ kind: "parameters", parameters: request.parameters });
      case "set-hint-weights":
        return run.apply({ kind: "hints", weights: request.weights });
      case "edit-problem":
        return run.edit(request.scene);
      case "evaluate":
        return run.evaluate(request.formula);
      case "drive":
        return run.drive(request.action);
      case "apply-action":
        return run.play([{ action: request.action, frames: 1 }]);
      case "shove":
        return run.apply({ kind: "shove", body: request.body, x: request.x, y: request.y });
      case "watch":
        return run.watch(request.watch);
      case "hash":
        return { frame: run.world.frame, hash: run.world.engine.hash(0) };
      default:
        return this.#handlerOf(request.type)(request);
    }
  }

  /** @param {string} type */
  #handlerOf(type) {
    const handler = this.#extensions.find((each) => each.handlers?.[type])?.handlers?.[type];
    if (!handler) {
      throw new Error(`The simulation has no request called "${type}".`);
    }
    return handler;
  }
}

/**
 * @param {LiveRun} run
 * @param {SearchTools} tools
 * @param {Pick<RunPort, "module" | "post">} ports
 * @returns {RunPort}
 */
function runPort(run, tools, ports) {
  return {
    ...ports,
    world: () => run.world,
    engine: () => run.world.engine,
    frame: () => run.world.frame,
    setup: () => run.setup,
    pause: () => run.pause(),
    start: (setup, from) => run.start(setup, from),
    apply: (command, frame) => run.apply(command, frame),
    play: (actions) => run.play(actions),
    follow: (errand) => run.follow(errand),
    seal: (label) => run.seal(label),
    edit: (scene) => run.edit(scene),
    setController: (choice) => run.setController({ ...run.setup, ...choice }),
    show: (pose) => run.showRecorded(pose),
    showLive: () => run.showLive(),
    checkpoint: () => tools.checkpoint(),
    restore: (checkpoint) => tools.restore(checkpoint),
  };
}
