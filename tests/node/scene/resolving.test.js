import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, bodyWith, sceneWith, square, VEHICLE } from "./compiling.js";

const rounded = (values) => values.map((value) => Number(value.toFixed(9)));

const FLEET = {
  agent_types: {
    heavy: { extends: "drone", physics: { mass: 3 }, visual: { scale: 2 } },
    drone: {
      label: "Drone",
      physics: { controlled: true, mass: 1, radius: 2, actuator: { kind: "kart", wheelbase: 3 } },
      visual: { model: "drone", color: "#123456" },
    },
  },
  bodies: [
    { agent_type: "heavy", position: [10, 10], drag: 1, visual: { color: "red" } },
    { agent_type: "drone", position: [20, 10], actuator: { kind: "kart" } },
  ],
};

test("a body takes its fields from itself, then its type, then that type's parent", () => {
  const { scene, origins } = accepted(FLEET);
  const [heavy, light] = scene.bodies;
  assert.deepEqual([heavy.mass, heavy.radius, heavy.inertia, heavy.drag], [3, 2, 6, 1]);
  assert.deepEqual([light.mass, light.inertia], [1, 2]);
  assert.deepEqual(heavy.visual, { model: "drone", color: "red", scale: 2 });
  assert.deepEqual(
    [heavy.actuator.wheelbase, light.actuator.wheelbase],
    [3, 1],
    "an actuator is replaced whole",
  );
  assert.deepEqual(
    Object.values(scene.agent_types).map(({ label }) => label),
    ["heavy", "Drone"],
  );
  const paths = ["drag", "mass", "radius", "visual.scale", "visual.color", "inertia"];
  assert.deepEqual(
    paths.map((path) => origins[`bodies[0].${path}`]),
    ["authored", "type:heavy", "type:drone", "type:heavy", "authored", undefined],
  );
});

test("a vehicle with no visual is a kart when foraging, and otherwise a rocket", () => {
  const model = (task, visual) =>
    accepted({ task, ...bodyWith({ visual }) }).scene.bodies[0].visual.model;
  assert.deepEqual(
    [model("forage"), model("forage", {}), model("navigation")],
    ["kart", "rocket", "rocket"],
  );
});

test("flight follows a flight-capable vehicle unless the scene says otherwise", () => {
  const flies = (body, environment) =>
    accepted({ ...bodyWith(body), environment }).scene.environment.flight;
  assert.equal(flies({ flight_capable: true }), true);
  assert.equal(flies({ flight_capable: true, controlled: false }), false);
  assert.equal(flies({ flight_capable: true }, { flight: false }), false);
  assert.equal(flies({}, { flight: true }), true);
});

test("multipliers scale each channel's bounds, and zero fixes it", () => {
  const actuator = { kind: "kart", action_multipliers: { throttle: 3, steering: 0 } };
  assert.deepEqual(
    accepted({ bodies: [{ position: [5, 5] }, { ...VEHICLE, actuator }] }).channels,
    [
      { body: 1, name: "throttle", low: -3, high: 3, role: "throttle", rest: 0 },
      { body: 1, name: "steering", low: 0, high: 0, role: "turn", rest: 0 },
      { body: 1, name: "brake", low: 0, high: 1, role: "brake", rest: 0 },
    ],
  );
});

test("each task has its own reward defaults", () => {
  const weights = (task, rewards) => {
    const { scene } = accepted(
      sceneWith({ task, rewards, cargo: {}, refineries: [{ position: [5, 5] }] }),
    );
    const all = Object.entries({ ...scene.rewards, full_reward: scene.cargo.full_reward });
    return Object.fromEntries(all.filter(([, weight]) => weight > 0));
  };
  const always = { progress: 1, distance_squared: 1, wall_collision: 100 };
  const driving = { ...always, collision: 2, gate: 30, pickup: 4 };
  assert.deepEqual(weights("anything", { pickup: 4 }), {
    ...driving,
    hooked_rock_distance: 1,
    delivery: 100,
    full_reward: 4,
  });
  assert.deepEqual(weights("tandem", { pickup: 4 }), { ...driving, formation: 50 });
  assert.deepEqual(weights("harvest", { pickup: 4 }), { ...always, catch: 10 });
});

