import assert from "node:assert/strict";
import { test } from "node:test";
import { drivingAction } from "../../../web/panels/live/driving.js";
import { History } from "../../../web/panels/live/history.js";
import { cargoStatus, registerSceneMetric, sceneReadout } from "../../../web/scene/presentation.js";

const vehicles = [{ body: 0, gates: 35 }];
const world = { tick: 90, counters: { gates: 35, pickups: 4, deliveries: 2 }, vehicles };
const EMPTY = { task: "navigation", gates: [], bases: [], refineries: [], pickups: [] };
const FULL = { gates: [{}], bases: [{}], pickups: [{}] };
const readoutOf = (scene, ...rest) => sceneReadout({ ...EMPTY, ...scene }, ...rest);
const scoreOf = (scene, reward) => readoutOf(scene, world, reward).score.value;

test("each task has a score of its own, and an unknown task counts gates", () => {
  const tasks = ["forage", "harvest", "tandem", "navigation", "constructor"];
  assert.deepEqual(
    tasks.map((task) => scoreOf({ ...FULL, task })),
    [4, 2, 35, 35, 35],
  );
});

test("the score follows the goal, or else what the scene holds", () => {
  const labelOf = (scene) => readoutOf(scene, world).score.label;
  assert.equal(labelOf({ ...FULL, evaluation: { metric: "pickups" } }), "Food collected");
  assert.equal(labelOf({ ...FULL, evaluation: { metric: "survival" } }), "Frames survived");
  assert.equal(labelOf({ bases: [{}], evaluation: { metric: "reward" } }), "Deliveries");
  assert.equal(labelOf({ refineries: [{}], pickups: [{}] }), "Deliveries");
  assert.equal(labelOf({ task: "harvest", pickups: [{}] }), "Food collected");
  assert.deepEqual(readoutOf({}, world).score, { label: "Frames survived", value: 90 });
});

test("each of several karts has its own laps and next gate, and a plain count is the sum", () => {
  const karts = [4, 5, 19, 4].map((gates, body) => ({ body, gates }));
  const race = { counters: { gates: 32 }, vehicles: karts };
  const presentation = {
    score: { metric: "gates", divisor: 16 },
    progress: { metric: "gates", cycle: 16 },
  };
  const shown = (wanted) => {
    const { body, score, progress } = readoutOf({ presentation }, race, 0, wanted);
    return [body, score.value, progress.value];
  };
  assert.deepEqual(shown(1), [1, 0, 6]);
  assert.deepEqual(shown(undefined), [2, 1, 4]);
  assert.equal(readoutOf(FULL, race, 0, 1).score.value, 32);
});

test("a divisor gives laps, and a cycle the next gate", () => {
  const presentation = {
    score: { metric: "gates", label: "Laps", divisor: 16 },
    progress: { metric: "gates", label: "Next", cycle: 16 },
  };
  const { score, progress } = readoutOf({ presentation }, world);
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
