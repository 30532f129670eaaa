// The parts of a problem, as a world runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, square } from "../scene/compiling.js";
import { assertClose, coast, engineOf, SHIP } from "./posing.js";

const posed = (t, problem, options) => engineOf(t, { problem }, options);

test("terms, failures, the goal and variables all read one state, with the tick counted", (t) => {
  const engine = posed(t, {
    variables: { n: { next: "n + 1" }, before: { next: "n" } },
    terms: { count: { reward: "n" }, time: { cost: "t / dt", weight: 2 } },
    fail: { third: "n == 2" },
    goal: { when: "n == 2" },
  });
  const { rewards, terms, frames } = coast(engine, 10, { terms: true });
  assert.deepEqual(engine.termNames.slice(12), ["count", "time"]);
  assertClose(terms[12], 0 + 1 + 2);
  assertClose(terms[13], -2 * (1 + 2 + 3));
  assertClose(rewards[0], -9);
  const { death, variables, goalMet } = engine.world(0);
  assert.deepEqual([frames[0], death], [3, { cause: "failed", name: "third" }]);
  assert.deepEqual([variables, goalMet], [{ n: 3, before: 2 }, false]);
});

test("a goal counts frames on end, and then stays met", (t) => {
  const engine = posed(t, { goal: { when: "t != 0.1 and t < 1", hold: 0.2 } });
  const after = (frames) => {
    coast(engine, frames);
    const { goalMet, goalProgress, dead } = engine.world(0);
    return [goalMet, goalProgress, dead];
  };
  assert.deepEqual(after(3), [false, 0.25, false]);
  assert.deepEqual(after(14), [false, 11 / 12, false]);
  assert.deepEqual(after(1), [true, 1, false]);
  assert.deepEqual(after(100), [true, 1, false]);
});

test("a value that is not finite ends its own world alone, and leaves a row that loads", (t) => {
  const parts = [
    [{ terms: { bad: { cost: "1 / p" } } }, "bad"],
    [{ variables: { bad: { start: 4, next: "log(p)" } } }, "bad"],
    [{ fail: { bad: "0 / p" } }, "bad"],
    [{ goal: { when: "0 / p" } }, "goal"],
  ];
  for (const [part, name] of parts) {
    const engine = posed(t, { parameters: { p: { value: 1 } }, ...part }, { worlds: 3 });
    engine.setParameters({ p: 0 }, 1);
    const { dead, rewards } = coast(engine, 2);
    assert.deepEqual([[...dead], rewards[1]], [[0, 1, 0], 0]);
    assert.deepEqual(engine.world(1).death, { cause: "formula", name });
    engine.restore(engine.snapshot());
  }
});

test("parameters stay with their places, and are set all or not at all", (t) => {
  const parameters = { p: { value: 2 }, q: { value: 0 } };
  const problem = { parameters, start: { "ship.x": "10 + p" }, terms: { a: { reward: "p" } } };
  const engine = posed(t, problem, { worlds: 40 });
  engine.setParameters({ p: 5 }, 37);
  engine.gather(new Int32Array(40));
  assert.throws(() => engine.setParameters({ p: 9, r: 1 }), { code: "unknown_parameter" });
  assert.throws(() => engine.setParameters({ p: 9, q: 1e39 }), /too large/);
  engine.setWeights({ a: 3 });
  assert.deepEqual([...coast(engine, 1).rewards.slice(36, 39)], [6, 15, 6]);
  engine.reset();
  assert.deepEqual([engine.evaluate("ship.x", 37), engine.parameters], [15, { p: 2, q: 0 }]);
});

test("starts run in order, follow their distributions, and keep out of walls", (t) => {
  const start = { "ship.x": "uniform(10, 30)", "ship.vx": "ship.x / 10", "ship.angle": 7 };
  const variables = { u: { start: "uniform(2, 4)" }, n: { start: "normal(u - u + 1, 3)" } };
  const engine = engineOf(t, { holes: [square(21, 15, 9)], problem: { start, variables } });
  const worlds = Array.from({ length: 2000 }, (_, seed) => {
    engine.reset(seed);
    const { bodies, variables: drawn } = engine.world(0);
    const [x, , vx, , angle] = bodies[0];
    assert.ok(x >= 10 && x < 21, `x is ${x}`);
    assertClose(vx, x / 10);
    assertClose(angle, 7 - 2 * Math.PI);
    return drawn;
  });
  const mean = (of) => worlds.reduce((sum, world) => sum + of(world), 0) / worlds.length;
  assertClose(
    mean(({ u }) => u),
    3,
    0.02,
  );
  assertClose(
    mean(({ n }) => n),
    1,
    0.1,
  );
  assertClose(
    mean(({ n }) => (n - 1) ** 2),
    9,
    0.1,
  );
  assertClose(
    mean(({ n }) => Math.abs(n - 1) < 3),
    0.683,
    0.02,
  );
  assert.throws(() => posed(t, { start: { "ship.y": -1 } }), {
    code: "bad_start",
    message: /^problem\.start .* bodies\[0\] at \[20, -1\]/,
  });
});

