// Mechanisms in rows, in the engine's interface, and in formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { WORKSHOP, YARD } from "../parity/mechanisms.js";
import { advance, assertNear, bodyOf, hashesOf, start } from "../physics/helpers.js";
import { ball, box, chain, G, level, lone, loose, massesOf, upright } from "./scenes.js";

const actionsAt = (engine, step) =>
  Float32Array.from({ length: engine.worlds * engine.actionDim }, (_, i) => Math.sin(i + step * i));

test("restoring into a new engine at every frame, in other lanes, equals no interruption", () => {
  for (const scene of [WORKSHOP, YARD]) {
    const whole = start(scene, { worlds: 9 });
    const [broken, other] = [start(scene, { worlds: 9 }), start(scene, { worlds: 1 })];
    let touches = 0;
    for (let step = 0; step < 12; step++) {
      const actions = actionsAt(whole, step);
      const { wallFrames, collisions } = whole.step(actions, 8);
      touches += wallFrames[8] + collisions[8];
      for (let frame = 0; frame < 8; frame++) {
        other.restore(broken.snapshot(8));
        other.step(actions.subarray(-whole.actionDim), 1);
        broken.step(actions, 1);
        assert.equal(other.hash(), broken.hash(8));
      }
      assert.deepEqual(hashesOf(broken), hashesOf(whole));
    }
    assert.ok(touches > 0);
  }
});

test("each motor is a channel after the vehicles', and each joint is observed", () => {
  const engine = start(WORKSHOP);
  assert.deepEqual(engine.channels.map(({ name, body, joint }) => [name, body, joint]).slice(2), [
    ["torque", 0, undefined],
    ["joint_0", 1, 0],
    ["joint_1", 2, 1],
    ["joint_2", 3, 2],
  ]);
  const observed = start(lone({ limits: [0, 2], q: 1.5, v: 5 })).observe();
  assert.deepEqual([...observed.slice(-2)], [0.5, 0.5]);
});

test("setJoints changes one world, and refuses whole what it cannot take", () => {
  const engine = start(upright(chain(2)), { worlds: 2 });
  engine.setJoints(1, { link1: [0.5, -0] });
  assert.deepEqual(engine.world(0).joints[1], [0, 0]);
  assert.deepEqual(engine.world(1).joints[1], [0.5, 0]);
  const hash = engine.hash(1);
  for (const [joints, message] of [
    [{ link0: [1, 1], elbow: [0, 0] }, /no joint "elbow"; this scene has link0, link1/],
    [{ link0: [1, 1], link1: [1e7, 0] }, /"link1" cannot have/],
    [{ link0: [Number.NaN, 0] }, /finite/],
    [{ link0: 1 }, /array of 2 numbers/],
    [null, /an object/],
  ]) {
    assert.throws(() => engine.setJoints(1, joints), message);
  }
  assert.throws(() => engine.setJoints(2, {}), /index/);
  assert.equal(engine.hash(1), hash);
});

test("a row with an impossible joint is refused", () => {
  const engine = start(lone({}));
  const row = engine.getRow();
  new Float32Array(row.buffer)[engine.description.row.parts.joints.start] = Number.NaN;
  assert.throws(() => engine.setRows(row), /joint 0/);
});

test("formulas start and read joints, centres of mass and impacts", () => {
  const problem = { start: { "link1.q": "0.5", "link0.v": "2" } };
  const arm = start(upright({ ...chain(2, { joint: { motor: {} } }), problem }));
  assertNear(bodyOf(arm, 1).angle, 0.5, 1e-6);
  advance(arm, 5, [0, 0.25]);
  const [first, second] = massesOf(arm);
  assertNear(arm.evaluate("link0.com_vy"), (first.vy + second.vy) / 2, 1e-5);
  assert.equal(arm.evaluate("link1.u"), 0.25);

  const stone = loose([0, 2.25], [ball(0.25)], { name: "stone" });
  const dropped = start(upright({ bodies: [stone], problem: {} }));
  while (!dropped.evaluate("stone.touching") && dropped.world().tick < 60) advance(dropped);
  assertNear(dropped.evaluate("stone.impact"), Math.sqrt(2 * G * 2), 0.05);
});

test("a scripted body swings what hangs from it, and pushes what it meets", () => {
  const hung = upright({
    bodies: [
      { name: "trolley", path: { x: "t^2 / 2", y: "9" }, solid: false },
      { name: "load", shapes: [ball(0.1, { position: [0, -1] })] },
    ],
    joints: [{ body: "load", parent: "trolley", damping: 1 }],
  });
  const crane = start(hung);
  advance(crane, 360);
  assertNear(crane.world().joints[0][0], -Math.atan(1 / G), 1e-3);
  assertNear(bodyOf(crane, 1).x, 18, 1e-4);

  const plough = { path: { x: "t - 2", y: "0" }, shapes: [box(1, 1)] };
  const pushed = start(
    level({ bodies: [plough, loose([0, 0], [box(1, 1)], { floor_friction: 1 })] }),
  );
  advance(pushed, 180);
  assertNear(bodyOf(pushed, 1).x, 2, 1e-3);
});

test("an inspection lists a mechanism's contacts, and changes nothing", () => {
  const scene = upright({ bodies: [loose([0, 0.6], [box(2, 1)])] });
  const [watched, left] = [start(scene), start(scene)];
  const lines = watched.inspect();
  assert.deepEqual(
    [...lines.slice(8)].map((value) => Number(value.toFixed(4))),
    [...[1, 0, -1, -1, 0.1, 0, 1, 0.1], ...[1, 0, -1, 1, 0.1, 0, 1, 0.1]],
  );
  advance(watched, 30);
  advance(left, 30);
  assert.equal(watched.hash(), left.hash());
});
