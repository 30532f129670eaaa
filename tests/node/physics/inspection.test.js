import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, glider, hashesOf, start } from "./helpers.js";
import { crowdedScene, Random, seeds } from "./random-scenes.js";

const [FORCE, CONTACT, TETHER] = [0, 1, 2];

function linesOf(engine, kind, action) {
  const values = [...engine.inspect(action)];
  const lines = Array.from({ length: values.length / 8 }, (_, line) =>
    values.slice(8 * line, 8 * line + 8),
  );
  return lines.filter((line) => line[0] === kind).map((line) => line.slice(1));
}

function assertLine(actual, expected, tolerance = 0.01) {
  for (const [column, value] of expected.entries())
    assertNear(actual[column], value, tolerance, `column ${column + 1} of ${actual}`);
}

test("inspect gives each body's force from gravity and its actuator", () => {
  const bodies = [
    glider({ position: [10, 20], mass: 2, thrust: 30 }),
    { position: [30, 20], mass: 3 },
  ];
  const engine = start({ environment: { flight: true, downward_gravity: 10 }, bodies });
  const [vehicle, rock] = linesOf(engine, FORCE, [0.5, 0]);
  assertLine(vehicle, [0, -1, 10, 20, 15, -20, 25]);
  assertLine(rock, [1, -1, 30, 20, 0, -30, 30]);
});

test("inspect gives contacts with walls and bodies, and none in the open", () => {
  const bodies = [
    [10, 0.5],
    [20, 20],
    [21, 20],
    [40, 20],
  ].map((position) => glider({ position }));
  const contacts = linesOf(start({ bodies }), CONTACT).sort((a, b) => a[0] - b[0]);
  assert.equal(contacts.length, 2);
  assertLine(contacts[0], [0, -1, 10, 0, 0, 1, 0]);
  const [a, b, ...rest] = contacts[1];
  assert.deepEqual([a, b].sort(), [1, 2]);
  assertLine(rest, [20.5, 20, a === 1 ? -1 : 1, 0, 0]);
});

test("inspect gives the pull of attached tethers", () => {
  const bodies = [glider({ position: [10, 20] }), glider({ position: [10, 25] })];
  const tethers = [{ a: 0, b: 1, rest_length: 3, stiffness: 10, damping: 0 }, { a: 1 }];
  const lines = linesOf(start({ bodies, tethers }), TETHER);
  assert.equal(lines.length, 1);
  assertLine(lines[0], [0, 1, 10, 20, 0, 20, 20], 0.05);
});

test("inspecting, profiling and tracing leave the worlds and their futures alone", () => {
  for (const seed of seeds(15)) {
    const scene = { ...crowdedScene(seed), extensions: [{ kind: "gusting_wind" }] };
    scene.bodies[0].actuator = { kind: "lagged_motor" };
    const [plain, watched] = [0, 1].map(() => start(scene, { worlds: 3 }));
    const random = new Random(seed);
    watched.setTrace("times");
    for (let round = 0; round < 8; round++) {
      const actions = random.actions(plain);
      assert.ok(watched.inspect(random.actions(plain, 1), round % 3).every(Number.isFinite));
      watched.profile();
      assert.deepEqual(watched.step(actions, 10), plain.step(actions, 10), `seed ${seed}`);
    }
    assert.deepEqual(hashesOf(watched), hashesOf(plain), `seed ${seed}`);
    assert.equal(watched.simulatedFrames, plain.simulatedFrames);
  }
});

test("profile counts frames, calls and copies, and resets", () => {
  const engine = start(crowdedScene(1), { worlds: 3 });
  engine.step(engine.neutralAction(), [4, 0, 7]);
  engine.step(engine.neutralAction(), 2);
  engine.gather([1, 2, 0]);
  const profile = engine.profile({ reset: true });
  assert.equal(profile.worldFrames, 17);
  assert.equal(profile.stepCalls, 2);
  assert.ok(profile.copiedBytes >= 3 * 4 * engine.rowWords);
  assert.ok(profile.bufferBytes > profile.copiedBytes);
  assert.equal(engine.profile().worldFrames, 0);
});

test("the trace counts work by world, not by lane, and keeps times only when asked", () => {
  const traceOf = (worlds, mode) => {
    const engine = start(crowdedScene(2), { worlds });
    engine.setTrace(mode);
    engine.step(Array(worlds * engine.actionDim).fill(0.5), 120);
    return engine.trace();
  };
  const one = traceOf(1, "work");
  assert.ok(one.filter(({ work }) => work > 0).length >= 5);
  assert.ok(one.every((stage) => stage.name && stage.unit && !("ms" in stage)));
  assert.deepEqual(traceOf(1, "work"), one);
  assert.deepEqual(
    traceOf(7, "work"),
    one.map((stage) => ({ ...stage, work: 7 * stage.work })),
  );
  assert.ok(traceOf(1, "times").every(({ ms }) => ms >= 0));
});
