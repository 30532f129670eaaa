// What a link costs as a chain grows, in the air and on the floor.

import { loadModule } from "../../wasm/index.js";
import { bestRates, rateRow, sampleSeconds, steppingGauge } from "./support/workload.js";

const SECTION = "Chains";
const LENGTHS = [3, 10, 30];
const CASES = [
  { measure: "hanging, touching nothing", lying: false, thorough: false },
  { measure: "writhing on the floor", lying: true, thorough: false },
  { measure: "writhing on the floor, thorough", lying: true, thorough: true },
];

/**
 * Rods of 0.3 m and 1 kg in a row, with a motor in each joint. A frame is one substep.
 * @param {number} links
 * @param {{ lying: boolean, thorough: boolean }} options
 */
function chain(links, { lying, thorough }) {
  const bodies = Array.from({ length: links }, (_, link) => ({
    name: `link_${link}`,
    position: lying ? [1 + 0.3 * link, 0.05] : [1, 39 - 0.3 * link],
    angle: lying ? 0 : -Math.PI / 2,
    mass: 1,
    solid: lying,
    shapes: [{ kind: "capsule", from: [0, 0], to: [0.3, 0], radius: 0.05 }],
  }));
  const joints = bodies.map(({ name }, link) => ({
    body: name,
    parent: bodies[link - 1]?.name,
    damping: 0.2,
    motor: { gear: 2 },
  }));
  return {
    size: [40, 40],
    environment: { flight: true },
    physics: { dt: 0.004, substeps: 1, thorough },
    bodies,
    joints: joints.slice(lying ? 1 : 0),
  };
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  const gauges = LENGTHS.flatMap((links) =>
    CASES.map(({ measure, ...kind }) => ({
      ...steppingGauge(module, { scene: chain(links, kind), worlds: 8 }, sampleSeconds(options)),
      name: `${links} links`,
      measure,
    })),
  );
  return bestRates(gauges).map(({ name, measure, rate }) => rateRow(SECTION, name, measure, rate));
}
