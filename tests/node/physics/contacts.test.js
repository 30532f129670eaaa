// The contact rules, each with its expected values worked out by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, assertNear, bodyOf, box, coasting, glider, start } from "./helpers.js";

function collide(first, second, frames = 30) {
  const engine = start({ bodies: [coasting(first), coasting(second)] });
  advance(engine, frames);
  return [bodyOf(engine, 0), bodyOf(engine, 1)];
}

function bounce(body, frames = 30) {
  const engine = start({ bodies: [glider(body)] });
  return { ...advance(engine, frames), ...bodyOf(engine) };
}

const FLIGHT = { environment: { flight: true } };

test("two bodies bounce with the lesser restitution", () => {
  // J = (1 + 0.5) × 4 / (1/1 + 1/3) = 4.5
  const [a, b] = collide(
    { position: [20, 20], velocity: [4, 0], restitution: 0.9 },
    { position: [21.5, 20], mass: 3, restitution: 0.5 },
  );
  assertNear(a.vx, -0.5, 1e-3);
  assertNear(b.vx, 1.5, 1e-3);
});

test("two bodies slide with the geometric mean of their frictions", () => {
  // μ = √(0.04 × 0.25) = 0.1 and J = 4 / 2 = 2, so friction gives 0.2 N·s at an arm of 0.5 m:
  // each spin changes by 0.2 × 0.5 / 0.125 = 0.8.
  const [a, b] = collide(
    { position: [20, 20], velocity: [4, 0], omega: 20, restitution: 0, friction: 0.04 },
    { position: [21.01, 20], friction: 0.25 },
    2,
  );
  assertNear(b.vy, 0.2, 0.005);
  assertNear(a.omega, 19.2, 0.02);
  assertNear(b.omega, -0.8, 0.02);
});

test("a wall uses the body's own coefficients, and friction's limit includes the bounce", () => {
  // J = (1 + 0.5) × 4 = 6, so friction takes 0.1 × 6 = 0.6 m/s and gives 0.6 × 0.5 / 0.125 rad/s.
  const { vx, vy, omega } = bounce({
    position: [10, 1],
    velocity: [10, -4],
    restitution: 0.5,
    friction: 0.1,
  });
  assertNear(vy, 2, 1e-3);
  assertNear(vx, 9.4, 1e-3);
  assertNear(omega, -2.4, 5e-3);
});

test("ample friction leaves a disc rolling at two thirds of its speed", () => {
  const { vx, omega } = bounce({ position: [10, 1], velocity: [3, -4], friction: 2 });
  assertNear(vx, 2, 1e-3);
  assertNear(omega, -4, 5e-3);
});

test("an approach under 0.5 m/s does not bounce", () => {
  const atWall = (speed) =>
    bounce({ position: [10, 0.6], velocity: [0, -speed], restitution: 1 }).vy;
  assertNear(atWall(0.45), 0, 1e-3);
  assertNear(atWall(0.55), 0.55, 1e-3);
  const struck = (speed) =>
    collide(
      { position: [20, 20], velocity: [speed, 0], restitution: 1 },
      { position: [21.05, 20], restitution: 1 },
      15,
    )[1].vx;
  assertNear(struck(0.45), 0.225, 1e-3);
  assertNear(struck(0.55), 0.55, 1e-3);
});

test("hull against hull, face to face, exchanges momentum with no spin", () => {
  // J = (1 + 0.5) × 6 / (1/2 + 1/1) = 6
  const [a, b] = collide(
    { position: [20, 20], velocity: [6, 0], vertices: box(1), mass: 2, restitution: 0.5 },
    { position: [23, 20], vertices: box(1), restitution: 0.5 },
  );
  assertNear(a.vx, 3, 0.01);
  assertNear(b.vx, 6, 0.01);
  assertNear(a.omega, 0, 0.01);
  assertNear(b.omega, 0, 0.01);
});

