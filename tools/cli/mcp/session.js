// Where an agent's calls go: to a run in this process, or to that of a page.

import { attach } from "../remote/client.js";
import { openLocal } from "../remote/local.js";

/** @import { Remote } from "../remote/local.js" */

export class Session {
  #folder;
  #local;
  /** @type {Remote | undefined} */
  #page;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {{ folder: string, threads?: number }} options */
  static async open(options) {
    return new Session(options.folder, await openLocal(options));
  }

  /**
   * @param {string} folder
   * @param {Remote} local
   */
  constructor(folder, local) {
    this.#folder = folder;
    this.#local = local;
  }

  get #remote() {
    return this.#page ?? this.#local;
  }

  /**
   * @param {string} method
   * @param {unknown} given
   * @param {AbortSignal} signal Stops the call if it is under way, and drops it if it is waiting.
   */
  call(method, given, signal) {
    if (method === "stop") return this.#remote.call(method, given);
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const stop = () => this.#remote.call("stop").catch(() => {});
      signal.addEventListener("abort", stop);
      try {
        return await this.#remote.call(method, given);
      } finally {
        signal.removeEventListener("abort", stop);
      }
    });
  }

  /** @param {string} [url] Without one, calls go back to the run in this process, as it was left. */
  attach(url) {
    return this.#inTurn(async () => {
      // A page takes one program at a time, and this may be the same page again.
      await this.#page?.close();
      this.#page = undefined;
      if (url !== undefined) this.#page = await attach(url, this.#folder);
    });
  }

  async close() {
    await this.#page?.close();
    await this.#local.close();
  }

  /** @param {() => Promise<unknown>} work */
  #inTurn(work) {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }
}
