import assert from "node:assert/strict";
import { test } from "node:test";
import { parseSetting } from "../../../controllers/parameters.js";
import * as fgc from "../../../index.js";
import { COAST, field } from "../small-scenes.js";

const module = await fgc.loadModule();
const world = new fgc.Engine(module, field());
fgc.registerController("coast", COAST);

test("a minimal controller gives a complete decision", () => {
  const planner = fgc.createController(module, field(), "coast", { frames: 4 });
  const { actions, tree, warnings, budgetUsed } = planner.decide(world.snapshot(), 1);
  assert.deepEqual(actions, [{ action: new Float32Array(3), frames: 4 }]);
  assert.deepEqual([tree, warnings, budgetUsed], [null, [], 1]);
  assert.deepEqual(planner.inspect().plan, actions);
  assert.throws(() => planner.checkpoint(), /"coast" has no checkpoint/);
  planner.dispose();
  assert.ok(planner.engine.disposed);
});

test("a controller may plan in a slightly wrong model of the root's scene", () => {
  const heavier = field();
  heavier.bodies[0].mass = 3;
  const planner = fgc.createController(module, heavier, "coast");
  assert.throws(() => planner.engine.restore(world.snapshot()));
  assert.equal(planner.decide(world.snapshot(), 1).actions.length, 1);
});

test("instantiateController leaves the engine to its host", () => {
  const engine = new fgc.Engine(module, field(), { worlds: 20 });
  const controller = fgc.instantiateController("fmc", engine, { walkers: 16 });
  controller.begin(world.snapshot(), 5);
  while (!controller.advance());
  const own = fgc.createController(module, field(), "fmc", { walkers: 16 }, { recommended: false });
  assert.deepEqual(controller.result().action, own.decide(world.snapshot(), 5).action);
  controller.dispose();
  assert.ok(!engine.disposed);
  assert.throws(() => fgc.instantiateController("fmc", engine), /needs an engine of 128 worlds/);
});

test("a bad setting is refused by name", () => {
  const cases = [
    [{ walkers: 0 }, "walkers", /whole number from 1 to 8192, not 0/],
    [{ horizon: 2.5 }, "horizon", /not 2.5/],
    [{ noise: Number.NaN }, "noise", /not NaN/],
    [{ frames: "6" }, "frames", /not "6"/],
    [{ inertial: 1 }, "inertial", /true or false/],
    [{ selection: "worst" }, "selection", /one of mean, best/],
    [{ wakers: 3 }, "wakers", /Did you mean "walkers"/],
    [{ constructor: 3 }, "constructor", /has no setting/],
  ];
  for (const [settings, setting, message] of cases) {
    assert.throws(() => fgc.resolveSettings("fmc", settings), { setting, message });
  }
  assert.throws(() => fgc.getController("fcm"), { setting: "algorithm", message: /mean "fmc"/ });
});

test("one specification's shared settings suit every controller", () => {
  const shared = { walkers: 64, horizon: 8, frames: 6, search_iterations: 3, recording: 0 };
  for (const { id } of fgc.listControllers()) {
    assert.equal(fgc.resolveSettings(id, { algorithm: id, ...shared }).frames, 6);
  }
});

test("a search that needs too much memory is refused before it is allocated", () => {
  const huge = { walkers: 8192, horizon: 4096 };
  const before = module.memoryBytes;
  assert.throws(() => fgc.createController(module, field(), "fmc", huge), {
    setting: "walkers",
    message: /limit is 1024 MiB.*walkers \(8192\) or horizon \(4096\)/,
  });
  assert.equal(module.memoryBytes, before);
  fgc.createController(module, field(), "fmc", { ...huge, recording: 0, memory: 0 }).dispose();
});

test("a faulty registration is refused", () => {
  assert.throws(() => fgc.registerController("coast", COAST), /already registered/);
  assert.throws(() => fgc.registerController("a b", COAST), /id is a word/);
  assert.throws(() => fgc.registerController("empty", {}), /needs a create function/);
  const parameters = { gain: { label: "Gain", default: 5, min: 0, max: 1 } };
  assert.throws(() => fgc.registerController("wide", { ...COAST, parameters }), /default of gain/);
  fgc.registerController("mute", { create: () => ({ begin() {} }) });
  assert.throws(() => fgc.createController(module, field(), "mute"), /no advance method/);
});

test("every built-in parameter has a label and a line of help", () => {
  for (const { id, parameters } of fgc.listControllers()) {
    for (const [key, { label, help }] of Object.entries(parameters)) {
      assert.ok(label && help?.endsWith("."), `${id}.${key}`);
    }
  }
});

test("a result becomes bounded actions, or a clear error", () => {
  const list = (result) => fgc.actionList(result, 6, world.channels);
  assert.deepEqual(list({ action: [2, -0, -3] }), [
    { action: Float32Array.of(1, 0, -1), frames: 6 },
  ]);
  assert.throws(() => list({ action: [0, 0] }), /2 values, not 3/);
  assert.throws(() => list({ action: [0, Number.NaN, 0] }), /NaN in channel 1 \(force_y\)/);
  assert.throws(() => list(undefined), /no values/);
  assert.throws(() => list({ actions: [] }), /empty/);
  assert.throws(() => list({ actions: [{ action: [0, 0, 0], frames: 0 }] }), /lasts 0 frames/);
});

test("decision seeds do not repeat across neighbouring runs, and C derives the same", () => {
  const seen = new Set();
  for (const seed of [0, 1, 2, 7, 2 ** 32 - 1]) {
    for (let decision = 0; decision < 200; decision++) {
      const derived = fgc.decisionSeed(seed, decision);
      assert.equal(derived, module.native.api.fgc_decision_seed(seed, decision) >>> 0);
      seen.add(derived);
    }
  }
  assert.equal(seen.size, 1000);
});

test("settings typed as text take their parameter's type", () => {
  const { inertial, recording, noise } = fgc.getController("fmc").parameters;
  assert.equal(parseSetting("off", inertial), false);
  assert.equal(parseSetting("full", recording), 2);
  assert.equal(parseSetting("1e-2", noise), 0.01);
  assert.equal(parseSetting("", noise), "");
});

test("random covers each channel evenly, and depends on the seed alone", () => {
  const planner = fgc.createController(module, field(), "random");
  const root = world.snapshot();
  const draws = Array.from({ length: 2000 }, (_, seed) => planner.decide(root, seed).action);
  for (const channel of [0, 1, 2]) {
    const low = draws.filter((action) => action[channel] < -0.5).length / draws.length;
    assert.ok(Math.abs(low - 0.25) < 0.04, `${low}`);
  }
  assert.deepEqual(planner.decide(root, 3).action, draws[3]);
  assert.equal(planner.engine.simulatedFrames, 0);
});
