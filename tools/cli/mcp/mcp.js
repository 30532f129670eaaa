// fgc mcp: the methods of `fgc serve` as the tools of a Model Context Protocol server.

import { Console } from "node:console";
import { resolve } from "node:path";
import { MAX_THREADS } from "../../../wasm/arguments.js";
import { loadPlugins, PLUGIN_OPTION } from "../plugins.js";

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [],
  options: {
    folder: { value: "DIR", help: "Read and write only under this folder (default: this one)" },
    attach: { value: "URL", help: "Drive the page at the address that `fgc lab --remote` printed" },
    threads: { value: "N", help: "Plan on 1 to 64 threads; the run is the same (default: 1)" },
    ...PLUGIN_OPTION,
  },
  about:
    "An AI agent's host starts this command, and talks to it on standard input and output. Its " +
    "tools are the methods of `fgc serve`, and its resources are the manual's references and the " +
    "presets. It ends when its input does.",
  examples: ["fgc mcp", "fgc mcp --folder ~/problems --threads 4"],

  async run(given) {
    const threads = given.integer("threads", 1, MAX_THREADS);
    const folder = resolve(given.text("folder") ?? ".");
    // What a plugin prints must not be taken for a message.
    globalThis.console = new Console(process.stderr);
    await loadPlugins(given.list("plugin"));
    // The SDK is slow to load, and --help has no use for it.
    const { serveTools } = await import("./server.js");
    await serveTools({ folder, threads, url: given.text("attach") });
  },
};
