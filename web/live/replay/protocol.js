/** The requests and events that recording and replay add to the protocol. */

/** @import { SearchTree } from "../../../controllers/types.js" */
/** @import { FigureOptions } from "../../figures/types.js" */
/** @import { Checkpoint } from "../../recording/checkpoint.js" */
/** @import { RunEvent, RunParent } from "../../recording/types.js" */
/** @import { SearchReport } from "../protocol.js" */

/**
 * The recording, as the page shows it.
 * @typedef {object} Timeline
 * @property {string} id
 * @property {string} name
 * @property {RunParent | null} parent
 * @property {number} last The number of the last frame.
 * @property {number} dt Seconds per frame.
 * @property {RunEvent[]} events In order. A long run sends only those near the displayed frame.
 * @property {boolean} allEvents Whether none was left out.
 * @property {number} trees How many decisions have their search tree kept.
 * @property {number} tree Which of them was the latest at the displayed frame, from 0.
 * @property {"memory" | "saving" | "device" | "failed" | "file"} place Where the run is kept. It is
 *   "saving" while the device lacks its latest part.
 * @property {boolean} isAhead Something has changed since the last frame. The next one stores it.
 * @property {number} bytes Compressed.
 * @property {number} budgetUsed The share of the memory for motion that is taken.
 * @property {boolean} full Recording has stopped, at that budget.
 * @property {boolean} unsaved Neither the library nor a file has all of it.
 * @property {boolean} precious It is unsaved, and long, named or marked enough to be worth a question.
 * @property {{ name: string, seconds: number } | null} previous The last run, still in memory.
 */

/** @typedef {{ onDevice: boolean, keepAllTrees: boolean }} StorageOptions */
/** @typedef {"fgcrec" | "fgclab" | "csv"} ExportFormat */

/**
 * Opening takes two requests, so that a bad file is refused before the run is disturbed: "read-run"
 * checks it, and "open-run" replaces the run with what was read.
 * @typedef {{ file: Blob, salvage?: boolean } | { saved: string } | { previous: true }} RunSource
 */

/**
 * A seek with `playback` is dropped once the page has gone live, so that it cannot pause a new Run.
 * @typedef {{ type: "seek", frame: number, playback?: boolean }
 *   | { type: "back-to-live" }
 *   | { type: "samples", first: number, count: number }
 *   | { type: "continue", frame: number }
 *   | { type: "mark", frame: number, label: string }
 *   | { type: "show-tree", index: number }
 *   | { type: "replay-branch", tree: SearchTree, node: number }
 *   | { type: "verify" }
 *   | { type: "set-storage", options: StorageOptions }
 *   | { type: "flush" }
 *   | { type: "save-run" }
 *   | { type: "rename-run", name: string }
 *   | { type: "refresh-name" }
 *   | { type: "export-run", format: ExportFormat }
 *   | { type: "draw-run", options: FigureOptions & { from?: number, to?: number } }
 *   | { type: "read-run", source: RunSource }
 *   | { type: "open-run" }
 *   | { type: "save-state", row: Uint32Array }
 *   | { type: "load-state", bytes: Uint8Array }
 *   | { type: "save-checkpoint" }
 *   | { type: "load-checkpoint", checkpoint: Checkpoint }
 *   | { type: "resume-checkpoint", frame: number }} ReplayRequest
 */

/**
 * A "past-search" goes with the recorded frames on show, until the next one or the next live pose.
 * @typedef {{ type: "timeline", timeline: Timeline }
 *   | { type: "past-search", report: SearchReport | null }
 *   | { type: "verifying", fraction: number }} ReplayEvent
 */

/**
 * @typedef {{ [T in ReplayRequest["type"]]?:
 *   (request: Extract<ReplayRequest, { type: T }>) => unknown }} ReplayHandlers
 */

export {};
