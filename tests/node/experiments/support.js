// What the tests of experiments share. Their trials are a few milliseconds long.
import { runBenchmark } from "../../../index.js";
import { loadModule } from "../../../wasm/index.js";
import { field } from "../small-scenes.js";

export const module = await loadModule();

export const SEARCH = { algorithm: "cem", walkers: 8, horizon: 6, search_iterations: 2 };

/** On the field, the search reaches the gate and random actions do not. */
export const DUEL = { variants: [SEARCH, { algorithm: "random" }], seeds: 3, maxFrames: 180 };

export function bench(spec, options = {}) {
  const scene = options.scenes ? undefined : field();
  return runBenchmark({ module, scene, spec, ...options });
}

/** A report or its trials, without the one figure that varies. */
export function timeless(value) {
  return JSON.parse(
    JSON.stringify(value, (key, each) => (key === "planningMs" ? undefined : each)),
  );
}

export const hashesOf = (report, name) =>
  report.results.filter(({ variant }) => variant === name).map(({ hash }) => hash);
