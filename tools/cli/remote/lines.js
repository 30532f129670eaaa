// Splits a stream of bytes into lines, and never holds more than the longest allowed.

const NEWLINE = 0x0a;

/**
 * @param {number} limit In bytes.
 * @param {(line: string | null) => void} onLine Null for one that was over the limit.
 */
export function lineSplitter(limit, onLine) {
  /** @type {Buffer[]} */
  let pieces = [];
  let length = 0;

  /** @param {Buffer} piece */
  function keep(piece) {
    length += piece.length;
    if (length <= limit) pieces.push(piece);
  }

  function end() {
    const line = length > limit ? null : Buffer.concat(pieces).toString().trim();
    pieces = [];
    length = 0;
    if (line !== "") onLine(line);
  }

  /** @param {Buffer} bytes */
  function push(bytes) {
    let start = 0;
    for (let stop = bytes.indexOf(NEWLINE); stop >= 0; stop = bytes.indexOf(NEWLINE, start)) {
      keep(bytes.subarray(start, stop));
      end();
      start = stop + 1;
    }
    if (start < bytes.length) keep(bytes.subarray(start));
  }

  return { push, end };
}
