// The plain data of an experiment. A report stores all of it, and docs/do/experiments.md describes it.

/**
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Tuning } from "../../wasm/tuning.js"
 * @import { Goal } from "./metrics.js"
 */

/** @typedef {{ position?: number, angle?: number }} Jitter In metres and radians. */
/**
 * Factors on the bodies, and the values that the controller takes some parameters to have.
 * @typedef {{ mass?: number, thrust?: number, drag?: number,
 *   parameters?: Record<string, number> }} Mismatch
 */

/**
 * What a user asks for. A variant's keys are its options and its controller's settings, and a list
 * in place of a value sweeps it.
 * @typedef {object} Specification
 * @property {string} [name]
 * @property {Record<string, unknown>[]} variants
 * @property {number[] | number} [seeds] A number n stands for the seeds 1 to n.
 * @property {number} [maxFrames]
 * @property {Goal} [goal]
 * @property {Record<string, Partial<Goal> & { maxFrames?: number }>} [goals] By scene name or id.
 * @property {string[]} [metrics] Registered metrics and variables to measure at the end of each trial.
 * @property {Record<string, number | number[]>} [parameters] Of the scenes' problems.
 * @property {number | (number | null)[] | null} [budget] A list sweeps every variant.
 * @property {boolean} [fit]
 * @property {boolean} [blind]
 * @property {Mismatch} [mismatch]
 * @property {Jitter} [jitter]
 */

/**
 * How a variant's controller is handicapped.
 * @typedef {object} Conditions
 * @property {number | null} budget The world-frames it may simulate for each frame executed.
 * @property {boolean} fit Its `walkers` are scaled so that it spends the budget.
 * @property {boolean} blind Its rollouts cannot foresee the world's random draws.
 * @property {Mismatch} mismatch What it takes the bodies to be, over what they are.
 * @property {Record<string, number>} [parameters] For the world and the controller alike.
 */

/** @typedef {{ algorithm: string, settings: Record<string, unknown> }} ControllerChoice */

/** @typedef {Conditions & { name: string, controllers: ControllerChoice[] }} Variant One a scene. */

/** @typedef {{ row: number[] } & Tuning} Fork A world to start from. */

/**
 * @typedef {object} Task
 * @property {string} name Unlike the other scenes'.
 * @property {string | null} id A preset's id, or a file's name without its extension.
 * @property {Goal} goal
 * @property {number} maxFrames
 * @property {number} dt Seconds per frame.
 * @property {Fork | null} fork
 * @property {SceneDocument} document
 */

/** @typedef {{ name: string, sha256: string }} PluginStamp */
/** @typedef {{ index: number, count: number }} Shard `index` is from 1 to `count`. */

/**
 * A specification with nothing left open: enough to play any trial.
 * @typedef {object} Experiment
 * @property {string} packageVersion
 * @property {number} physicsVersion
 * @property {number} plannerVersion
 * @property {PluginStamp[]} plugins
 * @property {Specification & { seeds: number[], metrics: string[] }} spec
 * @property {Task[]} scenes
 * @property {Variant[]} variants
 * @property {Shard | null} shard
 */

/**
 * A trial that threw has the outcome "error", and null for all that it could not measure.
 * @typedef {object} TrialResult
 * @property {number} index Its place in the grid: by scene, then variant, then seed.
 * @property {string} scene
 * @property {string} variant
 * @property {string} algorithm
 * @property {number} seed
 * @property {boolean} success
 * @property {"goal" | "death" | "limit" | "error"} outcome
 * @property {string} [failure] The name of the formula that ended the world, if one did.
 * @property {number | null} score The goal's quantity at the end.
 * @property {number | null} frames
 * @property {number | null} seconds Simulated.
 * @property {number | null} reward
 * @property {number | null} contacts
 * @property {number | null} wallFrames
 * @property {number | null} effort
 * @property {number | null} decisions
 * @property {number | null} simulatorFrames
 * @property {number | null} planningMs
 * @property {Record<string, number | null>} metrics
 * @property {string | null} hash Of the final world.
 * @property {string[]} warnings
 * @property {string | null} error
 */

/** @typedef {[low: number, high: number]} Interval At 95%. */

/**
 * @typedef {object} Estimate
 * @property {number | null} mean Null when no trial has a value.
 * @property {Interval | null} interval Null when fewer than two seeds have one.
 * @property {number} count The trials, or pairs of trials, that have a value.
 */

/**
 * @typedef {object} VariantSummary
 * @property {string} variant
 * @property {number} trials
 * @property {number} successes
 * @property {number} deaths
 * @property {number} errors
 * @property {number | null} successRate
 * @property {Record<string, Estimate>} measures
 */

/**
 * `variant` minus `baseline`, trial by trial on equal seeds. `distinct` says that the data tell
 * them apart.
 * @typedef {object} Difference
 * @property {string} variant
 * @property {string} baseline
 * @property {Record<string, Estimate & { p: number, distinct: boolean }>} measures
 */

/** @typedef {{ summary: VariantSummary[], differences: Difference[] }} Comparison */

/**
 * @typedef {Experiment & Comparison & { format: string, version: number, complete: boolean,
 *   notes: string[], perScene: (Comparison & { scene: string })[] }} ReportHead
 *   `complete` is false after a cancellation.
 */

/**
 * @template {Iterable<TrialResult>} [Results=TrialResult[]]
 * @typedef {ReportHead & { results: Results }} Report
 */

export {};
