// The same karts, walls and actions in our engine and in Rapier.

import { Engine, loadModule } from "../../wasm/index.js";
import { kartYard } from "./support/arenas.js";
import { RapierKarts } from "./support/rapier-karts.js";
import {
  bestRates,
  callRate,
  FRAMES,
  preset,
  rateRow,
  rolloutActions,
  STEPS,
  sampleSeconds,
  steppingGauge,
  WORLDS,
} from "./support/workload.js";

const SECTION = "Against Rapier, flat out";

/** Rapier is quoted in whichever of these is fastest. */
const COPIES_PER_WORLD = [WORLDS, 16, 1];

/** @param {Engine} engine */
function meanTravel(engine) {
  const starts = engine.description.scene.bodies.map(({ position }) => position);
  const distances = Array.from({ length: engine.worlds }, (_, world) =>
    engine.world(world).bodies.map(([x, y], i) => Math.hypot(x - starts[i][0], y - starts[i][1])),
  ).flat();
  return distances.reduce((sum, distance) => sum + distance) / distances.length;
}

/**
 * @param {Engine} engine
 * @param {Float32Array[]} actions
 * @param {number} seconds
 */
function rapierGauges(engine, actions, seconds) {
  return COPIES_PER_WORLD.map((copiesPerWorld) => {
    const karts = new RapierKarts(engine.description.scene, WORLDS, copiesPerWorld);
    const rollOut = () => {
      karts.reset();
      for (const action of actions) karts.step(action, FRAMES);
    };
    rollOut();
    return {
      label: `Rapier, ${copiesPerWorld} copies a world`,
      travel: karts.meanTravel(),
      sample: () => callRate(rollOut, seconds) * WORLDS * STEPS * FRAMES,
    };
  });
}

/** @param {{ quick?: boolean }} options */
export async function run(options) {
  const module = await loadModule();
  const seconds = sampleSeconds(options);
  return Object.entries({ "one kart": preset("racing"), "five karts": kartYard(5) }).flatMap(
    ([name, scene]) => {
      const engine = new Engine(module, JSON.stringify(scene), { worlds: WORLDS });
      const actions = rolloutActions(engine, true);
      for (const action of actions) engine.step(action, FRAMES);
      const { sample } = steppingGauge(module, { scene, flatOut: true }, seconds);
      const [ours, ...peers] = bestRates([
        { label: "FGC Lab", travel: meanTravel(engine), sample },
        ...rapierGauges(engine, actions, seconds),
      ]);
      const theirs = peers.reduce((best, peer) => (peer.rate > best.rate ? peer : best));
      // That the karts get as far in both shows that the work is alike.
      const travel = theirs.travel / ours.travel;
      return [
        ...[ours, theirs].map(({ label, rate }) => rateRow(SECTION, name, label, rate)),
        { section: SECTION, name, measure: "ratio", value: ours.rate / theirs.rate, unit: "×" },
        { section: SECTION, name, measure: "Rapier's travel over ours", value: travel, unit: "×" },
      ];
    },
  );
}
