import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { resolveController } from "../../../controllers/index.js";
import { generateScene } from "../../../web/scene/generators/index.js";
import { inProject } from "../../paths.js";
import { assertClose, coast, engineOf, SHIP } from "../problems/posing.js";
import { module } from "../scene/compiling.js";
import { SURVEY } from "./scenes.js";

const preset = (id) => JSON.parse(readFileSync(inProject(`scenarios/${id}.json`), "utf8"));
const sensing = (sensors, body = {}) => ({ bodies: [{ ...SHIP, ...body, sensors }] });

function inputsOf(engine) {
  const values = engine.inputs();
  return Object.fromEntries(engine.inputNames.map((name, i) => [name, values[i]]));
}

/** Holds a different action in every ten frames, and calls back after each frame. */
function wander(engine, frames, afterFrame = () => {}) {
  for (let frame = 0; frame < frames; frame++) {
    const phase = Math.floor(engine.world().tick / 10);
    const action = engine.channels.map(
      ({ low, high }, i) => low + ((high - low) * ((phase * 7 + i * 3 + 4) % 5)) / 4,
    );
    afterFrame(engine.step(Float32Array.from(action), 1, { terms: true }));
  }
}

test("circuits share their inputs' names, whatever the vehicle is called", (t) => {
  const other = generateScene("circuit", 1);
  other.bodies[0].name = "number one";
  const { inputNames, description } = engineOf(t, other);
  assert.deepEqual(inputNames, engineOf(t, preset("racing")).inputNames);
  assert.deepEqual(inputNames, description.inputs);
  assert.equal(new Set(inputNames).size, inputNames.length);
});

test("a vehicle's inputs stay the same when its whole scene is turned and moved", (t) => {
  const racing = preset("racing");
  racing.bodies[0].velocity = [3, 1];
  const turn = ([x, y]) => [60 - y, x + 5];
  const turned = {
    ...racing,
    environment: {},
    size: [100, 100],
    boundary: racing.boundary.map(turn),
    holes: racing.holes.map((hole) => hole.map(turn)),
    gates: racing.gates.map((gate) => ({ ...gate, position: turn(gate.position) })),
    bodies: racing.bodies.map((body) => ({
      ...body,
      position: turn(body.position),
      velocity: [-1, 3],
      angle: Math.PI / 2,
    })),
  };
  const expected = inputsOf(engineOf(t, racing));
  for (const [name, value] of Object.entries(inputsOf(engineOf(t, turned)))) {
    assertClose(value, expected[name], 1e-4, name);
  }
});

test("a machine on level ground is not told how far it has come", (t) => {
  const cart = (q, angle) => ({
    environment: { flight: true },
    bodies: [{ name: "cart", position: [10, 5] }],
    joints: [
      { name: "along", kind: "slider", body: "cart", q },
      { name: "up", kind: "slider", axis: [0, 1], body: "cart", q: 0.5 },
      { name: "tilt", body: "cart", q: angle, motor: {} },
    ],
  });
  const inputs = inputsOf(engineOf(t, cart(0, 1)));
  const names = ["along.v", "up.q", "up.v", "tilt.cos", "tilt.sin", "tilt.v"];
  assert.deepEqual(Object.keys(inputs), names);
  assertClose(inputs["tilt.sin"], Math.sin(1));
  for (const [name, value] of Object.entries(inputsOf(engineOf(t, cart(7, 1 + 2 * Math.PI))))) {
    assertClose(value, inputs[name], 1e-5, name);
  }
});

test("a problem's observe formulas are its inputs, and may read sensors", (t) => {
  const observe = { wall: "rays.ray1", broken: "1 / 0" };
  const engine = engineOf(t, { ...sensing([{ count: 1, range: 100 }]), problem: { observe } });
  assert.deepEqual(inputsOf(engine), { wall: 44, broken: 0 });
  assert.deepEqual(engine.inputs(), engine.observe());
});

