/** Starting runs: from a scene, or again from the current set-up. */
import { resolveController } from "../../../controllers/defaults.js";
import { DEFAULT_SEED } from "../../../wasm/arguments.js";
import { requireScene } from "../../scene/checks.js";
import { sceneText } from "../../scene/document.js";

/** @import { FgcModule } from "../../../wasm/module.js" */
/** @import { RunClient } from "../../live/client.js" */
/** @import { LoadOptions } from "../panel.js" */
/** @import { SceneDocument, Store } from "../store.js" */

const DEFAULT_THREADS = 4;

/** @param {{ store: Store, client: RunClient, module: FgcModule }} parts */
export function createRuns({ store, client, module }) {
  /** @type {(() => Promise<boolean>)[]} */
  const guards = [];
  /** @type {Parameters<typeof start> | null} */
  let lastAsked = null;
  /** The status is forgotten when the worker fails; what it last said is needed to start again. */
  let lastStatus = store.get().status;
  store.subscribe(({ status }) => {
    lastStatus = status ?? lastStatus;
  });

  async function mayDiscardRun() {
    for (const guard of store.get().status ? guards : []) {
      if (!(await guard())) {
        return false;
      }
    }
    return true;
  }

  /**
   * @param {SceneDocument} document
   * @param {LoadOptions} options
   * @returns {Promise<boolean>} False when the user kept the current run.
   */
  async function start(document, options) {
    const { description } = requireScene(module, document);
    const { algorithm, settings } = options;
    const setup = {
      scene: sceneText(document),
      ...resolveController(description, { ...settings, algorithm }),
      seed: options.seed ?? store.get().run?.seed ?? DEFAULT_SEED,
      physics: options.physics,
      threads: lastStatus?.threads ?? DEFAULT_THREADS,
    };
    if (!(await mayDiscardRun())) {
      return false;
    }
    lastAsked = [document, options];
    await client.replaceRun({ type: "load", setup });
    store.set({ presetId: options.presetId ?? null, original: options.original ?? document });
    if (options.run) {
      store.set({ mode: "lab" });
      await client.send({ type: "run" });
    }
    return true;
  }

  /** @param {LoadOptions & { document?: SceneDocument }} [changes] */
  async function restart(changes = {}) {
    const { document, presetId, original, run } = store.get();
    if (!document || !lastStatus) {
      return lastAsked ? start(...lastAsked) : false;
    }
    const { algorithm, settings } = lastStatus;
    const current = { presetId, original: original ?? document, algorithm, settings };
    // A changed scene can reproduce no earlier run, so it gets the newest physics.
    const physics = changes.document ? undefined : run?.physics;
    return start(changes.document ?? document, { ...current, physics, ...changes });
  }

  return {
    start,
    restart,
    mayDiscardRun,
    guardRun: (/** @type {() => Promise<boolean>} */ guard) => void guards.push(guard),
  };
}
