// Loads a user's own controllers and metrics into this process or worker.

import nodeModule from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { readInput } from "./files.js";
import * as hooks from "./plugin-resolver.js";

export const PLUGIN_LIMIT = 16 * 1024 * 1024;

/** @type {Record<string, import("./arguments.js").Option>} */
export const PLUGIN_OPTION = {
  plugin: { value: "FILE", repeat: true, help: "Load a module that adds controllers or metrics" },
};

/**
 * Imports each file. It may import "fgc-lab" from any folder, or export a default function, which
 * is called with the package's exports.
 * @param {string[]} paths
 */
export async function loadPlugins(paths) {
  if (paths.length === 0) return;
  const fgc = await import("../../index.js");
  // Node 22.15 brought registerHooks, and Node 26 deprecates register.
  const { registerHooks } = Object(nodeModule);
  if (registerHooks) registerHooks(hooks);
  else nodeModule.register("./plugin-resolver.js", import.meta.url);
  for (const path of paths) {
    readInput(path, PLUGIN_LIMIT);
    try {
      const plugin = await import(pathToFileURL(resolve(path)).href);
      if (typeof plugin.default === "function") await plugin.default(fgc);
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`The plugin ${path} failed to load: ${reason}`, { cause });
    }
  }
}