test("the first target is the one that progress is paid toward", (t) => {
  const moving = { ...SHIP, velocity: [3, 1], angle: 0.5, sensors: [{ kind: "targets" }] };
  const zones = [{ position: [40, 30] }, { position: [23, 21] }, { position: [26, 22] }];
  const scenes = {
    gates: { gates: zones.toReversed() },
    pickups: { pickups: zones },
    storage: { pickups: zones, cargo: { capacity: 1 }, refineries: [{ position: [9, 9] }] },
    cargo: {
      bases: [{ position: [50, 9] }, { position: [9, 40] }],
      bodies: [
        moving,
        ...zones.map(({ position: [x, y] }) => ({ position: [x, y + 2], cargo: true })),
      ],
      tethers: [{ a: 0, b: -1, automatic: true, hook_range: 2.5 }],
    },
  };
  for (const [name, scene] of Object.entries(scenes)) {
    const engine = engineOf(t, { bodies: [moving], ...scene });
    const distance = () => {
      const { bodies, tethers, counters } = engine.world();
      const [{ ahead1, left1 }] = engine.readings();
      const [x, y, , , angle] = bodies[0];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [fromX, fromY] = bodies[Math.max(0, tethers[0]?.b ?? 0)];
      const metres = Math.hypot(
        x + ahead1 * cos - left1 * sin - fromX,
        y + ahead1 * sin + left1 * cos - fromY,
      );
      return { metres, events: counters.gates + counters.pickups + counters.catches };
    };
    let before = distance();
    for (let frame = 0; frame < 150; frame++) {
      const paid = coast(engine, 1, { terms: true }).terms[engine.termNames.indexOf("progress")];
      const after = distance();
      if (after.events === before.events)
        assertClose(before.metres - after.metres, paid, 1e-4, name);
      before = after;
    }
    assert.ok(before.events > 0, `the target never changed among ${name}`);
  }
});

test("later targets follow by distance, and missing ones read as zero", (t) => {
  const pickups = [{ position: [20, 29] }, { position: [23, 20] }, { position: [20, 17] }];
  const engine = engineOf(t, { ...sensing([{ kind: "targets", count: 4 }]), pickups });
  const [read] = engine.readings();
  const places = [1, 2, 3, 4].map((rank) => [read[`ahead${rank}`], read[`left${rank}`]]);
  assert.deepEqual(places.flat(), [3, 0, 0, -3, 0, 9, 0, 0]);
  assertClose(read.bearing3, Math.PI / 2);
});

test("a perfect sensor changes no row, identity or observation", (t) => {
  const racing = preset("racing");
  const sensors = [{ name: "eyes", count: 3 }, { kind: "targets" }, { kind: "motion" }];
  const plain = engineOf(t, racing);
  const fitted = engineOf(t, { ...racing, bodies: [{ ...racing.bodies[0], sensors }] });
  wander(plain, 50);
  wander(fitted, 50);
  assert.deepEqual(fitted.snapshot(), plain.snapshot());
  assert.deepEqual(fitted.observe(), plain.observe());
  const rays = fitted.inputNames.filter((name) => name.includes("ray"));
  assert.deepEqual(rays, ["vehicle.eyes.ray1", "vehicle.eyes.ray2", "vehicle.eyes.ray3"]);
});

test("a late sensor reads what a prompt one read, and starts with the start", (t) => {
  const sensors = [{ name: "now" }, { name: "late", delay: 3 }];
  const problem = { variables: { first: { start: "late.ray1" } }, start: { "ship.y": "9" } };
  const engine = engineOf(t, { ...sensing(sensors, { velocity: [2, 1] }), problem });
  const seen = [engine.readings()];
  wander(engine, 12, () => seen.push(engine.readings()));
  seen.forEach(([, late], frame) => {
    assert.deepEqual(late, seen[Math.max(0, frame - 3)][0]);
  });
  assert.notDeepEqual(seen[12][0], seen[12][1]);
  assert.equal(engine.world().variables.first, 9);
});

test("noise has the deviation asked for, and is drawn once a frame from the seed", (t) => {
  const scene = sensing([{ count: 2, spread: 0, range: 100, noise: 0.5 }]);
  const engine = engineOf(t, scene);
  const errors = [];
  for (let frame = 0; frame < 2000; frame++) {
    coast(engine, 1);
    const [{ ray1, ray2 }] = engine.readings();
    errors.push([ray1 - 44, ray2 - 44]);
  }
  const mean = (of) => errors.reduce((sum, pair) => sum + of(...pair), 0) / errors.length;
  // Each bound is four standard errors.
  assert.ok(Math.abs(mean((a) => a)) < 0.045);
  assert.ok(Math.abs(mean((a) => a * a) - 0.25) < 0.032);
  assert.ok(Math.abs(mean((a, b) => a * b)) < 0.023);
  assert.equal(engine.evaluate("rays.ray2"), engine.readings()[0].ray2);
  const [one, same, other] = [1, 1, 2].map((seed) => engineOf(t, scene, { seed }).readings());
  assert.deepEqual(one, same);
  assert.notDeepEqual(one, other);
});

