/** Whether the live world moves, by whose action, and when each of its frames is due. */
import { Pacer } from "./clock.js";
import { NO_DECISION } from "./executed-world.js";

/** @import { Clock } from "./clock.js" */
/** @import { ExecutedWorld } from "./executed-world.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { ClockMode, Setup } from "./protocol.js" */

/** @typedef {{ setup: Setup, world: ExecutedWorld, pilot: Pilot }} Run */
/** @typedef {{ action: Float32Array, decision: number }} Move */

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
      stepping: this.state === "stepping",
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
   * @param {Pilot} pilot
   */
  begin(state, pilot) {
    this.state = state;
    this.#stepsTo = pilot.decisions + 1;
    this.#pacer.stall();
  }

  /**
   * Has the frames that are due executed.
   * @param {Run} run
   * @param {(move: Move) => void} execute It may pause.
   * @returns {"planner" | "clock" | "user"} What the next frame waits for.
   */
  advance(run, execute) {
    const { world, pilot } = run;
    for (let count = 0; count < FRAMES_PER_TURN && this.#pacer.wait <= 0; count++) {
      const move = this.#nextMove(run);
      if (!move) {
        this.#pacer.stall();
        return "planner";
      }
      execute(move);
      this.#pacer.spend(world.frameMs / (this.#realTime ? 1 : this.speed));
      const decided = this.driven || pilot.decisions >= this.#stepsTo;
      const stepped = this.state === "stepping" && decided && pilot.framesLeft === 0;
      if (world.dead || stepped || this.state === "paused") {
        return "user";
      }
    }
    return "clock";
  }

  /**
   * @param {Run} run
   * @returns {Move | null} Null while the world has to wait for the planner.
   */
  #nextMove({ world, pilot, setup }) {
    if (this.driven) {
      pilot.drop({ forget: true });
      return { action: this.driven, decision: NO_DECISION };
    }
    if (pilot.framesLeft === 0 && !pilot.commit(setup)) {
      if (!this.#realTime) {
        pilot.think();
        return null;
      }
      pilot.coast(Number(setup.settings.frames));
    }
    if (this.#realTime) {
      pilot.think(SEARCH_SHARE * pilot.framesLeft * world.frameMs);
    } else if (this.state === "running") {
      pilot.think();
    }
    return pilot.takeMove();
  }
}
