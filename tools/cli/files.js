// Reading and writing the user's files: errors in plain words, and no half-written output.

import {
  accessSync,
  closeSync,
  constants,
  openSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

const MEBIBYTE = 1024 * 1024;

/** @type {Record<string, string>} */
const REASONS = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "part of its path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it is over the limit on a file's size",
};

/**
 * Words a system error for the user. Any other error is returned as it is.
 * @param {"read" | "write"} verb
 * @param {string} path
 * @param {unknown} cause
 */
export function fileError(verb, path, cause) {
  const { code, syscall, message } = /** @type {NodeJS.ErrnoException} */ (cause);
  if (!code || !syscall) return cause;
  return new Error(`Cannot ${verb} ${path}: ${REASONS[code] ?? message}.`, { cause });
}

/**
 * Reads a file or a pipe, giving up as soon as it proves too long.
 * @param {string} path "-" is the standard input.
 * @param {number} limit In bytes.
 */
export function readInput(path, limit) {
  const pieces = [];
  let file;
  try {
    file = path === "-" ? 0 : openSync(path, "r");
    for (let length = 0; length <= limit; ) {
      const piece = Buffer.allocUnsafe(MEBIBYTE / 4);
      const count = readSync(file, piece);
      if (count === 0) return Buffer.concat(pieces);
      pieces.push(piece.subarray(0, count));
      length += count;
    }
  } catch (error) {
    throw fileError("read", path, error);
  } finally {
    if (file) closeSync(file);
  }
  throw new Error(`Cannot read ${path}: it is over the limit of ${limit / MEBIBYTE} MiB.`);
}

/**
 * Refuses an output that could not be written, or that would replace an input. Call it before any
 * long work.
 * @param {string} path
 * @param {string[]} [inputs]
 */
export function checkOutput(path, inputs = []) {
  if (path === "") throw new Error("Cannot write a file with an empty name.");
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || path.endsWith("/")) {
      throw new Error(`Cannot write ${path}: it is a folder.`);
    }
    if (existing) accessSync(path, constants.W_OK);
    if (existing && !existing.isFile()) return;
    accessSync(dirname(path), constants.W_OK);
    const isTarget = (/** @type {string} */ input) => {
      const file = statSync(input, { throwIfNoEntry: false });
      return file && file.dev === existing?.dev && file.ino === existing.ino;
    };
    if (inputs.some(isTarget)) throw new Error(`Cannot write ${path}: it is also an input.`);
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/**
 * Writes beside the target and then renames, so that a failure leaves any older file as it was.
 * @param {string} path
 * @param {string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>} data
 */
export async function writeOutput(path, data) {
  checkOutput(path);
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = existing?.isFile() ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target).slice(0, 64)}.${process.pid}.part`);
  try {
    // A pipe or a device is written through: renaming would replace it with a file.
    if (existing && !existing.isFile()) return await writeFile(path, data);
    const file = await open(draft, "wx", existing?.mode);
    try {
      await writeFile(file, data);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw fileError("write", path, error);
  }
}
