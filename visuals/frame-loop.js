const REST_MS = 400; // without a change, before a rough picture is redrawn at full quality

/** Draws on request, at most once per display frame, and measures what that costs. */
export class FrameLoop {
  #draw;
  #due = false;
  #stopped = false;
  #request = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;
  /** @type {number | null} When the last display frame began, if it drew. */
  #drewAt = null;
  #rough = false;
  #pause = 0;
  #frames = 0;
  #submitMs = 0;
  /** @type {number[]} */
  #recent = [];
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {import("./quality.js").Governor} governor
   * @param {(now: number, quality: import("./quality.js").Quality) => boolean} draw Returns true
   *   when it needs another frame.
   */
  constructor(governor, draw) {
    this.governor = governor;
    this.#draw = draw;
  }

  request() {
    this.#due = true;
    this.#schedule();
  }

  stop() {
    this.#stopped = true;
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#restTimer);
    this.#request = 0;
    this.#drewAt = null;
    this.#release();
  }

  resume() {
    this.#stopped = false;
    this.request();
  }

  /** @returns {Promise<void>} */
  whenIdle() {
    if (this.#idle) return Promise.resolve();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  statistics() {
    const since = performance.now() - 1000;
    return {
      frames: this.#frames,
      fps: this.#recent.filter((time) => time > since).length,
      submitMs: this.#submitMs,
      quality: this.governor.moving.name,
      idle: this.#idle,
    };
  }

  get #idle() {
    return this.#stopped || (this.#request === 0 && !this.#rough);
  }

  #schedule() {
    if (this.#stopped || this.#request !== 0) return;
    clearTimeout(this.#restTimer);
    this.#request = requestAnimationFrame((now) => this.#tick(now));
  }

  /**
   * A drawn frame is always followed by one more callback, whose delay is what the frame cost.
   * @param {number} now
   */
  #tick(now) {
    this.#request = 0;
    if (this.#drewAt !== null) {
      this.governor.record(now - this.#drewAt);
      this.#pause = this.governor.pauseAfter(now - this.#drewAt);
    }
    if (this.#pause > 0) {
      this.#pause -= 1;
      this.#drewAt = null;
      this.#schedule();
      return;
    }
    this.#drewAt = this.#due ? now : null;
    if (this.#due) {
      this.#due = false;
      this.#schedule();
      this.#render(this.governor.moving);
    } else if (this.#rough) {
      this.#restTimer = setTimeout(() => this.#rest(), REST_MS);
    } else {
      this.#release();
    }
  }

  #rest() {
    this.#schedule();
    this.#render(this.governor.resting);
  }

  /** @param {import("./quality.js").Quality} quality */
  #render(quality) {
    const start = performance.now();
    this.#rough = quality !== this.governor.resting;
    if (this.#draw(start, quality)) this.#due = true;
    const elapsed = performance.now() - start;
    this.#submitMs += (elapsed - this.#submitMs) / Math.min(10, this.#frames + 1);
    this.#frames += 1;
    this.#recent = [...this.#recent.filter((time) => time > start - 1000), start];
  }

  #release() {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
