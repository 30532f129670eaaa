// The commands of `fgc`, in the order of its help. Each is loaded only when it is used.

/**
 * @typedef {object} Entry
 * @property {string} summary
 * @property {boolean} [inThread] It has long pieces of work: see interruption.js.
 * @property {() => Promise<{ command: import("./arguments.js").Command }>} load
 */

/** @type {Record<string, Entry>} */
export const COMMANDS = {
  lab: { summary: "Serve the lab's page on this computer", load: () => import("./lab/lab.js") },
  run: {
    summary: "Play one episode of a scene",
    inThread: true,
    load: () => import("./run/run.js"),
  },
  train: {
    summary: "Train a policy on one scene or several",
    load: () => import("./train/train.js"),
  },
  serve: {
    summary: "Be driven by another program, over JSON-RPC",
    load: () => import("./remote/serve.js"),
  },
  mcp: { summary: "Be driven by an AI agent, over MCP", load: () => import("./mcp/mcp.js") },
  bench: {
    summary: "Compare controllers over many trials",
    load: () => import("./bench/bench.js"),
  },
  merge: { summary: "Join the shards of a comparison", load: () => import("./bench/merge.js") },
  validate: { summary: "Check a scene", load: () => import("./scene/validate.js") },
  verify: { summary: "Prove a run by simulating it again", load: () => import("./verify.js") },
  info: { summary: "Check a saved file and say what is in it", load: () => import("./info.js") },
  export: {
    summary: "Write a run as a figure, CSV, JSON or a state",
    load: () => import("./export.js"),
  },
  "import-track": {
    summary: "Build a circuit from a centre line in a CSV file",
    load: () => import("./scene/import-track.js"),
  },
  "import-mjcf": {
    summary: "Build a scene from a planar MuJoCo model",
    load: () => import("./scene/import-mjcf.js"),
  },
  generate: {
    summary: "Make a circuit or a cave from a seed",
    load: () => import("./scene/generate.js"),
  },
};
