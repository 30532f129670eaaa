// An episode's past as named arrays, which ride in a checkpoint beside the controller's own.

/**
 * @import { NamedArrays, TimedAction } from "../../controllers/types.js"
 * @import { EpisodeStatistics } from "./metrics.js"
 */

/** The order is part of the file format. */
const STATISTICS = /** @type {const} */ ([
  "frames",
  "reward",
  "wallFrames",
  "contacts",
  "effort",
  "simulatorFrames",
  "planningMs",
]);

/**
 * @param {EpisodeStatistics} statistics
 * @param {TimedAction[]} actions
 * @returns {NamedArrays}
 */
export function packProgress(statistics, actions) {
  return {
    "episode.statistics": Float64Array.from(STATISTICS, (name) => statistics[name]),
    "episode.actions": Float32Array.from(actions.flatMap(({ action }) => [...action])),
    "episode.frames": Int32Array.from(actions, ({ frames }) => frames),
  };
}

/**
 * A checkpoint saved by the page has no past, and its episode counts from the root.
 * @param {NamedArrays} arrays
 * @param {{ actionDim: number }} shape
 */
export function unpackProgress(arrays, { actionDim }) {
  const {
    "episode.statistics": totals = new Float64Array(STATISTICS.length),
    "episode.actions": values = new Float32Array(),
    "episode.frames": durations = new Int32Array(),
    ...controllerArrays
  } = arrays;
  const isSound =
    totals.length === STATISTICS.length &&
    totals.every(Number.isFinite) &&
    values.length === durations.length * actionDim;
  if (!isSound) throw new Error("The checkpoint's account of its episode is damaged.");
  return {
    statistics: Object.fromEntries(STATISTICS.map((name, i) => [name, totals[i]])),
    actions: Array.from(durations, (frames, i) => ({
      action: Float32Array.from(values.subarray(i * actionDim, (i + 1) * actionDim)),
      frames,
    })),
    controllerArrays,
  };
}