test("hull against hull, corner to face, spins the one struck off centre", () => {
  // A diamond's tip strikes a square of side 2 (I = 2/3) at 0.5 m above its centre.
  // J = (1 + 1) × 4 / (1 + 1 + 0.5² / (2/3)) = 3.368, and the spin is -J × 0.5 / (2/3) = -2.526.
  const elastic = { restitution: 1, friction: 0 };
  const [a, b] = collide(
    {
      ...elastic,
      position: [20, 20.5],
      velocity: [4, 0],
      vertices: [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ],
    },
    { ...elastic, position: [22.2, 20], vertices: box(1) },
    8,
  );
  assertNear(a.vx, 4 - 3.368, 0.01);
  assertNear(a.omega, 0, 0.01);
  assertNear(b.vx, 3.368, 0.01);
  assertNear(b.omega, -2.526, 0.01);
});

test("a circle strikes a hull's face, and misses inside its bounding circle", () => {
  const plank = { position: [24, 20], vertices: box(0.25, 3), restitution: 1, friction: 0 };
  // I = (0.5² + 6²) / 12 = 3.021, and J = 2 × 8 / (1 + 1 + 2² / 3.021) = 4.813.
  const [ball, struck] = collide(
    { position: [20, 22], velocity: [8, 0], restitution: 1 },
    plank,
    27,
  );
  assertNear(ball.vx, 8 - 4.813, 0.01);
  assertNear(struck.omega, (-4.813 * 2) / 3.021, 0.01);
  const [, missed] = collide({ position: [23.2, 15], velocity: [0, 20] }, plank);
  assert.equal(missed.speed, 0);
});

test("a hull that lands flat bounces flat", () => {
  const { vx, vy, omega } = bounce({
    position: [10, 1.5],
    velocity: [0, -6],
    vertices: box(1, 0.5),
    restitution: 0.5,
  });
  assertNear(vy, 3, 0.01);
  assertNear(vx, 0, 0.01);
  assertNear(omega, 0, 0.01);
});

test("a hull rests on a flat wall without rocking or creeping, and pays for every frame", () => {
  const engine = start({
    ...FLIGHT,
    bodies: [glider({ position: [20, 1.2], angle: 0.2, vertices: box(1, 0.5) })],
  });
  advance(engine, 180);
  const settled = bodyOf(engine);
  assertNear(settled.y, 0.5, 0.006);
  assertNear(settled.angle, 0, 0.005);
  for (let frame = 0; frame < 600; frame++) {
    assert.equal(advance(engine).terms.wall_collision, -100);
    assertNear(bodyOf(engine).omega, 0, 1e-3, "spin");
  }
  assertNear(bodyOf(engine).x, settled.x, 1e-3, "x");
  assertNear(bodyOf(engine).y, settled.y, 1e-3, "y");
});

test("friction holds a box on a gentle slope, and lets it down a steep one", () => {
  const speedAfterTwoSeconds = (slope) => {
    const angle = Math.atan(slope);
    const position = [40, 40 * slope + 0.5 / Math.cos(angle)];
    const boundary = [
      [0, 0],
      [60, 60 * slope],
      [60, 44],
      [0, 44],
    ];
    const body = glider({ position, angle, vertices: box(1, 0.5), friction: 0.3 });
    const engine = start({ ...FLIGHT, boundary, bodies: [body] });
    advance(engine, 120);
    return bodyOf(engine).speed;
  };
  assertNear(speedAfterTwoSeconds(0.2), 0, 1e-3);
  // a = g (sin θ - μ cos θ) = 9.81 × (0.5 - 0.3) / √1.25
  assertNear(speedAfterTwoSeconds(0.5), 2 * 1.755, 0.03);
});

test("a stack of three boxes stands", () => {
  const bodies = [0, 1, 2].map((level) => ({ position: [20, 0.5 + level], vertices: box(0.5) }));
  const engine = start({ ...FLIGHT, bodies });
  advance(engine, 600);
  for (const level of [0, 1, 2]) {
    assertNear(bodyOf(engine, level).x, 20, 0.02, "x");
    assertNear(bodyOf(engine, level).y, 0.5 + level, 0.03, "y");
  }
});

