// Loads the serial or the threaded module, in Node, a page or a worker.

import { checkInteger, MAX_THREADS } from "./arguments.js";
import { FgcModule } from "./module.js";
import { FgcError } from "./native.js";

// A threaded module that cannot start its workers hangs rather than fails.
const WATCHDOG_MS = 8000;
const WATCHDOG_MS_PER_THREAD = 250;

/** @typedef {{ default: (options?: object) => Promise<unknown> }} Glue */

/**
 * Where the builds come from; tests pass their own.
 * @typedef {{ serial: () => Promise<Glue>, threaded: () => Promise<Glue> }} Builds
 */

/** @type {Builds} */
const BUILDS = {
  serial: () => import("./dist/serial.mjs"),
  threaded: () => import("./dist/threaded.mjs"),
};

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} cause */
function loadFailure(cause) {
  const { code } = Object(cause);
  if (code === "ERR_MODULE_NOT_FOUND" || /ENOENT/.test(messageOf(cause))) {
    const advice =
      "Run `make wasm` in the fgc-lab folder, or install it again without --ignore-scripts.";
    return new FgcError("not_built", `The WebAssembly engine has not been built. ${advice}`);
  }
  if (globalThis.process && /Out of memory/.test(messageOf(cause))) {
    const advice = "Under `ulimit -v`, start Node with --disable-wasm-trap-handler.";
    return new FgcError("load_failed", `There is no memory for the engine. ${advice}`);
  }
  const reason = `The engine could not be loaded; it needs WebAssembly with SIMD: ${messageOf(cause)}`;
  return new FgcError("load_failed", reason);
}

/** Why this context cannot run threads, or null. */
function obstacleToThreads() {
  if (globalThis.crossOriginIsolated === false) return "the page is not cross-origin isolated";
  if (typeof SharedArrayBuffer === "undefined") return "shared memory is not available";
  // Node's workers inherit this flag, and then refuse to load a file.
  const isInline = globalThis.process?.execArgv?.some((flag) => flag.startsWith("--input-type"));
  if (isInline) return "Node starts no threads under --input-type";
  return null;
}

/**
 * @param {Builds} builds
 * @param {number} threads
 * @param {number} timeoutMs
 */
async function startThreaded(builds, threads, timeoutMs) {
  // Emscripten fills in the object that it is given, so the workers can be reached before it ends.
  /** @type {{ poolSize: number, PThread?: { terminateAllThreads(): void } }} */
  const instance = { poolSize: threads - 1 };
  const stopWorkers = () => instance.PThread?.terminateAllThreads();
  const starting = builds.threaded().then((glue) => glue.default(instance));
  let timer;
  const watchdog = new Promise((_, reject) => {
    const message = `the threads did not start within ${timeoutMs / 1000} s`;
    timer = setTimeout(() => reject(new Error(message)), timeoutMs);
  });
  try {
    return new FgcModule(await Promise.race([starting, watchdog]), { threads });
  } catch (error) {
    stopWorkers();
    starting.then(stopWorkers, () => {});
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A loader that keeps one serial module, and the threaded module with the largest pool so far.
 * @param {Builds} builds
 */
export function createLoader(builds) {
  /** @type {Promise<unknown> | undefined} */
  let serialInstance;
  /** @type {FgcModule | undefined} */
  let serial;
  /** @type {{ threads: number, loading: Promise<FgcModule> } | undefined} */
  let pool;

  async function loadSerial() {
    serialInstance ??= builds.serial().then((glue) => glue.default());
    try {
      const instance = await serialInstance;
      serial ??= new FgcModule(instance);
      return serial;
    } catch (error) {
      serialInstance = undefined;
      throw loadFailure(error);
    }
  }

  /** @type {Map<string, FgcModule>} One for each reason, so that retries hold no more memory. */
  const fallbacks = new Map();

  /** @param {string} fallback */
  async function fallBack(fallback) {
    await loadSerial();
    const module = fallbacks.get(fallback) ?? new FgcModule(await serialInstance, { fallback });
    fallbacks.set(fallback, module);
    return module;
  }

  /**
   * @param {{ threads?: number, timeoutMs?: number }} [options] `threads` counts the caller.
   *   `timeoutMs` is how long the threads are given to start.
   * @returns {Promise<FgcModule>}
   */
  return async function load({ threads = 1, timeoutMs } = {}) {
    checkInteger("threads", threads, 1, MAX_THREADS);
    if (threads === 1) return loadSerial();
    const obstacle = obstacleToThreads();
    if (obstacle) return fallBack(obstacle);
    if (!pool || pool.threads < threads) {
      const wait = timeoutMs ?? WATCHDOG_MS + threads * WATCHDOG_MS_PER_THREAD;
      pool = { threads, loading: startThreaded(builds, threads, wait) };
    }
    return pool.loading.catch((error) => fallBack(messageOf(error)));
  };
}

/**
 * Loads the engine, once for each context. Where threads cannot run it gives the serial module,
 * whose results are the same, and says why in `module.fallback`.
 */
export const loadModule = createLoader(BUILDS);
