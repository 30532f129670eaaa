import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine } from "../../../wasm/engine.js";
import { requireScene } from "../../../web/scene/checks.js";
import { readWeights, withoutWeights, withWeights } from "../../../web/scene/reward-edits.js";
import { applySetup, readSetup } from "../../../web/scene/setup-edits.js";
import { module, preset } from "../live/rig.js";

const PRESETS = ["harvest", "ants", "tandem", "mining", "rocket", "racing"];
const describe = (document) => requireScene(module, document).description;
const resolve = (document) => describe(document).scene;
const edit = (document, changes) => applySetup(document, changes, resolve);

for (const id of PRESETS) {
  test(`${id} takes 128 vehicles that start clear of the walls and of each other`, () => {
    const original = preset(id);
    const crowded = edit(original, { vehicleType: "drone", vehicleCount: 128, flight: false });
    assert.deepEqual(original, preset(id));
    assert.deepEqual(module.describe(crowded).diagnostics, []);
    assert.equal(readSetup(resolve(crowded)).vehicleCount, 128);
    const engine = new Engine(module, crowded);
    const { wallFrames, collisions } = engine.step(engine.neutralAction(), 1);
    engine.dispose();
    assert.deepEqual([wallFrames[0], collisions[0]], [0, 0]);
  });

  test(`${id} takes each vehicle type and stays in or out of flight`, () => {
    const { flight } = readSetup(resolve(preset(id)));
    for (const vehicleType of ["rocket", "drone", "kart", "car", "harvester"]) {
      const scene = resolve(edit(preset(id), { vehicleType, vehicleCount: 3 }));
      const models = scene.bodies
        .filter((body) => body.controlled)
        .map((body) => body.visual.model);
      assert.deepEqual(models, Array(3).fill(vehicleType === "car" ? "kart" : vehicleType));
      assert.equal(scene.environment.flight, flight);
    }
  });
}

test("the colony holds 128 of its own harvesters", () => {
  assert.equal(edit(preset("ants"), { vehicleCount: 128 }).bodies.length, 128);
});

test("every option reads back as it was set", () => {
  const options = {
    vehicleType: "drone",
    vehicleCount: 4,
    lethalWalls: true,
    flight: false,
    rockSize: 0.5,
    rockWeight: 3,
    hookStiffness: 900,
    keepDeliveredRocks: false,
  };
  assert.deepEqual(readSetup(resolve(edit(preset("mining"), options))), options);
});

test("removing a vehicle renumbers the tethers, and adding one gives it a free hook", () => {
  const ends = ({ tethers }) => tethers.map(({ a, b }) => [a, b]);
  const alone = edit(preset("mining"), { vehicleCount: 1 });
  assert.deepEqual(ends(alone), [[0, 1]]);
  assert.deepEqual(ends(edit(alone, { vehicleCount: 2 })), [
    [0, 1],
    [2, -1],
  ]);
});

test("rock factors are relative to the authored rock, however often they are applied", () => {
  const rock = (document) => resolve(document).bodies.find(({ cargo }) => cargo);
  const original = rock(preset("mining"));
  const once = edit(preset("mining"), { rockSize: 2, rockWeight: 10 });
  const twice = rock(edit(once, { rockSize: 0.5 }));
  assert.ok(Math.abs(twice.bounding_radius / original.bounding_radius - 0.5) < 1e-4);
  assert.ok(Math.abs(twice.mass / original.mass - 10) < 1e-4);
});

test("a formation's lap grows with its vehicles", () => {
  const { gates, presentation } = edit(preset("tandem"), { vehicleCount: 3 });
  assert.equal(presentation.score.divisor, 3 * gates.length);
});

test("what cannot be done is refused with its cause", () => {
  const cell = { size: [6, 6], bodies: [{ controlled: true, position: [3, 3], radius: 1 }] };
  assert.throws(() => edit(cell, { vehicleCount: 20 }), /room for only/);
  assert.throws(() => edit(cell, { vehicleCount: 129 }), /vehicleCount must be from 1 to 128/);
  assert.throws(() => edit(cell, { rockSize: Number.NaN }), /rockSize/);
  assert.throws(() => edit(cell, { vehicleType: "toString" }), /no vehicle type/);
});

test("weights written into a scene are the engine's, with no warning", () => {
  for (const id of PRESETS) {
    const terms = Object.keys(readWeights(describe(preset(id))));
    const weights = Object.fromEntries(terms.map((term, index) => [term, index + 2]));
    const engine = new Engine(module, withWeights(preset(id), describe(preset(id)), weights));
    assert.deepEqual(engine.weights, { ...engine.weights, ...weights });
    assert.deepEqual(engine.description.diagnostics, []);
    engine.dispose();
  }
});

test("without its own weights a scene has its task's defaults", () => {
  const tandem = preset("tandem");
  const { formation, gate } = readWeights(describe(withoutWeights(tandem, describe(tandem))));
  assert.deepEqual([formation, gate], [50, 30]);
});

test("rocks that grow are moved clear of the walls, and those with room stay", () => {
  for (const id of ["harvest", "mining", "rocket"]) {
    for (const rockSize of [1.5, 2]) {
      const codes = module
        .describe(edit(preset(id), { rockSize }))
        .diagnostics.map(({ code }) => code);
      assert.deepEqual(codes, [], `${id} at ${rockSize}`);
    }
  }
  const rock = (position) => ({ cargo: true, radius: 2, position });
  const vehicle = { controlled: true, position: [1, 1] };
  const yard = { size: [40, 40], bodies: [vehicle, rock([20, 20]), rock([30, 2.1])] };
  const [, free, moved] = edit(yard, { rockSize: 2 }).bodies.map(({ position }) => position);
  assert.deepEqual(
    [free, moved],
    [
      [20, 20],
      [30, 4.1],
    ],
  );
  const cell = { size: [7, 7], bodies: [vehicle, rock([4, 4])] };
  assert.throws(() => edit(cell, { rockSize: 2 }), /no room for rocks/);
});

test("no preset and no field calls a gate a checkpoint", () => {
  assert.doesNotMatch(JSON.stringify([PRESETS.map(preset), module.fieldTable()]), /checkpoint/i);
});
