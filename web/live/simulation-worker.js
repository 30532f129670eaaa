/** The worker that owns the live run. Its first message lists the plugins; the rest are requests. */
import { loadModule } from "../../wasm/load.js";
import { createLinkExtension } from "../remote/lab/lazy-link.js";
import { systemClock } from "./clock.js";
import { createRemotePlanner } from "./remote-planner.js";
import { createReplayExtension } from "./replay/extension.js";
import { Session } from "./session.js";

/** @import { PageMessage } from "./protocol.js" */

/** @param {string[]} plugins */
async function openSession(plugins) {
  const planner = createRemotePlanner({
    plugins,
    spawn: () => new Worker(new URL("./planner-worker.js", import.meta.url), { type: "module" }),
    onProgress: (fraction) => session.emit({ type: "progress", fraction }),
    onCrash: (error) => session.plannerLost(error),
  });
  const session = new Session({
    module: await loadModule(),
    clock: systemClock,
    planner,
    post: (message) => self.postMessage(message),
  });
  const replay = createReplayExtension(session.port);
  session.extend(replay, createLinkExtension(session, replay.keeper, plugins));
  return session;
}

self.onmessage = (/** @type {MessageEvent<{ plugins: string[] }>} */ first) => {
  const session = openSession(first.data.plugins);
  self.onmessage = (/** @type {MessageEvent<PageMessage>} */ { data }) => {
    session.then((opened) => opened.receive(data)).catch(reportError);
  };
};
