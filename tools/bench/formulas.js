// What formulas add to the time of a step, on the scene whose steps are cheapest.

import { loadModule } from "../../wasm/index.js";
import { bestRates, preset, rateRow, sampleSeconds, steppingGauge } from "./support/workload.js";

const SECTION = "Formulas on racing, flat out, 256 worlds on one thread";

const COST_OF_25_OPERATIONS =
  "0.2 * (kart.forward - 9)^2 + abs(kart.omega * kart.steering) + max(kart.speed - 12, 0) + " +
  "near(distance(kart, gates[0]), 0, 3, 5) + cos(kart.angle - 1)^2";

const PROBLEMS = {
  "no problem": undefined,
  "an empty problem": {},
  "a cost of 25 operations": { terms: { style: { cost: COST_OF_25_OPERATIONS } } },
  "the distance to a wall": { terms: { room: { reward: "wall_distance(kart)" } } },
  "a random variable": { variables: { gust: { next: "0.9 * gust + normal(0, 1)" } } },
};

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  const racing = preset("racing");
  const [kart] = /** @type {object[]} */ (racing.bodies);
  const gauges = Object.entries(PROBLEMS).map(([name, problem]) => {
    const scene = { ...racing, bodies: [{ ...kart, name: "kart" }], problem };
    return { name, ...steppingGauge(module, { scene, flatOut: true }, sampleSeconds(options)) };
  });
  const measured = bestRates(gauges);
  return measured.flatMap(({ name, rate }) => [
    rateRow(SECTION, name, "WebAssembly", rate),
    {
      section: SECTION,
      name,
      measure: "time of a step",
      value: measured[0].rate / rate,
      unit: "×",
    },
  ]);
}
