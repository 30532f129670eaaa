// Worked examples of zones, storage, hooks and targets.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  advance,
  assertNear,
  bodyOf,
  coasting,
  glider,
  isPlayable,
  start,
  teleport,
  wallDistance,
} from "./helpers.js";

const PARKED = glider({ position: [5, 5] });
const BASE = { position: [30, 20], radius: 4 };
const rockAt = (position, fields) => coasting({ position, cargo: true, ...fields });
const zones = (radius, ...positions) => positions.map((position) => ({ position, radius }));

test("cargo is delivered strictly inside a base, and then keeps its place and velocity", () => {
  const engine = start({ bases: [BASE], bodies: [PARKED, rockAt([26, 20])] });
  assert.equal(advance(engine, 3).terms.delivery, 0);
  teleport(engine, 1, [26, 20], [6, 0]);
  assert.equal(advance(engine).terms.delivery, 100);
  const delivered = bodyOf(engine, 1);
  assert.equal(advance(engine, 30).terms.delivery, 0);
  assert.deepEqual(bodyOf(engine, 1), delivered);
  assert.equal(delivered.vx, 6);
  assert.equal(engine.world().bodyStates[1].active, false);

  teleport(engine, 0, [24, 20], [6, 0]);
  assert.equal(advance(engine, 40).collisions, 0, "nothing collides with it");
});

test("respawned cargo lands clear of bases, walls and bodies, at rest and at its authored angle", () => {
  const rock = rockAt([10, 10], {
    respawn: true,
    radius: 1,
    angle: 0.7,
    velocity: [1, 2],
    omega: 3,
  });
  const scene = {
    size: [20, 20],
    holes: [
      [
        [2, 14],
        [8, 14],
        [8, 18],
        [2, 18],
      ],
    ],
    bases: zones(4, [10, 10]),
    bodies: [glider({ position: [16, 4], radius: 3 }), rock],
  };
  const engine = start(scene, { worlds: 200 });
  for (let world = 0; world < engine.worlds; world++) engine.reseed(world, world);
  const { rewards } = engine.step(engine.neutralAction(), 1);
  const quadrants = new Set();
  for (let world = 0; world < engine.worlds; world++) {
    const { x, y, speed, angle, omega } = bodyOf(engine, 1, world);
    assert.deepEqual([speed, omega, angle], [0, 0, Math.fround(0.7)]);
    assert.ok(isPlayable(engine.description.scene, [x, y]));
    assert.ok(wallDistance(engine.description.scene, [x, y]) >= 1);
    assert.ok(Math.hypot(x - 10, y - 10) >= 4 && Math.hypot(x - 16, y - 4) >= 4);
    assert.equal(engine.world(world).counters.deliveries, 1);
    quadrants.add(`${x > 10} ${y > 10}`);
  }
  assert.equal(quadrants.size, 4);
  for (const reward of rewards)
    assertNear(reward, 100, 0.05, "the reward, in which the jump has no part,");
});

test("cargo with nowhere to respawn waits, without a second delivery, until there is room", () => {
  // The base covers x < 9, and the vehicle fills what is left.
  const engine = start({
    size: [14, 4],
    bases: zones(9, [0.5, 2]),
    bodies: [
      glider({ position: [11.5, 2], radius: 1.9 }),
      rockAt([3, 2], { respawn: true, radius: 1 }),
    ],
  });
  assert.equal(advance(engine, 20).terms.delivery, 100);
  assert.equal(engine.world().bodyStates[1].active, false);
  teleport(engine, 0, [3, 2]);
  assert.equal(advance(engine, 5).terms.delivery, 0);
  assert.equal(engine.world().bodyStates[1].active, true);
  assert.ok(bodyOf(engine, 1).x > 9);
});

test("retained cargo is delivered at half the radius, and locked until it leaves every base", () => {
  const engine = start({
    keep_delivered_rocks: true,
    bases: [BASE, ...zones(3, [36, 20])],
    tethers: [0, 1].map((a) => ({
      a,
      b: 2,
      stiffness: 0,
      damping: 0,
      automatic: true,
      hook_range: 100,
    })),
    bodies: [
      PARKED,
      glider({ position: [5, 9] }),
      rockAt([25.05, 20], { velocity: [6, 0], respawn: true }),
    ],
  });
  const status = () => {
    const { counters, bodyStates, tethers } = engine.world();
    return [counters.deliveries, bodyStates[2].locked, ...tethers.map(({ b }) => b)];
  };
  // At 0.1 m a frame it passes x = 28 in frame 30, and x = 39, the far side of both, in frame 140.
  advance(engine, 29);
  assert.deepEqual(status(), [0, false, 2, 2]);
  assert.equal(advance(engine).terms.delivery, 100);
  assert.deepEqual(status(), [1, true, -1, -1]);
  assert.equal(advance(engine, 109).terms.delivery, 0, "the second inner disc does not count");
  assert.deepEqual(status(), [1, true, -1, -1]);
  assert.equal(bodyOf(engine, 2).vx, 6);
  advance(engine);
  assert.deepEqual(status(), [1, false, 2, 2]);
});

