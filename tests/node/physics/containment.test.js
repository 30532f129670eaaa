// Faults that other physics engines have shipped.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  advance,
  assertContained,
  assertNear,
  bodyOf,
  box,
  coasting,
  DT,
  glider,
  start,
  teleport,
} from "./helpers.js";

// Sharp spikes, a narrow wedge, shallow bends, and a hole 2 cm thick.
const CAVE = {
  size: [40, 30],
  boundary: [
    [1, 1],
    [14, 1],
    [15, 9],
    [16, 1],
    [39, 2],
    [30, 14],
    [39.5, 15],
    [30, 16],
    [38, 29],
    [20, 28],
    [2, 29],
    [6, 15],
  ],
  holes: [
    [
      [22, 8],
      [26, 9],
      [23, 12],
    ],
    [
      [12, 18],
      [12.02, 18],
      [12.02, 24],
      [12, 24],
    ],
  ],
};

function wallTargets({ boundary, holes }) {
  return [boundary, ...holes].flatMap((ring) =>
    ring.flatMap(([x, y], index) => {
      const [nextX, nextY] = ring[(index + 1) % ring.length];
      return [
        [x, y],
        [(x + nextX) / 2, (y + nextY) / 2],
      ];
    }),
  );
}

const SHAPES = {
  circle: { radius: 0.01 },
  hull: { vertices: box(0.007) },
  plank: { vertices: box(1.5, 0.05) },
};

for (const [name, shape] of Object.entries(SHAPES)) {
  for (const speed of [500, 1000]) {
    test(`a ${name} at ${speed} m/s into each wall vertex and midpoint stays in the arena`, () => {
      const shots = [
        [18, 15],
        [9, 21],
        [28, 6],
      ].flatMap((from) => wallTargets(CAVE).map((to) => [from, to]));
      const body = glider({ ...shape, position: [18, 15], mass: 0.001, restitution: 0.9 });
      const engine = start({ ...CAVE, bodies: [body] }, { worlds: shots.length });
      for (const [world, [[x, y], [toX, toY]]] of shots.entries()) {
        const factor = speed / Math.hypot(toX - x, toY - y);
        teleport(engine, 0, [x, y], [(toX - x) * factor, (toY - y) * factor], world);
      }
      const touched = new Set();
      for (let frame = 0; frame < 20; frame++) {
        const { wallFrames } = engine.step(engine.neutralAction(), 1);
        assertContained(engine);
        for (const [world, count] of wallFrames.entries()) if (count) touched.add(world);
      }
      assert.equal(touched.size, shots.length, "every shot is charged for a wall");
    });
  }
}

test("a fast body does not pass through a thin wall, and lives", () => {
  const body = glider({ radius: 0.01, position: [9, 21], velocity: [1000, 0], restitution: 0 });
  const engine = start({ ...CAVE, bodies: [body] });
  advance(engine, 1);
  assert.ok(bodyOf(engine).x < 12);
  assert.equal(engine.world().dead, false);
});

for (const [name, shape] of Object.entries({
  circle: { radius: 0.3 },
  hull: { vertices: box(0.25) },
})) {
  test(`a heavy body pressing a light ${name} into a corner leaves it in the arena`, () => {
    const press = {
      position: [2.5, 2.5],
      radius: 0.35,
      mass: 100000,
      thrust: 100000,
      controlled: true,
    };
    const actuator = { kind: "holonomic", action_multipliers: { force_x: 10, force_y: 10 } };
    const engine = start({
      size: [20, 20],
      bodies: [
        { ...press, velocity: [-8, -8], actuator },
        { ...shape, position: [0.6, 0.6], mass: 0.001 },
      ],
    });
    let collisions = 0;
    for (let frame = 0; frame < 300; frame++) {
      collisions += advance(engine, 1, [-10, -10, 0]).collisions;
      assertContained(engine);
    }
    assert.ok(collisions > 0);
    assert.equal(engine.world().death, null);
  });
}

test("a box slides along 100 collinear pieces as it does along one", () => {
  const slide = (pieces, slope) => {
    const floor = Array.from({ length: pieces + 1 }, (_, i) => [
      (50 * i) / pieces,
      1 + (slope * 50 * i) / pieces,
    ]);
    const angle = Math.atan(slope);
    const position = [5, 1 + 5 * slope + 0.5 / Math.cos(angle)];
    const velocity = [12 * Math.cos(angle), 12 * Math.sin(angle)];
    const engine = start({
      size: [50, 30],
      boundary: [...floor, [50, 30], [0, 30]],
      environment: { flight: true },
      bodies: [glider({ vertices: box(1, 0.5), position, angle, velocity, friction: 0 })],
    });
    return { penalty: advance(engine, 120).terms.wall_collision, ...bodyOf(engine) };
  };
  for (const slope of [0, 0.137]) {
    const [pieces, whole] = [slide(100, slope), slide(1, slope)];
    assertNear(whole.speed, 12 - 2 * 9.81 * Math.sin(Math.atan(slope)), 0.01, "speed on one piece");
    assertNear(pieces.speed, whole.speed, 1e-3, `speed on a slope of ${slope}`);
    assert.equal(pieces.penalty, whole.penalty);
    assert.equal(whole.penalty, -100 * 120);
  }
});

