import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, start, wallDistance } from "./helpers.js";
import { openScene, Random, seeds } from "./random-scenes.js";
import { CONSTANTS, distance, refereeFrame } from "./referee.js";

// Positions near 40 m are 4e-6 m apart in single precision, and tethers magnify that.
const TOLERANCE = { position: 5e-5, velocity: 5e-4, angle: 5e-5, spin: 1e-3, reward: 2e-4 };

function couldTouch({ scene }, world) {
  const reach = world.bodies.map(
    ([, , vx, vy], body) =>
      scene.bodies[body].bounding_radius + Math.hypot(vx, vy) * scene.physics.dt + 0.2,
  );
  return world.bodies.some(
    (a, i) =>
      wallDistance(scene, a) < reach[i] ||
      world.bodies.some((b, j) => j > i && distance(a, b) < reach[i] + reach[j]),
  );
}

/** The engine's frames without a contact or a delivery, which may move a rock. */
function recordFrames(seed) {
  const engine = start(openScene(seed));
  const { description } = engine;
  const random = new Random(seed);
  const frames = [];
  for (let frame = 0, action; frame < 40; frame++) {
    if (frame % 8 === 0) action = random.actions(engine);
    const before = engine.world();
    const { terms } = advance(engine, 1, action);
    const after = engine.world();
    const delivered = after.counters.deliveries > before.counters.deliveries;
    if (!delivered && !couldTouch(description, before)) {
      frames.push({ seed, description, before, action, after, terms });
    }
  }
  return frames;
}

function disagreement({ seed, description, before, action, after, terms }, constants) {
  const expected = refereeFrame(description, before, action, constants);
  const errors = expected.bodies.flatMap((body, index) => {
    const [x, y, vx, vy, angle, spin] = after.bodies[index];
    return [
      ["position", `body ${index}`, distance(body.x, [x, y])],
      ["velocity", `body ${index}`, distance(body.v, [vx, vy])],
      ["angle", `body ${index}`, 2 * Math.abs(Math.sin((body.angle - angle) / 2))],
      ["spin", `body ${index}`, Math.abs(body.w - spin)],
    ];
  });
  for (const [term, reward] of Object.entries(expected.terms)) {
    errors.push(["reward", term, Math.abs(reward - terms[term])]);
  }
  const fault = errors.find(([quantity, , error]) => !(error <= TOLERANCE[quantity]));
  return (
    fault && `seed ${seed}, tick ${before.tick}: ${fault[0]} of ${fault[1]} is off by ${fault[2]}`
  );
}

const frames = seeds(100).flatMap(recordFrames);

test("the engine agrees with a float64 referee, frame by frame, over random scenes", () => {
  const faults = frames.map((frame) => disagreement(frame)).filter(Boolean);
  assert.deepEqual(faults.slice(0, 10), []);
});

test("those frames cover every actuator, task and continuous reward", () => {
  const scenes = [...new Set(frames.map(({ description }) => description.scene))];
  const vehicles = scenes.flatMap(({ bodies }) => bodies.filter((body) => body.controlled));
  assert.ok(frames.length > 2500, `${frames.length} frames`);
  assert.equal(new Set(vehicles.map(({ actuator }) => actuator.kind)).size, 4);
  assert.equal(new Set(scenes.map(({ task }) => task)).size, 5);
  for (const term of [
    "progress",
    "distance_squared",
    "hooked_rock_distance",
    "formation",
    "gate",
  ]) {
    assert.ok(
      frames.some(({ terms }) => terms[term] > 0),
      term,
    );
  }
});

test("the referee notices a change of 1% in any constant of the rules", () => {
  for (const [name, value] of Object.entries(CONSTANTS)) {
    const planted = { ...CONSTANTS, [name]: value * 1.01 };
    assert.ok(
      frames.some((frame) => disagreement(frame, planted)),
      name,
    );
  }
});

test("the referee notices a change of 1% in any parameter of the scene", () => {
  const names = `dt mass inertia drag angular_drag thrust torque force wheelbase steering_limit
    lateral_grip yaw_response brake_deceleration strength softening downward_gravity stiffness
    damping bounding_radius formation_distance progress distance_squared hooked_rock_distance gate`;
  const inflate = (description, name) =>
    JSON.parse(JSON.stringify(description), (key, value) => (key === name ? value * 1.01 : value));
  for (const name of names.split(/\s+/)) {
    const planted = new Map();
    const noticed = frames.some((frame) => {
      if (!planted.has(frame.seed)) planted.set(frame.seed, inflate(frame.description, name));
      return disagreement({ ...frame, description: planted.get(frame.seed) });
    });
    assert.ok(noticed, name);
  }
});
