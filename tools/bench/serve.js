// The round trip of one `step` through `fgc serve`: from writing the request to parsing the reply.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../cli/main.js", import.meta.url));
const SCENES = ["cartpole", "racing", "harvest", "walker"];
/** A run is opened afresh after this many, or at a death, so that the world keeps moving. */
const STEPS_A_RUN = 300;

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {string[]} words Node's. */
function startServer(words) {
  const child = spawn(process.execPath, words, { stdio: ["pipe", "pipe", "inherit"] });
  /** @type {(line: string) => void} */
  let hear = () => {};
  createInterface({ input: child.stdout }).on("line", (line) => hear(line));
  return {
    /** @type {(method: string, params: object) => Promise<any>} */
    call: (method, params) =>
      new Promise((resolve, reject) => {
        hear = (line) => {
          const { result, error } = JSON.parse(line);
          if (error) reject(new Error(error.message));
          else resolve(result);
        };
        child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
      }),
    close: () => once(child.stdin.end() && child, "exit"),
  };
}

/**
 * @param {ReturnType<typeof startServer>} server
 * @param {string} scene
 * @returns {Promise<number[]>} Milliseconds for each step that moved the world.
 */
async function timeRun(server, scene) {
  /** @type {{ channels?: { low: number, high: number }[] }} */
  const { channels = [] } = (await server.call("open", { scene })) ?? {};
  const times = [];
  for (let step = 0; step < STEPS_A_RUN; step++) {
    const share = 0.5 + 0.1 * Math.cos(step / 5);
    const action = channels.map(({ low, high }) => low + share * (high - low));
    const began = performance.now();
    const reply = await server.call("step", { action, frames: 1 });
    times.push(performance.now() - began);
    if (reply?.dead) break;
  }
  return times;
}

/**
 * @param {string} name
 * @param {string[]} words
 * @param {number} steps To time, after as many to warm up.
 */
async function timeSteps(name, words, steps) {
  const server = startServer(words);
  const all = [];
  while (all.length < 2 * steps) all.push(...(await timeRun(server, name)));
  await server.close();
  const times = all.slice(steps);
  // A shared machine slows down for seconds at a time, and its quickest stretch shows the least of that.
  const stretches = Array.from({ length: Math.floor(steps / STEPS_A_RUN) }, (_, index) =>
    median(times.slice(index * STEPS_A_RUN, (index + 1) * STEPS_A_RUN)),
  );
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const row = { section: "A step through fgc serve", name, unit: "ms" };
  return [
    { ...row, measure: "median round trip", value: median(times) },
    {
      ...row,
      measure: `median of the best ${STEPS_A_RUN} in a row`,
      value: Math.min(...stretches),
    },
    { ...row, measure: "mean round trip", value: mean },
  ];
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const steps = quick ? 3000 : 10_000;
  const rows = [];
  for (const scene of SCENES) rows.push(...(await timeSteps(scene, [MAIN, "serve"], steps)));
  const echo = ["-e", "process.stdin.on('data', (bytes) => process.stdout.write(bytes))"];
  return [...rows, ...(await timeSteps("the pipes alone", echo, steps))];
}
