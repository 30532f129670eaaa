// The files of `fgc run`. Their code is loaded only when one is asked for.

import { resolve } from "node:path";
import { UsageError } from "../arguments.js";
import { checkOutput, readInput, writeOutput } from "../files.js";

/** @import { Episode } from "../../../web/experiments/episode.js" */
/** @import { EpisodeOptions } from "../../../web/experiments/episode-setup.js" */

const checkpointFormat = () => import("../../../web/recording/checkpoint.js");

/**
 * @param {import("../../../wasm/module.js").FgcModule} module
 * @param {string} path
 */
export async function readCheckpoint(module, path) {
  const { decodeCheckpoint, MAX_CHECKPOINT_BYTES } = await checkpointFormat();
  const { naming } = await import("../recordings.js");
  const bytes = readInput(path, MAX_CHECKPOINT_BYTES);
  return naming(path, () => decodeCheckpoint(module, bytes));
}

export class RunFiles {
  #recordPath;
  #checkpointPath;
  /** @type {import("../../../web/recording/recorder.js").Recorder | undefined} */
  #recorder;

  /**
   * @param {string | undefined} recordPath
   * @param {string | undefined} checkpointPath
   */
  constructor(recordPath, checkpointPath) {
    if (recordPath && checkpointPath && resolve(recordPath) === resolve(checkpointPath)) {
      throw new UsageError("--record and --checkpoint name the same file.");
    }
    this.#recordPath = recordPath;
    this.#checkpointPath = checkpointPath;
  }

  /** @returns {Pick<EpisodeOptions, "onCommand" | "onDecision">} */
  hooks() {
    return {
      onCommand: (command, result) => this.#recorder?.add(command, result),
      onDecision: ({ tree }, { statistics }) => {
        if (tree) this.#recorder?.recording.addTree(statistics.decisions, tree);
      },
    };
  }

  /**
   * Refuses now whatever would fail after the run, and starts recording.
   * @param {Episode} episode
   * @param {string} scene
   * @param {string[]} inputs Files that must not be written over.
   */
  async prepare({ engine, planner }, scene, inputs) {
    if (this.#checkpointPath !== undefined) {
      checkOutput(this.#checkpointPath, inputs);
      if (!planner.canCheckpoint) {
        throw new Error(`--checkpoint: "${planner.id}" has no checkpoint and restore methods.`);
      }
    }
    if (this.#recordPath === undefined) return;
    checkOutput(this.#recordPath, inputs);
    const { Recorder } = await import("../../../web/recording/recorder.js");
    const { Spool } = await import("./spool.js");
    const info = { seed: engine.seed, controller: planner.id, settings: planner.settings };
    this.#recorder = new Recorder(engine, { scene, info });
    this.#recorder.recording.attach(new Spool());
  }

  /**
   * Writes each file, whatever becomes of the other.
   * @param {Episode} episode
   * @param {string} scene
   */
  async save(episode, scene) {
    try {
      await this.#saveRecording();
    } finally {
      await this.#saveCheckpoint(episode, scene);
    }
  }

  /**
   * After a fault the controller's state cannot be trusted, but the frames that were played can.
   * @returns {Promise<string>} What became of them, for the user.
   */
  async rescue() {
    if (!this.#recorder) return "";
    const saved = () => `The frames played are in ${this.#recordPath}.`;
    return this.#saveRecording().then(saved, (error) => error.message);
  }

  /**
   * @param {Episode} episode
   * @param {string} scene
   */
  async #saveCheckpoint(episode, scene) {
    if (!this.#checkpointPath) return;
    const { encodeCheckpoint } = await checkpointFormat();
    const checkpoint = { ...episode.checkpoint(), scene };
    await writeOutput(this.#checkpointPath, encodeCheckpoint(episode.engine.module, checkpoint));
  }

  async #saveRecording() {
    if (!this.#recorder || !this.#recordPath) return;
    const { recording } = this.#recorder;
    await recording.flush();
    const write = /\.fgclab$/i.test(this.#recordPath)
      ? (await import("../../../web/recording/json-file.js")).exportJson
      : (await import("../../../web/recording/run-file.js")).exportRun;
    await writeOutput(this.#recordPath, write(recording));
  }
}
