/** The one world that really happens, and the reports of it that the page draws and plots. */
import { Engine } from "../../wasm/engine.js";
import { stepWithGuidance } from "../../wasm/guidance.js";
import { tune } from "../../wasm/tuning.js";
import { Exactness } from "../recording/exactness.js";
import { applyCommand, editedEngine } from "../recording/run.js";

/** @import { TimedAction } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Command } from "../recording/run.js" */
/** @import { RunOrigin } from "./extension.js" */
/** @import { PastPose, Pose, Samples, Watch } from "./protocol.js" */

/** The decision number of a frame that was driven or coasted, or is a cut. */
export const NO_DECISION = -1;

/** @param {Float32Array[]} rows All of one length. */
function joined(rows) {
  const all = new Float32Array(rows.length * rows[0].length);
  for (const [index, row] of rows.entries()) {
    all.set(row, index * row.length);
  }
  return all;
}

export class ExecutedWorld {
  /** Its place on the timeline. A step counts one, and so does a cut. */
  frame = 0;
  dead = false;
  /** Hears of every command that this world is given. */
  exactness = new Exactness();
  #decision = NO_DECISION;
  /** @type {Float32Array} */
  #action;
  #reward = 0;
  /** For worlds other than the executed one: predicted roots and recorded frames. */
  #scratch;
  /** @type {{ action: Float32Array, terms: Float32Array }[]} */
  #unplotted = [];

  /**
   * @param {FgcModule} module
   * @param {string} scene
   * @param {number} seed
   * @param {number} [physics]
   */
  constructor(module, scene, seed, physics) {
    this.engine = new Engine(module, scene, { seed, physics });
    this.#scratch = new Engine(module, scene, { seed, physics });
    this.#action = this.engine.neutralAction();
  }

  /**
   * @param {FgcModule} module
   * @param {{ scene: string, seed: number, physics?: number }} setup
   * @param {RunOrigin} from
   */
  static create(module, { scene, seed, physics }, { row, frame = 0, ...tuning }) {
    const world = new ExecutedWorld(module, scene, seed, physics);
    try {
      if (row) {
        world.apply({ kind: "cut", row, label: "" });
      }
      tune(world.engine, tuning);
    } catch (error) {
      world.dispose();
      throw error;
    }
    world.frame = frame;
    return world;
  }

  /** The length of a frame in simulated milliseconds. */
  get frameMs() {
    return this.engine.description.scene.physics.dt * 1000;
  }

  /**
   * Executes one frame.
   * @param {{ action: Float32Array, decision: number }} move
   */
  step({ action, decision }) {
    const result = this.#execute({ kind: "step", action, frames: 1, decision });
    const terms = Float32Array.from(result?.terms ?? []);
    this.frame++;
    this.dead = Boolean(result?.dead[0]);
    this.#action = action;
    this.#decision = decision;
    this.#reward = result?.rewards[0] ?? 0;
    this.#unplotted.push({ action, terms });
    return { action, terms, reward: this.#reward, decision };
  }

  /** @param {Command} command Anything but a step. */
  apply(command) {
    this.#execute(command);
    if (command.kind === "cut") {
      this.#countCut();
    }
  }

  /** @param {string} scene The same but for its formulas. If it is refused, nothing changes. */
  edit(scene) {
    const engine = editedEngine(this.engine, scene);
    const scratch = editedEngine(this.engine, scene);
    this.dispose();
    this.engine = engine;
    this.#scratch = scratch;
    this.exactness.follow({ kind: "edit" });
    this.#countCut();
  }

  #countCut() {
    this.frame++;
    this.dead = this.engine.world(0).dead;
    this.#action = this.engine.neutralAction();
    this.#decision = NO_DECISION;
    this.#reward = 0;
  }

  /** @param {PastPose} [recorded] Copied instead of the live world. */
  #copy(recorded) {
    this.#scratch.setWeights(this.engine.weights);
    this.#scratch.setParameters(recorded?.parameters ?? this.engine.parameters);
    this.#scratch.setRows(recorded?.row ?? this.engine.getRow(0));
    return this.#scratch;
  }

  /**
   * @param {string} formula
   * @param {PastPose} [recorded] Asks about this world instead of the live one.
   */
  evaluate(formula, recorded) {
    return this.#copy(recorded).evaluate(formula);
  }

  /** @param {Command} command */
  #execute(command) {
    const result = applyCommand(this.engine, command);
    this.exactness.follow(command);
    return result;
  }

  /**
   * The snapshot of the world as it will be after `actions`, or null if it dies on the way.
   * @param {TimedAction[]} actions
   */
  predict(actions) {
    const copy = this.#copy();
    for (const { action, frames } of actions) {
      if (copy.step(action, frames).dead[0]) {
        return null;
      }
    }
    return copy.snapshot();
  }

  /**
   * @param {Partial<Watch>} watch What to add to it.
   * @param {PastPose} [recorded] Describes this world instead of the live one.
   * @returns {Pose}
   */
  pose({ inspector, formulas, guidance }, recorded) {
    const pose = recorded ?? {
      frame: this.frame,
      row: this.engine.getRow(0),
      action: this.#action,
      reward: this.#reward,
      decision: this.#decision,
    };
    return {
      ...pose,
      inspection: inspector ? this.#copy(recorded).inspect(pose.action) : null,
      readouts: formulas ? this.#copy(recorded).readouts() : null,
      guidance: guidance
        ? stepWithGuidance(this.#copy(recorded), pose.action, 1, guidance).paid[0]
        : null,
    };
  }

  /**
   * The frames executed since the last call.
   * @returns {Samples | null}
   */
  takeSamples() {
    const frames = this.#unplotted.splice(0);
    if (frames.length === 0) {
      return null;
    }
    return {
      first: this.frame - frames.length + 1,
      count: frames.length,
      actions: joined(frames.map(({ action }) => action)),
      terms: joined(frames.map(({ terms }) => terms)),
    };
  }

  dispose() {
    this.engine.dispose();
    this.#scratch.dispose();
  }
}
