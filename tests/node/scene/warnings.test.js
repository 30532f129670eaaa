import assert from "node:assert/strict";
import { test } from "node:test";
import { accepted, bodyWith, sceneWith, square, VEHICLE, warnings } from "./compiling.js";

test("an unknown key is a warning that suggests the nearest known one", () => {
  const suggestion = (scene) =>
    accepted(scene).diagnostics[0].message.match(/did you mean "(.*)"/)?.[1];
  assert.equal(
    accepted(bodyWith({ mas: 2 })).diagnostics[0].message,
    'bodies[0].mas is not a known field and has no effect; did you mean "mass"?',
  );
  assert.equal(suggestion(bodyWith({ raduis: 2 })), "radius");
  assert.equal(suggestion(bodyWith({ Mass: 2 })), "mass");
  assert.equal(suggestion(bodyWith({ angularDrag: 2 })), "angular_drag");
  assert.equal(suggestion(bodyWith({ colour: "red" })), "visual.color");
  assert.equal(suggestion(bodyWith({ actuator: { kind: "kart", wheel_base: 2 } })), "wheelbase");
  assert.equal(suggestion(bodyWith({ actuator: { action_multipliers: { thurst: 2 } } })), "thrust");
  assert.equal(suggestion(sceneWith({ dt: 0.01 })), "physics.dt");
  assert.equal(suggestion(sceneWith({ gate_reward: 5 })), "rewards.gate");
  assert.equal(suggestion(sceneWith({ task: "Harvest" })), "harvest");
  assert.equal(suggestion(sceneWith({ zebra: 1 })), undefined);
});

test("a key that only the compiler writes cannot be authored", () => {
  const { scene, diagnostics } = accepted(bodyWith({ hook: true }));
  assert.deepEqual([scene.bodies[0].hook, diagnostics[0].code], [false, "unknown_key"]);
});

test("notes and descriptive keys pass in silence", () => {
  const notes = {
    $schema: "x",
    _note: 1,
    metadata: { a: 1 },
    rock_options: { scale: 2 },
    circuit: { length: 5 },
  };
  assert.deepEqual(
    warnings(sceneWith({ ...notes, task: "racing", controller_defaults: { cem: {} } })),
    [],
  );
});

test("gates that score without moving are flagged", () => {
  const gates = (...xs) =>
    warnings(sceneWith({ gates: xs.map((x) => ({ position: [x, 20], radius: 2 })) }));
  assert.deepEqual(gates(20), ["one_gate gates"]);
  assert.deepEqual(gates(20, 23), ["overlapping_gates gates[1]"]);
  assert.deepEqual(gates(20, 30, 23), ["overlapping_gates gates[0]"]);
  assert.deepEqual(gates(20, 24), []);
  assert.deepEqual(gates(20, 30, 20, 40), []);
});

test("a body that starts in a wall is flagged, and one that rests against it is not", () => {
  const plank = [
    [-2, -0.2],
    [2, -0.2],
    [2, 0.2],
    [-2, 0.2],
  ];
  const flagged = ["starts_in_wall bodies[0]"];
  assert.deepEqual(warnings(bodyWith({ position: [10, 0.4] })), flagged);
  assert.deepEqual(warnings(bodyWith({ position: [10, 0.5] })), []);
  assert.deepEqual(warnings(bodyWith({ position: [10, 0.2], vertices: plank })), []);
  assert.deepEqual(warnings(bodyWith({ position: [10, 1], vertices: plank, angle: 1 })), flagged);
});

test("a vehicle too weak to lift itself is flagged, in flight only", () => {
  const flying = (fields) => warnings(bodyWith({ flight_capable: true, ...fields }));
  const flagged = ["too_weak bodies[0]"];
  assert.deepEqual(flying({ thrust: 9 }), flagged);
  assert.deepEqual(flying({ thrust: 10 }), []);
  assert.deepEqual(flying({ thrust: 9, flight_capable: false }), []);
  assert.deepEqual(flying({ thrust: 9, actuator: { action_multipliers: { thrust: 2 } } }), []);
  assert.deepEqual(
    flying({ actuator: { kind: "thrusters", thrusters: [{ force: 4 }, { force: 4 }] } }),
    flagged,
  );
});

test("a load is flagged only if its haulers cannot lift it together", () => {
  // Each has 24 - 1.25 × 9.81 = 11.7 N to spare, and the rock weighs 19.6 N.
  const hauling = (count) => {
    const rockets = Array.from({ length: count }, (_, i) => ({
      ...VEHICLE,
      position: [20 + 3 * i, 20],
      thrust: 24,
    }));
    const bodies = [{ position: [5, 5], cargo: true, mass: 2 }, ...rockets];
    const tethers = rockets.map((_, i) => ({ a: i + 1, automatic: true }));
    return warnings({ task: "harvest", environment: { flight: true }, bodies, tethers });
  };
  assert.deepEqual(hauling(1), ["too_heavy bodies[0]"]);
  assert.deepEqual(hauling(2), []);
});

test("a weight that the task ignores is flagged when above zero", () => {
  assert.deepEqual(warnings(sceneWith({ task: "harvest", rewards: { delivery: 5, gate: 0 } })), [
    "ignored_reward rewards.delivery",
  ]);
  assert.deepEqual(warnings(sceneWith({ rewards: { formation: 5 } })), [
    "ignored_reward rewards.formation",
  ]);
});

test("no vehicle, and a hull in world coordinates, are flagged", () => {
  assert.deepEqual(warnings(bodyWith({ controlled: false })), ["no_vehicle bodies"]);
  assert.deepEqual(warnings(bodyWith({ vertices: square(9, 9, 2) })), [
    "off_centre bodies[0].vertices",
  ]);
});

test("cargo that would be delivered at once is flagged", () => {
  const scene = { ...bodyWith({ cargo: true }), bases: [{ position: [13, 10], radius: 4 }] };
  assert.deepEqual(warnings(scene), ["starts_in_base bodies[0]"]);
  assert.deepEqual(warnings({ ...scene, keep_delivered_rocks: true }), []);
});

test("an actuator that nothing controls is a warning, unless its vehicle is parked", () => {
  const actuator = { kind: "kart" };
  const agent_types = {
    kart: { physics: { controlled: true, actuator } },
    forgetful: { physics: { actuator } },
  };
  const codesFor = (body) =>
    accepted({ agent_types, bodies: [VEHICLE, { position: [30, 30], ...body }] }).diagnostics.map(
      ({ code, path }) => `${code} ${path}`,
    );
  for (const idle of [{ actuator }, { actuator, controlled: false }, { agent_type: "forgetful" }]) {
    assert.deepEqual(codesFor(idle), ["idle_actuator bodies[1]"]);
  }
  for (const sound of [{}, { agent_type: "kart" }, { agent_type: "kart", controlled: false }]) {
    assert.deepEqual(codesFor(sound), []);
  }
});
