// Calls from a page or a worker into a worker of its own, and the other end that answers them.

import { answer, OpenCalls } from "../live/calls.js";
import { staleError } from "../live/protocol.js";
import { WorkerLost } from "./benchmark.js";

export class WorkerCalls {
  #worker;
  #calls = new OpenCalls();
  /** @type {Error | undefined} Why it takes no more calls. */
  #end;

  /**
   * @param {Worker} worker
   * @param {(news: never) => void} [onNews] Gets what the worker passes to `tell`.
   */
  constructor(worker, onNews) {
    this.#worker = worker;
    worker.onmessage = ({ data }) =>
      data.type === "news" ? onNews?.(/** @type {never} */ (data.news)) : this.#calls.settle(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.stop(new WorkerLost(`Its worker failed: ${event.message || "it could not be loaded"}`));
    };
  }

  /**
   * @param {string} method
   * @param {unknown[]} values
   */
  async call(method, ...values) {
    if (this.#end) throw this.#end;
    return this.#calls.call((id) => this.#worker.postMessage({ id, method, values }));
  }

  /** Ends the worker, and with it the workers that it started. */
  stop(cause = staleError()) {
    this.#end ??= cause;
    this.#worker.terminate();
    this.#calls.rejectAll(this.#end);
  }
}

/** @param {Record<string, (...values: never[]) => unknown>} methods */
export function serve(methods) {
  self.onmessage = async ({ data: { id, method, values } }) => {
    self.postMessage(await answer(id, () => Reflect.apply(methods[method], null, values)));
  };
}

/** @param {unknown} news */
export function tell(news) {
  self.postMessage({ type: "news", news });
}
