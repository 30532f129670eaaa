/**
 * The messages between the page and the simulation worker.
 *
 * The page numbers its requests, and raises the *revision* whenever it asks for another run. The
 * worker stamps all that it sends with the revision of the run concerned, so that either side can
 * drop what belongs to a run that has been replaced.
 */

/** @import { Thinking } from "../../controllers/types.js" */
/** @import { Description } from "../../wasm/description.js" */
/** @import { Engine } from "../../wasm/engine.js" */
/** @import { ReplayEvent, ReplayRequest } from "./replay/protocol.js" */

/** @typedef {"reproducible" | "realtime"} ClockMode */
/** @typedef {Record<string, number | boolean | string>} Settings */

/**
 * All that decides an untouched run. `threads` changes only how fast it is planned.
 * @typedef {object} Setup
 * @property {string} scene The authored scene, as JSON text.
 * @property {string} algorithm
 * @property {Settings} settings Resolved: no default is left to fill in.
 * @property {number} seed
 * @property {number} [physics] Its version. Default: the newest.
 * @property {number} threads
 */

/**
 * What is fixed for the length of a run, but for edits of its problem.
 * @typedef {object} RunInfo
 * @property {string} scene The authored scene, as JSON text.
 * @property {number} seed
 * @property {number} physics Its version.
 * @property {Description} description
 * @property {boolean} edited It took over a world that was already on show.
 */

/**
 * The part of a run that changes a few times a second at most.
 * @typedef {object} RunStatus
 * @property {boolean} running
 * @property {boolean} stepping It will pause at the end of this decision.
 * @property {boolean} searching A search is under way.
 * @property {boolean} driving The user's action replaces the planner's.
 * @property {boolean} dead
 * @property {ClockMode} clock
 * @property {number} speed Simulated seconds a second, on the reproducible clock.
 * @property {string} algorithm
 * @property {Settings} settings
 * @property {number} threads As asked for.
 * @property {Backend | null} backend As obtained; null until the planner has started.
 * @property {Record<string, number>} weights The reward weights in force.
 * @property {Record<string, number>} [parameters] Likewise, in a scene that has any.
 * @property {Record<string, number>} [hintWeights] Likewise.
 * @property {number} decisions Decisions taken so far.
 * @property {number} missedDeadlines
 * @property {string[]} touches Why the set-up no longer reproduces this run; empty while it does.
 */

/**
 * @typedef {object} Backend
 * @property {"serial" | "threaded"} kind
 * @property {number} threads
 * @property {string} reason Why it has fewer threads than were asked for, or "".
 */

/**
 * What a search found, and what it cost.
 * @typedef {object} SearchReport
 * @property {number} decision The number of the decision, from 0.
 * @property {boolean} done False for a search shown one round at a time that has rounds left.
 * @property {number} [progress] The share of the search that is done.
 * @property {{ action: Float32Array, frames: number }[]} actions Empty until it is done.
 * @property {Thinking | null} thinking
 * @property {Forecast | null} forecast
 * @property {Risk | null} risk
 * @property {Record<string, number>} metrics
 * @property {string[]} warnings
 * @property {number} planningMs
 * @property {number} simulatedFrames World-frames that the search stepped.
 * @property {number} trackedBytes Engine buffers held by the planner.
 */

/**
 * The chosen plan, played from its root.
 * @typedef {object} Forecast
 * @property {number} frames
 * @property {{ paid: number, prospects: number } | null} guidance Before any discount.
 * @property {number[]} terms Summed reward, in the order of the description's `terms`.
 * @property {number | null} value What a policy's learned value adds for the plan's end, if it counts.
 * @property {Float32Array} path [point][2 × traces]
 * @property {Float32Array[]} moments Poses, [body][x, y, angle], at a few even steps from its start to
 *   its end.
 */

/** @typedef {{ deaths: number, samples: number, frames: number }} Risk */

