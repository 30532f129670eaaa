import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine } from "../../../wasm/index.js";
import { accepted, bodyWith, fault, module, refused, sceneWith, VEHICLE } from "./compiling.js";

const OTHER = { position: [20, 10], controlled: true };

test("an error names the path, the value and what is allowed", () => {
  const cases = [
    [
      { bodies: [VEHICLE, { ...OTHER, mass: 0 }] },
      "bodies[1].mass is 0; it must be from 0.000001 to 100000",
    ],
    [bodyWith({ mass: "3" }), 'bodies[0].mass is "3"; it must be a number from 0.000001 to 100000'],
    [bodyWith({ drag: null }), "bodies[0].drag is null; it must be a number from 0 to 100"],
    [bodyWith({ cargo: 1 }), "bodies[0].cargo is 1; it must be true or false"],
    [
      sceneWith({ physics: { substeps: 2.5 } }),
      "physics.substeps is 2.5; it must be a whole number from 1 to 32",
    ],
    [
      sceneWith({ size: [3, 44] }),
      "size is [3, 44]; it must be two numbers, [x, y], each from 4 to 4096",
    ],
    [sceneWith({ version: 2 }), "version is 2; it must be 1"],
    [
      bodyWith({ visual: { scale: 0 } }),
      "bodies[0].visual.scale is 0; it must be above 0 and at most 100",
    ],
    [{ bodies: [] }, "bodies has 0 items; it must be an array of 1 to 4096 items"],
    [{}, "bodies is missing; it must be an array of 1 to 4096 items"],
    ["[1]", "the scene is [1]; it must be an object"],
    [
      sceneWith({ agent_types: { "重い tug": { physics: { thrust: -1e-20 } } } }),
      'agent_types["重い tug"].physics.thrust is -1e-20; it must be from 0 to 100000',
    ],
    [
      bodyWith({ actuator: { kind: "thrusters", thrusters: [{}, { direction: [0, 0] }] } }),
      "bodies[0].actuator.thrusters[1].direction is [0, 0]; it must not be zero",
    ],
  ];
  for (const [scene, message] of cases) assert.equal(refused(scene).message, message);
});

test("every error in the fields is reported at once", () => {
  const { diagnostics } = module.describe({ physics: { dt: 1 }, bodies: [{ mass: 0, radius: 0 }] });
  assert.deepEqual(
    diagnostics.map(({ path }) => path),
    ["physics.dt", "bodies[0].radius", "bodies[0].mass"],
  );
});

test("createEngine rejects with the same message", async () => {
  await assert.rejects(createEngine(bodyWith({ mass: 0 })), {
    code: "out_of_range",
    message: /^bodies\[0\]\.mass is 0/,
  });
});

/** Each field with the least scene that reaches it: [path, default, low, high, make]. */
function ranges() {
  const group = (prefix, wrap, rows) =>
    Object.entries(rows).map(([name, row]) => [
      prefix + name,
      ...row,
      (value) => wrap({ [name]: value }),
    ]);
  const listed = (list, fixed) => (fields) => sceneWith({ [list]: [{ ...fixed, ...fields }] });
  const nested = (name, rest) => (fields) => sceneWith({ [name]: fields, ...rest });
  const driven = (actuator) => bodyWith({ actuator });
  return [
    ...group("", sceneWith, {
      formation_distance: [3, 0.1, 1000],
      respawn_seconds: [4, 0, 10000],
      hook_mass: [0.25, 0.01, 100],
    }),
    ...group("physics.", nested("physics"), {
      dt: [1 / 60, 0.0001, 0.1],
      substeps: [4, 1, 32],
      solver_iterations: [8, 1, 32],
    }),
    ...group("environment.", nested("environment"), { downward_gravity: [9.81, 0, 1000] }),
    ...group("bodies[0].", bodyWith, {
      angle: [0, -10000, 10000],
      omega: [0, -1000, 1000],
      radius: [0.5, 0.01, 100],
      mass: [1, 0.000001, 100000],
      inertia: [0.125, 1e-12, 1e12],
      drag: [0.15, 0, 100],
      angular_drag: [2, 0, 100],
      thrust: [12, 0, 100000],
      torque: [8, 0, 100000],
      restitution: [0.25, 0, 1],
      friction: [0.3, 0, 2],
    }),
    ...group("bodies[0].actuator.", (fields) => driven({ kind: "kart", ...fields }), {
      wheelbase: [1, 0.01, 100],
      steering_limit: [0.55, 0.01, 1.4],
      lateral_grip: [12, 0, 100],
      yaw_response: [12, 0, 100],
      brake_deceleration: [16, 0, 1000],
    }),
    ...group(
      "bodies[0].actuator.thrusters[0].",
      (fields) => driven({ kind: "thrusters", thrusters: [fields] }),
      { force: [1, 0, 100000] },
    ),
    ...group(
      "bodies[0].actuator.action_multipliers.",
      (fields) => driven({ action_multipliers: fields }),
      { thrust: [undefined, 0, 10] },
    ),
    ...group("gates[0].", listed("gates", { position: [30, 30] }), { radius: [1, 0.01, 1000] }),
    ...group("gravity[0].", listed("gravity"), {
      strength: [10, -100000, 100000],
      softening: [2, 0.01, 1000],
    }),
    ...group("tethers[0].", listed("tethers"), {
      rest_length: [2, 0, 10000],
      stiffness: [25, 0, 1000000],
      damping: [6, 0, 100000],
      break_force: [500, 0, 1e12],
      hook_range: [2, 0, 1000],
    }),
    ...group("cargo.", nested("cargo", { refineries: [{ position: [30, 30] }] }), {
      capacity: [5, 1, 10000],
      unload_seconds: [2, 0.01, 10000],
      full_reward: [10, 0, 10000],
    }),
    ...group("rewards.", nested("rewards"), {
      progress: [1, 0, 1000],
      distance_squared: [1, 0, 1000],
      hooked_rock_distance: [1, 0, 1000],
      collision: [2, 0, 10000],
      wall_collision: [100, 0, 10000],
      pickup: [10, 0, 10000],
      delivery: [100, 0, 10000],
      gate: [30, 0, 10000],
    }),
    ...group("rewards.", nested("rewards", { task: "tandem" }), { formation: [50, 0, 100] }),
    ...group("rewards.", nested("rewards", { task: "harvest" }), {
      catch: [10, 0, 10000],
      harvest_delivery: [0, 0, 10000],
    }),
  ];
}

