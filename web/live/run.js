/**
 * The one world that really happens. The page, an episode and a remote program each drive one of
 * these, and differ only in when they commit actions to it and when they stop it.
 */
import { decisionSeed } from "../../controllers/decision.js";
import { Engine } from "../../wasm/engine.js";
import { tune } from "../../wasm/tuning.js";
import { Exactness } from "../recording/exactness.js";
import { applyCommand, editedEngine } from "../recording/run.js";

/** @import { TimedAction } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { SceneInput } from "../../wasm/scene-input.js" */
/** @import { Tuning } from "../../wasm/tuning.js" */
/** @import { Command, StepCommand, StepResult } from "../recording/run.js" */

/**
 * `root` is a one-world snapshot or a row to start from.
 * @typedef {{ scene: SceneInput, seed?: number, physics?: number,
 *   root?: Uint8Array | Uint32Array } & Partial<Tuning>} RunStart
 */

/** @typedef {(command: StepCommand, result: StepResult) => void} FrameListener */

/** The decision number of a frame that was driven or coasted, or is a cut. */
export const NO_DECISION = -1;

const NO_TOTALS = Object.freeze({ frames: 0, reward: 0, wallFrames: 0, contacts: 0, effort: 0 });

/**
 * The world that a run starts from. Dispose of it when done.
 * @param {FgcModule} module
 * @param {RunStart} start
 */
export function startingWorld(module, start) {
  const { scene, seed, physics, root, parameters = {} } = start;
  const engine = new Engine(module, scene, { seed, physics });
  try {
    tune(engine, start);
    if (root instanceof Uint32Array) engine.setRows(root);
    else if (root) engine.restore(root);
    // The formulas of a problem's start may read its parameters.
    else if (Object.keys(parameters).length > 0) engine.reset();
    return engine;
  } catch (error) {
    engine.dispose();
    throw error;
  }
}

export class Run {
  /** Its place on the timeline. A step counts one, and so does a cut. */
  frame = 0;
  /** Decisions taken, which is also the number of the next one. */
  decisions = 0;
  /** Since the world was last replaced. @type {Record<keyof typeof NO_TOTALS, number>} */
  totals = { ...NO_TOTALS };
  /** Hears of every command that this world is given. */
  exactness = new Exactness();
  /** @type {TimedAction[]} What has been committed and not yet played. */
  committed = [];
  #committedBy = NO_DECISION;
  #scene;
  #onFrame;
  /** @type {Engine | null} For worlds other than the executed one. */
  #scratch = null;

  /**
   * Dispose of it when done.
   * @param {FgcModule} module
   * @param {RunStart} start
   * @param {FrameListener} onFrame
   */
  constructor(module, start, onFrame) {
    const { scene, root, parameters = {} } = start;
    this.#scene = scene;
    this.#onFrame = onFrame;
    /** Read it; change it only through this class. */
    this.engine = startingWorld(module, start);
    this.dead = this.engine.world(0).dead;
    /** What led to the present world. */
    this.last = this.#noFrame();
    if (root) this.exactness.follow({ kind: "cut", row: this.engine.getRow(0), label: "" });
    else if (Object.keys(parameters).length > 0) {
      this.exactness.follow({ kind: "parameters", parameters });
    }
  }

  /** The length of a frame in simulated seconds. */
  get dt() {
    return this.engine.description.scene.physics.dt;
  }

  get framesLeft() {
    return this.committed.reduce((sum, { frames }) => sum + frames, 0);
  }

  /**
   * What a planner needs for the next decision. Its root is the world as it will be once the
   * committed actions have been played, which may be dead.
   */
  nextDecision() {
    const { committed, decisions: decision } = this;
    const engine = committed.length > 0 ? this.copy() : this.engine;
    const dies = committed.some(({ action, frames }) => engine.step(action, frames).dead[0]);
    const seed = decisionSeed(this.engine.seed, decision);
    return { root: engine.snapshot(), decision, seed, dead: this.dead || dies };
  }

  /** @param {TimedAction[]} actions A planner's answer to `nextDecision`. */
  commitDecision(actions) {
    this.committed = [...actions];
    this.#committedBy = this.decisions++;
  }

  /** @param {TimedAction[]} actions No planner's. They replace whatever was committed. */
  commit(actions) {
    this.committed = actions.filter(({ frames }) => frames > 0);
    this.#committedBy = NO_DECISION;
  }

  /**
   * Plays the committed actions a frame at a time, up to a death.
   * @param {{ prepare?: () => void, stops?: () => boolean }} [hooks] `prepare` is called before each
   *   frame, and may commit actions. `stops` is asked after each.
   * @returns {"dead" | "stopped" | "starved"} Starved of committed actions.
   */
  play({ prepare, stops } = {}) {
    while (!this.dead) {
      prepare?.();
      if (this.committed.length === 0) return "starved";
      this.#step(this.#takeAction());
      if (stops?.() && !this.dead) return "stopped";
    }
    return "dead";
  }

  /** @param {Exclude<Command, StepCommand>} command */
  apply(command) {
    applyCommand(this.engine, command);
    this.exactness.follow(command);
    if (command.kind === "cut") this.#countCut();
  }

  /** @param {string} scene The same but for its formulas. If it is refused, nothing changes. */
  edit(scene) {
    const engine = editedEngine(this.engine, scene);
    this.dispose();
    this.engine = engine;
    this.#scene = scene;
    this.exactness.follow({ kind: "edit" });
    this.#countCut();
  }

  /**
   * A copy of the world to try things on, which holds until the next call.
   * @param {{ row: Uint32Array, parameters?: Record<string, number> }} [other] Copied instead.
   */
  copy(other) {
    const { module, seed, physics, weights, parameters } = this.engine;
    this.#scratch ??= new Engine(module, this.#scene, { seed, physics });
    tune(this.#scratch, { weights, parameters: other?.parameters ?? parameters });
    this.#scratch.setRows(other?.row ?? this.engine.getRow(0));
    return this.#scratch;
  }

  dispose() {
    this.engine.dispose();
    this.#scratch?.dispose();
    this.#scratch = null;
  }

  #takeAction() {
    const [{ action, frames }] = this.committed;
    if (frames > 1) this.committed[0] = { action, frames: frames - 1 };
    else this.committed.shift();
    return action;
  }

  /** @param {Float32Array} action */
  #step(action) {
    const { totals } = this;
    const decision = this.#committedBy;
    /** @type {StepCommand} */
    const command = { kind: "step", action, frames: 1, decision };
    const result = /** @type {StepResult} */ (applyCommand(this.engine, command));
    this.exactness.follow(command);
    this.frame++;
    this.dead = Boolean(result.dead[0]);
    this.last = { action, reward: result.rewards[0], decision };
    totals.frames++;
    totals.reward += result.rewards[0];
    totals.wallFrames += result.wallFrames[0];
    totals.contacts += result.collisions[0];
    totals.effort += action.reduce((sum, value) => sum + value * value, 0) * this.dt;
    this.#onFrame(command, result);
  }

  #countCut() {
    this.frame++;
    this.dead = this.engine.world(0).dead;
    this.last = this.#noFrame();
    Object.assign(this.totals, NO_TOTALS);
  }

  /** @returns {{ action: Float32Array, reward: number, decision: number }} */
  #noFrame() {
    return { action: this.engine.neutralAction(), reward: 0, decision: NO_DECISION };
  }
}
