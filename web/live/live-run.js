/**
 * The live run, as a state machine: paused, stepping through one decision, or running. It has no
 * DOM and no worker of its own; the clock, the planner and the way to the page are given to it.
 */
import { readTuning } from "../../wasm/tuning.js";
import { sameChoice } from "../recording/choice.js";
import { Motion } from "./motion.js";
import { Pilot } from "./pilot.js";
import { ENDED, messageOf } from "./protocol.js";
import { Reporter } from "./reporter.js";
import { NO_DECISION, Run } from "./run.js";

/** @import { TimedAction } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Command, StepCommand, StepResult } from "../recording/run.js" */
/** @import { Clock } from "./clock.js" */
/** @import { RunExtension, RunOrigin } from "./extension.js" */
/** @import { Errand, Parts } from "./motion.js" */
/** @import { PlannerPort } from "./planner-host.js" */
/** @import { Backend, ClockMode, PastPose, RunEvent, RunStatus, Setup, Watch } from "./protocol.js" */

/**
 * @typedef {object} RunPorts
 * @property {FgcModule} module
 * @property {Clock} clock
 * @property {PlannerPort} planner
 * @property {(event: RunEvent) => void} post
 * @property {RunExtension[]} extensions
 * @property {boolean} [isWatched] False spares the poses and the status, where no page shows them.
 */

export class LiveRun {
  /** Rises with every change to the world, its weights or its controller. */
  changes = 0;
  #ports;
  #reporter;
  #motion;
  /** @type {Parts | null} */
  #run = null;
  /** @type {Backend | null} */
  #backend = null;
  /** Controllers that have been asked for, and are not yet in place. */
  #pending = 0;
  #cancelTimer = () => {};
  #showsSearch = false;
  /** @type {unknown} Why the scene has no controller, if its own was refused. */
  #refusal = null;
  /** @type {{ resolve(): void, reject(error: unknown): void } | null} Who awaits the errand. */
  #sender = null;

  /** @param {RunPorts} ports */
  constructor(ports) {
    this.#ports = ports;
    this.#reporter = new Reporter(ports);
    this.#motion = new Motion(ports.clock);
  }