test("driving 1 cm clear of a wall costs nothing, and 1 cm into it does", () => {
  const wallFrames = (shape, clearance, speed) => {
    const kart = {
      ...shape,
      position: [5, 0.5 + clearance],
      velocity: [speed, 0],
      actuator: { kind: "kart" },
    };
    const engine = start({ size: [400, 20], bodies: [{ ...kart, controlled: true }] });
    return advance(engine, 60, [1, 0, 0]).wallFrames;
  };
  for (const shape of [{ radius: 0.5 }, { vertices: box(1, 0.5) }]) {
    for (const speed of [20, 80, 300]) {
      assert.equal(wallFrames(shape, 0.01, speed), 0);
      assert.ok(wallFrames(shape, -0.01, speed) > 0);
    }
  }
});

test("passing a corner 1 cm clear at speed costs nothing and changes nothing", () => {
  for (const shape of [{ radius: 0.5 }, { vertices: box(1, 0.5) }]) {
    for (const speed of [10, 37, 80]) {
      const engine = start({
        size: [200, 20],
        holes: [
          [
            [8, 2],
            [12, 2],
            [10, 5],
          ],
        ],
        bodies: [glider({ ...shape, position: [5, 5.51], velocity: [speed, 0] })],
      });
      assert.equal(advance(engine, 60).wallFrames, 0);
      assert.equal(bodyOf(engine).vx, speed);
    }
  }
});

test("a hook and a rock that keep touching in mid-air keep falling", () => {
  const engine = start({
    task: "harvest",
    size: [60, 2000],
    tethers: [{ a: 0, b: 1, rest_length: 2, break_force: 1e9 }],
    bodies: [
      {
        position: [30, 1900],
        angle: Math.PI / 2,
        controlled: true,
        flight_capable: true,
        thrust: 24,
      },
      { position: [30.3, 1896], vertices: box(0.8), mass: 0.03, cargo: true },
    ],
  });
  // A link shorter than the two radii pulls them together for good.
  const row = engine.getRow();
  new Float32Array(row.buffer)[engine.description.layout.tethers + 1] = 0.1;
  engine.setRows(row);
  advance(engine, 60);
  let touchingFrames = 0;
  for (let second = 0; second < 8; second++) {
    // How far each has fallen, less what its velocity says it should have.
    const lags = [1, 2].map((body) => -bodyOf(engine, body).y);
    for (let frame = 0; frame < 60; frame++) {
      advance(engine, 1, [second % 2 ? 0.6 : 0, 0]);
      const [rock, hook] = [bodyOf(engine, 1), bodyOf(engine, 2)];
      lags[0] -= rock.vy * DT;
      lags[1] -= hook.vy * DT;
      touchingFrames += Math.hypot(rock.x - hook.x, rock.y - hook.y) < 1.34;
    }
    const [rockLag, hookLag] = lags.map((lag, index) => lag + bodyOf(engine, index + 1).y);
    assertNear(
      (0.03 * rockLag + 0.25 * hookLag) / 0.28,
      0,
      0.1,
      `the pair's lag in second ${second}`,
    );
    // The link throws the rock at the hook at 3 m/s each substep, so its velocity holds a rebound.
    assertNear(rockLag, 0, 0.25 * 3, `the rock's lag in second ${second}`);
  }
  assert.ok(touchingFrames > 400, `${touchingFrames} frames in touch`);
});

test("bodies at one point part calmly, and a tether of zero length stays finite", () => {
  for (const shapes of [
    [{}, {}],
    [{}, { vertices: box(0.5) }],
    [{ vertices: box(0.5) }, { vertices: box(0.5) }],
  ]) {
    const bodies = shapes.map((shape) => coasting({ ...shape, position: [20, 20] }));
    for (const tethers of [[], [{ a: 0, b: 1, rest_length: 0 }]]) {
      const engine = start({ bodies, tethers });
      advance(engine, 120);
      const [a, b] = [bodyOf(engine, 0), bodyOf(engine, 1)];
      assert.equal(engine.world().dead, false);
      assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > 0.9, "they have parted");
      assert.ok(a.speed < 5 && b.speed < 5, `at ${a.speed} and ${b.speed} m/s`);
    }
  }
});

test("more contacts than the cap keeps still leave everything finite and inside", () => {
  const bodies = Array.from({ length: 60 }, (_, i) => ({
    position: [1 + (i % 7) * 0.01, 1 + i * 0.002],
    controlled: i === 0,
  }));
  const engine = start({ size: [12, 12], bodies });
  for (let frame = 0; frame < 60; frame++) {
    advance(engine);
    assertContained(engine);
  }
  assert.equal(engine.world().death, null);
});
