/** Proving a run: simulating it again from its commands, and comparing every frame bit for bit. */
import { Engine } from "../../wasm/engine.js";
import { FgcError } from "../../wasm/native.js";
import { shortest } from "../../wasm/numbers.js";
import { byName } from "./editions.js";
import { firstDifference } from "./row-fields.js";
import { applyCommand } from "./run.js";

/** @import { SceneInput } from "../../wasm/scene-input.js" */
/** @import { Chunk } from "./chunk.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Command } from "./run.js" */
/** @import { Difference } from "./row-fields.js" */
/** @import { Edition, Frame } from "./types.js" */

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

/**
 * @param {Record<string, number>} values
 * @param {(name: string, value: number) => boolean} keeps
 */
function only(values, keeps) {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => keeps(name, value)));
}

/** Plays the frames of one edition, in its own scene or in a changed one. */
class Replay {
  #edition;
  #description;
  /** The root to use instead of the recorded one, when a changed scene starts differently. */
  #root;
  #sceneWeights;
  /** As the run last had them. */
  #parameters;

  /**
   * @param {Recording} recording
   * @param {Edition} edition
   * @param {SceneInput} [scene]
   */
  constructor({ module, head }, edition, scene) {
    const options = { seed: head.info.seed, physics: head.physics };
    const original = new Engine(module, edition.scene, options);
    this.#edition = edition;
    this.#description = original.description;
    this.#root = original.getRow(0);
    this.#sceneWeights = original.weights;
    this.#parameters = original.parameters;
    original.dispose();
    this.engine = new Engine(module, scene ?? edition.scene, options);
  }

  begin() {
    const { actionDim, weights: current } = this.engine;
    const recorded = this.#description.channels.length;
    if (actionDim !== recorded) {
      const sizes = `The run's actions have ${recorded} channels and the scene's have ${actionDim}`;
      throw new FgcError("mismatched_file", `${sizes}, so they cannot be replayed in it.`);
    }
    // A weight that the changed scene changes is part of the change; the others are the run's.
    const first = byName(this.#edition.terms, this.#edition.weights);
    const weights = only(first, (term) => current[term] === this.#sceneWeights[term]);
    applyCommand(this.engine, { kind: "weights", weights });
  }

  /**
   * @param {Command[]} commands Those that come before the frame.
   * @param {Frame} frame
   * @returns {Difference | null}
   */
  play(commands, frame) {
    const { engine } = this;
    for (const command of commands) {
      const known = command.kind === "weights" && {
        weights: only(command.weights, (term) => engine.termNames.includes(term)),
      };
      applyCommand(engine, { ...command, ...known });
    }
    this.#setParameters(frame);
    const { index, cut, row, action, terms } = frame;
    // A run that began at its scene's start begins at the changed scene's, where the engine is.
    const isStart = index === 0 && mismatch(row, this.#root) < 0;
    if (cut && !isStart) applyCommand(engine, { kind: "cut", row, label: "" });
    const earned = cut ? null : applyCommand(engine, { kind: "step", action, frames: 1 })?.terms;
    return this.#compareRow(row) ?? (earned ? this.#compareTerms(terms, earned) : null);
  }

  /**
   * Sets only those that the run changes, so that a changed scene keeps its own values of the rest.
   * @param {Frame} frame
   */
  #setParameters(frame) {
    if (frame.parameters.length === 0) return;
    const before = this.#parameters;
    const known = this.engine.parameters;
    this.#parameters = byName(this.#edition.parameters, frame.parameters);
    const parameters = only(
      this.#parameters,
      (name, value) => Object.hasOwn(known, name) && !Object.is(value, Math.fround(before[name])),
    );
    applyCommand(this.engine, { kind: "parameters", parameters });
  }

  /** @param {Uint32Array} row */
  #compareRow(row) {
    const replayed = { row: this.engine.getRow(0), description: this.engine.description };
    const isSame = row.length === replayed.row.length && mismatch(row, replayed.row) < 0;
    return isSame ? null : firstDifference({ row, description: this.#description }, replayed);
  }

  /**
   * A term that only one of the scenes has earns nothing in the other.
   * @param {Float32Array} terms
   * @param {Float32Array} earned
   * @returns {Difference | null}
   */
  #compareTerms(terms, earned) {
    if (terms.length === earned.length && mismatch(terms, earned) < 0) return null;
    const [ours, theirs] = [this.#edition.terms, this.engine.termNames];
    for (const name of [...ours, ...theirs]) {
      const recorded = shortest(terms[ours.indexOf(name)] ?? 0);
      const replayed = shortest(earned[theirs.indexOf(name)] ?? 0);
      if (recorded !== replayed) return { body: null, field: `reward ${name}`, recorded, replayed };
    }
    return null;
  }
}

/** Follows a run from one edition to the next. */
class Replays {
  #recording;

  /**
   * @param {Recording} recording
   * @param {SceneInput} [scene] Takes the place of the first edition's.
   */
  constructor(recording, scene) {
    this.#recording = recording;
    this.current = new Replay(recording, recording.head, scene);
  }

  /**
   * @param {Chunk} chunk
   * @param {number} end The frame to stop before.
   */
  play(chunk, end) {
    const commands = chunk.commands();
    for (let index = chunk.first; index < Math.min(chunk.end, end); index++) {
      try {
        const edition = this.#recording.editions.at(index);
        const isEdit = index > 0 && edition.frame === index;
        if (isEdit) this.#begin(edition);
        // An edit brings its own world and weights, which leaves nothing of the commands before it.
        const before = isEdit ? [] : (commands.get(index) ?? []);
        const difference = this.current.play(before, chunk.frame(index));
        if (difference) return { frame: index, ...difference };
      } catch (error) {
        const cause = error instanceof Error ? error.message : error;
        throw new FgcError("mismatched_file", `Frame ${index} cannot be replayed: ${cause}`);
      }
    }
    return null;
  }

  /** @param {Edition} edition */
  #begin(edition) {
    const next = new Replay(this.#recording, edition);
    this.current.engine.dispose();
    this.current = next;
    next.begin();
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
  const replays = new Replays(recording, scene);
  try {
    replays.current.begin();
    for await (const chunk of recording.chunks()) {
      const difference = replays.play(chunk, frames + 1);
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
    const hash = replays.current.engine.hash(0);
    const message = `Verified ${frames} frames, bit for bit. The final hash is ${hash}.`;
    return { status: "verified", frames, hash, message };
  } finally {
    replays.current.engine.dispose();
  }
}
