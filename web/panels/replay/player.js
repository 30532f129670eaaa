/** Moves the cursor: by hand, or by the clock. It shows stored frames and never steps the world. */

/** @import { App } from "../panel.js" */
/** @import { CurrentTimeline } from "./index.js" */

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** After a stall, such as a hidden tab, playback goes on from where it was rather than leaping. */
const LONGEST_TICK_MS = 500;

export class Player {
  #app;
  #timeline;
  /** Counts the user's moves; playback ends at the next one. */
  #move = 0;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   */
  constructor(app, timeline) {
    this.#app = app;
    this.#timeline = timeline;
    /** `wanted` is a frame that has been asked for and not yet shown. */
    this.state = app.store.slice({
      playing: false,
      speed: 1,
      wanted: /** @type {number | null} */ (null),
    });
  }

  /** The last recorded frame. The live world is often a little ahead of the last announcement. */
  get last() {
    const { cursor, frame } = this.#app.store.get();
    const timeline = this.#timeline();
    const isAhead = cursor === null && !timeline?.full;
    return Math.max(timeline?.last ?? 0, isAhead ? frame : 0);
  }

  /** The frame on show, or about to be. */
  get frame() {
    return this.state.get().wanted ?? this.#app.store.get().cursor ?? this.last;
  }

  stop() {
    this.#move++;
    this.state.set({ playing: false, wanted: null });
  }

  /** @param {number} frame */
  async seek(frame) {
    const move = ++this.#move;
    const wanted = Math.min(Math.max(0, frame), this.last);
    this.state.set({ playing: false, wanted });
    await this.#app.command({ type: "seek", frame: wanted });
    if (move === this.#move) this.state.set({ wanted: null });
  }

  backToLive() {
    this.stop();
    return this.#app.command({ type: "back-to-live" });
  }

  continueHere() {
    const { frame } = this;
    this.stop();
    return this.#app.command({ type: "continue", frame });
  }

  toggle() {
    return this.state.get().playing ? this.stop() : this.play();
  }

  /** Plays from the cursor, or from the start when the cursor is at the end. */
  async play() {
    const move = ++this.#move;
    let position = this.frame < this.last ? this.frame : 0;
    let shown = -1;
    let then = performance.now();
    this.state.set({ playing: true, wanted: null });
    while (move === this.#move && this.#app.store.get().mode === "lab") {
      const frame = Math.floor(position);
      const request = /** @type {const} */ ({ type: "seek", frame, playback: shown >= 0 });
      if (frame !== shown && !(await this.#app.command(request))) break;
      if (frame >= this.last) break;
      shown = frame;
      await new Promise(requestAnimationFrame);
      const seconds = Math.min(performance.now() - then, LONGEST_TICK_MS) / 1000;
      then = performance.now();
      position += (seconds * this.state.get().speed) / (this.#timeline()?.dt ?? 1);
    }
    if (move === this.#move) this.stop();
  }
}
