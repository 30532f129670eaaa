// The score as docs/learn/score.md gives it: its formula, its routes and each vehicle's share.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engine, Sampler, stepWithGuidance } from "../../../index.js";
import { inProject } from "../../paths.js";
import { drone, module, SMALL, setUp } from "./support.js";

const near = (actual, expected, tolerance = 0.01) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const preset = (id) => JSON.parse(readFileSync(inProject("scenarios", `${id}.json`), "utf8"));
const box = (left, bottom, right, top) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

function open(t, scene, options) {
  const engine = new Engine(module, scene, options);
  t.after(() => engine.dispose());
  return engine;
}

/** A vehicle at (10, 10) that coasts, with a gate 20 m along x. */
const coasting = (velocity, fields = {}, body = {}) => ({
  size: [40, 40],
  bodies: [{ ...drone([10, 10]), drag: 0, velocity, ...body }],
  gates: [{ position: [30, 10] }, { position: [5, 35] }],
  rewards: { progress: 1, distance_squared: 0 },
  ...fields,
});

function guided(t, scene, settings, frames = 10) {
  const engine = open(t, scene);
  const { paid, prospects } = stepWithGuidance(engine, engine.neutralAction(), frames, settings);
  return { paid: paid[0], prospects: prospects[0] };
}

test("the manual's sample scores 17.32", (t) => {
  const engine = open(t, coasting([6, 0]));
  const sampler = new Sampler(engine, { horizon: 2, frames: 10 });
  sampler.begin(engine.snapshot(), 1, { discount: 0.9, guidance: 3 });
  sampler.rollOut();
  near(sampler.returns[0], 2);
  near(sampler.scores[0], 17.32);
});

test("each addition is paid as its setting says, in progress weights", (t) => {
  const doubled = coasting([6, 0], { rewards: { progress: 2 } });
  const moving = guided(t, doubled, { guidance: 3, momentum_bonus: 0.5 });
  near(moving.paid, 6);
  near(moving.prospects, 18);

  const rewards = { progress: 0, wall_collision: 7 };
  const touching = coasting([-1, 0], { rewards }, { position: [0.5, 10], radius: 0.5 });
  near(guided(t, touching, { guidance: 3, wall_factor: 2 }, 1).paid, -42);

  const doomed = coasting([-60, 0], { physics: { lethal_walls: true } });
  assert.deepEqual(guided(t, doomed, { guidance: 3, death_cost: 50, momentum_bonus: 1 }, 20), {
    paid: -150,
    prospects: 0,
  });

  const diving = preset("rocket");
  diving.bodies[0].angle = -Math.PI / 6;
  near(guided(t, diving, { guidance: 1, nose_down_cost: 8 }, 1).prospects, -4, 0.2);
});

test("a controller's settings reach its score", (t) => {
  for (const id of ["predictive", "fmc"]) {
    const action = (momentum_bonus) => {
      const settings = { ...SMALL, guidance: 3, momentum_bonus };
      const { world, planner } = setUp(t, coasting([0, 6]), id, settings);
      return planner.decide(world.snapshot(), 1).action;
    };
    assert.notDeepEqual(action(0), action(5), id);
  }
});

/** Coasting east at 6 m/s, in eight actions of a metre each, past a hint that is best at `x`. */
function passing(t, x, settings, fail) {
  const hints = { mark: { reward: `20 - abs(bodies[0].x - ${x})` } };
  const idle = { ...drone([10, 10]), drag: 0, velocity: [6, 0] };
  const scene = { size: [40, 40], bodies: [idle], problem: { hints, ...(fail && { fail }) } };
  const search = { walkers: 1, horizon: 8, frames: 10, search_iterations: 1, ...settings };
  const { world, planner } = setUp(t, scene, "predictive", search);
  planner.decide(world.snapshot(), 1);
  return planner.checkpoint().scores[0];
}

test("the peak bonus pays the best action of a living future's last quarter again", (t) => {
  const bonus = (x, settings, fail) =>
    passing(t, x, { ...settings, peak_bonus: 0.5 }, fail) - passing(t, x, settings, fail);
  // Half a second is three actions. The last two have their frames about x = 16.55 and 17.55.
  near(bonus(10), 3 * 10 * (20 - 6.55), 0.1);
  near(bonus(30), 3 * 10 * (20 - 12.45), 0.1);
  near(bonus(30, { discount: 0.9 }), 0.9 ** 7 * 3 * 10 * (20 - 12.45), 0.1);
  assert.equal(bonus(30, {}, { far: "bodies[0].x > 17.5" }), 0);
});

/** A wall at x = 20 with a door straight ahead, and open ground beyond y = 30. */
const doorway = (width, size = [40, 40]) => ({
  size,
  holes: [box(20, 0.05, 20.1, 10 - width / 2), box(20, 10 + width / 2, 20.1, 30)],
});

