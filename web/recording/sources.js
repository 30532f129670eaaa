/** Bytes to read a run from. */

/** @import { ByteSource } from "../../wasm/formats.js" */

/** A read from a Blob costs about the same whatever its size, up to this. */
const WINDOW_BYTES = 1 << 20;

/**
 * @param {Uint8Array} bytes
 * @returns {ByteSource}
 */
export function bytesSource(bytes) {
  return {
    size: bytes.length,
    // A copy, because IndexedDB would store the whole buffer behind a view.
    read: async (offset, size) => new Uint8Array(bytes.subarray(offset, offset + size)),
  };
}

/**
 * Reads a Blob or a File as it is needed, so that a long run takes no memory.
 * @param {Blob} blob
 * @returns {ByteSource}
 */
export function blobSource(blob) {
  let window = { start: 0, bytes: new Uint8Array() };
  return {
    size: blob.size,
    async read(offset, size) {
      if (offset < window.start || offset + size > window.start + window.bytes.length) {
        const piece = blob.slice(offset, offset + Math.max(size, WINDOW_BYTES));
        window = { start: offset, bytes: new Uint8Array(await piece.arrayBuffer()) };
      }
      return window.bytes.slice(offset - window.start, offset - window.start + size);
    },
  };
}

/**
 * @param {Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>} pieces
 * @returns {Promise<Blob>}
 */
export async function collect(pieces) {
  const parts = [];
  for await (const piece of pieces) {
    parts.push(/** @type {string | Uint8Array<ArrayBuffer>} */ (piece));
  }
  return new Blob(parts);
}
