// Ctrl+C and SIGTERM. A thread hears signals only between pieces of work, so a command whose pieces
// may be long is given a thread of its own, and the main thread stays free to end it.

import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

/** What shells report for a command that Ctrl+C ended. */
export const INTERRUPTED = 130;
export const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM"]);

/** `timeout` and `npx` deliver one signal twice. A repeat within this time is not a second press. */
const ECHO_MS = 250;
/** How long the piece of work under way is given after SIGTERM, which nobody is there to repeat. */
const GRACE_MS = 2000;

/** @param {NodeJS.Signals} signal */
function endNow(signal) {
  process.stderr.write("\nfgc: Ended in the middle of its work. Unwritten files are lost.\n");
  process.removeAllListeners(signal).kill(process.pid, signal);
}

/**
 * The first signal calls `stop`. A second ends the process, as does a `stop` that takes too long.
 * @param {() => unknown} stop Resolves once the work has heard.
 */
function onSignals(stop) {
  /** @type {{ at: number, heard: Promise<unknown> } | undefined} */
  let first;
  /** @param {NodeJS.Signals} signal */
  function hear(signal) {
    if (first && performance.now() - first.at > ECHO_MS) return endNow(signal);
    const isUrgent = first !== undefined || signal === "SIGTERM";
    first ??= { at: performance.now(), heard: Promise.resolve(stop()) };
    if (!isUrgent) return;
    const deadline = setTimeout(endNow, GRACE_MS, signal).unref();
    first.heard.then(() => clearTimeout(deadline));
  }
  for (const signal of SIGNALS) process.on(signal, hear);
}

/**
 * From now on a signal asks the command to stop, where until now it ended the process.
 * @param {AbortController} stopper
 */
export function stopOnSignals(stopper) {
  if (!parentPort) return onSignals(() => stopper.abort());
  parentPort.once("message", () => {
    stopper.abort();
    parentPort?.postMessage("heard");
  });
  parentPort.unref();
  parentPort.postMessage("listening");
}

/**
 * Runs the command line again in a thread, whose output and signals pass through this one.
 * @param {URL} entry
 * @param {string[]} argv
 * @returns {Promise<number>} The exit status.
 */
export function runInThread(entry, argv) {
  const streams = [process.stdout, process.stderr];
  const terminals = streams.map(({ isTTY, columns }) => ({ isTTY, columns }));
  const thread = new Worker(entry, { argv, workerData: terminals, stdout: true, stderr: true });
  // Not `pipe`, which would stall the thread once a reader had gone.
  thread.stdout.on("data", (piece) => process.stdout.write(piece));
  thread.stderr.on("data", (piece) => process.stderr.write(piece));
  function stop() {
    thread.postMessage("stop");
    return new Promise((resolve) => thread.once("message", resolve));
  }
  thread.once("message", () => onSignals(stop));
  return new Promise((resolve, reject) => thread.on("exit", resolve).on("error", reject));
}

/** Tells a command's thread whether its output ends on a terminal. */
export function adoptTerminals() {
  if (isMainThread) return;
  Object.assign(process.stdout, workerData[0]);
  Object.assign(process.stderr, workerData[1]);
}