/** The direction in which the route sets out, in degrees from the x axis. */
function bearing(t, fields, body) {
  const [x, y] = [
    [1, 0],
    [0, 1],
  ].map((velocity) => guided(t, coasting(velocity, fields, body), { guidance: 1 }, 1).paid);
  return (Math.atan2(y, x) * 180) / Math.PI;
}

test("a door is a route only if the vehicle fits it, in an arena of any size", (t) => {
  const bodies = [
    [0.3, { radius: 0.15 }],
    [2, { radius: 1 }],
    [0.8, { vertices: box(-1.5, -0.4, 1.5, 0.4) }],
  ];
  for (const size of [40, 1000].map((side) => [side, side])) {
    for (const [width, body] of bodies) {
      near(bearing(t, doorway(1.03 * width, size), body), 0, 3);
      near(bearing(t, doorway(0.97 * width, size), body), 65, 3);
    }
  }
});

test("of two pickups, the nearer by route is the target", (t) => {
  const pickups = [{ position: [22, 10] }, { position: [10, 30] }];
  near(bearing(t, { ...doorway(3), gates: [], pickups }), 0, 1);
  near(bearing(t, { ...doorway(0.5), gates: [], pickups }), 90, 1);
});

test("gates that the reward ignores do not divert guidance", (t) => {
  const gates = [{ position: [20, 36] }, { position: [60, 36] }];
  const settings = { guidance: 3, momentum_bonus: 1 };
  const plain = guided(t, preset("harvest"), settings, 30);
  assert.ok(plain.paid > 0);
  assert.deepEqual(guided(t, { ...preset("harvest"), gates }, settings, 30), plain);
});

test("a controller warns when guidance cannot lead round the walls", (t) => {
  const shut = { holes: [box(20, 0.05, 21, 39.95)] };
  const posts = Array.from({ length: 289 }, (_, i) => {
    const [x, y] = [50 + 4 * (i % 17), 4 + 4 * Math.floor(i / 17)];
    return box(x, y, x + 1, y + 1);
  });
  for (const id of ["predictive", "fmc"]) {
    const warnings = (fields, guidance = 3) => {
      const { world, planner } = setUp(t, coasting([0, 0], fields), id, { ...SMALL, guidance });
      return planner.decide(world.snapshot(), 1).warnings.join();
    };
    assert.match(warnings(shut), /wide enough/);
    assert.match(warnings({ size: [130, 80], holes: posts }), /4096 waypoints/);
    assert.deepEqual([warnings(shut, 0), warnings(doorway(0.5))], ["", ""]);
  }
});

function rollOutAtRandom(t, scene, guidance) {
  const engine = open(t, scene, { worlds: 16 });
  const sampler = new Sampler(engine, { horizon: 30 });
  sampler.begin(engine.snapshot(0), 1, { discount: 0.97, guidance });
  sampler.drawGaussian({ beta: 3 });
  sampler.rollOut();
  return sampler;
}

test("the vehicles' credits add up to the score", (t) => {
  for (const id of ["ants", "mining", "tandem"]) {
    const { scores, credits, vehicles } = rollOutAtRandom(t, preset(id), 3);
    for (const [sample, score] of scores.entries()) {
      const shares = credits.subarray(sample * vehicles, (sample + 1) * vehicles);
      near(sum(shares), score, 0.05 + 1e-5 * Math.abs(score));
    }
  }
});

test("a vehicle is credited with what it earns, and with nothing that another does", (t) => {
  const idle = { ...drone([35, 35]), actuator: { kind: "none" } };
  const busy = { ...drone([2, 10]), drag: 0 };
  const cases = {
    progress: {},
    distance_squared: {},
    wall_collision: {},
    collision: { bodies: [busy, idle, { position: [4, 10], radius: 1.4 }] },
    gate: { gates: [{ position: [2, 10] }, { position: [20, 5] }] },
    pickup: {},
    delivery: { cargo: { capacity: 1 }, refineries: [{ position: [2, 10], radius: 5 }] },
  };
  const nothing = Object.fromEntries(Object.keys(cases).map((term) => [term, 0]));
  for (const [term, fields] of Object.entries(cases)) {
    const pickups = [{ position: [2, 10] }, { position: [9, 10] }];
    const rewards = { ...nothing, [term]: 10 };
    const scene = { size: [40, 40], bodies: [busy, idle], pickups, rewards, ...fields };
    if (scene.cargo) scene.cargo.full_reward = 10;
    const { scores, credits } = rollOutAtRandom(t, { ...scene, respawn_seconds: 100 }, 0);
    assert.ok(scores.some(Boolean), term);
    for (const [sample, score] of scores.entries()) {
      near(credits[2 * sample], score, 0.01 + 1e-5 * Math.abs(score));
    }
  }
});
