import assert from "node:assert/strict";
import { test } from "node:test";
import { drone, play, setUp } from "./support.js";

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

test("a vehicle with no hook pushes its rock home", (t) => {
  const scene = {
    size: [40, 30],
    bodies: [drone([20, 15]), { position: [15, 15], radius: 1, cargo: true, drag: 1 }],
    bases: [{ position: [32, 15], radius: 3 }],
  };
  assert.equal(counters(t, scene, 3).deliveries, 1);
});

test("FMC is guided too", (t) => {
  const gates = (guidance) => {
    const run = setUp(t, ERRANDS.gates, "fmc", { walkers: 32, horizon: 8, memory: 0.5, guidance });
    play(run, 200);
    return run.world.world().counters.gates;
  };
  assert.ok(gates(0) === 0 && gates(3) > 0);
});

test("a crowd searched each for itself is steered by the weights of its terms", (t) => {
  const collected = (pickup) => {
    const scene = {
      size: [40, 30],
      bodies: [drone([10, 8]), drone([10, 22])],
      pickups: [{ position: [13, 8] }, { position: [13, 22] }],
      rewards: { progress: 0, distance_squared: 0, pickup },
    };
    const run = setUp(t, scene, "predictive", { ...SETTINGS, team_search: "parallel" });
    play(run, 15);
    return run.world.world().counters.pickups;
  };
  assert.deepEqual([collected(0), collected(10)], [0, 2]);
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
