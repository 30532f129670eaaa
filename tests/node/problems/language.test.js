// What formulas come to, and what is said of those that mean nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fillLanguage } from "../../../tools/scene-reference/tables.js";
import { inProject } from "../../paths.js";
import { accepted, module, refused, square } from "../scene/compiling.js";
import { assertClose, coast, engineOf, SHIP } from "./posing.js";
import { agrees, FUNCTIONS, judge, randomFormula } from "./referee.js";

const FORMULAS = Number(process.env.FGC_RANDOM_FORMULAS ?? 1500);
const NAMES = ["a", "b", "c", "d"];
const parameters = Object.fromEntries(NAMES.map((name) => [name, { value: 0 }]));
const VALUES = [
  { a: 0.375, b: -2.625, c: 17.125, d: 3 },
  { a: -0.046875, b: 1.3125, c: -5.75, d: -2 },
];

test("random formulas agree with a referee in double precision", (t) => {
  const engine = engineOf(t, { problem: { parameters } }, { worlds: VALUES.length });
  let judged = 0;
  let noticed = 0;
  for (const [world, values] of VALUES.entries()) {
    engine.setParameters(values, world);
    for (let seed = 0; seed < FORMULAS; seed++) {
      const formula = randomFormula(seed, NAMES);
      const verdict = judge(formula, values);
      if (!verdict) continue;
      const got = engine.evaluate(formula.text, world);
      assert.ok(agrees(got, verdict), `${formula.text} is ${got}, not ${verdict.value}`);
      judged++;
      noticed += !agrees(got * 1.0002, verdict);
    }
  }
  assert.ok(judged > 1.5 * FORMULAS, `only ${judged} could be judged`);
  assert.ok(noticed > judged / 2, `a planted error was noticed only ${noticed} times`);
});

test("a formula has the same bits folded, alone, and in any lane of a block", (t) => {
  const texts = Array.from({ length: 200 }, (_, seed) => randomFormula(seed, NAMES).text);
  const kept = texts.map((text, i) => [`v${i}`, `if(abs(${text}) < 1e30, ${text}, -1)`]);
  const variables = Object.fromEntries(kept.slice(0, 64).map(([name, next]) => [name, { next }]));
  const engine = engineOf(t, { problem: { parameters, variables } }, { worlds: 45 });
  const folded = engineOf(t, { problem: { let: VALUES[0] } });
  for (let world = 0; world < 45; world++) engine.setParameters(VALUES[world % 2], world);
  coast(engine, 1);
  for (const text of texts) assert.equal(folded.evaluate(text), engine.evaluate(text), text);
  for (const world of [0, 13, 31, 44]) {
    for (const [name, value] of Object.entries(engine.world(world).variables)) {
      assert.equal(value, engine.evaluate(variables[name].next, world % 2), variables[name].next);
    }
  }
});

test("the referee knows every function that is plain arithmetic", () => {
  const names = module.fieldTable().formulas.functions.map(({ name }) => name);
  const others = names.filter((name) => !(name in FUNCTIONS));
  assert.deepEqual(others, ["distance", "wall_distance", "uniform", "normal"]);
});

test("the edges of the language have their stated values", (t) => {
  const engine = engineOf(t, { problem: { parameters: { zero: { value: 0 } } } });
  const exactly = [
    ["2^3^2", 512],
    ["-2^2", -4],
    ["(zero - 2)^(zero + 3)", -8],
    ["(zero - 1)^101", -1],
    ["(zero - 2)^0.5", NaN],
    ["zero^zero", 1],
    ["zero^0.5", 0],
    ["1 < 2 < 2", 0],
    ["3 > 2 > 1", 1],
    ["not 1 > 2 and 3", 1],
    ["mod(-1, 3)", 2],
    ["mod(1, -3)", -2],
    ["floor(-0.5)", -1],
    ["floor(1e20)", Math.fround(1e20)],
    ["if(zero, log(-1), 4)", 4],
    ["max(0, log(zero - 1))", NaN],
    ["min(3, 2, 1, 4)", 1],
    ["hypot(2, 3, 6)", 7],
    ["near(3, 0, 3, 0)", 1],
    ["near(3.01, 0, 3, 0)", 0],
    ["log(zero)", -Infinity],
    ["exp(zero + 100)", Infinity],
    ["exp(zero - 100)", 0],
    ["atan2(zero, zero)", 0],
    [`0.${"0".repeat(30)}5e31`, 5],
  ];
  for (const [text, value] of exactly) assert.equal(engine.evaluate(text), value, text);
  assert.ok(Math.abs(engine.evaluate("sin(zero + 1e30)")) <= 1);
  coast(engine, 18);
  assert.equal(engine.evaluate("t == 0.3"), 1);
});

test("bodies, points, zones and walls read as their geometry says", (t) => {
  const ship = { ...SHIP, velocity: [3, -1], angle: Math.PI / 2, omega: 2 };
  const engine = engineOf(t, {
    holes: [square(24, 18, 4)],
    points: { "odd `place`": [23, 24], nose: [1, 1] },
    bodies: [
      { ...ship, points: { nose: [2, 1], tail: [-1, 0] } },
      { name: "θ", position: [-3, 7], solid: false },
    ],
    gates: [{ name: "ring", position: [20, 30], radius: 2 }],
    pickups: [{ position: [5, 6] }],
    problem: {},
  });
  const readings = {
    "ship.forward": -1,
    "ship.sideways": -3,
    "ship.nose.x": 19,
    "bodies[0].nose.y": 22,
    "ship.nose.vx": -1,
    "ship.nose.vy": -3,
    "tail.speed": Math.hypot(5, 1),
    "ship.com_vx": 3,
    "distance(ship, `odd ``place```)": 5,
    "distance(ship.tail, ring) + ring.radius": 13,
    "pickups[0].y + pickups": 6,
    "wall_distance(ship)": 4,
    "wall_distance(`odd ``place```)": Math.hypot(1, 2),
    "wall_distance(θ)": 3,
  };
  for (const [text, value] of Object.entries(readings)) {
    assertClose(engine.evaluate(text), value, 1e-5, text);
  }
  assert.throws(() => engine.evaluate("nose.x"), { code: "ambiguous_name" });
});

