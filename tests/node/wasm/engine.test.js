import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine, decodeWorld, describeScene, loadModule } from "../../../index.js";
import { REWARD_TERMS } from "../../../wasm/weights.js";
import { cliff, field } from "../small-scenes.js";

async function open(t, options, scene = field()) {
  const engine = await createEngine(scene, options);
  t.after(() => engine.dispose());
  return engine;
}

const hashes = (engine) => Array.from({ length: engine.worlds }, (_, i) => engine.hash(i));
const THREE_WAYS = [1, 0, 0, 0, 1, 0, -1, 0, 0];

test("an object, its text and its bytes are one scene", async (t) => {
  const text = JSON.stringify(field());
  const bytes = new TextEncoder().encode(text);
  const { identity } = (await open(t)).description;
  for (const form of [text, bytes, bytes.buffer, Buffer.from(text)]) {
    assert.equal((await open(t, {}, form)).description.identity, identity);
  }
  const typed = field({ size: Float64Array.of(40, 30) });
  assert.equal((await open(t, {}, typed)).description.identity, identity);
});

test("a scene that is edited in place is compiled again", async (t) => {
  const bytes = Buffer.from(JSON.stringify(field()).replace("[8,15]", "[7,15]"));
  assert.equal((await open(t, {}, bytes)).world(0).bodies[0][0], 7);
  bytes.write("[9,15]", bytes.indexOf("[7,15]"));
  assert.equal((await open(t, {}, bytes)).world(0).bodies[0][0], 9);
});

test("a bad scene is refused by its path", async () => {
  const withBody = (changes) => field({ bodies: [{ position: [5, 5], ...changes }] });
  const cases = [
    [withBody({ mass: Number.NaN }), "bodies[0].mass"],
    [withBody({ velocity: [0, Infinity] }), "bodies[0].velocity[1]"],
    [withBody({ velocity: [undefined, 0] }), "bodies[0].velocity[0]"],
    [withBody({ mass: 1n }), "bodies[0].mass"],
    [withBody({ mass: -1 }), "bodies[0].mass"],
    [field({ agent_types: { "a b": { label: () => 1 } } }), 'agent_types["a b"].label'],
  ];
  for (const [scene, path] of cases) {
    await assert.rejects(createEngine(scene), (error) => {
      assert.equal(error.path, path);
      return error.message.includes(path);
    });
    assert.equal((await describeScene(scene)).diagnostics[0].path, path);
  }
  const cycle = field();
  cycle.metadata = { cycle };
  await assert.rejects(createEngine(cycle), /metadata.*contains itself/);
  await assert.rejects(createEngine(), /A scene is an object/);
});

test("options are refused by name", async () => {
  const bad = { worlds: [0, 1.5, "4"], threads: [0, 65], seed: [-1, 2 ** 32, Number.NaN] };
  for (const [name, values] of Object.entries(bad)) {
    for (const value of values) {
      await assert.rejects(createEngine(field(), { [name]: value }), new RegExp(`: ${name} must`));
    }
  }
});

test("results outlive later calls and the growth of memory", async (t) => {
  const engine = await open(t, { worlds: 3 });
  const first = engine.step(THREE_WAYS, 30, { terms: true });
  const kept = [first, engine.snapshot(), engine.getRows(), engine.observe()];
  const copy = structuredClone(kept);
  const before = engine.module.memoryBytes;
  await open(t, { worlds: Math.ceil(before / 128) });
  assert.ok(engine.module.memoryBytes > before);
  engine.step(THREE_WAYS, 7, { terms: true });
  assert.deepEqual(kept, copy);
  assert.equal(engine.world(2).tick, 37);
});

test("each world may take its own number of frames, zero included", async (t) => {
  const engine = await open(t, { worlds: 3 });
  const start = engine.hash(1);
  assert.deepEqual([...engine.step(THREE_WAYS, [5, 0, 2]).frames], [5, 0, 2]);
  assert.equal(engine.hash(1), start);
  assert.equal(engine.simulatedFrames, 7);
});

test("the terms are named as in C, and add up to the reward", async (t) => {
  const engine = await open(t);
  const { native } = engine;
  const names = REWARD_TERMS.map((_, term) => native.string(native.api.fgc_term_name(term)));
  assert.deepEqual(names, REWARD_TERMS);
  const { rewards, terms } = engine.step([1, 0, 0], 90, { terms: true });
  assert.equal(terms[REWARD_TERMS.indexOf("gate")], engine.weights.gate);
  assert.ok(Math.abs(terms.reduce((sum, term) => sum + term) - rewards[0]) < 1e-3);
});

test("weights change all together or not at all", async (t) => {
  const engine = await open(t);
  engine.setWeights({ gate: 5 });
  assert.throws(() => engine.setWeights({ gate: 6, progress: -1 }), /progress/);
  assert.throws(() => engine.setWeights({ gate: 6, gates: 1 }), /no reward term "gates"/);
  assert.equal(engine.weights.gate, 5);
});

