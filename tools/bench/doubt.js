// The runs of "Planning under doubt" in docs/learn/controllers.md. They are the same on any machine.

import { runEpisode } from "../../web/experiments/episode.js";
import { FIRST_SEED, median } from "./presets.js";
import scene from "./support/ledge.json" with { type: "json" };

const SEARCH = { walkers: 32, search_iterations: 4, horizon: 30, frames: 8 };
const DOUBT = { doubt_draws: 5, doubt_parameters: "grip:0.45" };

/** @type {[name: string, grip: number, settings: Record<string, number | string>][]} */
const VARIANTS = [
  ["knows the grip", 0.6, {}],
  ["trusts a wrong grip", 1, {}],
  ["trusts a wrong grip, five times the samples", 1, { walkers: 160 }],
  ["doubts it, mean", 1, DOUBT],
  ["doubts it, worst", 1, { ...DOUBT, doubt_measure: "worst" }],
  [
    "doubts it too little, worst",
    1,
    { ...DOUBT, doubt_measure: "worst", doubt_parameters: "grip:0.1" },
  ],
];

/**
 * @param {(typeof VARIANTS)[number]} variant
 * @param {number} seeds
 */
async function measure([name, grip, changes], seeds) {
  const options = { scene, settings: { ...SEARCH, ...changes }, planningParameters: { grip } };
  const runs = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
    runs.push(await runEpisode({ ...options, seed }));
  }
  const times = runs.filter((run) => run.success).map((run) => run.frames);
  const falls = runs.filter((run) => run.outcome === "death").length;
  const figures = [
    { measure: "stopped at the mark", value: times.length, unit: `of ${seeds}` },
    { measure: "fell", value: falls, unit: `of ${seeds}` },
    ...(times.length > 0 ? [{ measure: "median time", value: median(times), unit: "frames" }] : []),
  ];
  return figures.map((figure) => ({ section: "Planning under doubt", name, ...figure }));
}

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const rows = [];
  for (const variant of VARIANTS) rows.push(...(await measure(variant, quick ? 1 : 10)));
  return rows;
}
