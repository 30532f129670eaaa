// Bytes inside JSON, alike in Node and in a worker.

/** Few enough to pass as the arguments of one call. */
const PIECE_BYTES = 8192;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let binary = "";
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    binary += String.fromCharCode(...bytes.subarray(start, start + PIECE_BYTES));
  }
  return btoa(binary);
}

/**
 * @param {string} text
 * @param {string} name What to call it in an error.
 */
export function fromBase64(text, name) {
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    throw new Error(`${name} is not base64.`);
  }
}
