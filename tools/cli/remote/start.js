// What `fgc serve` and `fgc mcp` both take, and do before their first message.

import { Console } from "node:console";
import { MAX_THREADS } from "../../../wasm/arguments.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";

export const SERVER_OPTIONS = {
  attach: { value: "URL", help: "Drive the page at the address that `fgc lab --remote` printed" },
  threads: { value: "N", help: "Plan on 1 to 64 threads; the run is the same (default: 1)" },
  ...PLUGIN_OPTION,
};

/** @param {import("../arguments.js").Arguments} given */
export async function prepareServer(given) {
  const threads = given.integer("threads", 1, MAX_THREADS);
  // What a plugin prints must not be taken for a message.
  globalThis.console = new Console(process.stderr);
  await loadPlugins(given.list("plugin"));
  return { threads, url: given.text("attach") };
}
