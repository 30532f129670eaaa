/** Proving a run: simulating it again from its commands, and comparing every frame bit for bit. */
import { Engine } from "../../wasm/engine.js";
import { FgcError } from "../../wasm/native.js";
import { describeRun, namedWeights } from "./head.js";
import { shortest } from "./numbers.js";
import { firstDifference } from "./row-fields.js";
import { applyCommand } from "./run.js";

/** @import { SceneInput } from "../../wasm/scene-input.js" */
/** @import { Chunk } from "./chunk.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Difference } from "./row-fields.js" */
/** @import { Frame } from "./types.js" */

/**
 * `frames` is the number of the run's last frame, and `message` says the rest in a sentence.
 * @typedef {{ message: string, frames: number } & ({ status: "verified", hash: string }
 *   | { status: "differs", frame: number } & Difference
 *   | { status: "other-physics", recorded: number, current: number })} Verdict
 */

/**
 * @param {Uint32Array | Float32Array} a
 * @param {Uint32Array | Float32Array} b
 * @returns {number} The first index at which they differ, or -1.
 */
function mismatch(a, b) {
  for (let index = 0; index < a.length; index++) {
    if (a[index] !== b[index]) return index;
  }
  return -1;
}

class Replay {
  #head;
  #description;
  /** The root to use instead of the recorded one, when a changed scene starts differently. */
  #root;

  /**
   * @param {Recording} recording
   * @param {SceneInput} [scene]
   */
  constructor({ module, head }, scene) {
    const original = new Engine(module, head.scene, { seed: head.info.seed });
    this.#head = head;
    this.#description = describeRun(module, head);
    this.#root = original.getRow(0);
    const sceneWeights = original.weights;
    original.dispose();
    this.engine = new Engine(module, scene ?? head.scene, {
      seed: head.info.seed,
      physics: head.physics,
    });
    // A weight that the changed scene changes is part of the change; the others are the run's.
    const current = this.engine.weights;
    const recorded = Object.entries(namedWeights(head.terms, head.weights));
    this.weights = recorded.filter(([term]) => current[term] === sceneWeights[term]);
  }

  begin() {
    const { actionDim } = this.engine;
    const recorded = this.#head.channels.length;
    if (actionDim !== recorded) {
      const sizes = `The run's actions have ${recorded} channels and the scene's have ${actionDim}`;
      throw new FgcError("mismatched_file", `${sizes}, so they cannot be replayed in it.`);
    }
    applyCommand(this.engine, { kind: "weights", weights: Object.fromEntries(this.weights) });
  }

  /**
   * @param {Chunk} chunk
   * @param {number} end The frame to stop before.
   */
  play(chunk, end) {
    const commands = chunk.commands();
    for (let index = chunk.first; index < Math.min(chunk.end, end); index++) {
      try {
        for (const command of commands.get(index) ?? []) {
          applyCommand(this.engine, command);
        }
        const difference = this.#playFrame(chunk.frame(index));
        if (difference) return { frame: index, ...difference };
      } catch (error) {
        const cause = error instanceof Error ? error.message : error;
        throw new FgcError("mismatched_file", `Frame ${index} cannot be replayed: ${cause}`);
      }
    }
    return null;
  }

  /**
   * @param {Frame} frame
   * @returns {Difference | null}
   */
  #playFrame({ index, cut, row, action, terms }) {
    const { engine } = this;
    // A run that began at its scene's start begins at the changed scene's, where the engine is.
    const isStart = index === 0 && mismatch(row, this.#root) < 0;
    if (cut && !isStart) applyCommand(engine, { kind: "cut", row, label: "" });
    const earned = cut ? null : applyCommand(engine, { kind: "step", action, frames: 1 })?.terms;
    const replayed = { row: engine.getRow(0), description: engine.description };
    const isSame = row.length === replayed.row.length && mismatch(row, replayed.row) < 0;
    const difference = isSame
      ? null
      : firstDifference({ row, description: this.#description }, replayed);
    const term = earned ? mismatch(terms, earned) : -1;
    if (difference || !earned || term < 0) return difference;
    return {
      body: null,
      field: `reward ${this.#head.terms[term]}`,
      recorded: shortest(terms[term]),
      replayed: shortest(earned[term]),
    };
  }
}

/** @param {Difference & { frame: number }} difference */
function describeDifference({ frame, body, field, recorded, replayed }) {
  const place = body === null ? field : `body ${body} ${field}`;
  return `Frame ${frame} differs: ${place} is ${recorded} in the run and ${replayed} when replayed.`;
}

/**
 * @param {Recording} recording
 * @param {object} [options]
 * @param {SceneInput} [options.scene] Replays the same commands in this scene instead.
 * @param {(frame: number) => unknown} [options.onProgress] Awaited after each chunk; throw to stop.
 * @returns {Promise<Verdict>}
 */
export async function verifyRun(recording, { scene, onProgress } = {}) {
  const frames = recording.length - 1;
  const recorded = recording.head.physics;
  const current = recording.module.physicsVersion;
  if (recording.module.physicsFor(recorded) !== recorded) {
    const message =
      `The physics differs: the run was made with version ${recorded} and this release has ` +
      `version ${current}. The file is sound and plays, but only that version can verify it.`;
    return { status: "other-physics", frames, recorded, current, message };
  }
  const replay = new Replay(recording, scene);
  try {
    replay.begin();
    for await (const chunk of recording.chunks()) {
      const difference = replay.play(chunk, frames + 1);
      if (difference) {
        return {
          status: "differs",
          frames,
          ...difference,
          message: describeDifference(difference),
        };
      }
      await onProgress?.(chunk.end - 1);
    }
    const hash = replay.engine.hash(0);
    const message = `Verified ${frames} frames, bit for bit. The final hash is ${hash}.`;
    return { status: "verified", frames, hash, message };
  } finally {
    replay.engine.dispose();
  }
}
