/** Starts the page. */
import { loadModule } from "../../wasm/load.js";
import { loadPlugins } from "../live/plugins.js";
import { messageOf } from "../live/protocol.js";
import { createApp } from "./shell/app.js";
import { mountShell } from "./shell/layout.js";
import { preferredStyle, wearStyle } from "./shell/style.js";

/**
 * The list is empty on a static host; `fgc lab --plugin` serves its own.
 * @returns {Promise<string[]>}
 */
async function listPlugins() {
  try {
    const paths = await (await fetch("./plugins.json")).json();
    return paths.map((/** @type {string} */ path) => new URL(path, location.href).href);
  } catch {
    return [];
  }
}

async function start() {
  const style = preferredStyle();
  wearStyle(style);
  const [module, plugins] = await Promise.all([loadModule(), listPlugins()]);
  const failures = await loadPlugins(plugins);
  const app = createApp({ module, plugins, style });
  for (const text of failures) {
    app.notify({ level: "error", text });
  }
  await mountShell(app);
  // For the browser's console, and for tests.
  Object.assign(globalThis, { fgcApp: app });
}

start().catch((error) => {
  const line = document.getElementById("start-up-text");
  line?.replaceChildren(
    `The lab could not start: ${messageOf(error)} Reload the page, in a browser with WebAssembly SIMD.`,
  );
  console.error(error);
});
