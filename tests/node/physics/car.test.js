// The car against the textbook's single-track model, which docs/do/circuits.md derives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, bodyOf, DT, glider, start } from "./helpers.js";

const G = 9.81;

function startCar(actuator, body) {
  const fields = { position: [500, 500], mass: 1000, inertia: 1400, thrust: 20000, ...body };
  return start({
    size: [1000, 1000],
    bodies: [glider({ ...fields, actuator: { kind: "car", ...actuator } })],
  });
}

/** Plays [throttle, steering, brake], and gives the car with its mean acceleration. */
function play(engine, action, frames = 1) {
  const before = bodyOf(engine);
  advance(engine, frames, Float32Array.from(action));
  const car = bodyOf(engine);
  const acceleration = Math.hypot(car.vx - before.vx, car.vy - before.vy) / (frames * DT);
  return { ...car, acceleration };
}

function assertClose(actual, expected, share) {
  assert.ok(Math.abs(actual / expected - 1) < share, `${actual} against ${expected}`);
}

test("however it is driven, the car reaches μg and never exceeds it", () => {
  for (const settings of [
    { tyre_friction: 0.4 },
    { tyre_friction: 1, front_drive: 0, front_weight: 0.3 },
    { tyre_friction: 1.6, mass_height: 2 },
  ]) {
    const engine = startCar({ ...settings, top_speed: 30 }, { velocity: [20, 15] });
    let greatest = 0;
    for (let frame = 0; frame < 900; frame++) {
      const turn = Math.floor(frame / 25);
      const action = [Math.sin(turn * 1.7) + 0.5, Math.sin(turn * 2.9), 3 * Math.sin(turn) - 2];
      greatest = Math.max(greatest, play(engine, action).acceleration);
    }
    const share = greatest / (settings.tyre_friction * G);
    assert.ok(share > 0.9 && share < 1.005, `${share} of μg`);
  }
});

test("steady cornering follows the understeer formula", () => {
  for (const [front, rear, speed, angle] of [
    [8, 16, 5, 0.05],
    [8, 16, 25, 0.012],
    [12, 12, 15, 0.01],
    [16, 10, 12, 0.01],
  ]) {
    const settings = { front_stiffness: front, rear_stiffness: rear, front_weight: 0.6 };
    const engine = startCar(
      { ...settings, wheelbase: 2.7, steering_limit: angle },
      { velocity: [speed, 0] },
    );
    const car = play(engine, [0, 1, 0], 240);
    const understeer = 1 / front - 1 / rear;
    const radius = car.speed / car.omega;
    assertClose((2.7 + (understeer * car.speed ** 2) / G) / radius, angle, 0.02);
  }
});

test("load moves to the rear axle under power", () => {
  const launch = (front_drive) => play(startCar({ front_drive, mass_height: 0.5 }), [1, 0, 0]);
  // Half the weight, and 0.5 m / 2.5 m of it more or less.
  assertClose(launch(0).acceleration, 0.7 * G, 0.01);
  assertClose(launch(1).acceleration, 0.3 * G, 0.01);
});

test("braking takes grip from turning", () => {
  const turn = (brake) => play(startCar({}, { velocity: [30, 0] }), [0, 0.1, brake], 40).vy;
  assert.ok(turn(1) < 0.8 * turn(0), `${turn(1)} against ${turn(0)}`);
});

test("at a standstill it neither creeps nor shakes, and a slide comes to rest", () => {
  const parked = startCar({}, { thrust: 3000 });
  assert.equal(play(parked, [0, 1, 0], 60).speed, 0);
  assert.ok(play(parked, [1, 1, 1], 60).speed < 0.01);
  const car = play(startCar({}, { velocity: [6, 5], omega: 2 }), [0, 1, 1], 240);
  assert.ok(car.speed < 1e-4 && Math.abs(car.omega) < 1e-4, `${car.speed}, ${car.omega}`);
});

test("it has a top speed each way, and steering that fades with speed", () => {
  assertClose(play(startCar({ top_speed: 16 }), [1, 0, 0], 600).vx, 16, 0.01);
  assertClose(play(startCar({ top_speed: 16 }), [-1, 0, 0], 600).vx, -2, 0.01);
  const spin = (steering_fade) =>
    play(startCar({ steering_fade }, { velocity: [10, 0] }), [0, 0.03, 0], 60).omega;
  assertClose(spin(0.1), spin(0) / 2, 0.02);
});

test("its channels have the roles that the driving keys go by", () => {
  const roles = startCar({}).channels.map(({ role }) => role);
  assert.deepEqual(roles, ["throttle", "turn", "brake"]);
});
