// What formulas sense of bodies, and how they move them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { square } from "../scene/compiling.js";
import { assertClose, coast, engineOf, SHIP } from "./posing.js";

const hardest = (...names) => ({
  variables: Object.fromEntries(
    names.map((name) => [name, { next: `max(${name}, ${name}.impact)` }]),
  ),
});
const free = (name, position, more) => ({ name, position, drag: 0, angular_drag: 0, ...more });

test("an impact is the closing speed, along the normal, for both bodies", (t) => {
  const engine = engineOf(t, {
    bodies: [
      { ...SHIP, position: [10, 2], velocity: [5, -3] },
      free("a", [30, 20], { velocity: [2, 0] }),
      free("b", [34, 20], { velocity: [-4, 0], vertices: square(-1, -1, 2), mass: 9 }),
      free("alone", [50, 30]),
    ],
    problem: hardest("ship", "a", "b", "alone"),
  });
  coast(engine, 60);
  const { ship, a, b, alone } = engine.world(0).variables;
  assert.deepEqual([ship, a, b, alone], [3, 6, 6, 0]);
  assert.equal(engine.evaluate("ship.impact + ship.touching + a.touching"), 0);
});

test("a body at rest goes on touching the floor after it falls asleep", (t) => {
  const engine = engineOf(t, {
    environment: { flight: true },
    bodies: [SHIP, free("crate", [5, 1], { vertices: square(-1, -1, 2) })],
    problem: { fail: { lifted: "not crate.touching_wall or crate.touching_body" } },
  });
  coast(engine, 90);
  const { dead, bodyStates } = engine.world(0);
  assert.deepEqual([dead, bodyStates[1].asleep], [false, true]);
});

test("a scripted body keeps to its path through walls and blows, and shoves what it meets", (t) => {
  const engine = engineOf(t, {
    holes: [square(12, 18, 4)],
    gravity: [{ position: [10, 40], strength: 0.001 }],
    bodies: [
      { ...SHIP, mass: 1e4, restitution: 0 },
      { name: "ram", path: { x: "from + 5 * t", y: 20, angle: "4 * t" } },
      { path: { x: 10, y: 20 } },
    ],
    problem: { parameters: { from: { value: -1 } }, ...hardest("ram") },
  });
  assertClose(engine.evaluate("ram.x + ram.vx"), 4);
  for (let second = 1; second <= 5; second++) {
    coast(engine, 60);
    engine.restore(engine.snapshot());
    assert.equal(engine.evaluate("ram.x == from + 5 * t and ram.y == 20"), 1);
    assertClose(engine.evaluate("wrap(ram.angle - 4 * t) + ram.omega + ram.vx"), 9);
  }
  assertClose(engine.world(0).variables.ram, 5, 1e-3);
  assertClose(engine.evaluate("ship.vx"), 5, 1e-2);
  engine.setParameters({ from: -20 });
  coast(engine, 1);
  assertClose(engine.evaluate("ram.vx"), 5, 1e-3);
});

test("a platform carries its load up, and a path may follow a random variable", (t) => {
  const engine = engineOf(t, {
    environment: { flight: true },
    bodies: [
      SHIP,
      { name: "lift", vertices: square(-2, -2, 4), path: { x: 10, y: "5 + t" } },
      free("load", [10, 7.5], { restitution: 0 }),
      { name: "mark", solid: false, path: { x: "1 / spot", y: 3 } },
    ],
    problem: { variables: { spot: { start: "uniform(0.1, 0.2)" } } },
  });
  assert.equal(engine.evaluate("mark.x == 1 / spot"), 1);
  coast(engine, 180);
  assertClose(engine.evaluate("load.y"), 10.5, 2e-3);
  assert.equal(engine.evaluate("load.touching and lift.touching"), 1);
});

test("a body that is not solid passes through bodies and walls", (t) => {
  const engine = engineOf(t, {
    holes: [square(24, 18, 4)],
    bodies: [SHIP, free("ghost", [15, 20], { velocity: [30, 0], solid: false })],
  });
  assert.equal(coast(engine, 120).collisions[0], 0);
  assertClose(engine.evaluate("ghost.x + ship.speed"), 75);
  engine.restore(engine.snapshot());
});

test("a formula actuator can be the vector actuator", (t) => {
  const channels = [{ name: "thrust", low: 0 }, { name: "turn" }];
  const actuator = { kind: "formula", channels, forward: "12 * thrust", torque: "8 * self.turn" };
  const [written, built] = [{ actuator }, {}].map((more) => {
    const engine = engineOf(t, { bodies: [{ ...SHIP, mass: 3, ...more }] });
    engine.step([2, -0.3], 90);
    return engine.world(0).bodies[0];
  });
  assert.ok(Math.abs(built[1] - 20) > 1);
  for (const [i, value] of built.entries()) assertClose(written[i], value);
});

test("a formula actuator reads the state of each substep, and is blamed by its path", (t) => {
  const actuator = {
    kind: "formula",
    channels: [{ name: "lift", low: 0, high: 50, rest: 18 }],
    force_y: "lift - k * self.vy^2",
    force_x: "0 * log(k)",
  };
  const problem = { parameters: { k: { value: 2 } } };
  const engine = engineOf(t, { bodies: [{ ...SHIP, actuator }], problem });
  coast(engine, 15);
  // Steps of a substep overshoot the true speed by 0.4%, and those of a frame would by four times that.
  assertClose(engine.evaluate("ship.vy"), 3 * Math.tanh(6 * 0.25), 5e-3);
  engine.setParameters({ k: -1 });
  coast(engine, 1);
  assert.deepEqual(engine.world(0).death, { cause: "formula", name: "bodies[0].actuator.force_x" });
});
