/** The planner worker's work: one controller, advanced in slices so that it can be interrupted. */

import { createController } from "../../controllers/index.js";
import { describeState } from "../../wasm/formats.js";
import { tune } from "../../wasm/tuning.js";
import { effectiveFamilies } from "./ancestry.js";
import { Probe } from "./probe.js";
import { WavePopulation } from "./wave-population.js";

/** @import { Planner } from "../../controllers/planner.js" */
/** @import { NamedArrays, SearchTree } from "../../controllers/types.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Backend, SearchReport, Setup, Watch } from "./protocol.js" */

/**
 * @typedef {object} SearchJob
 * @property {number} id A job with the id of the last one resumes its search.
 * @property {Uint8Array} root
 * @property {number} decision
 * @property {number} seed
 * @property {Record<string, number>} weights
 * @property {Record<string, number>} [parameters]
 * @property {Record<string, number>} [hintWeights]
 * @property {boolean} forget Start the controller afresh.
 */

/** @typedef {{ report: SearchReport, tree: SearchTree | null }} SearchResult */

/** @typedef {"configure" | "search" | "checkpoint" | "restore" | "advanceWave" | "checkpointWave" | "restoreWave"} PlannerCall */

/**
 * A `PlannerHost` as the live run sees it, across a worker's boundary or not.
 * @typedef {{ [Name in PlannerCall]: (...values: Parameters<PlannerHost[Name]>) =>
 *   Promise<Awaited<ReturnType<PlannerHost[Name]>>> } & Pick<PlannerHost, "suspend" | "watch">
 *   & { setThreads(threads: number): Promise<Backend> }} PlannerPort
 */

/** @typedef {{ job: SearchJob, done: boolean, planningMs: number, framesBefore: number }} OpenSearch */

/**
 * @typedef {object} HostPorts
 * @property {FgcModule} module
 * @property {Backend} backend
 * @property {() => number} now In milliseconds.
 * @property {() => Promise<void>} breathe Lets waiting messages in.
 * @property {(fraction: number) => void} onProgress
 */

/** How long a search runs between two looks at its messages. */
const SLICE_MS = 8;
/** A search shorter than this reports no progress: the bar would only flicker. */
const PROGRESS_INTERVAL_MS = 100;

/**
 * The rounds or iterations that a search has finished, for controllers that count them.
 * @param {Planner} planner
 */
function roundsDone(planner) {
  return planner.result().metrics.iterations;
}

export class PlannerHost {
  #ports;
  /** @type {{ setup: Setup, planner: Planner, probe: Probe, wave: WavePopulation } | null} */
  #parts = null;
  /** @type {OpenSearch | null} */
  #search = null;
  /** Raised to interrupt the loop that is running. */
  #turn = 0;
  /** @type {Watch} */
  #watch = { thinking: true, diagnostics: false, inspector: false };

  /** @param {HostPorts} ports */
  constructor(ports) {
    this.#ports = ports;
  }

