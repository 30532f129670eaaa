// Recorded runs on disk: reading one as it is needed, and spooling one while it is made.

import {
  closeSync,
  fstatSync,
  mkdtempSync,
  openSync,
  readSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FgcError } from "../../wasm/native.js";
import { MAX_JSON_BYTES } from "../../web/recording/json-file.js";
import { openRun, PartialRunError } from "../../web/recording/run-file.js";
import { bytesSource } from "../../web/recording/sources.js";
import { fileError, readInput } from "./files.js";

/** @import { ByteSource } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { RecordEntry, RecordStore } from "../../web/recording/types.js" */

export const RUN_OPERAND = { name: "RECORDING", help: "A .fgcrec or .fgclab file" };
export const SALVAGE_OPTION = { help: "Use the whole chunks of a truncated or damaged file" };

/**
 * @param {number} file
 * @param {number} offset
 * @param {number} size
 */
function readAt(file, offset, size) {
  const bytes = new Uint8Array(size);
  return bytes.subarray(0, readSync(file, bytes, 0, size, offset));
}

/**
 * A file stays open until the command ends. A pipe cannot be read twice, so it is read whole.
 * @param {string} path "-" is the standard input.
 * @returns {ByteSource}
 */
export function fileSource(path) {
  try {
    const file = path === "-" ? 0 : openSync(path, "r");
    const status = fstatSync(file);
    if (!status.isFile()) return bytesSource(readInput(path, MAX_JSON_BYTES));
    return { size: status.size, read: async (offset, size) => readAt(file, offset, size) };
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/**
 * Puts a file's name to the refusal of it.
 * @template T
 * @param {string} path
 * @param {() => T | Promise<T>} read
 */
export async function naming(path, read) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof FgcError)) throw error;
    const advice = error instanceof PartialRunError ? " Add --salvage to use them." : "";
    throw new FgcError(error.code, `Cannot open ${path}. ${error.message}${advice}`);
  }
}

/**
 * @param {FgcModule} module
 * @param {string} path
 * @param {{ salvage?: boolean, source?: ByteSource }} [options]
 */
export function openRunFile(module, path, { salvage, source = fileSource(path) } = {}) {
  return naming(path, () => openRun(module, source, { salvage }));
}

/**
 * A store in a temporary file that has no name, so that nothing is left however the command ends.
 * @returns {RecordStore & { close(): void }}
 */
export function createSpool() {
  const folder = mkdtempSync(join(tmpdir(), "fgc-"));
  const file = openSync(join(folder, "spool"), "w+");
  rmSync(folder, { recursive: true });
  /** @type {WeakMap<RecordEntry, number>} */
  const offsets = new WeakMap();
  let size = 0;
  return {
    get: async (entry) => readAt(file, offsets.get(entry) ?? size, entry.size),
    put(records) {
      size = fstatSync(file).size;
      for (const { entry, bytes } of records) {
        writeFileSync(file, bytes);
        offsets.set(entry, size);
        size += bytes.length;
      }
    },
    close: () => closeSync(file),
  };
}
