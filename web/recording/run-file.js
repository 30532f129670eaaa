/** Writing a run as a .fgcrec file, and opening one, or its JSON form. */
import { readRunFile, writeRunFile } from "../../wasm/formats.js";
import { FgcError } from "../../wasm/native.js";
import { isJson, jsonToRunFile } from "./json-file.js";
import { Recording } from "./recording.js";
import { bytesSource } from "./sources.js";

/** @import { ByteSource } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { RecordEntry } from "./types.js" */

/** A file that breaks off or goes bad after some whole chunks, which `salvage` opens. */
export class PartialRunError extends FgcError {
  /**
   * @param {FgcError} cause
   * @param {number} lastFrame
   */
  constructor({ code, message }, lastFrame) {
    super(code, `${message} Frames 0 to ${lastFrame} are whole.`);
    this.lastFrame = lastFrame;
  }
}

/**
 * The bytes of a .fgcrec file. Record nothing more until they have all been taken.
 * @param {Recording} recording
 */
export function exportRun(recording) {
  async function* records() {
    for (const entry of recording.fileOrder()) {
      yield await recording.shelf.get(entry);
    }
  }
  return writeRunFile(recording.module, recording.head.physics, records());
}

/**
 * Checks every byte of a file, and notes where its records lie.
 * @param {FgcModule} module
 * @param {ByteSource} source
 * @param {boolean} salvage
 */
async function indexFile(module, source, salvage) {
  /** @type {Map<RecordEntry, number>} */
  const offsets = new Map();
  let physics = 0;
  let length = 0;
  try {
    for await (const found of readRunFile(module, source)) {
      const { tag, key, count } = found.record;
      offsets.set({ tag, key, count, size: found.size }, found.offset);
      physics = found.physics;
      length += tag === "CHNK" ? count : 0;
    }
  } catch (error) {
    const isFileAtFault = error instanceof FgcError && error.code !== "out_of_memory";
    if (!isFileAtFault || length === 0) throw error;
    if (!salvage) throw new PartialRunError(error, length - 1);
  }
  return { offsets, physics };
}

/**
 * Opens a .fgcrec or a .fgclab, whatever its name. A source must stay readable while the run is used.
 * @param {FgcModule} module
 * @param {ByteSource | Uint8Array} file
 * @param {{ salvage?: boolean }} [options] Accept the whole chunks before a fault.
 */
export async function openRun(module, file, { salvage = false } = {}) {
  const given = file instanceof Uint8Array ? bytesSource(file) : file;
  const source = (await isJson(given)) ? await jsonToRunFile(module, given) : given;
  const { offsets, physics } = await indexFile(module, source, salvage);
  return Recording.open(module, {
    entries: [...offsets.keys()],
    physics,
    source: { get: (entry) => source.read(offsets.get(entry) ?? 0, entry.size) },
  });
}
