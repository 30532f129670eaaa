/** Requests that save and open runs, states and planner checkpoints. */

import { createController } from "../../../controllers/create.js";
import { resolveController } from "../../../controllers/defaults.js";
import { Engine } from "../../../wasm/engine.js";
import { readTuning, tune } from "../../../wasm/tuning.js";
import { drawRun } from "../../figures/run-figure.js";
import { encodeCheckpoint } from "../../recording/checkpoint.js";
import { lastChoice } from "../../recording/choice.js";
import { exportCsv } from "../../recording/csv.js";
import { byName, describeEdition } from "../../recording/editions.js";
import { exportJson } from "../../recording/json-file.js";
import { BUDGETS } from "../../recording/recording.js";
import { exportRun, openRun, PartialRunError } from "../../recording/run-file.js";
import { blobSource, collect } from "../../recording/sources.js";
import { lastHintWeights } from "../../recording/standing.js";
import { firstRowOfState } from "../../recording/state.js";

/** @import { Tuning } from "../../../wasm/tuning.js" */
/** @import { Checkpoint } from "../../recording/checkpoint.js" */
/** @import { Library } from "../../recording/library.js" */
/** @import { Recording } from "../../recording/recording.js" */
/** @import { Command } from "../../recording/run.js" */
/** @import { RunPort } from "../extension.js" */
/** @import { RunKeeper } from "./keeper.js" */
/** @import { ExportFormat, ReplayHandlers, RunSource } from "./protocol.js" */

export const EXPORTERS = { fgcrec: exportRun, fgclab: exportJson, csv: exportCsv };

/**
 * The controller that the run ended with or, where this page lacks it, the scene's.
 * @param {Recording} recording
 */
function controllerFor(recording) {
  const { module, editions } = recording;
  const description = describeEdition(module, editions.last, editions.actionDim);
  const { algorithm, settings } = lastChoice(recording);
  try {
    return resolveController(description, { ...settings, algorithm });
  } catch {
    return resolveController(description, {});
  }
}

/**
 * A file that fits the budget is copied, so that its run outlives a change to it on disk.
 * @param {Blob} file
 */
async function sourceOf(file) {
  const isSmall = file.size <= BUDGETS.motionBytes;
  return isSmall ? new Uint8Array(await file.arrayBuffer()) : blobSource(file);
}

/**
 * The commands that give an engine a tuning, without those that would change nothing.
 * @param {Tuning} tuning
 * @param {Engine} engine
 * @returns {Generator<Exclude<Command, { kind: "step" }>>}
 */
function* commandsTo({ weights, parameters = {}, hintWeights = {} }, engine) {
  /** @type {(wanted: Record<string, number>, held: Record<string, number>) => boolean} */
  const differs = (wanted, held) => Object.keys(wanted).some((name) => wanted[name] !== held[name]);
  if (differs(weights, engine.weights)) yield { kind: "weights", weights };
  if (differs(parameters, engine.parameters)) yield { kind: "parameters", parameters };
  if (differs(hintWeights, engine.hintWeights)) yield { kind: "hints", weights: hintWeights };
}

export class FileRequests {
  #port;
  #keeper;
  #library;
  /** @type {Recording | null} Read and found sound, and waiting for "open-run". */
  #candidate = null;
  /** @type {Promise<unknown>} Names are written and read in turn, so that no old one comes back. */
  #naming = Promise.resolve();

  /**
   * @param {RunPort} port
   * @param {RunKeeper} keeper
   * @param {Library} library
   */
  constructor(port, keeper, library) {
    this.#port = port;
    this.#keeper = keeper;
    this.#library = library;
  }

  /** @returns {ReplayHandlers} */
  get handlers() {
    const keeper = this.#keeper;
    return {
      "set-storage": ({ options }) => keeper.configure(options),
      flush: () => keeper.flush(),
      "save-run": () => keeper.save(),
      "rename-run": ({ name }) => this.#inTurn((recording) => this.#rename(recording, name)),
      "refresh-name": () => this.#inTurn((recording) => this.#refreshName(recording)),
      "export-run": ({ format }) => this.#export(format),
      "draw-run": ({ options }) => drawRun(keeper.recording, options),
      "read-run": ({ source }) => this.#read(source),
      "open-run": () => this.#open(),
      "save-state": ({ row }) => this.#saveState(row),
      "load-state": ({ bytes }) => this.#loadState(bytes),
      "save-checkpoint": () => this.#saveCheckpoint(),
      "load-checkpoint": ({ checkpoint }) => this.#loadCheckpoint(checkpoint),
      "resume-checkpoint": async ({ frame }) =>
        this.#loadCheckpoint(await keeper.recording.checkpoint(frame)),
    };
  }

