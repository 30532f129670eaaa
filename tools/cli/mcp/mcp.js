// fgc mcp: the methods of `fgc serve` as the tools of a Model Context Protocol server.

import { resolve } from "node:path";
import { prepareServer, SERVER_OPTIONS } from "../remote/start.js";

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [],
  options: {
    folder: { value: "DIR", help: "Read and write only under this folder (default: this one)" },
    ...SERVER_OPTIONS,
  },
  about:
    "An AI agent's host starts this command, and talks to it on standard input and output. Its " +
    "tools are the methods of `fgc serve`, and its resources are the manual's references and the " +
    "presets. It ends when its input does.",
  examples: ["fgc mcp", "fgc mcp --folder ~/problems --threads 4"],

  async run(given) {
    const { threads, url } = await prepareServer(given);
    const folder = resolve(given.text("folder") ?? ".");
    // The SDK is slow to load, and --help has no use for it.
    const { serveTools } = await import("./server.js");
    await serveTools({ folder, threads, url });
  },
};