test("joints are started and read, and a centre of mass covers what hangs from a body", (t) => {
  const engine = engineOf(t, {
    bodies: [
      { name: "cart", position: [20, 20], mass: 3 },
      { name: "pole", position: [20, 20], mass: 1, center_of_mass: [2, 0], inertia: 1 },
    ],
    joints: [
      { name: "cart", kind: "slider", body: "cart", motor: { range: [-2, 2] } },
      { name: "hinge", body: "pole", parent: "cart" },
    ],
    problem: {
      start: { "cart.q": 4, "hinge.q": "pi / 2", "hinge.v": "pole.x / 8" },
      variables: { height: { start: "pole.com_y" } },
    },
  });
  const readings = {
    height: 22,
    "cart.x": 24,
    "joints[1].v": 3,
    "cart.com_y": 20.5,
    "cart.com_vx": -1.5,
  };
  for (const [text, value] of Object.entries(readings)) {
    assertClose(engine.evaluate(text), value, 1e-5, text);
  }
  engine.step([5], 1);
  assert.equal(engine.evaluate("cart.u + hinge.u"), 2);
});

test("with a problem, built-in terms pay only if they are asked for or have targets", () => {
  const paying = (scene) =>
    accepted({ bodies: [SHIP], ...scene })
      .terms.filter(({ weight, path }) => weight > 0 && path)
      .map(({ name }) => name);
  const gates = [{ position: [5, 5] }, { position: [30, 5] }];
  assert.deepEqual(paying({ problem: {} }), []);
  assert.deepEqual(paying({ problem: {}, rewards: { collision: 3 } }), ["collision"]);
  assert.deepEqual(paying({ problem: {}, gates }), paying({ gates }));
  assert.deepEqual(paying({ problem: { terms: { gate: { cost: 1 } } } }), ["problem.gate"]);
});

test("readouts and observations show a row as it stands, in any engine, and change nothing", (t) => {
  const problem = {
    let: { push: "ship.thrust * 2" },
    variables: { noise: { next: "uniform(1, 2)" } },
    terms: { a: { cost: "push", weight: 5 } },
    hints: { b: { reward: "t" } },
    fail: { never: 0 },
    goal: { when: "push > 1" },
    observe: { height: "ship.y / 10", push: "push", broken: "log(-1)" },
  };
  const [engine, other] = [posed(t, problem), posed(t, problem)];
  engine.step([7, 0], 30);
  other.restore(engine.snapshot());
  assert.deepEqual(other.readouts(), {
    let: { push: 2 },
    variables: engine.world(0).variables,
    terms: { a: 2 },
    hints: { b: 0.5 },
    fail: { never: 0 },
    goal: { when: 1 },
    observe: { height: 2, push: 2, broken: NaN },
  });
  assert.deepEqual([other.observationDim, ...other.observe()], [3, 2, 2, 0]);
  assert.equal(other.hash(), engine.hash());
  assert.throws(() => engineOf(t, {}).evaluate("ship.impact"), { code: "not_kept" });
});

test("a world is carried over an edit of its formulas", (t) => {
  const variables = { a: { next: "a + 1" }, b: { next: "b + 2" } };
  const goal = { when: "t > 0", hold: 1 };
  const old = posed(t, { variables, goal, fail: { late: "t >= 0.5" } });
  old.step([1, 0.5], 15);
  const edited = { let: { unused: "t^2" }, variables: { c: { start: "ship.x" }, b: {} } };
  const carried = (scene) => {
    const engine = engineOf(t, scene);
    engine.carry(old);
    assert.deepEqual(engine.world(0).bodies, old.world(0).bodies);
    return engine.world(0);
  };
  const kept = carried({ problem: { ...edited, goal } });
  assert.deepEqual(
    [kept.variables, kept.goalProgress],
    [{ c: old.evaluate("ship.x"), b: 30 }, 0.25],
  );
  assert.equal(carried({ problem: { goal: { ...goal, when: "t > 0.1" } } }).goalProgress, 0);
  coast(old, 60);
  assert.deepEqual([old.world(0).dead, carried({}).dead, carried({}).tick], [true, false, 30]);
  assert.throws(() => carried({ bodies: [SHIP, { position: [5, 5] }] }), {
    code: "layout_mismatch",
  });
});

test("only what gives a row its meaning enters the identity", (t) => {
  const identity = (scene) => accepted({ bodies: [SHIP], ...scene }).identity;
  const term = (more) => ({ terms: { a: { cost: "t", ...more } } });
  const advice = { look_ahead: 2, hints: { h: { cost: 1 } }, observe: { o: 1 } };
  assert.equal(identity({ bodies: [{ ...SHIP, name: undefined, solid: true }] }), identity({}));
  assert.equal(
    identity({ problem: { ...term({ weight: 2 }), ...advice } }),
    identity({ problem: term() }),
  );
  assert.notEqual(identity({ problem: term({ cost: "2 * t" }) }), identity({ problem: term() }));
  const saved = posed(t, { variables: { a: {}, b: {} } }).snapshot();
  assert.throws(() => posed(t, { variables: { b: {}, a: {} } }).restore(saved), /different scene/);
});

test("rows with impossible words of a problem are refused", (t) => {
  const engine = posed(t, { variables: { a: {} }, goal: { when: 0 } });
  const { parts, deaths, deathShift } = engine.description.row;
  const NAN = 0x7fc00000;
  const planted = [
    [parts.variables.start, NAN],
    [parts.goal.start, 2],
    [parts.goal.start + 1, 2],
    [parts.impacts.start, NAN],
    [parts.action.start + 1, NAN],
    [7, deaths.indexOf("failed") | (engine.description.formulas.length << deathShift)],
  ];
  for (const [word, bits] of planted) {
    assert.throws(() => engine.setRows(engine.getRow().with(word, bits)), { code: "bad_row" });
  }
});
