import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine } from "../../../wasm/index.js";
import {
  advance,
  bodyOf,
  box,
  glider,
  hashesOf,
  module,
  start,
  teleport,
  wallDistance,
} from "./helpers.js";
import { crowdedScene, Random, seeds } from "./random-scenes.js";

function scattered(scene, worlds) {
  const engine = start(scene, { worlds });
  engine.step(new Random(1).actions(engine), 20);
  return engine;
}

test("a snapshot of towed cargo jammed on a wall replays for 300 frames in a used engine", () => {
  // The tug is through a gap of 1.4 m, which its rock of 2.4 m cannot pass.
  const scene = {
    size: [40, 20],
    holes: [9.3, 18.7].map((top) => [
      [19, top - 8],
      [21, top - 8],
      [21, top],
      [19, top],
    ]),
    tethers: [{ a: 0, b: 1, break_force: 1e6 }],
    bodies: [
      { position: [22, 10], controlled: true },
      { position: [16, 10.2], angle: 0.2, vertices: box(1.2), cargo: true },
    ],
  };
  const [original, used] = [start(scene), start(scene, { seed: 99 })];
  advance(original, 150, [1, 0]);
  const rock = bodyOf(original, 1);
  assert.ok(
    rock.x < 18 && wallDistance(original.description.scene, [rock.x, rock.y]) < 1.6,
    "it is jammed",
  );
  advance(used, 77, [0.7, -1]);
  used.restore(original.snapshot());
  for (let frame = 0; frame < 300; frame++) {
    const action = [1, Math.sin(frame / 20) / 4];
    assert.deepEqual(advance(used, 1, action), advance(original, 1, action));
    assert.equal(used.hash(), original.hash(), `frame ${frame}`);
  }
});

test("memory levels off over 10,000 restores, 200 scene switches and growing batches", () => {
  const scenes = seeds(10).map(crowdedScene);
  const churn = () => {
    for (const [index, worlds] of [16, 64, 256, 1024, 4096, 16].entries()) {
      const engine = new Engine(module, scenes[index], { worlds });
      engine.step(engine.neutralAction(), 1);
      engine.dispose();
    }
    for (let count = 0; count < 100; count++)
      new Engine(module, scenes[count % scenes.length]).dispose();
    const engine = new Engine(module, scenes[0], { worlds: 4 });
    const snapshot = engine.snapshot();
    for (let count = 0; count < 5000; count++) engine.restore(snapshot);
    engine.dispose();
  };
  // A block too large for any gap lands on top of the heap, so a leak of any size would move it.
  const topOfHeap = () => {
    const address = module.native.allocate(64 << 20);
    module.native.free(address);
    return address;
  };
  churn();
  const level = topOfHeap();
  churn();
  churn();
  assert.ok(topOfHeap() - level < 1 << 20, `the heap grew by ${topOfHeap() - level} bytes`);
});

test("a world past the numerical limit dies with its reason, and spoils no neighbour", () => {
  for (const velocity of [
    [3e38, -3e38],
    [1e6, 0],
  ]) {
    const [clean, spoiled] = [0, 1].map(() => scattered(crowdedScene(3), 9));
    const { x, y } = bodyOf(spoiled, 1, 2);
    teleport(spoiled, 1, [x, y], velocity, 2);
    const actions = new Random(2).actions(clean);
    const [expected, actual] = [clean.step(actions, 30), spoiled.step(actions, 30)];
    const others = (values) => [...values].filter((_, world) => world !== 2);
    assert.deepEqual(others(hashesOf(spoiled)), others(hashesOf(clean)));
    assert.deepEqual(others(actual.rewards), others(expected.rewards));
    assert.deepEqual(spoiled.world(2).death, { cause: "numerical", body: 1 });
    assert.ok(
      [...actual.rewards, ...spoiled.observe(), ...spoiled.world(2).bodies.flat()].every(
        Number.isFinite,
      ),
    );
    spoiled.restore(spoiled.snapshot());
  }
});

test("a scene at the edge of every range dies or lives, and stays finite", () => {
  const extreme = {
    mass: 0.001,
    inertia: 0.000001,
    thrust: 100000,
    torque: 100000,
    omega: 1000,
    radius: 0.01,
  };
  const engine = start({
    physics: { dt: 0.1, substeps: 1 },
    gravity: [{ position: [20, 20], strength: 100000, softening: 0.01 }],
    tethers: [{ a: 0, b: 1, stiffness: 1000000, rest_length: 10000, break_force: 1e12 }],
    bodies: [glider({ ...extreme, position: [20, 20.01] }), { position: [30, 20], mass: 100000 }],
  });
  const { reward } = advance(engine, 10, [1, 1]);
  assert.ok([reward, ...engine.world().bodies.flat()].every(Number.isFinite));
  assert.equal(engine.world().death.cause, "numerical");
});

test("a failed restore changes nothing", () => {
  const engine = scattered(crowdedScene(5), 3);
  const good = start(crowdedScene(5), { worlds: 3 }).snapshot();
  const heavier = crowdedScene(5);
  heavier.bodies[0].mass += 1;
  const bad = [
    good.slice(0, -1),
    Uint8Array.of(...good, 0),
    new Uint8Array(0),
    start(crowdedScene(5), { worlds: 2 }).snapshot(),
    start(heavier, { worlds: 3 }).snapshot(),
    ...Array.from(good, (byte, index) => good.with(index, byte ^ 0x10)),
  ];
  const before = hashesOf(engine);
  for (const [index, snapshot] of bad.entries()) {
    assert.throws(() => engine.restore(snapshot), Error, `snapshot ${index}`);
    assert.deepEqual(hashesOf(engine), before);
  }
  engine.restore(good);
  assert.notDeepEqual(hashesOf(engine), before);
});

test("gather is simultaneous, and a bad index or action changes nothing", () => {
  const engine = scattered(crowdedScene(6), 4);
  const [a, b, c] = hashesOf(engine);
  engine.gather(Int32Array.of(1, 2, 0, 0));
  assert.deepEqual(hashesOf(engine), [b, c, a, a]);
  assert.throws(() => engine.gather(Int32Array.of(3, 2, 1, 4)));
  assert.throws(() => engine.gather(Int32Array.of(3, 2, 1, -1)));
  assert.throws(() => engine.step(engine.neutralAction().fill(Number.NaN, -1), 1));
  assert.deepEqual(hashesOf(engine), [b, c, a, a]);
});

test("a racing world is a row of 64 bytes and a snapshot of 96", () => {
  const gates = [{ position: [20, 20] }, { position: [40, 20] }];
  const engine = start({
    gates,
    bodies: [glider({ position: [10, 20], actuator: { kind: "kart" } })],
  });
  assert.equal(engine.getRow().byteLength, 64);
  assert.equal(engine.snapshot().byteLength, 96);
});
