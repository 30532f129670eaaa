/** The recent actions and rewards, by frame, in a fixed amount of memory. */

/** @import { Samples } from "../../live/protocol.js" */

export class History {
  /** Which frame each slot holds. */
  #frames;
  /** @type {{ actions: Float32Array, terms: Float32Array }[]} */
  #slots = [];

  /** @param {number} capacity In frames. */
  constructor(capacity) {
    this.#frames = new Int32Array(capacity).fill(-1);
  }

  clear() {
    this.#frames.fill(-1);
    this.#slots = [];
  }

  /** @param {Samples} samples */
  add({ first, count, actions, terms }) {
    const actionWidth = actions.length / count;
    const termWidth = terms.length / count;
    for (let index = 0; index < count; index++) {
      const slot = (first + index) % this.#frames.length;
      this.#frames[slot] = first + index;
      this.#slots[slot] = {
        actions: actions.subarray(index * actionWidth, (index + 1) * actionWidth),
        terms: terms.subarray(index * termWidth, (index + 1) * termWidth),
      };
    }
  }

  /** @param {number} frame */
  has(frame) {
    return this.#frames[frame % this.#frames.length] === frame;
  }

  /**
   * One column over some frames, with null where a frame is not held.
   * @param {"actions" | "terms"} kind
   * @param {number} column
   * @param {number[]} frames
   */
  series(kind, column, frames) {
    return frames.map((frame) =>
      this.has(frame) ? this.#slots[frame % this.#frames.length][kind][column] : null,
    );
  }
}
