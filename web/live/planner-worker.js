/** The worker that searches. Its first message says how many threads to start. */
import { loadModule } from "../../wasm/load.js";
import { answer } from "./calls.js";
import { nextTask } from "./clock.js";
import { PlannerHost } from "./planner-host.js";
import { loadPlugins } from "./plugins.js";

/** @import { PlannerMessage, PlannerStart } from "./remote-planner.js" */

/** @param {PlannerStart} start */
async function openHost({ threads, plugins }) {
  // The page has already told the user of any plugin that fails.
  const [module] = await Promise.all([loadModule({ threads }), loadPlugins(plugins)]);
  return new PlannerHost({
    module,
    backend: { kind: module.backend, threads: module.threads, reason: module.fallback ?? "" },
    now: () => performance.now(),
    breathe: nextTask,
    onProgress: (fraction) => self.postMessage(fraction),
  });
}

self.onmessage = (/** @type {MessageEvent<PlannerStart>} */ first) => {
  const opened = openHost(first.data);
  self.onmessage = async (/** @type {MessageEvent<PlannerMessage>} */ { data }) => {
    const work = async () => {
      const host = await opened;
      return Reflect.apply(host[data.method], host, data.values);
    };
    self.postMessage(await answer(data.id, work));
  };
};
