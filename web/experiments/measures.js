// What a report estimates for each variant. Its summaries, tables and plots all follow this list.

/** @import { Experiment, Task, TrialResult } from "./types.js" */

/**
 * @typedef {object} Measure
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {string} [unit] "%" is a share from 0 to 1.
 * @property {1 | -1} [better] Whether more or less is better, where either is.
 * @property {boolean} [unpaired] Comparing it trial by trial would leave out the failures.
 * @property {(result: TrialResult, task: Task) => number | null} of
 */

/** @type {Measure[]} */
const BUILT_IN = [
  {
    key: "success",
    label: "Success",
    help: "Trials that met the goal. An error counts as a failure.",
    unit: "%",
    better: 1,
    of: ({ success }) => Number(success),
  },
  {
    key: "cappedSeconds",
    label: "Time",
    help: "Simulated time to the goal. A failed trial counts as the whole limit.",
    unit: "s",
    better: -1,
    of: ({ success, seconds }, { maxFrames, dt }) => (success ? seconds : maxFrames * dt),
  },
  {
    key: "completionSeconds",
    label: "Time of successes",
    help: "The successful trials alone, which flatters a variant that often fails.",
    unit: "s",
    better: -1,
    unpaired: true,
    of: ({ success, seconds }) => (success ? seconds : null),
  },
  {
    key: "progress",
    label: "Progress",
    help: "The share of the goal's target that was reached.",
    unit: "%",
    better: 1,
    of: ({ score }, { goal }) => (score === null ? null : Math.min(score / goal.target, 1)),
  },
  {
    key: "reward",
    label: "Reward",
    help: "Summed over the trial, so a slower trial has longer to collect it.",
    of: ({ reward }) => reward,
  },
  {
    key: "contacts",
    label: "Contacts",
    help: "Between a vehicle and another body.",
    better: -1,
    of: ({ contacts }) => contacts,
  },
  {
    key: "wallFrames",
    label: "Wall frames",
    help: "Frames that a vehicle spent on a wall.",
    better: -1,
    of: ({ wallFrames }) => wallFrames,
  },
  {
    key: "effort",
    label: "Effort",
    help: "Squared input, integrated over time. It is not mechanical energy.",
    better: -1,
    of: ({ effort }) => effort,
  },
  {
    key: "spent",
    label: "Compute",
    help: "World-frames simulated for each frame executed: what a budget limits.",
    better: -1,
    of: ({ simulatorFrames, frames }) =>
      simulatorFrames === null || !frames ? null : simulatorFrames / frames,
  },
  {
    key: "simulatorFrames",
    label: "Simulated frames",
    help: "World-frames that the controller simulated in the whole trial.",
    better: -1,
    of: ({ simulatorFrames }) => simulatorFrames,
  },
  {
    key: "planningMs",
    label: "Planning time",
    help: "Wall time in the controller: the one figure that varies from run to run.",
    unit: "ms",
    better: -1,
    of: ({ planningMs }) => planningMs,
  },
];

/**
 * @param {Experiment} experiment
 * @returns {Measure[]}
 */
export function measuresOf({ spec }) {
  /** @type {Measure[]} */
  const added = spec.metrics.map((metric) => ({
    key: `metrics.${metric}`,
    label: metric,
    help: "A variable or a registered metric, at the end of the trial.",
    of: ({ metrics }) => metrics[metric] ?? null,
  }));
  return [...BUILT_IN, ...added];
}
