/** The HEAD record: all that a run holds besides its frames. */

import { isObject } from "../scene/paths.js";
import { editionArrays, editionFromRecord } from "./editions.js";
import { isCount, isNames, isSettings, jsonOf, makeRecord, malformed, valuesOf } from "./fields.js";

/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { RunHead, RunParent } from "./types.js" */

/** @param {RunHead} head */
export function headToRecord(head) {
  const { name, created, parent, dt, channels } = head;
  const info = { name, created, ...head.info, parent, dt, channels };
  return makeRecord("HEAD", 0, 0, editionArrays(head, channels.length, info));
}

/**
 * @param {unknown} value
 * @returns {RunParent | null}
 */
function parentOf(value) {
  const { id, name, frame } = isObject(value) ? value : {};
  const isParent = typeof id === "string" && typeof name === "string" && isCount(frame);
  return isParent ? { id, name, frame } : null;
}

/**
 * @param {FileRecord} record
 * @param {number} physics
 * @returns {RunHead}
 */
export function headFromRecord(record, physics) {
  const [, actionDim] = valuesOf(record, "shape", Int32Array, 3);
  const info = jsonOf(record, "info");
  const { name, created, seed, controller, settings, parent, dt, channels } = isObject(info)
    ? info
    : {};
  const isLabelled = typeof name === "string" && typeof created === "string";
  const isSetUp = isCount(seed) && typeof controller === "string" && isSettings(settings);
  const isShaped = isNames(channels) && channels.length === actionDim;
  if (!isLabelled || !isSetUp || !isShaped || typeof dt !== "number" || !(dt > 0)) {
    throw malformed(record, "info");
  }
  return {
    name,
    created,
    info: { seed, controller, settings },
    parent: parentOf(parent),
    physics,
    dt,
    channels,
    ...editionFromRecord(record),
  };
}