  get #current() {
    if (!this.#parts) {
      throw new Error("The planner has no controller. Choose one in the Planner tab.");
    }
    return this.#parts;
  }

  /**
   * Replaces the controller. If the new one is refused, the old one stays for as long as the scene
   * is the same.
   * @param {Setup} setup
   */
  async configure(setup) {
    const { module, backend } = this.#ports;
    if (setup.scene !== this.#parts?.setup.scene) {
      this.dispose();
    }
    if (this.#parts) {
      // A trial on one thread: the old planner holds the others, and goes only if this is accepted.
      createController(module, setup.scene, setup.algorithm, setup.settings).dispose();
    }
    this.dispose();
    const planner = this.#createPlanner(setup);
    const probe = new Probe(module, setup.scene, setup.settings);
    const wave = new WavePopulation(module, setup);
    this.#parts = { setup, planner, probe, wave };
    return backend;
  }

  /** @param {Watch} watch */
  watch(watch) {
    this.#watch = watch;
  }

  suspend() {
    this.#turn++;
  }

  /**
   * @param {SearchJob} job
   * @param {{ budgetMs?: number, oneRound?: boolean }} limits
   * @returns {Promise<SearchResult | null>} Null when it was interrupted.
   */
  async search(job, { budgetMs = Infinity, oneRound = false }) {
    const { now, breathe, onProgress } = this.#ports;
    const turn = ++this.#turn;
    const started = now();
    const search = this.#resume(job);
    const { planner } = this.#current;
    const round = oneRound ? roundsDone(planner) : undefined;
    const roundEnded = () => oneRound && (round === undefined || roundsDone(planner) !== round);
    let sliceStart = started;
    let reportedAt = started;
    while (!search.done) {
      search.done = planner.advance() || now() - started >= budgetMs;
      const time = now();
      const stop = search.done || roundEnded();
      if (!stop && time - sliceStart < SLICE_MS) {
        continue;
      }
      search.planningMs += time - sliceStart;
      if (stop) {
        break;
      }
      if (time - reportedAt >= PROGRESS_INTERVAL_MS) {
        reportedAt = time;
        onProgress(planner.result().budgetUsed);
      }
      await breathe();
      if (turn !== this.#turn) {
        return null;
      }
      sliceStart = now();
    }
    const simulatedFrames = planner.engine.simulatedFrames - search.framesBefore;
    return this.#result(planner, { ...search, simulatedFrames });
  }

  /** @param {SearchJob} job Begun here if it has not been. */
  async checkpoint(job) {
    this.suspend();
    this.#resume(job);
    const { planner, setup } = this.#current;
    const { algorithm, settings } = setup;
    return { algorithm, settings, root: job.root, arrays: planner.checkpoint() };
  }

  /**
   * @param {SearchJob} job The search that the arrays belong to.
   * @param {NamedArrays} arrays
   */
  async restore(job, arrays) {
    this.suspend();
    this.#open(job, (planner) => planner.restore(arrays));
  }

  /**
   * @param {SearchJob} job
   * @param {boolean} afresh Starts a new population at the job's root.
   */
  async advanceWave(job, afresh) {
    this.suspend();
    return this.#selection(job, () => this.#current.wave.advance(job, afresh));
  }

  async checkpointWave() {
    return this.#current.wave.checkpoint();
  }

  /**
   * @param {SearchJob} job
   * @param {NamedArrays} arrays
   */
  async restoreWave(job, arrays) {
    return this.#selection(job, () => this.#current.wave.restore(job, arrays));
  }

  /** All that another host needs to go on with the very same decisions. */
  handOver() {
    this.suspend();
    const { planner, wave } = this.#current;
    if (this.#search && !planner.canCheckpoint) {
      const cause = `The controller "${planner.id}" cannot take its search to other threads`;
      throw new Error(`${cause}, as it has no checkpoints. Restart, and change them before Run.`);
    }
    const search = this.#search && {
      ...this.#search,
      framesBefore: this.#search.framesBefore - planner.engine.simulatedFrames,
      arrays: planner.checkpoint(),
    };
    return { search, wave: wave.begun ? wave.checkpoint() : null };
  }

  /** @param {ReturnType<PlannerHost["handOver"]>} memory Of a host with the same set-up. */
  takeOver({ search, wave }) {
    if (search) {
      const { arrays, ...progress } = search;
      this.#open(search.job, (planner) => planner.restore(arrays));
      this.#search = progress;
    }
    if (wave) {
      this.#current.wave.restore({ root: wave.root, weights: {} }, wave.arrays);
    }
  }

  dispose() {
    this.suspend();
    this.#parts?.planner.dispose();
    this.#parts?.probe.dispose();
    this.#parts?.wave.dispose();
    this.#parts = null;
    this.#search = null;
  }

  /** @param {Setup} setup */
  #createPlanner({ scene, algorithm, settings }) {
    const { module, backend } = this.#ports;
    return createController(module, scene, algorithm, settings, { threads: backend.threads });
  }

  /** @param {SearchJob} job */
  #resume(job) {
    if (this.#search?.job.id === job.id) {
      return this.#search;
    }
    return this.#open(job, (planner) => planner.begin(job.root, job.seed));
  }

  /**
   * @param {SearchJob} job
   * @param {(planner: Planner) => void} begin
   */
  #open(job, begin) {
    const parts = this.#current;
    this.#search = null;
    if (job.forget) {
      parts.planner.dispose();
      parts.planner = this.#createPlanner(parts.setup);
    }
    const { engine } = parts.planner;
    tune(engine, job);
    engine.physics = describeState(engine.module, job.root).physics;
    const framesBefore = engine.simulatedFrames;
    const started = this.#ports.now();
    begin(parts.planner);
    const planningMs = this.#ports.now() - started;
    this.#search = { job, done: false, planningMs, framesBefore };
    return this.#search;
  }

  /**
   * @param {SearchJob} job
   * @param {() => { planner: Planner, row: Uint32Array, root: Uint8Array, simulatedFrames: number }} work
   */
  #selection(job, work) {
    const started = this.#ports.now();
    const { planner, row, root, simulatedFrames } = work();
    const planningMs = this.#ports.now() - started;
    const search = { job: { ...job, root }, done: false, planningMs, simulatedFrames };
    return { row, report: this.#result(planner, search).report };
  }

  /**
   * @param {Planner} planner
   * @param {{ job: SearchJob, done: boolean, planningMs: number, simulatedFrames: number }} search
   * @returns {SearchResult}
   */
  #result(planner, { job, done, planningMs, simulatedFrames }) {
    const { probe } = this.#current;
    const { diagnostics } = this.#watch;
    const { actions, tree, metrics, warnings, budgetUsed } = planner.result();
    const thinking = this.#watch.thinking || diagnostics || !done ? planner.inspect() : null;
    const families = diagnostics && tree ? { effectiveSamples: effectiveFamilies(tree) } : null;
    const report = {
      decision: job.decision,
      done,
      progress: done ? 1 : budgetUsed,
      actions: done ? actions : [],
      thinking,
      forecast: thinking && probe.forecast(job, thinking),
      risk: diagnostics ? probe.risk(job, actions[0].action, planner.settings.frames) : null,
      metrics: { ...families, ...thinking?.metrics, ...metrics },
      warnings,
      planningMs,
      simulatedFrames,
      trackedBytes: planner.engine.profile().bufferBytes,
    };
    return { report, tree };
  }
}
