// Where a recording waits while it is made: a temporary file, or memory if there can be none.

import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../../web/live/protocol.js";
import { fileError } from "../files.js";
import { warn } from "../terminal.js";

/** @import { RecordEntry, RecordStore, StoredRecord } from "../../../web/recording/types.js" */

/** The file has no name, so that nothing is left however the command ends. */
function openNameless() {
  const path = join(tmpdir(), `fgc-${crypto.randomUUID()}.spool`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return file;
}

/** Once it has failed, no spool of this thread tries the temporary folder again. */
let hasRoom = true;

/** @implements {RecordStore} */
export class Spool {
  /** @type {number | undefined} */
  #file;
  #size = 0;
  /** @type {WeakMap<RecordEntry, number | Uint8Array>} An offset in the file, or the bytes. */
  #places = new WeakMap();

  /** @param {RecordEntry} entry */
  async get(entry) {
    const place = this.#places.get(entry) ?? new Uint8Array();
    if (typeof place !== "number") return place;
    const bytes = new Uint8Array(entry.size);
    return bytes.subarray(0, readSync(Number(this.#file), bytes, 0, entry.size, place));
  }

  /**
   * @param {StoredRecord[]} records
   * @returns {undefined} Nothing to wait for.
   */
  put(records) {
    for (const { entry, bytes } of records) {
      this.#places.set(entry, hasRoom ? this.#write(bytes) : bytes);
    }
  }

  /** @param {Uint8Array} bytes */
  #write(bytes) {
    try {
      this.#file ??= openNameless();
      writeFileSync(this.#file, bytes);
      this.#size += bytes.length;
      return this.#size - bytes.length;
    } catch (error) {
      hasRoom = false;
      const cause = messageOf(fileError("write", `in the temporary folder ${tmpdir()}`, error));
      warn(`${cause} The recording waits in memory instead; TMPDIR chooses another folder.`);
      return bytes;
    }
  }

  close() {
    if (this.#file !== undefined) closeSync(this.#file);
  }
}
