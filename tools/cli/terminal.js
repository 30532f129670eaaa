// Writing to a person's terminal.

/**
 * Replaces control characters, so that text from a file cannot send the terminal commands.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(/[^\P{Cc}\n]/gu, "\ufffd");
}

/** @param {string} message */
export function warn(message) {
  clearStatus();
  console.error(`warning: ${printable(message)}`);
}

const STATUS_INTERVAL_MS = 100;
let statusShownAt = Number.NEGATIVE_INFINITY;

/**
 * Keeps one line of progress on the terminal, and writes nothing to a file or a pipe.
 * @param {() => string} line Called at most ten times a second.
 */
export function showStatus(line) {
  if (!process.stderr.isTTY || performance.now() - statusShownAt < STATUS_INTERVAL_MS) return;
  statusShownAt = performance.now();
  const width = (process.stderr.columns || 80) - 1;
  process.stderr.write(`\r${printable(line()).slice(0, width)}\x1b[K`);
}

export function clearStatus() {
  if (Number.isFinite(statusShownAt)) process.stderr.write("\r\x1b[K");
  statusShownAt = Number.NEGATIVE_INFINITY;
}

/**
 * A number with its noun, as in "1 frame" and "12,000 frames".
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}
