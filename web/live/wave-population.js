/** A Wave population that the user advances by hand, apart from the controller that decides. */
import { createController, getController } from "../../controllers/index.js";
import { tune } from "../../wasm/tuning.js";

/** @import { Planner } from "../../controllers/planner.js" */
/** @import { Controller, NamedArrays } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { SearchJob } from "./planner-host.js" */
/** @import { Setup } from "./protocol.js" */

/** The named array that tells a population's checkpoint from a decision's. */
export const WAVE_MARK = "wave_population";

const ALGORITHM = "fmc";

/**
 * The settings of a controller that is built on Wave; any other lends none.
 * @param {Setup} setup
 */
function waveSettings({ algorithm, settings }) {
  if (!("distance_coef" in getController(algorithm).parameters)) {
    return {};
  }
  const { parameters } = getController(ALGORITHM);
  return Object.fromEntries(Object.entries(settings).filter(([key]) => key in parameters));
}

export class WavePopulation {
  #create;
  /** @type {Planner | null} */
  #planner = null;
  /** @type {Uint8Array} */
  #root = new Uint8Array();
  #finished = true;

  /**
   * @param {FgcModule} module
   * @param {Setup} setup
   */
  constructor(module, setup) {
    // On one thread, because the controller that decides holds all the others.
    this.#create = () => createController(module, setup.scene, ALGORITHM, waveSettings(setup));
  }

  /**
   * One iteration. A population that has reached its horizon starts again from the job's root.
   * @param {SearchJob} job
   * @param {boolean} afresh
   */
  advance(job, afresh) {
    const planner = this.#prepare(job);
    const framesBefore = planner.engine.simulatedFrames;
    if (afresh || this.#finished) {
      this.#root = job.root;
      planner.begin(job.root, job.seed);
    }
    this.#finished = planner.advance();
    return this.#best(planner, planner.engine.simulatedFrames - framesBefore);
  }

  get begun() {
    return this.#planner !== null;
  }

  checkpoint() {
    if (!this.#planner) {
      throw new Error("There is no Wave population to save.");
    }
    const arrays = { ...this.#planner.checkpoint(), [WAVE_MARK]: Uint8Array.of(+this.#finished) };
    return { algorithm: ALGORITHM, settings: this.#planner.settings, root: this.#root, arrays };
  }

  /**
   * @param {Pick<SearchJob, "root" | "weights">} job
   * @param {NamedArrays} arrays
   */
  restore(job, { [WAVE_MARK]: finished, ...arrays }) {
    const planner = this.#prepare(job);
    planner.restore(arrays);
    this.#root = job.root;
    this.#finished = Boolean(finished[0]);
    return this.#best(planner, 0);
  }

  dispose() {
    this.#planner?.dispose();
  }

  /** @param {Pick<SearchJob, "weights">} job */
  #prepare(job) {
    this.#planner ??= this.#create();
    tune(this.#planner.engine, job);
    return this.#planner;
  }

  /**
   * @param {Planner} planner
   * @param {number} simulatedFrames
   */
  #best(planner, simulatedFrames) {
    const wave = /** @type {Controller & { bestRow(): Uint32Array }} */ (planner.controller);
    return { planner, row: wave.bestRow(), root: this.#root, simulatedFrames };
  }
}
