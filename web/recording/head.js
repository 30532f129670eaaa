/** The HEAD record: all that a run holds besides its frames. */
import { matrix } from "../../wasm/formats.js";
import { FgcError } from "../../wasm/native.js";
import {
  isCount,
  isObject,
  isSettings,
  jsonOf,
  makeRecord,
  malformed,
  textOf,
  valuesOf,
} from "./fields.js";

/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { RunHead, RunParent } from "./types.js" */

const MAX_TERMS = 256;

/** @param {RunHead} head */
export function headToRecord(head) {
  const { name, created, parent, dt, channels, terms } = head;
  return makeRecord("HEAD", 0, 0, {
    scene: head.scene,
    info: JSON.stringify({ name, created, ...head.info, parent, dt, channels, terms }),
    shape: matrix(Int32Array.of(head.rowWords, channels.length, terms.length), 1, 3),
    weights: matrix(Float64Array.from(head.weights), 1, terms.length),
  });
}

/**
 * @param {unknown} value
 * @param {number} length
 * @returns {value is string[]}
 */
function isNames(value, length) {
  const isList = Array.isArray(value) && value.length === length;
  return isList && value.every((name) => typeof name === "string");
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
  const [rowWords, actionDim, termCount] = valuesOf(record, "shape", Int32Array, 3);
  const info = jsonOf(record, "info");
  const { name, created, seed, controller, settings, parent, dt, channels, terms } = isObject(info)
    ? info
    : {};
  const isLabelled = typeof name === "string" && typeof created === "string";
  const isSetUp = isCount(seed) && typeof controller === "string" && isSettings(settings);
  const isShaped =
    isNames(channels, actionDim) && isNames(terms, termCount) && termCount <= MAX_TERMS;
  if (!isLabelled || !isSetUp || !isShaped || typeof dt !== "number" || !(dt > 0)) {
    throw malformed(record, "info");
  }
  return {
    name,
    created,
    scene: textOf(record, "scene"),
    info: { seed, controller, settings },
    parent: parentOf(parent),
    physics,
    dt,
    rowWords,
    channels,
    terms,
    weights: [...valuesOf(record, "weights", Float64Array, termCount)],
  };
}

/**
 * Weights by name, as the engine takes them.
 * @param {string[]} terms
 * @param {ArrayLike<number>} values
 */
export function namedWeights(terms, values) {
  return Object.fromEntries(terms.map((term, index) => [term, values[index]]));
}

/**
 * Describes a run's scene, and refuses one that its frames cannot belong to.
 * @param {FgcModule} module
 * @param {RunHead} head
 */
export function describeRun(module, head) {
  const description = module.describe(head.scene);
  if (!description.valid) {
    const cause = description.diagnostics.find(({ severity }) => severity === "error")?.message;
    throw new FgcError("mismatched_file", `The run's scene is not valid: ${cause}`);
  }
  const { layout, channels } = description;
  if (layout.words !== head.rowWords || channels.length !== head.channels.length) {
    throw new FgcError("mismatched_file", "The run's frames do not fit the scene that it holds.");
  }
  return description;
}