test("each physical field has its promised default, takes its bounds, and nothing beyond", () => {
  for (const [path, fallback, low, high, make] of ranges()) {
    const resolved = (value) =>
      path.match(/\w+/g).reduce((object, key) => object[key], accepted(make(value)).scene);
    assert.deepEqual([undefined, low, high].map(resolved), [fallback, low, high], path);
    for (const beyond of [low - 1e-9 * (Math.abs(low) + 1), high * (1 + 1e-9)]) {
      assert.equal(fault(make(beyond)), `out_of_range ${path}`);
    }
  }
});

test("rules between fields are enforced, each with its own code", () => {
  const pairs = (...formation_pairs) => ({
    bodies: [VEHICLE, OTHER, { position: [30, 10] }],
    formation_pairs,
  });
  const types = (agent_types) => sceneWith({ agent_types });
  const cases = {
    "not_playable bodies[0].position": { bodies: [{}] },
    "not_playable pickups[0].position": sceneWith({ pickups: [{ position: [65, 10] }] }),
    "out_of_range bodies[0].velocity": bodyWith({ velocity: [1e39, 0] }),
    "bad_index tethers[0].a": sceneWith({ tethers: [{ a: 1 }] }),
    "bad_index tethers[0].b": sceneWith({ tethers: [{ a: 0, b: 0 }] }),
    "bad_index formation_pairs[0].b": pairs({ a: 0, b: 2, distance: 1 }),
    "missing formation_pairs[0].distance": pairs({ a: 0, b: 1 }),
    "duplicate_pair formation_pairs[1]": pairs(
      { a: 0, b: 1, distance: 1 },
      { a: 1, b: 0, distance: 2 },
    ),
    "needs_refinery cargo": sceneWith({ cargo: {} }),
    "unknown_type bodies[0].agent_type": bodyWith({ agent_type: "constructor" }),
    "unknown_type agent_types.a.extends": types({ a: { extends: "b" } }),
    "cyclic_type agent_types.a.extends": types({ a: { extends: "b" }, b: { extends: "a" } }),
    "misplaced_key agent_types.a.physics.agent_type": types({
      a: { physics: { agent_type: "a" } },
    }),
    "bad_name agent_types": types({ "": {} }),
    "unknown_kind bodies[0].actuator.kind": bodyWith({ actuator: { kind: "warp" } }),
    "unknown_kind extensions[0].kind": sceneWith({ extensions: [{ kind: "wind" }] }),
    "missing bodies[0].actuator.thrusters": bodyWith({ actuator: { kind: "thrusters" } }),
    "wrong_count bodies[0].actuator.thrusters": bodyWith({
      actuator: { kind: "thrusters", thrusters: Array(33).fill({}) },
    }),
  };
  for (const [expected, scene] of Object.entries(cases)) assert.equal(fault(scene), expected);
});

test("visuals, scenery, presentation and evaluation are checked too", () => {
  const kit = (part) => bodyWith({ visual: { model: "kit", parts: part && [part] } });
  const circuit = {
    kind: "circuit",
    centerline: [
      [1, 1],
      [5, 1],
      [5, 5],
    ],
    width: 4,
  };
  const boundary = [
    [0, 0],
    [40, 0],
    [0, 40],
  ];
  const cases = {
    "missing bodies[0].visual.parts": kit(undefined),
    "unknown_choice bodies[0].visual.parts[0].shape": kit({ shape: "torus" }),
    "wrong_count bodies[0].visual.parts[0].size": kit({ shape: "box", size: [1, 1] }),
    "out_of_range bodies[0].visual.parts[0].size[1]": kit({ shape: "cone", size: [1, 0] }),
    "missing boundary": sceneWith({ environment: circuit }),
    "missing environment.width": sceneWith({
      boundary,
      environment: { ...circuit, width: undefined },
    }),
    "missing environment.start.position": sceneWith({ environment: { start: {} } }),
    "out_of_range presentation.score.divisor": sceneWith({
      presentation: { score: { divisor: 0 } },
    }),
    "missing presentation.progress.cycle": sceneWith({
      presentation: { progress: { metric: "gates" } },
    }),
    "missing evaluation.target": sceneWith({ evaluation: { metric: "gates" } }),
    "missing evaluation.metric": sceneWith({ evaluation: { target: 3, max_frames: 10 } }),
    "wrong_type controller_defaults.horizon": sceneWith({
      controller_defaults: { horizon: "far" },
    }),
  };
  for (const [expected, scene] of Object.entries(cases)) assert.equal(fault(scene), expected);
  accepted(kit({ shape: "sphere", size: [1] }));
  accepted(sceneWith({ boundary, environment: circuit, evaluation: { max_frames: 10 } }));
});
