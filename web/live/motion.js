/** Whether the live world moves, by whose action, and when each of its frames is due. */
import { Pacer } from "./clock.js";

/** @import { Clock } from "./clock.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { ClockMode, Setup } from "./protocol.js" */
/** @import { Run } from "./run.js" */

/** @typedef {{ setup: Setup, world: Run, pilot: Pilot }} Parts */

/**
 * A stretch of motion that a program has asked for. It keeps the clock's pace, but always waits for
 * its planner and never searches ahead, so that what it does depends on no timing.
 * @typedef {object} Errand
 * @property {Float32Array} [action] Held throughout. Without one, the planner plays.
 * @property {() => boolean} [stops] Asked after each frame. Without it, the next decision is
 *   committed and no frame is played.
 */

/** Frames executed before the worker looks at its messages again. */
const FRAMES_PER_TURN = 128;
/** The share of the time before a real-time deadline that is searched; the rest is for delivery. */
const SEARCH_SHARE = 0.7;

export class Motion {
  /** @type {"paused" | "stepping" | "running"} */
  state = "paused";
  /** @type {ClockMode} */
  clockMode = "reproducible";
  /** Simulated seconds a second, on the reproducible clock. */
  speed = 1;
  /** @type {Float32Array | null} The user's action, which takes the planner's place. */
  driven = null;
  /** @type {Errand | null} What it is stepping through, when that is not one decision. */
  errand = null;
  /** A step ends once this many decisions have been taken and played. */
  #stepsTo = 0;
  #pacer;

  /** @param {Clock} clock */
  constructor(clock) {
    this.#pacer = new Pacer(clock);
  }

  /** Milliseconds until the next frame is due. */
  get wait() {
    return Math.max(0, this.#pacer.wait);
  }

  get status() {
    return {
      running: this.state === "running",
      stepping: this.state === "stepping" && !this.errand,
      driving: Boolean(this.driven),
      clock: this.clockMode,
      speed: this.speed,
    };
  }

  get #realTime() {
    return this.clockMode === "realtime" && this.state === "running";
  }

  /**
   * @param {"stepping" | "running"} state
   * @param {Run} world
   */
  begin(state, world) {
    this.state = state;
    this.#stepsTo = world.decisions + 1;
    this.#pacer.stall();
  }

  /** @param {Errand} errand One that follows another at once keeps its pace. */
  beginErrand(errand) {
    this.state = "stepping";
    this.driven = null;
    this.errand = errand;
  }

  /**
   * Has the frames that are due executed. What hears of a frame may pause.
   * @param {Parts} parts
   * @returns {"planner" | "clock" | "user"} What the next frame waits for.
   */
  advance(parts) {
    const { world } = parts;
    if (this.errand && !this.errand.stops) {
      this.#commitNext(parts);
      return world.framesLeft > 0 ? "user" : "planner";
    }
    if (this.#pacer.wait > 0) {
      return "clock";
    }
    let count = 0;
    let isOver = false;
    const stops = () => {
      this.#pacer.spend((world.dt * 1000) / (this.#realTime ? 1 : this.speed));
      isOver = this.#isOver(world);
      return isOver || ++count >= FRAMES_PER_TURN || this.#pacer.wait > 0;
    };
    if (world.play({ prepare: () => this.#commitNext(parts), stops }) === "starved") {
      this.#pacer.stall();
      return "planner";
    }
    return isOver || world.dead ? "user" : "clock";
  }

  /** @param {Run} world */
  #isOver(world) {
    if (this.state !== "stepping") {
      return this.state === "paused";
    }
    if (this.errand?.stops) {
      return this.errand.stops();
    }
    return world.framesLeft === 0 && (this.driven !== null || world.decisions >= this.#stepsTo);
  }

  /** Commits the next frame's action, unless the world has to wait for the planner. @param {Parts} parts */
  #commitNext({ world, pilot, setup }) {
    const action = this.errand?.action ?? this.driven;
    if (action) {
      // A program that plays the planner's own advice leaves the planner its memory.
      const advised = this.errand && world.committed[0]?.action;
      if (!advised?.every((value, channel) => value === action[channel])) {
        pilot.drop({ forget: true });
        world.commit([{ action, frames: 1 }]);
      }
      return;
    }
    if (world.framesLeft === 0 && !pilot.commit(setup)) {
      if (!this.#realTime) {
        pilot.think();
        return;
      }
      pilot.coast(Number(setup.settings.frames));
    }
    if (this.#realTime) {
      pilot.think(SEARCH_SHARE * world.framesLeft * (world.dt * 1000));
    } else if (this.state === "running") {
      pilot.think();
    }
  }
}
