// The round trip of one `step` through `fgc serve`: from writing the request to parsing the reply.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../cli/main.js", import.meta.url));
const SCENES = ["cartpole", "racing", "harvest", "walker"];
/** Short enough that no world has died, or come to rest, by its end. */
const STEPS_A_RUN = 300;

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
  const times = all.slice(steps).sort((a, b) => a - b);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const row = { section: "A step through fgc serve", name, unit: "ms" };
  return [
    { ...row, measure: "median round trip", value: times[times.length >> 1] },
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
