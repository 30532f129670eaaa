// Recorded runs on disk, read as they are needed.

import { fstatSync, openSync, readSync } from "node:fs";
import { FgcError } from "../../wasm/native.js";
import { MAX_JSON_BYTES } from "../../web/recording/json-file.js";
import { openRun, PartialRunError } from "../../web/recording/run-file.js";
import { bytesSource } from "../../web/recording/sources.js";
import { SAMPLE_BYTES } from "../../web/scene/file-kinds.js";
import { fileError, readInput } from "./files.js";
import { refuseMistakenFile } from "./mistaken-file.js";

/** @import { ByteSource } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */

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
export async function openRunFile(module, path, { salvage, source = fileSource(path) } = {}) {
  try {
    return await naming(path, () => openRun(module, source, { salvage }));
  } catch (error) {
    const start = await source.read(0, Math.min(SAMPLE_BYTES, source.size));
    refuseMistakenFile(path, start, ["a recorded run", "a run as JSON"]);
    throw error;
  }
}
