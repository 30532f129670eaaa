// What reading a policy's inputs costs, and what sensors add to a step.

import { Engine, loadModule } from "../../wasm/index.js";
import {
  bestRates,
  callRate,
  FRAMES,
  preset,
  rolloutActions,
  sampleSeconds,
  steppingGauge,
  WORLDS,
} from "./support/workload.js";

const READING = "Inputs of 256 worlds that random actions have spread out, on one thread";
const STEPPING = "Sensors on racing, flat out, 256 worlds on one thread";

const SENSORS = {
  "no sensor": [],
  "seven rays that nothing reads": [{}],
  "noisy motion": [{ kind: "motion", noise: 0.1 }],
  "seven late rays": [{ delay: 2 }],
};

/** @type {(section: string, measure: string, gauge: { name: string, rate: number }) => import("./main.js").Row} */
const timeRow = (section, measure, { name, rate }) => ({
  section,
  name,
  measure,
  value: 1e9 / rate,
  unit: "ns",
});

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  const seconds = sampleSeconds(options);
  const readers = ["racing", "harvest", "gallery/runner", "gallery/walker"].map((name) => {
    const engine = new Engine(module, JSON.stringify(preset(name)), { worlds: WORLDS });
    for (const action of rolloutActions(engine, true)) engine.step(action, FRAMES);
    return { name, sample: () => WORLDS * callRate(() => engine.inputs(), seconds) };
  });
  const racing = preset("racing");
  const [kart] = /** @type {object[]} */ (racing.bodies);
  const steppers = Object.entries(SENSORS).map(([name, sensors]) => {
    const scene = { ...racing, bodies: [{ ...kart, sensors }] };
    return { name, ...steppingGauge(module, { scene, flatOut: true }, seconds) };
  });
  return [
    ...bestRates(readers).map((gauge) => timeRow(READING, "a world's inputs", gauge)),
    ...bestRates(steppers).map((gauge) => timeRow(STEPPING, "a world-frame", gauge)),
  ];
}