test("a fault is given with its path, its column and the nearest name", () => {
  const faults = {
    "1 + shp.x": 'column 5: there is no "shp"; did you mean "ship"?',
    "ship.sped": 'column 6: this body has no property "sped"; did you mean "speed"?',
    "ship.thrus": 'column 6: this body has no property "thrus"; did you mean "thrust"?',
    "é + mis": 'column 5: there is no "mis"; did you mean "miss"?',
    "sqr(2)": 'column 1: there is no function "sqr"; did you mean "sqrt"?',
    "clamp(1, 2)": "column 1: this has the wrong number of inputs; write clamp(x, low, high)",
    "2 * ship": 'column 5: "ship" is a body, not a number; add a property, such as .x',
    "distance(ship, miss)": 'column 16: "miss" is a number, not a body, point or zone',
    "bodies[1].x": "column 1: there is no bodies[1]; the list has 1, counted from 0",
    "uniform(0, 1)": "column 1: uniform is random, so it works only in start and variables",
    "2 ** 3": "column 3: formulas do not have this sign; write a ^ b",
    "2 miss": 'column 3: an operator, such as * or +, should come here, not "miss"',
    "(1 + 2": 'column 7: the formula ends where ")" should come',
    "": "column 1: the formula ends where a number or a name should come",
    "1e39": "column 1: this number is too large; the limit is 3.4e38",
  };
  for (const [cost, message] of Object.entries(faults)) {
    const problem = { let: { miss: 1, é: 2 }, terms: { a: { cost } } };
    const error = refused({ bodies: [SHIP], problem });
    assert.equal(error.message, `problem.terms.a.cost, ${message}`);
    assert.deepEqual(
      [error.path, error.column],
      ["problem.terms.a.cost", parseInt(message.slice(7), 10)],
    );
  }
});

test("a problem that contradicts itself is refused, with the cause", () => {
  const mover = (path, more) => ({ bodies: [SHIP, { name: "m", path, ...more }] });
  const faults = [
    [{ problem: { let: { a: "b", b: "c + 1", c: "2 * b" } } }, /let\.c, column 5: .* b → c → b$/],
    [{ problem: { let: { t: 1 } } }, /let\.t has a name that every formula knows/],
    [{ problem: { let: { a: 1 }, variables: { a: {} } } }, /has the name of problem\.let\.a/],
    [{ problem: { let: { a: true } } }, /must be a formula in double quotes, or a number/],
    [{ problem: { terms: { a: { cost: 1, reward: 1 } } } }, /both a reward and a cost/],
    [{ problem: { hints: { a: {} } } }, /neither a reward nor a cost/],
    [{ problem: { start: { "ship.speed": 1 } } }, /start\["ship\.speed"\] cannot be set/],
    [{ problem: { start: { "shp.x": 1 } } }, /did you mean "ship"/],
    [{ problem: { start: { "ship.x": "v" }, variables: { v: {} } } }, /has not started yet/],
    [{ ...mover({}), problem: { start: { "m.x": 1 } } }, /cannot be set/],
    [mover({ x: "ship.x" }), /^bodies\[1\]\.path\.x: a path may depend only on/],
    [mover({}, { controlled: true }), /follows a path, so it cannot be controlled/],
  ];
  for (const [scene, message] of faults) {
    assert.match(refused({ bodies: [SHIP], ...scene }).message, message);
  }
});

test("each stated limit is reached, and one more is refused", () => {
  const defining = (count, text) => ({
    bodies: [SHIP],
    problem: {
      let: Object.fromEntries(Array.from({ length: count }, (_, i) => [`d${i}`, text(i)])),
    },
  });
  const nested = (levels, inside) => `${"(".repeat(levels)}${inside}${")".repeat(levels)}`;
  const sum = (terms) => (i) => `t + ${i}${"+t".repeat(terms)}`;
  const limits = [
    [(more) => defining(1, () => "1".padEnd(4096 + more)), "too_long"],
    [(more) => defining(1, () => nested(64 + more, 1)), "too_deep"],
    [(more) => defining(256 + more, (i) => nested(64, i < 255 ? `d${i + 1}` : 1)), "wrong_count"],
    [(more) => defining(64 + more, () => "1".padEnd(4096)), "too_many"],
    [(more) => defining(29 + more, sum(1000)), "too_many"],
  ];
  for (const [scene, code] of limits) {
    accepted(scene(0));
    assert.equal(refused(scene(1)).code, code);
  }
});

test("the manual lists the language as it is, and its examples compile", () => {
  const page = readFileSync(inProject("docs/do/problems.md"), "utf8");
  assert.equal(fillLanguage(page, module.fieldTable()), page, "run `make scene-reference`");
  const examples = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
  const [scene, target, actuator] = examples;
  assert.deepEqual(accepted(scene).diagnostics, []);
  assert.deepEqual(accepted({ bodies: [{ ...SHIP, actuator }, target] }).diagnostics, []);
});
