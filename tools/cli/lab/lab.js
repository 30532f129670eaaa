// fgc lab: serves the built page to this computer alone.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../arguments.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";
import { serveLab } from "./server.js";

const SITE = fileURLToPath(new URL("../../../dist", import.meta.url));
const DEFAULT_PORT = 8080;
const PORTS_TRIED = 20;

/**
 * Saved runs belong to an address, so the usual port comes first, and its neighbours only when it
 * is taken. A port that was asked for is never swapped.
 * @param {number | undefined} wanted
 * @param {string[]} plugins
 */
async function listen(wanted, plugins) {
  for (let port = wanted ?? DEFAULT_PORT; ; port++) {
    try {
      return await serveLab({ site: SITE, port, plugins });
    } catch (error) {
      const { code } = Object(error);
      if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
      if (wanted === undefined && port < DEFAULT_PORT + PORTS_TRIED) continue;
      const problem = code === "EACCES" ? "needs more privileges" : "is in use";
      throw new Error(`Port ${port} ${problem}. Choose another with --port, or --port 0 for any.`);
    }
  }
}

/**
 * @param {number | undefined} port
 * @param {string[]} plugins
 * @param {string} folder
 */
async function serveRemotely(port, plugins, folder) {
  const { createRelay } = await import("../remote/relay.js");
  const relay = await createRelay(folder);
  const { server, url } = await listen(port, plugins);
  const { page, program } = relay.listenTo(server, url);
  console.log(`FGC Lab is at ${page} (Ctrl+C stops it)\nPrograms connect to ${program}`);
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [],
  options: {
    port: { value: "N", help: `0 takes any (default: the first free one from ${DEFAULT_PORT})` },
    remote: { help: "Let a program drive the page's run, over a WebSocket" },
    folder: {
      value: "DIR",
      help: "The program's files must be under it (default: the current one)",
    },
    ...PLUGIN_OPTION,
  },
  about:
    "The page is served on 127.0.0.1 only, with the isolation headers that let it plan on " +
    "several threads. Reload the page to pick up an edited plugin. With --remote, two addresses " +
    "are printed, the page's and the program's. Both hold a token, which is new at each start.",
  examples: ["fgc lab", "fgc lab --remote", "fgc lab --port 9000 --plugin my-controller.js"],
  async run(given) {
    const port = given.integer("port", 0, 65535);
    const plugins = given.list("plugin");
    if (given.has("folder") && !given.has("remote")) {
      throw new UsageError("--folder goes with --remote.");
    }
    // A plugin's faults are easier to read here than in a worker's console.
    await loadPlugins(plugins);
    if (!existsSync(join(SITE, "index.html"))) {
      throw new Error("The page has not been built. Run `make build` in the fgc-lab folder.");
    }
    if (given.has("remote")) return serveRemotely(port, plugins, given.text("folder") ?? ".");
    const { url } = await listen(port, plugins);
    console.log(`FGC Lab is at ${url} (Ctrl+C stops it)`);
  },
};
