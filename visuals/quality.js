/** @import { QualityName } from "./types.js" */

/**
 * @typedef {object} Quality
 * @property {QualityName} name
 * @property {number} ratio Pixels drawn across each CSS pixel. More than the display has smooths
 *   edges; unlike multisampling, that cost can be shed without a new context.
 * @property {number} pixels The most pixels drawn.
 * @property {number} segments The most line segments spent on a search.
 */

/** @type {Quality[]} */
const LEVELS = [
  { name: "high", ratio: 2, pixels: 10e6, segments: 12000 },
  { name: "medium", ratio: 1.5, pixels: 3e6, segments: 6000 },
  { name: "low", ratio: 1, pixels: 1e6, segments: 3000 },
];

export const BEST_QUALITY = LEVELS[0];

const WINDOW = 12; // frames judged together
const SLOW_MS = 42; // above the 33 ms of a display that is saving power
const STARVED_MS = 100;
const FAST_MS = 19;
const FIRST_PATIENCE = 25; // fast windows before a better level is tried

/** Chooses a quality level from how long frames take. */
export class Governor {
  #level;
  #automatic = true;
  /** @type {number[]} */
  #durations = [];
  #fastWindows = 0;
  #patience = FIRST_PATIENCE;
  #start;

  /** @param {boolean} [slow] The renderer is known to be slow, so it starts at the bottom. */
  constructor(slow = false) {
    this.#start = slow ? LEVELS.length - 1 : 0;
    this.#level = this.#start;
  }

  /** The quality of a moving picture. */
  get moving() {
    return LEVELS[this.#level];
  }

  /** The quality of a picture at rest, which is drawn once and so can afford the best. */
  get resting() {
    return this.#automatic ? BEST_QUALITY : this.moving;
  }

  /**
   * How many display frames to leave undrawn after one that took this long. A starved machine gets
   * a few, so that the rest of the page still answers the user.
   * @param {number} milliseconds
   */
  pauseAfter(milliseconds) {
    return this.#automatic && milliseconds > STARVED_MS ? 4 : 0;
  }

  /** @param {QualityName | "auto"} name */
  choose(name) {
    const level = LEVELS.findIndex((each) => each.name === name);
    this.#automatic = level < 0;
    this.#level = level < 0 ? this.#start : level;
  }

  /** @param {number} milliseconds From one drawn frame to the display's next. */
  record(milliseconds) {
    if (!this.#automatic) return;
    this.#durations.push(milliseconds);
    if (this.#durations.length < WINDOW) return;
    const median = this.#durations.sort((a, b) => a - b)[WINDOW / 2];
    this.#durations = [];
    this.#fastWindows = median < FAST_MS ? this.#fastWindows + 1 : 0;
    if (median > SLOW_MS) {
      this.#level = Math.min(LEVELS.length - 1, this.#level + 1);
    } else if (this.#level > 0 && this.#fastWindows >= this.#patience) {
      // Each retry waits twice as long, so a borderline renderer settles instead of flickering.
      this.#level -= 1;
      this.#patience *= 2;
      this.#fastWindows = 0;
    }
  }
}
