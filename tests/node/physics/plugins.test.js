// The two example plugins. tests/c/plugins_test.c covers the contracts themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, assertNear, bodyOf, coasting, glider, hashesOf, start } from "./helpers.js";
import { Random } from "./random-scenes.js";

const rocket = (actuator) =>
  glider({ position: [10, 20], actuator: { kind: "lagged_motor", ...actuator } });
const wind = (fields) => ({ kind: "gusting_wind", ...fields });

test("the lagged motor spools up and down with its time constant", () => {
  // v(t) = a (t - τ (1 - exp(-t/τ))), to within half a substep of thrust.
  const engine = start({ bodies: [rocket({ lag: 0.5 })] });
  advance(engine, 60, [1, 0]);
  assertNear(bodyOf(engine).vx, 12 * (1 - 0.5 * (1 - Math.exp(-2))), 0.03);
  // What the lag held back arrives after the cut.
  advance(engine, 180, [0, 0]);
  assertNear(bodyOf(engine).vx, 12, 0.03);
});

test("a lagged motor that starts at full power is a vector drive", () => {
  const engine = start({ bodies: [rocket({ initial_power: 1 }), glider({ position: [10, 30] })] });
  advance(engine, 30, [1, 0.2, 1, 0.2]);
  assert.deepEqual(engine.world().bodies[0].slice(2), engine.world().bodies[1].slice(2));
});

test("a steady wind carries bodies along at its coupling rate, even from long rest", () => {
  const engine = start({
    extensions: [wind({ velocity: [4, 0], gust: 0, coupling: 1 })],
    bodies: [coasting({ position: [10, 20] })],
  });
  advance(engine, 60);
  assertNear(bodyOf(engine).vx, 4 * (1 - Math.exp(-1)), 1e-3);
  assert.deepEqual([...engine.observe().slice(-2)], [Math.fround(0.2), 0]);
  advance(engine, 60);
  assertNear(bodyOf(engine).x, 10 + 4 * (2 - 1 + Math.exp(-2)), 0.05);
});

test("gusts have the stated spread, and differ with the seed", () => {
  const engine = start(
    {
      extensions: [wind({ gust: 3, gust_seconds: 0.2, coupling: 0 })],
      bodies: [{ position: [10, 20] }],
    },
    { worlds: 1000 },
  );
  for (let world = 0; world < engine.worlds; world++) engine.reseed(world, world);
  engine.step([], 90);
  const gusts = engine.observe().filter((_, index) => index % 9 >= 7);
  const variance = gusts.reduce((total, gust) => total + (20 * gust) ** 2, 0) / gusts.length;
  assertNear(Math.sqrt(variance), 3, 0.2);
});

test("the wind leaves delivered cargo alone", () => {
  const bodies = [{ position: [10, 20], cargo: true }];
  const engine = start({
    extensions: [wind({ velocity: [9, 0] })],
    bases: [{ position: [10, 20] }],
    bodies,
  });
  advance(engine);
  const delivered = bodyOf(engine);
  advance(engine, 30);
  assert.deepEqual(bodyOf(engine), delivered);
});

test("plugin state follows a world through cloning, snapshots and lanes", () => {
  const scene = {
    extensions: [wind(), wind({ gust: 1 })],
    bodies: [rocket(), { ...rocket({ lag: 1 }), position: [10, 30] }],
  };
  const [batch, alone] = [start(scene, { worlds: 11 }), start(scene, { seed: 1 })];
  assert.equal(batch.rowWords - batch.description.layout.auxiliary, 2 + 4);
  const random = new Random(0);
  batch.step(
    random.actions(batch),
    random.list(11, (world) => 10 + world),
  );
  assert.equal(new Set(hashesOf(batch)).size, 11);
  alone.restore(batch.snapshot(6));
  batch.gather(new Int32Array(11).fill(6));
  const action = [0.3, 0, 0, 0.1];
  batch.step(Array(11).fill(action).flat(), 50);
  for (let frame = 0; frame < 50; frame++) alone.step(action, 1);
  assert.deepEqual(hashesOf(batch), Array(11).fill(alone.hash()));
});
