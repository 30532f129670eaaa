/** The page's live run without a page: no pace, nothing to draw, and the planner in this thread. */
import { PlannerHost } from "../../live/planner-host.js";
import { Session } from "../../live/session.js";
import { recordChoice } from "../../recording/choice.js";
import { Recorder } from "../../recording/recorder.js";
import { RunMethods } from "./run-methods.js";

/** @import { FgcModule } from "../../../wasm/module.js" */
/** @import { RunExtension, RunPort } from "../../live/extension.js" */
/** @import { PlannerPort } from "../../live/planner-host.js" */
/** @import { RecordStore } from "../../recording/types.js" */

/**
 * @typedef {object} HeadlessPorts
 * @property {FgcModule} module
 * @property {() => Promise<void>} breathe Lets waiting messages in.
 * @property {() => RecordStore & { close(): void }} openStore For each run's recording.
 */

/** @implements {RunExtension} */
class Keeper {
  /** @type {Recorder | null} */
  recorder = null;
  #port;
  #openStore;
  /** @type {{ close(): void } | undefined} */
  #store;
  #hasNewController = false;

  /**
   * @param {RunPort} port
   * @param {HeadlessPorts["openStore"]} openStore
   */
  constructor(port, openStore) {
    this.#port = port;
    this.#openStore = openStore;
  }

  onStart() {
    const { scene, seed, algorithm, settings } = this.#port.setup();
    const info = { seed, controller: algorithm, settings };
    const store = this.#openStore();
    this.close();
    this.#store = store;
    this.recorder = new Recorder(this.#port.engine(), { scene, info });
    this.recorder.recording.attach(store);
  }

  /** @type {NonNullable<RunExtension["onFrame"]>} */
  onFrame = ({ action, terms, decision }) => {
    if (this.recorder && this.#hasNewController) {
      recordChoice(this.recorder.recording, this.#port.setup());
    }
    this.#hasNewController = false;
    this.recorder?.add({ kind: "step", action, frames: 1, decision }, { terms });
  };

  /** @type {NonNullable<RunExtension["onCommand"]>} */
  onCommand = (command) => this.recorder?.add(command);

  /** @type {NonNullable<RunExtension["onDecision"]>} */
  onDecision = ({ decision }, { tree }) => tree && this.recorder?.recording.addTree(decision, tree);

  onEdit() {
    this.recorder?.edit(this.#port.engine(), this.#port.setup().scene);
  }

  onController() {
    this.#hasNewController = true;
  }

  close() {
    this.#store?.close();
    this.#store = undefined;
  }
}

/** @param {HeadlessPorts} ports */
function localPlanner({ module, breathe }) {
  const backend = { kind: module.backend, threads: module.threads, reason: module.fallback ?? "" };
  const now = () => performance.now();
  const host = new PlannerHost({ module, backend, now, breathe, onProgress: () => {} });
  host.watch({ thinking: false, diagnostics: false, inspector: false });
  /** @type {Pick<PlannerPort, "configure" | "search" | "suspend" | "setThreads">} */
  const planner = {
    configure: (setup) => host.configure(setup),
    // Short searches would otherwise follow one another with no turn for a `stop` between them.
    search: (job, limits) => host.search(job, limits).finally(breathe),
    suspend: () => host.suspend(),
    setThreads: async () => backend,
  };
  return { host, planner: /** @type {PlannerPort} */ (planner) };
}

/**
 * @param {HeadlessPorts} ports
 * @returns {Promise<import("../json-rpc.js").Callee & { close(): void }>}
 */
export async function openHeadlessLab(ports) {
  const { module, breathe, openStore } = ports;
  const { host, planner } = localPlanner(ports);
  /** @type {import("../../live/clock.js").Clock} At an infinite speed, no frame has to wait. */
  const clock = {
    now: () => 0,
    after(_delay, wake) {
      let isWanted = true;
      breathe().then(() => isWanted && wake());
      return () => {
        isWanted = false;
      };
    },
  };
  const session = new Session({ module, clock, planner, post: () => {}, isWatched: false });
  const { port } = session;
  const keeper = new Keeper(port, openStore);
  const methods = new RunMethods(port, {
    recorder: () => keeper.recorder,
    hasControl: () => true,
    threads: () => module.threads,
  });
  session.extend(keeper, methods.observer);
  const pace = /** @type {const} */ ({ clock: "reproducible", speed: Infinity });
  await session.receive({ type: "set-clock", ...pace, id: 0, revision: 0 });
  return {
    call: (method, given) => methods.call(method, given),
    close() {
      host.dispose();
      keeper.close();
      if (keeper.recorder) port.world().dispose();
    },
  };
}
