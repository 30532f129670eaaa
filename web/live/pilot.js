/**
 * Turns searches in another thread into the decisions of a run.
 *
 * The world is deterministic, so the root of the next decision is known as soon as this one is
 * taken. The pilot searches from it while the frames in between are played, which changes no
 * decision and hides the planning time.
 */
import { readTuning } from "../../wasm/tuning.js";

/** @import { Choice } from "../recording/types.js" */
/** @import { PlannerPort, SearchJob, SearchResult } from "./planner-host.js" */
/** @import { Run } from "./run.js" */

/**
 * @typedef {object} Search
 * @property {SearchJob} job
 * @property {number} frame The frame at which its decision is to be committed.
 * @property {boolean} active The planner is working on it.
 * @property {boolean} timed It has a deadline.
 * @property {boolean} [hurried] It has had one at some time.
 * @property {SearchResult | null} result Once it is done.
 */

/**
 * @typedef {object} PilotListener
 * @property {() => void} onResult
 * @property {(result: SearchResult, root: Uint8Array) => void} onDecision
 * @property {(error: unknown) => void} onError
 */

/** Unique within the worker, so that the planner never mistakes a new search for an old one. */
let nextSearchId = 1;

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function sameBytes(a, b) {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export class Pilot {
  missedDeadlines = 0;
  #world;
  #planner;
  #listener;
  /** @type {Search | null} */
  #search = null;
  /** The controller's memory of its last plan no longer applies. */
  #forget = false;

  /**
   * @param {Run} world
   * @param {PlannerPort} planner
   * @param {PilotListener} listener
   */
  constructor(world, planner, listener) {
    this.#world = world;
    this.#planner = planner;
    this.#listener = listener;
  }

  get searching() {
    return this.#search?.active ?? false;
  }

  /**
   * Commits the finished search, if there is one and it began from exactly this world.
   * @param {Choice} choice Whose search it is.
   * @returns {boolean} Whether it did.
   */
  commit(choice) {
    const search = this.#search;
    if (!search?.result) {
      return false;
    }
    this.#search = null;
    const { frame, engine } = this.#world;
    if (search.frame !== frame || !sameBytes(search.job.root, engine.snapshot())) {
      this.missedDeadlines += Number(search.timed);
      return false;
    }
    this.#world.commitDecision(search.result.report.actions);
    const { hurried, job } = search;
    const frames = this.#world.framesLeft;
    this.#world.exactness.commit({ frames, choice, hurried, afresh: job.forget });
    this.#listener.onDecision(search.result, job.root);
    return true;
  }

  /**
   * Commits the neutral action in place of a decision that has not arrived.
   * @param {number} frames
   */
  coast(frames) {
    if (this.#search?.timed) {
      this.missedDeadlines++;
    }
    this.drop();
    this.#world.commit([{ action: this.#world.engine.neutralAction(), frames }]);
    this.#world.exactness.commit({ frames, choice: null });
  }

  /**
   * Starts or resumes the search for the next decision.
   * @param {number} [budgetMs] When to settle for the best answer so far.
   */
  think(budgetMs) {
    const search = this.#nextSearch();
    if (search && !search.active && !search.result) {
      search.timed = budgetMs !== undefined;
      search.hurried ||= search.timed;
      this.#work(search, { budgetMs }).catch((error) => this.#listener.onError(error));
    }
  }

  /** Takes the search for the next decision one round further. */
  async thinkOneRound() {
    const search = this.#nextSearch();
    return search && this.#work(search, { oneRound: true });
  }

  /** Stops the planner between two advances. `think` carries on from there. */
  suspend() {
    if (this.#search?.active) {
      this.#search = { ...this.#search, active: false };
      this.#planner.suspend();
    }
  }

  /**
   * Gives up the committed actions and the search.
   * @param {{ forget?: boolean }} [options] `forget` also starts the controller afresh.
   */
  drop({ forget = false } = {}) {
    this.suspend();
    this.#search = null;
    this.#world.commit([]);
    this.#forget ||= forget;
  }

  /** The job of the search for the next decision, begun or not. */
  nextJob() {
    const search = this.#nextSearch();
    if (!search) {
      throw new Error("The world ends before another decision, so there is nothing to plan.");
    }
    return search.job;
  }

  #nextSearch() {
    if (this.#search || this.#world.dead) {
      return this.#search;
    }
    const { dead, ...next } = this.#world.nextDecision();
    if (dead) {
      return null;
    }
    const job = {
      id: nextSearchId++,
      ...next,
      ...readTuning(this.#world.engine),
      forget: this.#forget,
    };
    const frame = this.#world.frame + this.#world.framesLeft;
    this.#forget = false;
    this.#search = { job, frame, active: false, timed: false, result: null };
    return this.#search;
  }

  /**
   * @param {Search} search
   * @param {{ budgetMs?: number, oneRound?: boolean }} limits
   * @returns {Promise<SearchResult | null>} Null when it was suspended or dropped meanwhile.
   */
  async #work(search, limits) {
    search.active = true;
    try {
      const result = await this.#planner.search(search.job, limits);
      if (search !== this.#search) {
        return null;
      }
      search.active = false;
      search.result = result?.report.done ? result : null;
      this.#listener.onResult();
      return result;
    } catch (error) {
      if (search !== this.#search) {
        return null;
      }
      this.drop({ forget: true });
      throw error;
    }
  }
}
