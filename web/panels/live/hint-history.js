/** What the hints paid in the recent frames. It is read from the poses that were shown. */

/** @import { Description } from "../../../wasm/description.js" */
/** @import { Pose, RunStatus } from "../../live/protocol.js" */

export const GUIDANCE = "Route guidance";

/**
 * The scene's own, and then route guidance if the controller has it.
 * @param {Description} description
 * @param {RunStatus | null} status
 */
export function plottedHints({ problem }, status) {
  const own = (problem?.hints ?? []).map(({ name, final }) => (final ? `${name} (final)` : name));
  const names = status?.settings.guidance ? [...own, GUIDANCE] : own;
  return names.map((name, index) => ({ name, index }));
}

/**
 * @param {Description} description
 * @param {RunStatus} status
 * @param {Pose} pose
 * @returns {number[]} In the order of `plottedHints`.
 */
export function weighHints({ problem }, { hintWeights = {} }, { readouts, guidance }) {
  const own = (problem?.hints ?? []).map(
    ({ name, sign }) => sign * hintWeights[name] * (readouts?.hints[name] ?? Number.NaN),
  );
  return [...own, guidance ?? Number.NaN];
}

export class HintHistory {
  /** By frame, the first to be added first. @type {Map<number, number[]>} */
  #values = new Map();
  #capacity;

  /** @param {number} capacity In frames. */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  clear() {
    this.#values.clear();
  }

  /**
   * @param {number} last The frame that was shown.
   * @param {number} count The frames that it stands for, which were run too fast to be shown.
   * @param {number[]} values
   */
  add(last, count, values) {
    for (let frame = last - Math.min(count, this.#capacity) + 1; frame <= last; frame++) {
      this.#values.set(frame, values);
    }
    for (const frame of this.#values.keys()) {
      if (this.#values.size <= this.#capacity) break;
      this.#values.delete(frame);
    }
  }

  /**
   * One hint over some frames, with null where it is not known.
   * @param {number} column
   * @param {number[]} frames
   */
  series(column, frames) {
    return frames
      .map((frame) => this.#values.get(frame)?.[column] ?? Number.NaN)
      .map((value) => (Number.isFinite(value) ? value : null));
  }
}