/**
 * A world to draw.
 * @typedef {object} Pose
 * @property {number} frame Frames executed in this run before it.
 * @property {Uint32Array} row
 * @property {Float32Array} action The action that led to it.
 * @property {number} reward The reward of the frame that led to it.
 * @property {number} [decision] The one that led to it: from 0, or -1 when no planner chose it.
 * @property {Float32Array | null} inspection The physics inspector's rows, while they are watched.
 * @property {Readouts | null} readouts The value of each formula, while they are watched.
 * @property {(Record<string, number> | null)[] | null} readings Of each sensor that is watched.
 * @property {number | null} guidance What route guidance pays for one more frame of the action,
 *   while it is watched.
 */

/** @typedef {ReturnType<Engine["readouts"]>} Readouts */

/**
 * A frame from the recording, with the parameters that it was played under.
 * @typedef {Omit<Pose, "inspection" | "readouts" | "readings" | "guidance"> & { parameters?: Record<string, number> }} PastPose
 */

/**
 * Plot samples for frames `first` to `first + count - 1`.
 * @typedef {object} Samples
 * @property {number} first
 * @property {number} count
 * @property {Float32Array} actions [count][actionDim]
 * @property {Float32Array} terms [count][terms]
 */

/**
 * What the page is showing, and so what is worth computing.
 * @typedef {{ thinking: boolean, diagnostics: boolean, inspector: boolean,
 *   formulas?: boolean, sensors?: number[], guidance?: import("../../wasm/guidance.js").Guidance | null }} Watch
 */

/**
 * How the link to `fgc lab --remote` stands.
 * @typedef {object} RemoteState
 * @property {string} problem Why there is no link, or "".
 * @property {boolean} hasProgram One is connected.
 * @property {boolean} isHeld The user has taken over.
 */

/**
 * @typedef {{ type: "load", setup: Setup }
 *   | { type: "run" }
 *   | { type: "pause" }
 *   | { type: "step" }
 *   | { type: "advance-search" }
 *   | { type: "advance-wave" }
 *   | { type: "set-clock", clock: ClockMode, speed: number }
 *   | { type: "set-controller", algorithm: string, settings: Settings, threads: number }
 *   | { type: "set-weights", weights: Record<string, number> }
 *   | { type: "set-parameters", parameters: Record<string, number> }
 *   | { type: "set-hint-weights", weights: Record<string, number> }
 *   | { type: "edit-problem", scene: string }
 *   | { type: "evaluate", formula: string }
 *   | { type: "drive", action: Float32Array | null }
 *   | { type: "apply-action", action: Float32Array }
 *   | { type: "shove", body: number, x: number, y: number }
 *   | { type: "watch", watch: Watch }
 *   | { type: "remote-link", url: string }
 *   | { type: "remote-hold", isHeld: boolean }
 *   | { type: "hash" }} LiveRequest
 */

/**
 * `pose` with `recorded` set is a frame from the past; the next one without it is live again.
 * After `no-search`, the last search says nothing of the live world or its controller.
 * @typedef {{ type: "started", info: RunInfo, status: RunStatus }
 *   | { type: "edited", info: RunInfo, status: RunStatus }
 *   | { type: "status", status: RunStatus }
 *   | { type: "pose", pose: Pose, recorded: boolean, samples: Samples | null }
 *   | { type: "progress", fraction: number }
 *   | { type: "search", report: SearchReport }
 *   | { type: "no-search" }
 *   | { type: "remote", state: RemoteState }
 *   | { type: "notice", level: "info" | "warning" | "error", text: string }} LiveEvent
 */

/** @typedef {LiveRequest | ReplayRequest} Request */
/** @typedef {LiveEvent | ReplayEvent} RunEvent */

/** @typedef {Request & { revision: number, id: number }} PageMessage */

/**
 * @typedef {(RunEvent
 *   | { type: "reply", id: number, value: unknown }
 *   | { type: "refusal", id: number, message: string, code: string }
 * ) & { revision: number }} WorkerMessage
 */

/** The `code` of the refusal to move a world that has ended. */
export const ENDED = "ended";

/** The `code` of the error that ends a request whose run has been replaced. */
export const STALE = "stale";

/** @returns {Error} */
export function staleError() {
  return Object.assign(new Error("The run was replaced before this finished."), { code: STALE });
}

/**
 * The stable name of an error, or "" when it has none.
 * @param {unknown} error
 */
export function codeOf(error) {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
