/** Starts the workers of web/learning/worker.js. */
import { WorkerLost } from "../../experiments/benchmark.js";
import { WorkerCalls } from "../../experiments/worker-calls.js";

/** @import { News } from "../../learning/worker.js" */

/** @param {(news: News) => void} [onNews] */
export function startWorker(onNews) {
  const worker = new Worker(new URL("../../learning/worker.js", import.meta.url), {
    type: "module",
  });
  return new WorkerCalls(worker, onNews);
}

/** @type {WorkerCalls | undefined} */
let assistant;

/**
 * Has a short job done beside the training. A worker that fails is replaced for the next.
 * @param {"film" | "companionKind"} method
 * @param {unknown[]} values
 */
export async function ask(method, ...values) {
  assistant ??= startWorker();
  const asked = assistant;
  try {
    return await asked.call(method, ...values);
  } catch (error) {
    if (error instanceof WorkerLost && assistant === asked) assistant = undefined;
    throw error;
  }
}
