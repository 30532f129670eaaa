/** A page's trainings: those that the browser keeps, and the one, if any, that is under way. */
import { codeOf, messageOf, STALE } from "../live/protocol.js";
import { deleteTraining, keepTraining, listTrainings } from "./shelf.js";

/**
 * @import { WorkerCalls } from "../experiments/worker-calls.js"
 * @import { Job } from "./learner.js"
 * @import { Kept } from "./shelf.js"
 * @import { News } from "./worker.js"
 */

/**
 * @typedef {object} Ports
 * @property {(onNews: (news: News) => void) => Pick<WorkerCalls, "call" | "stop">} startWorker
 * @property {() => void} onChange
 */

/** @typedef {Job & Pick<Kept, "id" | "sceneName" | "seconds">} Task A kept training, or a new one. */

export class Trainings {
  /** @type {Kept[]} The latest first. */
  all = [];
  /** @type {{ task: Task, speed: number, threads: number, stop: () => void } | null} */
  active = null;
  /** Why they would not outlive the page, or "". */
  storageProblem = "";
  #ports;

  /** @param {Ports} ports */
  constructor(ports) {
    this.#ports = ports;
  }

  /** Takes in what is stored, which another tab may have added to or taken further. */
  async load() {
    await this.#store(async () => {
      for (const stored of await listTrainings()) {
        const known = this.all.find(({ id }) => id === stored.id);
        if (!known || known.progress.frames < stored.progress.frames) this.#put(stored);
      }
    });
  }

  /**
   * Starts or resumes a training, and pauses any other.
   * @param {Task} task
   * @param {number} threads
   * @returns {Promise<boolean>} True once it is done; false if it is paused first.
   */
  async run(task, threads) {
    this.pause();
    const start = performance.now();
    const worker = this.#ports.startWorker(({ standing, ...pace }) => {
      if (this.active !== active) return;
      Object.assign(active, pace);
      const seconds = task.seconds + (performance.now() - start) / 1000;
      const kept = { ...task, ...standing, seconds, updated: Date.now() };
      this.#put(kept);
      this.#store(() => keepTraining(kept));
    });
    const active = { task, speed: 0, threads, stop: () => worker.stop() };
    this.active = active;
    this.#ports.onChange();
    try {
      await worker.call("train", task, threads);
      return true;
    } catch (error) {
      if (codeOf(error) === STALE) return false;
      throw error;
    } finally {
      if (this.active === active) this.pause();
    }
  }

  /** Ends the worker. What it did since its last news is done again, to the same bits, on resuming. */
  pause() {
    this.active?.stop();
    this.active = null;
    this.#ports.onChange();
  }

  /** @param {string} id */
  async delete(id) {
    if (this.active?.task.id === id) this.pause();
    this.all = this.all.filter((kept) => kept.id !== id);
    await this.#store(() => deleteTraining(id));
  }

  /** @param {Kept} kept */
  #put(kept) {
    const others = this.all.filter(({ id }) => id !== kept.id);
    this.all = [kept, ...others].sort((a, b) => b.updated - a.updated);
    this.#ports.onChange();
  }

  /** Training goes on without storage. @param {() => Promise<unknown>} work */
  async #store(work) {
    try {
      await work();
      this.storageProblem = "";
    } catch (error) {
      this.storageProblem = messageOf(error);
    }
    this.#ports.onChange();
  }
}