  get #current() {
    if (!this.#run) {
      throw new Error("No scene is loaded.");
    }
    return this.#run;
  }

  get world() {
    return this.#current.world;
  }

  get pilot() {
    return this.#current.pilot;
  }

  get setup() {
    return this.#current.setup;
  }

  /**
   * Replaces the run, or throws and leaves it as it was.
   * @param {Setup} setup
   * @param {RunOrigin} [from]
   */
  start(setup, { row, frame = 0, decision = 0, origin, ...tuning } = {}) {
    const { scene, seed, physics } = setup;
    const start = { scene, seed, physics, root: row, ...tuning };
    const world = new Run(this.#ports.module, start, (...step) => this.#noteFrame(...step));
    world.frame = frame;
    world.decisions = decision;
    const pilot = this.#createPilot(world);
    this.#reporter.dropSamples();
    this.#run?.pilot.drop();
    this.#run?.world.dispose();
    this.#run = { setup, world, pilot };
    this.#halt();
    this.#motion.driven = null;
    this.changes++;
    this.#introduce("started");
    this.#tell((extension) => extension.onStart?.(origin));
    this.showLive();
    this.#configure(setup).catch((error) => this.#run?.world === world && this.#lackPlanner(error));
  }

  /**
   * Takes the world, running or not, into a scene with edited formulas; or throws and leaves it.
   * @param {string} scene
   */
  edit(scene) {
    const run = this.#current;
    this.#postPose();
    run.world.edit(scene);
    run.setup = { ...run.setup, scene };
    this.#forgetPlans();
    this.changes++;
    this.#reporter.recorded = undefined;
    this.#introduce("edited");
    this.#tell((extension) => extension.onEdit?.());
    this.#postPose();
    this.#configure(run.setup).catch((error) => this.#run === run && this.#lackPlanner(error));
    this.#turn();
  }

  /** @param {"started" | "edited"} type */
  #introduce(type) {
    const { scene, seed } = this.setup;
    const { physics, description } = this.world.engine;
    const info = { scene, seed, physics, description, edited: type === "edited" };
    this.#ports.post({ type, info, status: this.#status() });
  }

  /** @param {string} formula Its value in the world on show. */
  evaluate(formula) {
    return this.world.copy(this.#reporter.recorded).evaluate(formula);
  }

  run() {
    this.#move("running");
  }

  /** Takes one decision and plays it, after what is left of any that a pause cut short. */
  step() {
    this.#move("stepping");
  }

  /**
   * @param {Errand} errand
   * @returns {Promise<void>} Once it has ended, or something has paused the run.
   */
  follow(errand) {
    if (this.#refusal && !errand.action && this.#pending === 0) {
      throw this.#refusal;
    }
    this.#leaveThePast();
    this.#halt();
    this.#motion.beginErrand(errand);
    return new Promise((resolve, reject) => {
      this.#sender = { resolve, reject };
      this.#turn();
    });
  }

  #halt() {
    this.#motion.state = "paused";
    this.#motion.errand = null;
    this.#cancelTimer();
    this.#sender?.resolve();
    this.#sender = null;
  }

  pause() {
    this.#halt();
    this.#run?.pilot.suspend();
    this.announce();
    // Not through `#tell`, which answers a failure by pausing.
    for (const extension of this.#ports.extensions) {
      extension.onPause?.();
    }
  }

  /** Pauses, ahead of something that the user does to the live world by hand. */
  takeOver() {
    this.pause();
    this.#leaveThePast();
  }

  /** Executes at once what is left of the committed decision, or else the finished search's. */
  playOut() {
    const { pilot, world, setup } = this;
    if (world.framesLeft > 0 || pilot.commit(setup)) {
      world.play();
      this.announce();
    }
  }

  /** @param {TimedAction[]} actions Executed at once, in place of any plan, up to a death. */
  play(actions) {
    const { world } = this;
    this.takeOver();
    this.#forgetPlans();
    world.commit(actions);
    world.play();
    this.pause();
  }

  /**
   * @param {ClockMode} mode
   * @param {number} speed Simulated seconds a second, on the reproducible clock.
   */
  setClock(mode, speed) {
    this.#motion.clockMode = mode;
    this.#motion.speed = speed;
    this.#turn();
  }

  /** @param {Pick<Setup, "algorithm" | "settings" | "threads">} choice */
  async setController({ algorithm, settings, threads }) {
    const run = this.#current;
    const setup = { ...run.setup, algorithm, settings, threads };
    const isSame = this.#pending === 0 && sameChoice(setup, run.setup);
    await (isSame ? this.#setThreads(threads) : this.#configure(setup));
    if (run !== this.#run) {
      return;
    }
    run.setup = { ...setup, scene: run.setup.scene };
    if (!isSame) {
      this.#forgetPlans();
      this.changes++;
      this.#tell((extension) => extension.onController?.());
    }
    this.#turn();
  }

  /**
   * @param {Exclude<Command, StepCommand>} command
   * @param {number} [frame] Renumbers the world.
   */
  apply(command, frame) {
    const { world, pilot } = this.#current;
    this.#postPose();
    world.apply(command);
    world.frame = frame ?? world.frame;
    const isSlider = command.kind === "parameters" || command.kind === "hints";
    if (command.kind === "cut" || command.kind === "weights") {
      this.#forgetPlans();
    } else if (!(isSlider && this.#motion.state === "running")) {
      // A slider that is dragged would leave no search the time to end. The next one obeys it.
      pilot.drop();
    }
    this.changes++;
    this.#tell((extension) => extension.onCommand?.(command));
    this.showLive();
    this.#turn();
  }

  /**
   * A recording stores a command with the frame that follows it. This adds a frame for that alone:
   * a cut to the very same world, which disturbs no plan.
   * @param {string} label
   */
  seal(label) {
    const { world } = this;
    const row = world.engine.getRow(0);
    world.frame++;
    this.#tell((extension) => extension.onCommand?.({ kind: "cut", row, label }));
    this.showLive();
  }

  /**
   * The planner's decision and memory stay until a frame has really been driven.
   * @param {Float32Array | null} action Held until the next call. Null hands back to the planner.
   */
  drive(action) {
    if (action && !this.#motion.driven) {
      this.pilot.suspend();
      this.#ports.post({ type: "no-search" });
    }
    this.#motion.driven = action;
    this.#turn();
  }

  /** @param {Watch} watch */
  watch(watch) {
    this.#ports.planner.watch(watch);
    this.#reporter.watch = watch;
    this.announce();
  }

  /** @param {PastPose} pose */
  showRecorded(pose) {
    if (this.#motion.state !== "paused") {
      this.pause();
    }
    this.#reporter.recorded = pose;
    this.#postPose();
  }

  showLive() {
    this.#reporter.recorded = undefined;
    this.#postPose();
  }

  /** Tells the page how things stand. */
  announce() {
    if (this.#run) {
      this.#postPose();
      this.#reporter.status(() => this.#status(), { always: true });
    }
  }

  /** @param {Run} world */
  #createPilot(world) {
    return new Pilot(world, this.#ports.planner, {
      onResult: () => this.#turn(),
      onError: (error) => this.fail(error),
      onDecision: ({ report, tree }, root) => {
        this.#ports.post({ type: "search", report });
        this.#showsSearch = true;
        this.#tell((extension) => extension.onDecision?.(report, { root, tree }));
      },
    });
  }

  /** @param {Setup} setup */
  async #configure(setup) {
    this.#pending++;
    this.#backend = await this.#ports.planner.configure(setup).finally(() => this.#pending--);
    this.#refusal = null;
    this.#postStatus();
  }

  /** @param {unknown} error A program that is stepping its own actions need not be stopped by it. */
  #lackPlanner(error) {
    this.#refusal = error;
    if (this.#motion.errand?.action) {
      this.#ports.post({ type: "notice", level: "error", text: messageOf(error) });
    } else {
      this.fail(error);
    }
  }

  /** @param {number} threads */
  async #setThreads(threads) {
    this.pilot.suspend();
    const moved = this.#ports.planner.setThreads(threads);
    // The search is taken up again at once, and waits its turn, so that a refusal stalls nothing.
    this.#turn();
    this.#backend = await moved;
  }

  #forgetPlans() {
    this.pilot.drop({ forget: true });
    this.#ports.post({ type: "no-search" });
  }

  #leaveThePast() {
    if (this.world.dead) {
      const message = "The world has ended. Restart, or continue from an earlier frame.";
      throw Object.assign(new Error(message), { code: ENDED });
    }
    this.#tell((extension) => extension.onResume?.());
    this.showLive();
  }

  /** @param {"stepping" | "running"} motion */
  #move(motion) {
    this.#leaveThePast();
    this.#motion.begin(motion, this.world);
    this.#turn();
  }

  /** Executes the frames that are due, and arranges to be called again. */
  #turn() {
    this.#cancelTimer();
    try {
      if (this.#motion.state !== "paused") {
        this.#executeDueFrames();
      }
      this.#postStatus();
    } catch (error) {
      this.fail(error);
    }
  }

  #executeDueFrames() {
    const awaited = this.#motion.advance(this.#current);
    if (awaited === "user" && this.#motion.errand) {
      // Not a pause, which would store the recording after each of a program's small steps.
      this.#halt();
      this.#postPose();
    } else if (awaited === "user") {
      this.pause();
    } else if (awaited === "planner" || this.#reporter.poseIsDue) {
      this.#postPose();
    }
    if (awaited === "clock") {
      this.#cancelTimer = this.#ports.clock.after(this.#motion.wait, () => this.#turn());
    }
  }

  /**
   * @param {StepCommand} command
   * @param {StepResult} result
   */
  #noteFrame({ action, decision = NO_DECISION }, { terms, rewards }) {
    const frame = { action, terms: terms ?? new Float32Array(), reward: rewards[0], decision };
    this.#reporter.sample(frame);
    if (this.#motion.errand && decision === NO_DECISION && this.#showsSearch) {
      this.#showsSearch = false;
      this.#ports.post({ type: "no-search" });
    }
    this.changes++;
    this.#tell((extension) => extension.onFrame?.(frame));
  }

  /** @param {(extension: RunExtension) => void} hook */
  #tell(hook) {
    for (const extension of this.#ports.extensions) {
      try {
        hook(extension);
      } catch (error) {
        this.fail(error);
      }
    }
  }

  /** Pauses, and tells the user why. @param {unknown} error */
  fail(error) {
    this.#sender?.reject(error);
    this.pause();
    this.#ports.post({ type: "notice", level: "error", text: messageOf(error) });
  }

  #postPose() {
    this.#reporter.pose(this.world);
  }

  #postStatus() {
    if (this.#run) {
      this.#reporter.status(() => this.#status());
    }
  }

  /** @returns {RunStatus} */
  #status() {
    const { setup, world, pilot } = this.#current;
    return {
      ...this.#motion.status,
      searching: pilot.searching,
      dead: world.dead,
      algorithm: setup.algorithm,
      settings: setup.settings,
      threads: setup.threads,
      backend: this.#backend,
      ...readTuning(world.engine),
      decisions: world.decisions,
      missedDeadlines: pilot.missedDeadlines,
      touches: world.exactness.reasons(setup),
    };
  }
}
