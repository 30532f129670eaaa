// What an engine can say about its own work: forces, counters and the pipeline trace.

import { checkShape } from "./arguments.js";
import { FgcError } from "./native.js";

/** @import { Engine } from "./engine.js" */

/**
 * @typedef {object} Profile
 * @property {number} worldFrames
 * @property {number} stepCalls
 * @property {number} stepMs
 * @property {number} copiedBytes
 * @property {number} copyMs
 * @property {number} planIterations
 * @property {number} planMs
 * @property {number} bufferBytes The engine's own allocations, not the whole module's.
 */

/** @typedef {{ name: string, unit: string, work: number, ms?: number }} TraceStage */

const INSPECT_COLUMNS = 8;
const TRACE_MODES = ["off", "work", "times"];

/**
 * @param {Engine} engine
 * @param {ArrayLike<number> | null} action
 * @param {number} world
 */
export function readInspection({ native, pointer, actionDim }, action, world) {
  if (action) checkShape("action", action, actionDim);
  let capacity = 256;
  for (;;) {
    const actionAt = native.scratch(4 * (actionDim + capacity * INSPECT_COLUMNS));
    const linesAt = actionAt + 4 * actionDim;
    if (action) native.f32.set(action, actionAt >> 2);
    const count = native.api.fgc_inspect(pointer, world, action ? actionAt : 0, linesAt, capacity);
    if (count < 0) throw native.error();
    if (count <= capacity) return native.read(Float32Array, linesAt, count * INSPECT_COLUMNS);
    capacity = count;
  }
}

/**
 * @param {Engine} engine
 * @param {boolean} reset
 * @returns {Profile}
 */
export function readProfile({ native, pointer }, reset) {
  return JSON.parse(native.takeString(native.api.fgc_profile(pointer, Number(reset))));
}

/**
 * @param {Engine} engine
 * @param {string} mode
 */
export function setTrace({ native, pointer }, mode) {
  if (!TRACE_MODES.includes(mode)) {
    throw new FgcError("bad_argument", `A trace is "off", "work" or "times", not "${mode}".`);
  }
  native.api.fgc_set_trace(pointer, TRACE_MODES.indexOf(mode));
}

/**
 * @param {Engine} engine
 * @returns {TraceStage[]}
 */
export function readTrace({ native, pointer }) {
  return JSON.parse(native.takeString(native.api.fgc_trace(pointer)));
}