test("restoring in the middle of a run equals no interruption", (t) => {
  const [whole, resumed] = [engineOf(t, SURVEY), engineOf(t, SURVEY, { seed: 99 })];
  wander(whole, 37);
  resumed.restore(whole.snapshot());
  assert.deepEqual(resumed.inputs(), whole.inputs());
  const [expected, actual] = [whole, resumed].map((engine) => {
    const frames = [];
    wander(engine, 60, ({ rewards }) => frames.push([rewards[0], engine.hash(), engine.inputs()]));
    return frames;
  });
  assert.deepEqual(actual, expected);
  const later = structuredClone(SURVEY);
  later.bodies[0].sensors[0].delay++;
  assert.throws(() => engineOf(t, later).restore(whole.snapshot()), { code: "scene_mismatch" });
});

test("the scene's own sensors leave no perfect twin among the inputs", (t) => {
  const sensed = /^vehicle\.(eyes|mast|targets|motion|encoders|bumper)\./;
  const { inputNames } = engineOf(t, SURVEY);
  assert.deepEqual(
    inputNames.filter((name) => !sensed.test(name)),
    [],
  );
  assert.ok(inputNames.includes("vehicle.encoders.hitch_cos"));
});

test("a contact sensor feels a wall, in a scene without a problem", (t) => {
  const body = { controlled: false, position: [0.6, 20], velocity: [-9, 0] };
  const engine = engineOf(t, sensing([{ kind: "contact" }], body));
  assert.deepEqual(engine.readings()[0], { touching: 0, impact: 0 });
  coast(engine, 1);
  assert.equal(engine.readings()[0].touching, 1);
  assertClose(engine.readings()[0].impact, 9);
});

test("faults name their place and cause", () => {
  const reading = (formula, scene = sensing([{ name: "eyes" }])) => ({
    ...scene,
    problem: { let: { seen: formula } },
  });
  const twins = {
    agent_types: { scout: { physics: { sensors: [{ name: "eyes" }] } } },
    bodies: [10, 20].map((x) => ({ agent_type: "scout", position: [x, 9] })),
  };
  const steered = { position: [9, 9], sensors: [{}], path: { x: "rays.ray1" } };
  const crowd = Array.from({ length: 257 }, () => ({ position: [9, 9], sensors: [{}] }));
  const faults = [
    [sensing([{}, {}]), /sensors\[1\] is a second "rays"/],
    [sensing([{ kind: "sonar" }]), /sensors\[0\]\.kind/],
    [sensing([{ kind: "targets", count: 9 }]), /count is 9; at most 8/],
    [sensing([{ kind: "targets" }], { controlled: false }), /only a controlled body/],
    [sensing([{ delay: 33 }]), /delay is 33/],
    [{ bodies: crowd }, /257 sensors; the limit is 256/],
    [reading("eyes.ray8"), /column 6: this sensor has no property "ray8"; did you mean "ray\d"/],
    [reading("eyes"), /is a sensor, not a number; add a property, such as \.ray1/],
    [reading("eyes.ray1", twins), /more than one sensor is called "eyes"; put its body's name/],
    [{ bodies: [steered] }, /a path may depend only on/],
  ];
  for (const [scene, message] of faults) {
    assert.match(module.describe(scene).diagnostics[0]?.message ?? "", message);
  }
  assert.ok(module.describe(reading("bodies[1].eyes.ray1", twins)).valid);
});

test("a search is sized for the rays that each frame casts, and for no others", () => {
  const effort = (sensor) => {
    const scene = { ...sensing([{ count: 32, ...sensor }]), problem: { look_ahead: 2 } };
    const { settings } = resolveController(module.describe(scene), { algorithm: "cma" });
    return settings.walkers * settings.search_iterations * settings.horizon * settings.frames;
  };
  assert.equal(effort({}), effort({ count: 1 }));
  assert.ok(effort({ delay: 1 }) < effort({}) / 4);
});