test("a pickup goes to the lowest vehicle in reach, and returns elsewhere after its cooldown", () => {
  const engine = start({
    respawn_seconds: 0.5,
    pickups: zones(1, [20, 20]),
    bodies: [
      glider({ position: [20, 21.55] }),
      glider({ position: [18.55, 20] }),
      glider({ position: [20.5, 20] }),
    ],
  });
  assert.equal(advance(engine).terms.pickup, 10);
  assert.deepEqual(
    engine.world().vehicles.map(({ pickups }) => pickups),
    [0, 1, 0],
  );
  advance(engine, 29);
  assert.equal(engine.world().pickups[0].active, false);
  advance(engine);
  const [{ x, y, active }] = engine.world().pickups;
  assert.ok(active && isPlayable(engine.description.scene, [x, y]));
  assert.notDeepEqual([x, y], [20, 20]);
});

test("a pickup is not collected in the frame in which it returns", () => {
  const engine = start({ respawn_seconds: 0, pickups: zones(1000, [20, 20]), bodies: [PARKED] });
  const earned = Array.from({ length: 5 }, () => advance(engine).terms.pickup);
  assert.deepEqual(earned, [10, 0, 10, 0, 10]);
});

test("unloading pauses outside the refinery, blocks collection, and pays one delivery in all", () => {
  const engine = start({
    respawn_seconds: 1000,
    cargo: { capacity: 2, unload_seconds: 0.5, full_reward: 7 },
    pickups: zones(0.4, [10, 10], [15, 10], [31, 10]),
    refineries: zones(3, [30, 10], [29, 10]),
    bodies: [glider({ position: [10, 10] })],
  });
  const visit = (position, frames) => {
    teleport(engine, 0, position);
    return { ...advance(engine, frames).terms, ...engine.world().vehicles[0] };
  };
  visit([10, 10], 1);
  assert.equal(visit([28, 10], 5).load, 1, "a part load cannot unload");
  const full = visit([15, 10], 1);
  assert.deepEqual([full.pickup, full.full_reward, full.returning], [10, 7, true]);

  // A frame unloads 2 × (1/60) / 0.5 = 1/15, in one refinery or in two, and pays 100 / 30.
  const partly = visit([31, 10], 12);
  assertNear(partly.load, 1.2, 1e-5);
  assertNear(partly.delivery, 40, 1e-3);
  assert.equal(partly.pickup, 0);
  const away = visit([40, 10], 20);
  assert.deepEqual([away.load, away.returning, away.delivery], [partly.load, true, 0]);
  assertNear(visit([33, 10], 17).load, 1 / 15, 1e-5, "load on the very edge");
  assert.equal(engine.world().counters.deliveries, 0);

  const last = visit([31, 10], 1);
  assertNear(last.delivery, 100 / 30, 1e-3);
  assertNear(last.delivered, 2, 1e-4);
  assert.deepEqual(
    [last.cycles, last.returning, last.load],
    [1, false, 1],
    "and it collects at once",
  );
  assert.equal(engine.world().counters.deliveries, 1);
});

test("each vehicle passes the gates in order, one a frame, and goes round again", () => {
  const engine = start({
    gates: zones(2, [20, 20], [21, 20]),
    bodies: [glider({ position: [20.5, 20] }), glider({ position: [22.5, 20] })],
  });
  assert.equal(advance(engine, 5).terms.gate, 150);
  assert.deepEqual(
    engine.world().vehicles.map(({ gates }) => gates),
    [5, 0],
  );
  assert.equal(engine.world().counters.gates, 5);
});

test("in tandem the first to a gate earns its share and waits", () => {
  const engine = start({
    task: "tandem",
    formation_distance: 5,
    gates: zones(2, [20, 20], [20, 21]),
    bodies: [glider({ position: [20, 20] }), glider({ position: [26, 20] })],
  });
  // The mean distance is 3, so proximity is 2 / (2 + 3). They are 6 m apart for a wanted 5.
  const { terms } = advance(engine);
  assertNear(terms.progress, 0.4, 1e-6);
  assertNear(terms.formation, (50 * 5) / 6, 1e-4);
  assert.equal(terms.gate, 15);
  assert.equal(advance(engine, 5).terms.gate, 0);
  teleport(engine, 1, [21.5, 20]);
  assert.equal(advance(engine).terms.gate, 15);
  assert.equal(advance(engine).terms.gate, 30, "the next stage opens a frame later");
});

