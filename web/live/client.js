/** The page's end of the protocol. */
import { OpenCalls } from "./calls.js";
import { staleError } from "./protocol.js";

/** @import { PageMessage, Request, RunEvent, WorkerMessage } from "./protocol.js" */

export class RunClient {
  #post;
  #revision = 0;
  #calls = new OpenCalls();
  /** @type {Map<string, Set<(event: never) => void>>} */
  #listeners = new Map();

  /** @param {(message: PageMessage) => void} post */
  constructor(post) {
    this.#post = post;
  }

  /** @param {Request} request */
  send(request) {
    return this.#calls.call((id) => this.#post({ ...request, id, revision: this.#revision }));
  }

  /**
   * Sends a request that starts another run. Whatever the last run still has to say is dropped.
   * @param {Request} request
   */
  replaceRun(request) {
    this.abandon(staleError());
    return this.send(request);
  }

  /**
   * Gives up on the current run, and on every request that it has not answered.
   * @param {Error} error
   */
  abandon(error) {
    this.#revision++;
    this.#calls.rejectAll(error);
  }

  /**
   * @template {RunEvent["type"]} T
   * @param {T} type
   * @param {(event: Extract<RunEvent, { type: T }>) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(type, listener) {
    const listeners = this.#listeners.get(type) ?? new Set();
    this.#listeners.set(type, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** @param {WorkerMessage} message */
  receive(message) {
    if (message.revision !== this.#revision) {
      return;
    }
    if (message.type === "reply" || message.type === "refusal") {
      this.#calls.settle(message);
      return;
    }
    for (const listener of this.#listeners.get(message.type) ?? []) {
      listener(/** @type {never} */ (message));
    }
  }
}