test("a body at rest falls when its support is knocked away", () => {
  const bodies = [
    { position: [20, 0.5], vertices: box(0.5), friction: 0 },
    { position: [20, 1.5], vertices: box(0.5), friction: 0 },
  ];
  const engine = start({ ...FLIGHT, bodies });
  advance(engine, 180);
  engine.shove(0, 0, 15, 0);
  advance(engine, 90);
  assert.ok(bodyOf(engine, 1).y < 0.8);
});

test("a slow drift in open space is not put to sleep", () => {
  const engine = start({ bodies: [coasting({ position: [20, 20], velocity: [0.01, 0] })] });
  advance(engine, 600);
  assertNear(bodyOf(engine).x, 20.1, 0.005);
});

test("a corner costs one wall penalty a frame, for each vehicle, and cargo costs none", () => {
  const pressing = { controlled: true, actuator: { kind: "holonomic" } };
  const engine = start({
    bodies: [
      { ...pressing, position: [0.5, 0.5] },
      { ...pressing, position: [10, 0.5] },
      { position: [30, 1], velocity: [0, -9], cargo: true },
    ],
  });
  const { wallFrames, terms } = advance(engine, 10, [-1, -1, 0, 0, -1, 0]);
  assert.equal(wallFrames, 20);
  assert.equal(terms.wall_collision, -2000);
  advance(engine, 2, [1, 1, 0, 0, 1, 0]);
  assert.equal(advance(engine, 10, [1, 1, 0, 0, 1, 0]).wallFrames, 0);
});

test("a touching pair with a vehicle in it costs `collision` once a substep", () => {
  const pushed = (first, second, task = "navigation") => {
    const bodies = [
      { position: [20, 20], controlled: true, ...first },
      { position: [21, 20], ...second },
    ];
    const engine = start({ task, physics: { substeps: 5 }, bodies });
    const action = engine.neutralAction().fill(1, 0, 1);
    return advance(engine, 10, action).terms.collision;
  };
  assert.equal(pushed({}, {}), -2 * 50);
  assert.equal(pushed({}, { controlled: true }), -2 * 50);
  assert.equal(pushed({ vertices: box(0.5) }, { vertices: box(0.5) }), -2 * 50);
  assert.equal(pushed({ controlled: false, velocity: [1, 0] }, {}), 0);
  assert.equal(pushed({}, {}, "harvest"), 0);
});

test("tethered bodies still collide", () => {
  const bodies = [{ position: [20, 20] }, { position: [23, 20] }];
  const engine = start({ bodies, tethers: [{ a: 0, b: 1, rest_length: 0 }] });
  advance(engine, 240);
  assertNear(bodyOf(engine, 1).x - bodyOf(engine, 0).x, 1, 0.02);
});

test("a lethal wall kills on the frame it is charged, and names the body", () => {
  const bodies = [
    coasting({ position: [30, 0.6], velocity: [0, -6] }),
    glider({ position: [10, 1.55], velocity: [0, -6] }),
  ];
  const engine = start({ physics: { lethal_walls: true }, bodies });
  // The passive body lands at once and harms nothing. The vehicle lands after 1.05 / 0.1 frames.
  const { frames, terms } = advance(engine, 60);
  assert.equal(frames, 11);
  assert.equal(terms.wall_collision, -100);
  assert.deepEqual(engine.world().death, { cause: "wall", body: 1 });

  const hash = engine.hash();
  assert.equal(advance(engine, 10, [1, 1]).reward, 0);
  assert.equal(engine.hash(), hash);
});

test("lethal bodies kill only when a vehicle is in the pair", () => {
  const death = (controlled) => {
    const bodies = [
      coasting({ position: [20, 20], velocity: [5, 0] }),
      { position: [22, 20], controlled },
    ];
    const engine = start({ physics: { lethal_bodies: true }, bodies });
    advance(engine, 30);
    return engine.world().death;
  };
  assert.deepEqual(death(true), { cause: "body", body: 1 });
  assert.equal(death(false), null);
});