test("an attached tether rests at its starting length", () => {
  const { scene } = accepted({
    bodies: [VEHICLE, { position: [13, 14] }],
    tethers: [{ a: 0, b: 1 }],
  });
  assert.equal(scene.tethers[0].rest_length, 5);
});

test("harvest turns a vehicle's tether into a hook, a cable and a tether from the hook", () => {
  const rig = (tether, fields) =>
    accepted({
      task: "harvest",
      hook_mass: 2,
      bodies: [VEHICLE, { position: [13, 14], radius: 0.8 }],
      tethers: [tether, { a: 1 }],
      ...fields,
    }).scene;
  const { bodies, tethers } = rig({ a: 0, stiffness: 7 });
  assert.deepEqual(
    bodies.map(({ hook }) => hook),
    [false, false, true],
  );
  assert.deepEqual([bodies[2].mass, bodies[2].radius], [2, 0.2]);
  assert.deepEqual(
    tethers.map(({ a, b, cable }) => [a, b, cable]),
    [
      [2, -1, false],
      [1, -1, false],
      [0, 2, true],
    ],
  );
  assert.deepEqual([tethers[2].rest_length, tethers[2].stiffness], [2.5, 7]);

  const hookAt = (...args) => rounded(rig(...args).bodies[2].position);
  assert.deepEqual(hookAt({ a: 0 }), [7, 10], "behind the tail");
  assert.deepEqual(
    hookAt({ a: 0, rest_length: 4 }, { environment: { flight: true } }),
    [9.5, 6],
    "below it",
  );
  assert.deepEqual(hookAt({ a: 0 }, { holes: [square(6, 9, 2)] }), [10, 10], "or at the centre");
  assert.deepEqual(hookAt({ a: 0, b: 1 }), [12.4, 13.2], "against the rock");
  assert.equal(rig({ a: 0, b: 1 }).tethers[0].rest_length, 1);
});

test("the identity ignores names, looks, key order, weights and how defaults are reached", () => {
  const { identity } = accepted(sceneWith({}));
  const alike = [
    sceneWith({ name: "x", description: "y", task: "forage", metadata: { a: 1 }, surprise: 1 }),
    sceneWith({
      rewards: { progress: 5 },
      presentation: { task_label: "x" },
      evaluation: { max_frames: 5 },
    }),
    sceneWith({
      physics: { dt: 0.016666667 },
      boundary: [
        [64, 44],
        [64, 0],
        [0, 0],
        [0, 44],
      ],
      gates: [],
    }),
    {
      bodies: [
        { mass: 1, controlled: true, visual: { color: "red" }, position: [10, 10], inertia: 0.125 },
      ],
    },
    { agent_types: { a: { physics: VEHICLE } }, bodies: [{ agent_type: "a" }] },
  ];
  for (const scene of alike)
    assert.equal(accepted(scene).identity, identity, JSON.stringify(scene));
  // Saved states carry this value, so it must never change.
  assert.equal(identity, "ff600ba3fb069872");
});

test("the identity covers everything that gives a row its meaning", () => {
  const zone = [{ position: [30, 30] }];
  const scenes = [
    ...[
      {},
      { task: "tandem" },
      { task: "harvest" },
      { size: [64, 45] },
      { holes: [square(20, 20, 2)] },
    ].map(sceneWith),
    ...[
      { gates: zone },
      { bases: zone },
      { refineries: zone },
      { refineries: zone, cargo: {} },
    ].map(sceneWith),
    ...[
      { gravity: [{}] },
      { gravity: [{}, {}] },
      { tethers: [{}] },
      { keep_delivered_rocks: true },
    ].map(sceneWith),
    ...[
      { physics: { substeps: 5 } },
      { physics: { lethal_walls: true } },
      { environment: { flight: true } },
    ].map(sceneWith),
    ...[{}, { gust: 1 }].map((fields) =>
      sceneWith({ extensions: [{ kind: "gusting_wind", ...fields }] }),
    ),
    ...[
      { mass: 2 },
      { drag: 0 },
      { position: [10, 11] },
      { position: [11, 10] },
      { cargo: true },
    ].map(bodyWith),
    ...[
      { kind: "kart" },
      { kind: "kart", wheelbase: 2 },
      { action_multipliers: { torque: 0 } },
    ].map((actuator) => bodyWith({ actuator })),
  ];
  assert.equal(new Set(scenes.map((scene) => accepted(scene).identity)).size, scenes.length);
});
