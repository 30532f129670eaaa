/** Wall-clock time, and the pacing of frames by it. */

/**
 * @typedef {object} Clock
 * @property {() => number} now In milliseconds.
 * @property {(delay: number, wake: () => void) => () => void} after Returns a way to cancel it.
 */

/** Lag beyond this is forgiven, so that a stall is not followed by a burst of fast motion. */
const MOST_LAG_MS = 100;

/**
 * Resolves once the messages already waiting have been handled. A zero timer would do, but
 * browsers stretch nested timers to 4 ms.
 * @returns {Promise<void>}
 */
export function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** @type {Clock} */
export const systemClock = {
  now: () => performance.now(),
  after(delay, wake) {
    const timer = setTimeout(wake, delay);
    return () => clearTimeout(timer);
  },
};

/** Says when the next frame is due. */
export class Pacer {
  #clock;
  /** @type {number | null} Null when the next frame may come at any time. */
  #dueAt = null;

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /** Milliseconds until the next frame; not positive when it is due. */
  get wait() {
    return this.#dueAt === null ? 0 : this.#dueAt - this.#clock.now();
  }

  /** Stops counting, so that time spent paused or waiting for a plan is not made up afterwards. */
  stall() {
    this.#dueAt = null;
  }

  /** @param {number} milliseconds The wall-clock length of the frame just executed. */
  spend(milliseconds) {
    const now = this.#clock.now();
    this.#dueAt = Math.max(this.#dueAt ?? now, now - MOST_LAG_MS) + milliseconds;
  }
}
