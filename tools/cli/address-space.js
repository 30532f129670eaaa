// Node reserves 10 GB of addresses for each WebAssembly memory, so that the processor catches stray
// accesses. Under `ulimit -v`, as on clusters, it must be started with a flag that checks them instead.

import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { SIGNALS } from "./interruption.js";

const FLAG = "--disable-wasm-trap-handler";
/** Only Linux enforces the limit. */
const LIMITS = "/proc/self/limits";

const GIBIBYTE = 2 ** 30;
const WASM_PAGE_BYTES = 2 ** 16;

/** In bytes. */
function addressLimit() {
  if (!existsSync(LIMITS)) return Infinity;
  return Number(readFileSync(LIMITS, "utf8").match(/^Max address space +(\d+)/m)?.[1] ?? Infinity);
}

export function needsRestart() {
  const flags = [...process.execArgv, process.env.NODE_OPTIONS ?? ""];
  if (flags.some((flag) => flag.includes(FLAG))) return false;
  return addressLimit() < Infinity && process.allowedNodeEnvironmentFlags.has(FLAG);
}

/**
 * Each engine reserves all the memory that it may grow to, and Node crashes when a later thread then
 * finds none. So the engines share half of the limit, and the threads have the rest.
 * @param {number} wanted Threads with an engine each, beside this one.
 * @returns {number} How many fit.
 */
export function shareAddresses(wanted) {
  const limit = addressLimit();
  const threads = Math.max(1, Math.min(wanted, Math.floor(limit / GIBIBYTE) - 2));
  const share = limit / 2 / (threads + 1);
  if (share < 2 * GIBIBYTE) {
    setFlagsFromString(`--wasm-max-mem-pages=${Math.floor(share / WASM_PAGE_BYTES)}`);
  }
  return threads;
}

/** The standard streams, and those that a shell's `<(…)` names on the command line. */
function inheritedFiles() {
  const named = process.argv.map((word) => Number(word.match(/\/fd\/(\d{1,3})$/)?.[1] ?? 0));
  const files = [0, 1, 2, ...named.filter((file) => existsSync(`/dev/fd/${file}`))];
  const length = Math.max(...files) + 1;
  return Array.from({ length }, (_, file) => (files.includes(file) ? file : "ignore"));
}

/**
 * Runs the same command line under the flag, and ends as that process does.
 * @returns {Promise<number>} The exit status.
 */
export function restart() {
  const words = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  // The C library would reserve another 64 MB for each thread.
  const env = { MALLOC_ARENA_MAX: "2", ...process.env };
  const child = spawn(process.execPath, words, { env, stdio: inheritedFiles() });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", (status, signal) => {
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
      resolve(status ?? 1);
    });
  });
}