  /** @param {(recording: Recording) => Promise<void>} work */
  #inTurn(work) {
    const { recording } = this.#keeper;
    const done = this.#naming.then(() => work(recording));
    this.#naming = done.catch(() => {});
    return done;
  }

  /**
   * @param {Recording} recording
   * @param {string} name
   */
  async #rename(recording, name) {
    recording.amend({ name });
    this.#keeper.announce();
    await this.#keeper.flush();
    if (recording.shelf.storing) await this.#library.rename(recording.id, name);
  }

  /** @param {Recording} recording Takes the name that another tab has given it. */
  async #refreshName(recording) {
    if (!recording.shelf.storing) return;
    const stored = (await this.#library.list()).find(({ id }) => id === recording.id);
    if (stored && stored.name !== recording.head.name) await this.#rename(recording, stored.name);
  }

  /** @param {ExportFormat} format */
  async #export(format) {
    this.#port.pause();
    const blob = await collect(EXPORTERS[format](this.#keeper.recording));
    if (format !== "csv") this.#keeper.noteExport();
    return blob;
  }

  /**
   * @param {RunSource} source
   * @returns {Promise<string>} Empty, or why only the first part of the file could be opened.
   */
  async #read(source) {
    const { module } = this.#port;
    this.#candidate = null;
    try {
      if ("file" in source) {
        this.#candidate = await openRun(module, await sourceOf(source.file), source);
      } else if ("saved" in source) {
        await this.#keeper.flush();
        this.#candidate = await this.#library.open(module, source.saved);
      } else {
        this.#candidate = this.#keeper.previous;
      }
      return "";
    } catch (error) {
      if (error instanceof PartialRunError) return error.message;
      throw error;
    }
  }

  /** Puts the live world at the run's end, from where it can go on. */
  async #open() {
    const recording = this.#candidate;
    this.#candidate = null;
    if (!recording) throw new Error("No run has been read.");
    const { info } = recording.head;
    const { scene, parameters: names } = recording.editions.last;
    const frame = recording.length - 1;
    const { row, parameters } = await recording.frame(frame);
    const decision = await recording.nextDecision();
    const physics = this.#port.module.physicsFor(recording.head.physics);
    const weights = physics === recording.head.physics ? await recording.lastWeights() : undefined;
    const hintWeights = lastHintWeights(recording);
    const tuning = { weights, parameters: byName(names, parameters), hintWeights };
    const { threads } = this.#port.setup();
    this.#port.start(
      { scene, seed: info.seed, physics, threads, ...controllerFor(recording) },
      { row, frame, decision, ...tuning, origin: recording },
    );
  }

  /** @param {Uint32Array} row */
  #saveState(row) {
    const { scene, physics } = this.#port.setup();
    const engine = new Engine(this.#port.module, scene, { physics });
    try {
      engine.setRows(row);
      return engine.snapshot();
    } finally {
      engine.dispose();
    }
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {number} How many worlds the file holds. The first is taken.
   */
  #loadState(bytes) {
    const port = this.#port;
    const { row, worlds, physics } = firstRowOfState(port.module, port.setup().scene, bytes);
    port.pause();
    if (physics === port.engine().physics) {
      port.apply({ kind: "cut", row, label: "State loaded" });
    } else {
      // A run has one physics, so this state begins another.
      port.start({ ...port.setup(), physics }, { row, ...readTuning(port.engine()) });
    }
    return worlds;
  }

  async #saveCheckpoint() {
    if (this.#keeper.cursor !== null) {
      throw new Error("A past frame has no search to save. Choose Continue here or Back to live.");
    }
    const port = this.#port;
    const { scene } = port.setup();
    const tuning = readTuning(port.engine());
    const { recording } = this.#keeper;
    const checkpoint = { ...(await port.checkpoint()), scene, ...tuning };
    const bytes = encodeCheckpoint(port.module, checkpoint);
    if (recording === this.#keeper.recording) {
      this.#keeper.record((recorder) => recorder.recording.addCheckpoint(checkpoint));
      this.#keeper.announce();
    }
    return bytes;
  }

  /** @param {Checkpoint} checkpoint It joins a run of its scene, seed and physics, or replaces it. */
  async #loadCheckpoint(checkpoint) {
    const port = this.#port;
    const { scene, seed, algorithm, settings, decision } = checkpoint;
    const tuning = readTuning(checkpoint);
    // A dry run, so that a search which cannot be resumed leaves the run as it was.
    const planner = createController(port.module, scene, algorithm, settings);
    try {
      tune(planner.engine, tuning);
      planner.restore(checkpoint.arrays);
    } finally {
      planner.dispose();
    }
    const { row, physics } = firstRowOfState(port.module, scene, checkpoint.root);
    const setup = port.setup();
    if (setup.scene === scene && setup.seed === seed && port.engine().physics === physics) {
      port.pause();
      for (const command of commandsTo(tuning, port.engine())) port.apply(command);
      port.apply({ kind: "cut", row, label: "Checkpoint loaded" });
    } else {
      port.start(
        { ...setup, scene, seed, physics, algorithm, settings },
        { row, ...tuning, decision },
      );
    }
    await port.restore(checkpoint);
  }
}
