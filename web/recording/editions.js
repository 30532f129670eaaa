/**
 * A run's scene, as it stood at each frame. The head holds the first edition. Each edit of the
 * formulas begins another, in an EDIT record, and may change what a row and a reward are made of.
 */
import { matrix } from "../../wasm/formats.js";
import { FgcError } from "../../wasm/native.js";
import { isObject } from "../scene/paths.js";
import { isNames, jsonOf, makeRecord, malformed, textOf, valuesOf } from "./fields.js";

/** @import { Engine } from "../../wasm/engine.js" */
/** @import { FileRecord } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Edition } from "./types.js" */

/** Far above what a scene may have. It keeps a forged file from asking for vast chunks. */
const MOST_NAMES = 1024;

/**
 * @param {Engine} engine
 * @param {string} scene The JSON text that it was made from.
 * @returns {Edition}
 */
export function editionOf({ rowWords, termNames, weights, description }, scene) {
  return {
    scene,
    rowWords,
    terms: [...termNames],
    weights: termNames.map((term) => weights[term]),
    parameters: description.problem?.parameters.map(({ name }) => name) ?? [],
  };
}

/**
 * The arrays that a HEAD and an EDIT have in common.
 * @param {Edition} edition
 * @param {number} actionDim
 * @param {object} [info] More to say.
 */
export function editionArrays({ scene, rowWords, terms, weights, parameters }, actionDim, info) {
  return {
    scene,
    info: JSON.stringify({ ...info, terms, parameters }),
    shape: matrix(Int32Array.of(rowWords, actionDim, terms.length), 1, 3),
    weights: matrix(Float64Array.from(weights), 1, terms.length),
  };
}

/**
 * @param {FileRecord} record A HEAD or an EDIT.
 * @returns {Edition}
 */
export function editionFromRecord(record) {
  const [rowWords, , termCount] = valuesOf(record, "shape", Int32Array, 3);
  const info = jsonOf(record, "info");
  const { terms, parameters = [] } = isObject(info) ? info : {};
  const isNamed = isNames(terms) && isNames(parameters);
  if (!isNamed || terms.length !== termCount || termCount + parameters.length > MOST_NAMES) {
    throw malformed(record, "info");
  }
  const weights = [...valuesOf(record, "weights", Float64Array, termCount)];
  return { scene: textOf(record, "scene"), rowWords, terms, weights, parameters };
}

/**
 * Describes an edition's scene, and refuses one that its frames cannot belong to.
 * @param {FgcModule} module
 * @param {Edition} edition
 * @param {number} actionDim
 */
export function describeEdition(module, edition, actionDim) {
  const description = module.describe(edition.scene);
  if (!description.valid) {
    const cause = description.diagnostics.find(({ severity }) => severity === "error")?.message;
    throw new FgcError("mismatched_file", `The run's scene is not valid: ${cause}`);
  }
  const { layout, channels } = description;
  if (layout.words !== edition.rowWords || channels.length !== actionDim) {
    throw new FgcError("mismatched_file", "The run's frames do not fit the scene that it holds.");
  }
  return description;
}

/**
 * @param {string[]} names
 * @param {ArrayLike<number>} values
 * @returns {Record<string, number>}
 */
export function byName(names, values) {
  return Object.fromEntries(names.map((name, index) => [name, values[index]]));
}

export class Editions {
  /**
   * @param {(Edition & { frame: number })[]} list In order, from frame 0.
   * @param {number} actionDim The same in all of them.
   */
  constructor(list, actionDim) {
    this.list = list;
    this.actionDim = actionDim;
  }

  get last() {
    return this.list[this.list.length - 1];
  }

  /** @param {number} frame */
  at(frame) {
    return this.list.findLast((edition) => edition.frame <= frame) ?? this.list[0];
  }

  /**
   * The widths of a chunk's arrays: room for every edition so far.
   * @param {number} end The frame after the chunk's last.
   */
  widths(end) {
    const widths = { rows: 0, terms: 0, parameters: 0 };
    for (const { frame, rowWords, terms, parameters } of this.list) {
      if (frame >= end) break;
      widths.rows = Math.max(widths.rows, rowWords);
      widths.terms = Math.max(widths.terms, terms.length);
      widths.parameters = Math.max(widths.parameters, parameters.length);
    }
    return widths;
  }

  /**
   * @param {number} frame The cut that it begins with.
   * @param {Edition} edition
   * @returns {FileRecord}
   */
  add(frame, edition) {
    this.list.push({ ...edition, frame });
    return makeRecord("EDIT", frame, 0, editionArrays(edition, this.actionDim));
  }

  /**
   * @param {FgcModule} module
   * @param {FileRecord} record The next EDIT.
   */
  load(module, record) {
    const edition = editionFromRecord(record);
    describeEdition(module, edition, this.actionDim);
    this.list.push({ ...edition, frame: record.key });
  }

  copy() {
    return new Editions([...this.list], this.actionDim);
  }
}
