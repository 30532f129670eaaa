/** Requests that are answered across a worker's boundary. */
import { codeOf, messageOf } from "./protocol.js";

/**
 * @typedef {{ type: "reply", id: number, value: unknown }
 *   | { type: "refusal", id: number, message: string, code: string }} Answer
 */

/** The requests that have been sent and not yet answered. */
export class OpenCalls {
  #nextId = 1;
  /** @type {Map<number, { resolve(value: unknown): void, reject(error: Error): void }>} */
  #waiting = new Map();

  get size() {
    return this.#waiting.size;
  }

  /**
   * @param {(id: number) => void} send
   * @returns {Promise<unknown>}
   */
  call(send) {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      send(id);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** @param {Answer} answer Ignored when its request has been given up. */
  settle(answer) {
    const call = this.#waiting.get(answer.id);
    this.#waiting.delete(answer.id);
    if (answer.type === "reply") {
      call?.resolve(answer.value);
    } else {
      call?.reject(Object.assign(new Error(answer.message), { code: answer.code }));
    }
  }

  /** @param {Error} error */
  rejectAll(error) {
    for (const call of this.#waiting.values()) {
      call.reject(error);
    }
    this.#waiting.clear();
  }
}

/**
 * Does the work of a request, and turns its outcome into the answer.
 * @param {number} id
 * @param {() => unknown} work
 * @returns {Promise<Answer>}
 */
export async function answer(id, work) {
  try {
    return { type: "reply", id, value: await work() };
  } catch (error) {
    return { type: "refusal", id, message: messageOf(error), code: codeOf(error) };
  }
}
