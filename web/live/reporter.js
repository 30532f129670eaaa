/** Tells the page what to draw and how the run stands, and no more often than is of use. */
import { stepWithGuidance } from "../../wasm/guidance.js";

/** @import { Clock } from "./clock.js" */
/** @import { PastPose, Pose, RunEvent, RunStatus, Samples, Watch } from "./protocol.js" */
/** @import { Run } from "./run.js" */

/** The page draws at most one pose a refresh, so more would be wasted. */
const POSE_INTERVAL_MS = 8;

/** @param {Float32Array[]} rows All of one length. */
function joined(rows) {
  const all = new Float32Array(rows.length * rows[0].length);
  for (const [index, row] of rows.entries()) {
    all.set(row, index * row.length);
  }
  return all;
}

/** @type {<Item>(wanted: number[], items: Item[]) => (Item | null)[]} */
const only = (wanted, items) => items.map((item, index) => (wanted.includes(index) ? item : null));

export class Reporter {
  /** @type {Partial<Watch>} What poses carry besides the world. */
  watch = {};
  /** @type {PastPose | undefined} The recorded world on show, if any. */
  recorded;
  #clock;
  #post;
  #isWatched;
  #posedAt = -Infinity;
  #lastStatus = "";
  /** @type {RunStatus["settings"] | null} They may hold a policy, which is too long to write out. */
  #lastSettings = null;
  /** @type {{ action: Float32Array, terms: Float32Array }[]} */
  #unplotted = [];

  /** @param {{ clock: Clock, post: (event: RunEvent) => void, isWatched?: boolean }} ports */
  constructor({ clock, post, isWatched = true }) {
    this.#isWatched = isWatched;
    this.#clock = clock;
    this.#post = post;
  }

  get poseIsDue() {
    return this.#clock.now() - this.#posedAt >= POSE_INTERVAL_MS;
  }

  /** @param {{ action: Float32Array, terms: Float32Array }} frame Plotted with the next pose. */
  sample(frame) {
    if (this.#isWatched) this.#unplotted.push(frame);
  }

  /** The frames that have not been plotted belong to a run that is gone. */
  dropSamples() {
    this.#unplotted = [];
  }

  /** @param {Run} world */
  pose(world) {
    if (!this.#isWatched) return;
    this.#posedAt = this.#clock.now();
    this.#post({
      type: "pose",
      pose: this.#poseOf(world),
      recorded: Boolean(this.recorded),
      samples: this.#takeSamples(world),
    });
  }

  /**
   * @param {() => RunStatus} read
   * @param {{ always?: boolean }} [options] Unless `always`, it is sent only if it has changed.
   */
  status(read, { always = false } = {}) {
    if (!this.#isWatched) return;
    const status = read();
    const text = JSON.stringify({ ...status, settings: null });
    if (always || text !== this.#lastStatus || status.settings !== this.#lastSettings) {
      this.#lastStatus = text;
      this.#lastSettings = status.settings;
      this.#post({ type: "status", status });
    }
  }

  /**
   * @param {Run} world
   * @returns {Pose}
   */
  #poseOf(world) {
    const { inspector, formulas, guidance, sensors = [] } = this.watch;
    const pose = this.recorded ?? {
      frame: world.frame,
      row: world.engine.getRow(0),
      ...world.last,
    };
    const copy = () => world.copy(this.recorded);
    return {
      ...pose,
      inspection: inspector ? copy().inspect(pose.action) : null,
      readouts: formulas ? copy().readouts() : null,
      readings: sensors.length > 0 ? only(sensors, copy().readings()) : null,
      guidance: guidance ? stepWithGuidance(copy(), pose.action, 1, guidance).paid[0] : null,
    };
  }

  /**
   * @param {Run} world
   * @returns {Samples | null}
   */
  #takeSamples(world) {
    const frames = this.#unplotted.splice(0);
    if (frames.length === 0) {
      return null;
    }
    return {
      first: world.frame - frames.length + 1,
      count: frames.length,
      actions: joined(frames.map(({ action }) => action)),
      terms: joined(frames.map(({ terms }) => terms)),
    };
  }
}
