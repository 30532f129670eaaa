// Where an agent's calls go: to a run in this process, or to that of a page.

import { loadModule } from "../../../wasm/load.js";
import { fromBase64 } from "../../../web/remote/base64.js";
import { Dispatcher } from "../../../web/remote/dispatcher.js";
import { svgToPng } from "../png.js";
import { connect } from "../remote/client.js";
import { filesUnder } from "../remote/files.js";
import { openLocal } from "../remote/local.js";

/** @import { Remote } from "../remote/local.js" */

/**
 * The page is never given a path. Files are read and written here, so they keep to this command's
 * folder whichever one the page's server has.
 * @param {string} url
 * @param {string} folder
 * @returns {Promise<Remote>}
 */
async function openPage(url, folder) {
  const files = filesUnder(folder);
  const module = await loadModule();
  const page = await connect(url);
  /** @type {import("../../../web/remote/json-rpc.js").Callee} */
  const lab = {
    async call(method, given) {
      const result = await page.call(method, given);
      if (method === "save") return [fromBase64(Object(result).data, "recording")];
      return method === "draw" ? Object(result).data : result;
    },
  };
  const dispatcher = new Dispatcher({ module, lab, files, toPng: svgToPng });
  return { call: (method, given) => dispatcher.call(method, given), close: page.close };
}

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
      if (url !== undefined) this.#page = await openPage(url, this.#folder);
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
