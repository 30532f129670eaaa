import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine } from "../../../wasm/index.js";
import { Sampler } from "../../../wasm/sampling.js";
import { drone, module, play, setUp } from "./support.js";

const SETTINGS = { walkers: 24, horizon: 10, search_iterations: 2, discount: 0.95, restarts: 0.25 };

const box = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/** A long wall with the vehicle on one side, and room to pass only at its far end. */
const walled = (fields) => ({
  size: [40, 50],
  holes: [box(19, 0.2, 21, 42)],
  bodies: [drone([12, 8])],
  rewards: { distance_squared: 0 },
  ...fields,
});
const BEYOND = { position: [28, 8], radius: 2 };

function counters(t, scene, guidance, decisions = 130) {
  const run = setUp(t, scene, "predictive", { ...SETTINGS, guidance });
  play(run, decisions);
  return run.world.world().counters;
}

const ERRANDS = {
  gates: walled({ gates: [BEYOND, { position: [5, 5] }] }),
  pickups: walled({ pickups: [BEYOND] }),
  deliveries: walled({
    bodies: [drone([12, 8]), { position: [12, 12], cargo: true, mass: 0.1 }],
    tethers: [{ automatic: true }],
    bases: [BEYOND],
  }),
};

for (const [counter, scene] of Object.entries(ERRANDS)) {
  test(`${counter} behind a wall are reached with guidance, and not without`, (t) => {
    assert.equal(counters(t, scene, 0)[counter], 0);
    assert.ok(counters(t, scene, 3)[counter] > 0);
  });
}

test("a gap that the vehicle cannot pass is no route", (t) => {
  const holes = [box(19, 0.2, 21, 7.5), box(19, 8.5, 21, 42)];
  const bodies = [{ ...drone([12, 8]), radius: 1 }];
  assert.ok(counters(t, { ...ERRANDS.gates, holes, bodies }, 3).gates > 0);
});

test("a vehicle with no hook pushes its rock home", (t) => {
  const scene = {
    size: [40, 30],
    bodies: [drone([20, 15]), { position: [15, 15], radius: 1, cargo: true, drag: 1 }],
    bases: [{ position: [32, 15], radius: 3 }],
  };
  assert.equal(counters(t, scene, 3).deliveries, 1);
});

/** The plain return and the score of one second at full thrust along x. */
function scoreRun(t, scene, guidance) {
  const engine = new Engine(module, scene);
  t.after(() => engine.dispose());
  const sampler = new Sampler(engine, { horizon: 10 });
  sampler.begin(engine.snapshot(), 1, { guidance });
  for (let slot = 0; slot < 10; slot++) sampler.samples[3 * slot] = 1;
  sampler.rollOut();
  const { poses } = sampler;
  const [[, , speed]] = engine.world().bodies;
  const metres = poses[20] - poses[0] + 0.6 * speed;
  return { metres, reward: sampler.returns[0], bonus: sampler.scores[0] - sampler.returns[0] };
}

test("in plain view, guidance pays its weight times the progress weight for each metre", (t) => {
  const scene = walled({
    bodies: [drone([2, 8])],
    gates: [{ position: [16, 8] }],
    rewards: { progress: 2 },
  });
  const guided = scoreRun(t, scene, 3);
  assert.ok(guided.metres > 3 && Math.abs(guided.bonus - 6 * guided.metres) < 0.01);
  assert.equal(guided.reward, scoreRun(t, scene, 0).reward);
  assert.equal(scoreRun(t, { ...scene, rewards: { progress: 0 } }, 3).bonus, 0);
});

test("searching each for itself, a crowd gains more than when searched as one", (t) => {
  const scene = {
    size: [60, 100],
    bodies: Array.from({ length: 24 }, (_, i) => drone([30, 4 + 4 * i])),
    gates: [{ position: [58, 50] }],
  };
  const gained = (team_search) => {
    const run = setUp(t, scene, "predictive", { ...SETTINGS, guidance: 3, team_search });
    const distance = () =>
      run.world.world().bodies.reduce((sum, [x, y]) => sum + Math.hypot(58 - x, 50 - y), 0);
    const before = distance();
    play(run, 10);
    return before - distance();
  };
  assert.ok(gained("parallel") > 1.5 * gained("joint"));
});
