/** A frozen search, as a PLAN record and as the .fgcp file that holds one. */
import {
  decodeCheckpointFile,
  describeState,
  encodeCheckpointFile,
  matrix,
} from "../../wasm/formats.js";
import { readTuning } from "../../wasm/tuning.js";
import { REWARD_TERMS } from "../../wasm/weights.js";
import { isObject } from "../scene/paths.js";
import { byName } from "./editions.js";
import {
  isCount,
  isNames,
  isSettings,
  jsonOf,
  makeRecord,
  malformed,
  textOf,
  valuesOf,
} from "./fields.js";

/** @import { NamedArrays } from "../../controllers/types.js" */
/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */

/**
 * @typedef {object} Checkpoint
 * @property {string} scene The scene's JSON text.
 * @property {string} algorithm The controller's id.
 * @property {Record<string, number | boolean | string>} settings Resolved.
 * @property {number} seed The run's.
 * @property {number} decision The number of the decision being searched for.
 * @property {Uint8Array} root A one-world snapshot, which also names the physics.
 * @property {Record<string, number>} weights The reward weights in force.
 * @property {Record<string, number>} [parameters] Likewise.
 * @property {Record<string, number>} [hintWeights] Likewise.
 * @property {NamedArrays} arrays The controller's own.
 */

export const MAX_CHECKPOINT_BYTES = 513 << 20;

const STATE_PREFIX = "state/";

/**
 * @param {Checkpoint} checkpoint
 * @param {number} [frame] Its place in a run.
 */
export function checkpointToRecord(checkpoint, frame = 0) {
  const { scene, algorithm, settings, seed, decision, root, weights, arrays } = checkpoint;
  const own = Object.keys(weights).filter((term) => !REWARD_TERMS.includes(term));
  const values = Float64Array.from([...REWARD_TERMS, ...own], (term) => weights[term]);
  const terms = own.length > 0 ? own : undefined;
  const { parameters, hintWeights } = readTuning(checkpoint);
  const problem = { terms, parameters, hintWeights };
  const record = makeRecord("PLAN", frame, 0, {
    scene,
    info: JSON.stringify({ controller: algorithm, settings, seed, decision, ...problem }),
    root: matrix(root),
    weights: matrix(values, 1, values.length),
  });
  for (const [name, array] of Object.entries(arrays)) {
    if (!ArrayBuffer.isView(array)) {
      throw new Error(`The checkpoint of "${algorithm}" has "${name}", which is no typed array.`);
    }
    record.arrays.set(STATE_PREFIX + name, matrix(array));
  }
  return record;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, number>}
 */
function isNumbers(value) {
  return isObject(value) && Object.values(value).every(Number.isFinite);
}

/**
 * @param {FileRecord} record
 * @returns {Checkpoint}
 */
export function checkpointFromRecord(record) {
  const info = jsonOf(record, "info");
  const { controller, settings, seed, decision, ...problem } = isObject(info) ? info : {};
  const { terms = [], parameters = {}, hintWeights = {} } = problem;
  if (typeof controller !== "string" || !isSettings(settings)) throw malformed(record, "info");
  if (!isCount(seed) || !isCount(decision)) throw malformed(record, "info");
  if (!isNames(terms) || !isNumbers(parameters) || !isNumbers(hintWeights)) {
    throw malformed(record, "info");
  }
  const state = [...record.arrays].flatMap(([name, array]) =>
    name.startsWith(STATE_PREFIX) && typeof array === "object"
      ? [[name.slice(STATE_PREFIX.length), array.values]]
      : [],
  );
  const weights = valuesOf(record, "weights", Float64Array);
  const names = [...REWARD_TERMS, ...terms].slice(0, weights.length);
  return {
    scene: textOf(record, "scene"),
    algorithm: controller,
    settings,
    seed,
    decision,
    root: valuesOf(record, "root", Uint8Array),
    ...readTuning({ weights: byName(names, weights), parameters, hintWeights }),
    arrays: Object.fromEntries(state),
  };
}

/**
 * The bytes of a .fgcp file.
 * @param {FgcModule} module
 * @param {Checkpoint} checkpoint
 */
export function encodeCheckpoint(module, checkpoint) {
  const { physics } = describeState(module, checkpoint.root);
  return encodeCheckpointFile(module, checkpointToRecord(checkpoint), physics);
}

/**
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 * @param {{ anyPhysics?: boolean }} [options] Also accept a search that this build cannot resume.
 */
export function decodeCheckpoint(module, bytes, options) {
  return checkpointFromRecord(decodeCheckpointFile(module, bytes, options));
}
