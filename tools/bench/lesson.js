// The laps of the lesson on CEM against MPPI in docs/learn/controllers.md. They are the same on any machine.

import { readFileSync } from "node:fs";
import { loadModule } from "../../wasm/index.js";
import { runEpisode } from "../../web/experiments/episode.js";
import { FIRST_SEED, median } from "./presets.js";

/** @import { FgcModule } from "../../wasm/module.js" */

/** @type {[algorithm: string, change: Record<string, number | boolean>][]} */
const VARIANTS = [
  ["cem", {}],
  ["mppi", {}],
  ["cem", { cem_elite_fraction: 0.02 }],
  ["mppi", { mppi_temperature: 0.001 }],
  ["cem", { cem_elite_fraction: 1 }],
  ["mppi", { mppi_temperature: 100 }],
  ["cem", { cem_warm_start: false }],
  ["mppi", { mppi_warm_start: false }],
  ["mppi", { mppi_correction: 1 }],
];

const SCENE = readFileSync(new URL("../../scenarios/racing.json", import.meta.url), "utf8");

/**
 * @param {FgcModule} module
 * @param {(typeof VARIANTS)[number]} variant
 * @param {number} seeds
 */
async function measure(module, [algorithm, settings], seeds) {
  /** @type {number[]} Of each decision's last round. */
  const sizes = [];
  /** @param {{ metrics: Record<string, number> }} decision */
  const onDecision = ({ metrics }) => sizes.push(metrics.effectiveSamples);
  const laps = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
    const run = await runEpisode({ module, scene: SCENE, algorithm, settings, seed, onDecision });
    if (run.success) laps.push(run.frames);
  }
  const meanSize = sizes.reduce((sum, size) => sum + size, 0) / sizes.length;
  const figures = [
    { measure: "effective sample size", value: meanSize, unit: "" },
    { measure: "laps finished", value: laps.length, unit: `of ${seeds}` },
    ...(laps.length > 0 ? [{ measure: "median lap", value: median(laps), unit: "frames" }] : []),
  ];
  const changes = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
  const name = [algorithm, ...changes].join(", ");
  return figures.map((figure) => ({ section: "CEM against MPPI", name, ...figure }));
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  const rows = [];
  for (const variant of quick ? VARIANTS.slice(0, 2) : VARIANTS) {
    rows.push(...(await measure(module, variant, quick ? 1 : 10)));
  }
  return rows;
}
