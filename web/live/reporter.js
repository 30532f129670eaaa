/** Tells the page what to draw and how the run stands, and no more often than is of use. */

/** @import { Clock } from "./clock.js" */
/** @import { ExecutedWorld } from "./executed-world.js" */
/** @import { PastPose, RunEvent, RunStatus, Watch } from "./protocol.js" */

/** The page draws at most one pose a refresh, so more would be wasted. */
const POSE_INTERVAL_MS = 8;

export class Reporter {
  /** @type {Partial<Watch>} What poses carry besides the world. */
  watch = {};
  /** @type {PastPose | undefined} The recorded world on show, if any. */
  recorded;
  #clock;
  #post;
  #posedAt = -Infinity;
  #lastStatus = "";
  /** @type {RunStatus["settings"] | null} They may hold a policy, which is too long to write out. */
  #lastSettings = null;

  /** @param {{ clock: Clock, post: (event: RunEvent) => void }} ports */
  constructor({ clock, post }) {
    this.#clock = clock;
    this.#post = post;
  }

  get poseIsDue() {
    return this.#clock.now() - this.#posedAt >= POSE_INTERVAL_MS;
  }

  /** @param {ExecutedWorld} world */
  pose(world) {
    this.#posedAt = this.#clock.now();
    this.#post({
      type: "pose",
      pose: world.pose(this.watch, this.recorded),
      recorded: Boolean(this.recorded),
      samples: world.takeSamples(),
    });
  }

  /**
   * @param {RunStatus} status
   * @param {{ always?: boolean }} [options] Unless `always`, it is sent only if it has changed.
   */
  status(status, { always = false } = {}) {
    const text = JSON.stringify({ ...status, settings: null });
    if (always || text !== this.#lastStatus || status.settings !== this.#lastSettings) {
      this.#lastStatus = text;
      this.#lastSettings = status.settings;
      this.#post({ type: "status", status });
    }
  }
}
