import assert from "node:assert/strict";
import { test } from "node:test";
import { drivingAction } from "../../../web/panels/live/driving.js";
import { History } from "../../../web/panels/live/history.js";
import { cargoStatus, registerSceneMetric, sceneReadout } from "../../../web/scene/presentation.js";

const world = { tick: 90, counters: { gates: 35, pickups: 4, deliveries: 2 } };
const scoreOf = (scene, reward) => sceneReadout(scene, world, reward).score.value;

test("each task has a score of its own, and an unknown task counts gates", () => {
  const tasks = ["forage", "harvest", "tandem", "navigation", "constructor"];
  assert.deepEqual(
    tasks.map((task) => scoreOf({ task })),
    [4, 2, 35, 35, 35],
  );
});

test("a divisor gives laps, and a cycle the next gate", () => {
  const presentation = {
    score: { metric: "gates", label: "Laps", divisor: 16 },
    progress: { metric: "gates", label: "Next", cycle: 16 },
  };
  const { score, progress } = sceneReadout({ presentation }, world);
  assert.deepEqual(score, { label: "Laps", value: 2 });
  assert.deepEqual(progress, { label: "Next", value: 4, of: 16 });
});

test("a metric reads as zero until it is registered", () => {
  const scene = { presentation: { score: { metric: "seconds" } } };
  assert.equal(scoreOf(scene), 0);
  registerSceneMetric("seconds", ({ tick }) => tick / 60);
  assert.equal(scoreOf(scene), 1);
  assert.throws(() => registerSceneMetric("seconds", () => 0), /already/);
  assert.equal(scoreOf({ presentation: { score: { metric: "reward" } } }, 30.5), 30);
});

test("cargo status tells collecting from returning, and a free hook from a full one", () => {
  const tank = (returning) =>
    cargoStatus({ cargo: { capacity: 5 } }, { vehicles: [{ body: 0, load: 3, returning }] }, 0);
  assert.deepEqual(tank(false), { phase: "Collecting", load: 3, capacity: 5 });
  assert.equal(tank(true).phase, "Return / unload");
  const tethers = [
    { a: 2, automatic: true },
    { a: 0, b: 2, cable: true },
  ];
  const hook = (b) =>
    cargoStatus(
      { tethers },
      {
        vehicles: [],
        tethers: [
          { a: 2, b },
          { a: 0, b: 2 },
        ],
      },
      0,
    );
  assert.deepEqual([hook(-1).phase, hook(1).phase], ["Hook free", "Towing"]);
});

test("keys move one vehicle's channels to their bounds, and opposite keys cancel", () => {
  const channels = [
    { body: 0, role: "throttle", low: 0, high: 1, rest: 0 },
    { body: 1, role: "throttle", low: -2, high: 2, rest: 0 },
    { body: 1, role: "turn", low: -1, high: 1, rest: 0 },
    { body: 1, role: "other", low: 0.5, high: 1, rest: 0.5 },
  ];
  const action = (...held) => [...drivingAction(channels, 1, new Set(held))];
  assert.deepEqual(action("forward", "right"), [0, 2, -1, 0.5]);
  assert.deepEqual(action("back", "left", "right"), [0, -2, 0, 0.5]);
});

test("the plots' history forgets old frames instead of mistaking them for new ones", () => {
  const history = new History(4);
  const values = Float32Array.of(1, 2, 3, 4, 5, 6);
  history.add({ first: 1, count: 6, actions: values, terms: values });
  assert.deepEqual(history.series("terms", 0, [2, 3, 6, 7]), [null, 3, 6, null]);
});
