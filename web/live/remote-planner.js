/** A planner in a worker of its own, which is replaced when it fails or needs more threads. */
import { OpenCalls } from "./calls.js";

/** @import { Answer } from "./calls.js" */
/** @import { PlannerCall, PlannerPort } from "./planner-host.js" */
/** @import { Backend, Setup, Watch } from "./protocol.js" */

/** @typedef {{ threads: number, plugins: string[] }} PlannerStart */
/** @typedef {PlannerCall | "handOver" | "takeOver"} HostCall */
/** @typedef {{ method: HostCall | "suspend" | "watch", id: number, values: unknown[] }} PlannerMessage */

/** A planner that is still busy this long after being told to change is taken to be stuck. */
const STUCK_MS = 3000;

/**
 * @param {{ spawn: () => Worker, plugins: string[], onProgress: (fraction: number) => void,
 *   onCrash: (error: Error) => void }} ports
 * @returns {PlannerPort}
 */
export function createRemotePlanner({ spawn, plugins, onProgress, onCrash }) {
  const calls = new OpenCalls();
  /** @type {Worker | null} */
  let worker = null;
  let threads = 0;
  let searches = 0;
  /** @type {Setup | null} The last that was accepted. */
  let accepted = null;
  /** @type {Backend | null} */
  let backend = null;
  /** @type {Watch | null} */
  let watched = null;
  /** @type {Promise<void> | null} While the controller moves to another worker. */
  let moving = null;

  /**
   * Holds `work` back until no move is under way.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T>}
   */
  function inOrder(work) {
    return moving ? moving.then(() => inOrder(work)) : work();
  }

  /** @param {Error} error */
  function stop(error) {
    worker?.terminate();
    worker = null;
    calls.rejectAll(error);
  }

  /** @param {string} cause */
  function crash(cause) {
    const error = new Error(`The planner stopped: ${cause}. Press Run to start it again.`);
    stop(error);
    onCrash(error);
  }

  /** @param {number} count */
  function start(count) {
    stop(new Error("The planner was restarted."));
    threads = count;
    worker = spawn();
    worker.onmessage = (/** @type {MessageEvent<Answer | number>} */ { data }) =>
      typeof data === "number" ? onProgress(data) : calls.settle(data);
    worker.onerror = (event) => {
      event.preventDefault();
      crash(event.message || "its script could not be loaded");
    };
    worker.postMessage({ threads, plugins });
    if (watched) {
      tell("watch", watched);
    }
  }

  /**
   * @param {"suspend" | "watch"} method
   * @param {unknown[]} values
   */
  function tell(method, ...values) {
    worker?.postMessage({ method, id: 0, values });
  }

  /**
   * @param {HostCall} method
   * @param {unknown[]} values
   */
  function call(method, values) {
    return calls.call((id) => worker?.postMessage({ method, id, values }));
  }

  /** @param {Setup} setup */
  async function configure(setup) {
    const busy = searches > 0 && worker && setup.threads === threads;
    if (!worker || setup.threads !== threads) {
      start(setup.threads);
    }
    if (setup.scene !== accepted?.scene) {
      accepted = setup;
    }
    const stuck = new Error("The planner did not stop.");
    const watchdog = busy ? setTimeout(() => stop(stuck), STUCK_MS) : undefined;
    try {
      backend = /** @type {Backend} */ (await call("configure", [setup]));
      accepted = setup;
      return backend;
    } catch (error) {
      if (error !== stuck) {
        throw error;
      }
      return configure(setup);
    } finally {
      clearTimeout(watchdog);
    }
  }

  /**
   * Moves the controller, with its memory and its search, so that the run stays the same.
   * @param {number} count
   */
  async function move(count) {
    if (!accepted) {
      throw new Error("The planner has no controller.");
    }
    if (worker && backend && count === threads) {
      return backend;
    }
    const memory = worker ? await handOver() : null;
    const obtained = await configure({ ...accepted, threads: count });
    if (memory) {
      await call("takeOver", [memory]);
    }
    return obtained;
  }

  function handOver() {
    const watchdog = setTimeout(() => crash("it did not answer"), STUCK_MS);
    return call("handOver", []).finally(() => clearTimeout(watchdog));
  }

  /** @param {number} count */
  function setThreads(count) {
    const moved = move(count);
    const arrive = () => {
      moving = null;
    };
    moving = moved.then(arrive, arrive);
    return moved;
  }

  /**
   * @template {PlannerCall} Name
   * @param {Name} method
   */
  function remote(method) {
    const send = (/** @type {unknown[]} */ values) => {
      if (accepted && (!worker || threads !== accepted.threads)) {
        // If this fails, so does the call behind it, and that is reported.
        configure(accepted).catch(() => {});
      }
      return call(method, values);
    };
    const forward = (/** @type {unknown[]} */ ...values) => inOrder(() => send(values));
    return /** @type {PlannerPort[Name]} */ (forward);
  }

  return {
    configure: (setup) => inOrder(() => configure(setup)),
    setThreads: (count) => inOrder(() => setThreads(count)),
    checkpoint: remote("checkpoint"),
    restore: remote("restore"),
    advanceWave: remote("advanceWave"),
    checkpointWave: remote("checkpointWave"),
    restoreWave: remote("restoreWave"),
    search(job, limits) {
      searches++;
      return remote("search")(job, limits).finally(() => searches--);
    },
    suspend: () => void inOrder(async () => tell("suspend")),
    watch(watch) {
      watched = watch;
      tell("watch", watch);
    },
  };
}
