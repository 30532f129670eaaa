/** Puts together what the shell gives its panels. */
import { leadingFile } from "../file-routes.js";
import { createStore, initialState } from "../store.js";
import { Connection } from "./connection.js";
import { createMessages } from "./messages.js";
import { PanelHost } from "./panel-host.js";
import { createRuns } from "./runs.js";
import { Viewport } from "./viewport.js";

/** @import { FgcModule } from "../../../wasm/module.js" */
/** @import { App } from "../panel.js" */

/** @typedef {App & { panels: PanelHost, viewport: Viewport, openLink(): Promise<boolean> }} Shell */

/**
 * @param {{ module: FgcModule, plugins: string[], style: "dark" | "light" }} options
 * @returns {Shell}
 */
export function createApp({ module, plugins, style }) {
  const store = createStore({ ...initialState(), style });
  const { notify, confirm, attempt, attemptAnew } = createMessages(store);
  const connection = new Connection(store, {
    plugins,
    notify,
    onCrash: (cause) =>
      notify({
        level: "error",
        key: "run",
        text: `The simulation stopped: ${cause}. Your scene and settings are kept.`,
        action: { label: "Restart", run: () => app.restart() },
      }),
  });
  const { client } = connection;
  const runs = createRuns({ store, client, module });
  const viewport = new Viewport(store, connection);
  /** @type {Map<string, (value: string) => unknown>} */
  const linkOpeners = new Map();

  /** Hands the fragment, `#name=value`, to whoever asked for that name. True if someone had. */
  async function openLink() {
    const [, name = "", value = ""] = location.hash.match(/^#([^=]*)=?(.*)$/) ?? [];
    await attempt(() => app.panels.loadForLink(name));
    const open = linkOpeners.get(name);
    await attempt(() => open?.(value));
    return open !== undefined;
  }

  /** @param {File[]} files */
  async function openFiles(files) {
    const { file, includes, hasRivals } = await leadingFile(files);
    if (hasRivals) {
      notify({ text: `The lab opens one file at a time, so only ${file.name} is read.` });
    }
    await app.panels.openFile(file, includes);
  }

  /** @type {Shell} */
  const app = {
    store,
    module,
    plugins,
    viewport,
    notify,
    confirm,
    attempt: attemptAnew,
    openLink,
    panels: new PanelHost(store, () => app),
    view: () => viewport.view,
    viewHost: viewport.host,
    pose: () => connection.shown?.pose ?? null,
    showGuest: (world, options) => viewport.showGuest(world, options),
    send: (request) => client.send(request),
    command: (request) => attempt(() => client.send(request)),
    replaceRun: async (request) => {
      const reply = await client.replaceRun(request);
      store.set({ presetId: null, original: null });
      return reply;
    },
    on: (type, listener) => client.on(type, listener),
    loadScene: async (scene, options = {}) =>
      (await attempt(() => runs.start(scene, options))) ?? false,
    restart: async (changes) => (await attempt(() => runs.restart(changes))) ?? false,
    guardRun: runs.guardRun,
    mayDiscardRun: runs.mayDiscardRun,
    openFile: async (...files) => void (await attemptAnew(() => openFiles(files))),
    onLink: (name, open) => void linkOpeners.set(name, open),
  };
  return app;
}
