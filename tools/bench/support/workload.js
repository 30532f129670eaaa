// The work that stepping figures are quoted on: rollouts of random actions from the scene's start.

import { readFileSync } from "node:fs";
import { Engine } from "../../../wasm/index.js";

/**
 * @import { FgcModule } from "../../../wasm/module.js"
 * @typedef {{ scene: object, worlds?: number, threads?: number, flatOut?: boolean }} Workload
 */

/**
 * @typedef {object} Gauge
 * @property {() => number} sample Times the work afresh, in world-frames per second.
 * @property {string} hash Of the last world, at the end of a rollout.
 */

export const WORLDS = 256;
export const STEPS = 32;
export const FRAMES = 6;
const TURNS = 15;

/**
 * @param {string} id
 * @returns {Record<string, unknown>}
 */
export function preset(id) {
  return JSON.parse(
    readFileSync(new URL(`../../../scenarios/${id}.json`, import.meta.url), "utf8"),
  );
}

/**
 * The same sequence as `fgc-native rate` draws.
 * @param {number} index
 */
function uniform(index) {
  let x = Math.imul(index + 1, 0x9e3779b9);
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {Engine["channels"][number]} channel */
function flatOutRange({ role, low, high, rest }) {
  if (role === "brake") return { low: rest, high: rest };
  return role === "throttle" ? { low: high / 2, high } : { low, high };
}

/**
 * One batch of actions for each step of a rollout.
 * @param {Engine} engine
 * @param {boolean} flatOut
 */
export function rolloutActions({ channels, worlds }, flatOut) {
  const ranges = flatOut ? channels.map(flatOutRange) : channels;
  const length = worlds * ranges.length;
  return Array.from({ length: STEPS }, (_, step) =>
    Float32Array.from({ length }, (_, i) => {
      const { low, high } = ranges[i % ranges.length];
      return low + uniform(step * length + i) * (high - low);
    }),
  );
}

/**
 * Calls of `work` per second, over one sample.
 * @param {() => unknown} work
 * @param {number} seconds The least length of the sample.
 */
export function callRate(work, seconds) {
  const start = performance.now();
  let calls = 0;
  do {
    work();
    calls++;
  } while (performance.now() - start < 1000 * seconds);
  return (1000 * calls) / (performance.now() - start);
}

/**
 * Each gauge's best sample, which is the one least disturbed. They take turns, because a shared
 * machine slows down for seconds at a time, which would otherwise fall on one of them alone.
 * @template {{ sample: () => number }} Sampled
 * @param {Sampled[]} gauges
 * @returns {(Sampled & { rate: number })[]}
 */
export function bestRates(gauges) {
  const measured = gauges.map((gauge) => ({ ...gauge, rate: 0 }));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const gauge of measured) gauge.rate = Math.max(gauge.rate, gauge.sample());
  }
  return measured;
}

/**
 * @param {FgcModule} module
 * @param {Workload} workload
 * @param {number} seconds
 * @returns {Gauge}
 */
export function steppingGauge(module, workload, seconds) {
  const { scene, worlds = WORLDS, threads = 1, flatOut = false } = workload;
  const engine = new Engine(module, JSON.stringify(scene), { worlds, threads });
  const actions = rolloutActions(engine, flatOut);
  const start = engine.getRows();
  const rollOut = () => {
    engine.setRows(start);
    for (const action of actions) engine.step(action, FRAMES);
  };
  rollOut();
  const sample = () => callRate(rollOut, seconds) * worlds * STEPS * FRAMES;
  return { sample, hash: engine.hash(worlds - 1) };
}

/** @param {{ quick?: boolean }} options */
export const sampleSeconds = ({ quick }) => (quick ? 0.015 : 0.08);

/**
 * @param {string} section
 * @param {string} name
 * @param {string} measure
 * @param {number} rate World-frames per second.
 */
export function rateRow(section, name, measure, rate) {
  return { section, name, measure, value: rate / 1e6, unit: "M world-frames/s" };
}