test("progress follows gates, then a refinery when full, then pickups, then cargo", () => {
  // The vehicle moves 0.1 m a frame along x. Each target lies on a bearing with its own cosine.
  const at = (x, y) => [20 + x, 20 + y];
  const vehicle = glider({ position: at(0, 0), velocity: [6, 0] });
  const hauling = { bases: zones(1, at(0, 10)), bodies: [vehicle, rockAt(at(-15, 0))] };
  const foraging = { ...hauling, pickups: zones(0.4, at(9, 12), at(-18, 0)) };
  const full = {
    ...foraging,
    pickups: [...foraging.pickups, ...zones(0.4, at(0, 0))],
    cargo: { capacity: 1 },
    refineries: [...zones(8, at(16, -12)), ...zones(1, at(-14, 0))],
  };
  const cosine = (scene) => {
    const engine = start(scene);
    advance(engine);
    return advance(engine).terms.progress / 0.1;
  };
  assertNear(cosine({ bodies: hauling.bodies }), 0, 0, "with no base");
  assertNear(cosine(hauling), -1, 0.01, "to cargo");
  assertNear(cosine(foraging), 0.6, 0.01, "to the nearest pickup");
  assertNear(cosine(full), 0.8, 0.01, "to the nearest refinery edge");
  assertNear(cosine({ ...full, gates: zones(1, at(15, 0), at(0, -15)) }), 1, 0.01, "to the gate");
  assertNear(
    cosine({ ...hauling, pickups: zones(0.4, at(0, 0)) }),
    0,
    0,
    "with pickups cooling down",
  );
});

test("a tether that breaks earns no progress from the change of target", () => {
  const engine = start({
    bases: zones(1, [50, 20]),
    tethers: [{ a: 0, b: 1, rest_length: 1, break_force: 1 }],
    bodies: [glider({ position: [10, 20] }), rockAt([14, 20])],
  });
  assert.equal(advance(engine).terms.progress, 0);
  assert.equal(engine.world().tethers[0].b, -1);
  assert.equal(bodyOf(engine, 1).speed, 0, "the breaking impulse is not applied");
});

test("an automatic tether takes the nearest cargo strictly in range, at its present distance", () => {
  const hooked = (hook_range) => {
    const bodies = [
      glider({ position: [20, 20] }),
      rockAt([23, 20]),
      rockAt([20, 22.5]),
      { position: [18.5, 20] },
    ];
    const engine = start({ bodies, tethers: [{ a: 0, automatic: true, hook_range }] });
    advance(engine);
    return engine.world().tethers[0];
  };
  assert.equal(hooked(2.5).b, -1);
  assert.deepEqual(hooked(4), { a: 0, b: 2, length: 2.5 });
});

test("a rock's travel is paid once, however many vehicles tow it", () => {
  const engine = start({
    tethers: [0, 1].map((a) => ({ a, b: 2, stiffness: 0, damping: 0 })),
    bodies: [PARKED, glider({ position: [5, 9] }), rockAt([20, 20], { velocity: [3, 4] })],
  });
  assertNear(advance(engine, 12).terms.hooked_rock_distance, 1, 1e-4);
});

test("harvest pays for a catch from the hook, and for a delivery only when asked", () => {
  const harvest = (rewards) => {
    // The hook starts at x = 20 - 0.5 - 2.5, 1.5 m from the rock.
    const engine = start({
      task: "harvest",
      rewards,
      bases: [BASE],
      tethers: [{ a: 0, automatic: true }],
      bodies: [glider({ position: [20, 20] }), rockAt([15.5, 20]), rockAt([30, 20])],
    });
    const { terms } = advance(engine);
    return [terms.catch, terms.delivery, engine.world().counters];
  };
  const counters = { gates: 0, pickups: 0, deliveries: 1, catches: 1 };
  assert.deepEqual(harvest({ delivery: 100 }), [10, 0, counters]);
  assert.deepEqual(harvest({ catch: 3, harvest_delivery: 40 }), [3, 40, counters]);
});

test("a slack cable does not push, and a taut one never breaks", () => {
  const scene = {
    task: "harvest",
    tethers: [{ a: 0, break_force: 0, damping: 0 }],
    bodies: [glider({ position: [20, 20] })],
  };
  const engine = start(scene);
  teleport(engine, 1, [18.5, 20]);
  advance(engine, 30);
  assert.equal(bodyOf(engine, 0).speed, 0);
  advance(engine, 60, [1, 0]);
  assert.equal(engine.world().tethers[1].b, 1);
  assert.ok(bodyOf(engine, 1).x > 19);
});

test("the observation lists bodies, gate counts, tethers and storage", () => {
  const engine = start({
    size: [40, 80],
    cargo: { capacity: 4 },
    pickups: zones(1, [20, 40]),
    gates: zones(1, [20, 40], [5, 5]),
    refineries: zones(1, [28, 36], [2, 2]),
    tethers: [{ a: 0, b: 1, rest_length: 8, stiffness: 0, damping: 0 }],
    bodies: [
      glider({ position: [20, 40], angle: Math.PI / 2 }),
      coasting({ position: [8, 16], velocity: [6, 0], omega: 3 }),
    ],
  });
  advance(engine);
  const expected = [
    ...[0.25, 0.5, 0, 0, 0, 1, 0],
    ...[8.1 / 80, 0.2, 0.3, 0, Math.cos(0.05), Math.sin(0.05), 0.3],
    ...[1, 2, 0.1],
    ...[0.25, 0, 0.1, -0.05],
  ];
  const observed = engine.observe();
  assert.equal(observed.length, expected.length);
  for (const [index, value] of expected.entries())
    assertNear(observed[index], value, 1e-5, `value ${index}`);
});