test("gather is simultaneous, and rows and snapshots go both ways", async (t) => {
  const engine = await open(t, { worlds: 3 });
  engine.step(THREE_WAYS, 10);
  const [a, b, c] = hashes(engine);
  const snapshot = engine.snapshot();
  engine.gather([2, 0, 1]);
  assert.deepEqual(hashes(engine), [c, a, b]);
  engine.setRows(engine.getRow(0), 2);
  assert.deepEqual(hashes(engine), [c, a, c]);
  engine.broadcast(engine.snapshot(1));
  assert.deepEqual(hashes(engine), [a, a, a]);
  engine.restore(snapshot);
  assert.deepEqual(hashes(engine), [a, b, c]);
  engine.reset();
  assert.equal(engine.hash(2), (await open(t)).hash(0));
});

test("a wrong shape or index is refused, and changes nothing", async (t) => {
  const engine = await open(t, { worlds: 3 });
  const before = engine.snapshot();
  const calls = [
    [() => engine.step([1, 0, 0], 1), /9 numbers \(3 × 3\), not 3/],
    [() => engine.step(undefined, 1), /actions must be an array/],
    [() => engine.step([null, ...THREE_WAYS.slice(1)], 1), /actions\[0\] must be a finite/],
    [() => engine.step(new Float32Array(9).fill(Number.NaN, 8), 1), /finite/],
    [() => engine.step(THREE_WAYS, 1.5), /frames must be a whole number/],
    [() => engine.step(THREE_WAYS, [1, 2]), /frames must be an array of 3/],
    [() => engine.step(THREE_WAYS, Int32Array.of(1, -2, 1)), /-2/],
    [() => engine.gather([0, 1, 0.5]), /sources\[2\]/],
    [() => engine.gather(Int32Array.of(0, 1, 3)), /3/],
    [() => engine.world(3), /from 0 to 2, not 3/],
    [() => engine.hash(-1), /from 0 to 2, not -1/],
    [() => engine.setRows(new Uint32Array(5)), /rows must be/],
    [() => engine.restore("bytes"), /must be a Uint8Array/],
    [() => engine.restore(before.subarray(0, -1)), { name: "FgcError" }],
    [() => engine.restore(engine.snapshot(0)), /world/],
    [() => engine.shove(0, 1, 0, 0), /body must be/],
    [() => engine.shove(0, 0, Infinity, 0), /x must be a finite/],
    [() => engine.inspect([1]), /action must be an array of 3/],
  ];
  for (const [call, refusal] of calls) assert.throws(call, refusal);
  assert.deepEqual(engine.snapshot(), before);
});

test("a disposed engine says so, and may be disposed of again", async () => {
  const engine = await createEngine(field());
  engine.dispose();
  engine.dispose();
  const uses = ["world", "hash", "snapshot", "observe", "reset", "profile", "inspect", "trace"];
  for (const use of uses) assert.throws(() => engine[use](), { code: "disposed" }, use);
  assert.throws(() => engine.step([0, 0, 0], 1), { code: "disposed" });
});

test("the frame limit refuses a step whole", async (t) => {
  const engine = await open(t, { worlds: 3 });
  engine.limitFrames(10);
  engine.step(THREE_WAYS, 3);
  assert.equal(engine.framesLeft, 1);
  assert.throws(() => engine.step(THREE_WAYS, 1), { code: "frame_limit" });
  engine.limitFrames(null);
  assert.equal(engine.framesLeft, Infinity);
});

test("a row decodes to counters, pickups, storage and the cause of death", async (t) => {
  const forage = field({
    pickups: [{ position: [10, 15], radius: 0.5 }],
    cargo: { capacity: 1 },
    refineries: [{ position: [35, 25], radius: 2 }],
  });
  const engine = await open(t, {}, forage);
  engine.step([1, 0, 0], 80);
  const world = decodeWorld(engine.description, engine.getRow(0));
  assert.deepEqual(world.counters, { gates: 1, pickups: 1, deliveries: 0, catches: 0 });
  const expected = { gates: 1, pickups: 1, load: 1, returning: true, delivered: 0, cycles: 0 };
  assert.deepEqual(world.vehicles, [{ body: 0, ...expected }]);
  assert.equal(world.pickups[0].active, false);

  const doomed = await open(t, {}, cliff(60));
  assert.equal(doomed.step([0, 0, 0], 30).dead[0], 1);
  assert.deepEqual(doomed.world(0).death, { cause: "wall", body: 0 });
  assert.equal(doomed.world(0).bodyStates[0].touchingWall, true);
});

test("memory levels off over many scenes and restores", async () => {
  const module = await loadModule();
  const churn = async () => {
    for (let i = 0; i < 40; i++) {
      const engine = await createEngine(field({ name: `Scene ${i}` }), { worlds: 4096 });
      engine.restore(engine.snapshot());
      engine.dispose();
    }
    return module.memoryBytes;
  };
  assert.equal(await churn(), await churn());
});

test("the portable maths agrees with Math", async () => {
  const { math } = await loadModule();
  for (const [name, portable] of Object.entries(math)) {
    assert.ok(Math.abs(portable(0.7, 1.9) - Math[name](0.7, 1.9)) < 1e-13, name);
  }
});
