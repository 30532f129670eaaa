// What must hold in any scene, tried on seeded random ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertContained, assertNear, hashesOf, start } from "./helpers.js";
import { crowdedScene, Random, seeds } from "./random-scenes.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The same bodies with nothing to drive or slow them. */
function passive({ size, boundary, holes, physics, bodies }) {
  const free = bodies.map((body) => ({ ...body, controlled: false, drag: 0, angular_drag: 0 }));
  return { size, boundary, holes, physics, bodies: free };
}

function totalOf(engine, quantity) {
  const { bodies } = engine.description.scene;
  return sum(engine.world().bodies.map((state, index) => quantity(bodies[index], state)));
}

const energy = ({ mass, inertia }, [, , vx, vy, , spin]) =>
  (mass * (vx * vx + vy * vy) + inertia * spin * spin) / 2;

test("no centre leaves playable space under random driving and violent shoves", () => {
  let wallFrames = 0;
  for (const seed of seeds(60)) {
    const random = new Random(seed);
    const engine = start(crowdedScene(seed), { worlds: 4 });
    const { bodies } = engine.description.scene;
    for (let round = 0; round < 40; round++) {
      const body = random.whole(0, bodies.length - 1);
      const [x, y] = random
        .point(-1, 1)
        .map((part) => part * bodies[body].mass * random.pick([10, 300]));
      engine.shove(round % 4, body, x, y);
      wallFrames += sum(engine.step(random.actions(engine), random.whole(1, 4)).wallFrames);
      assertContained(engine, `seed ${seed},`);
    }
  }
  assert.ok(wallFrames > 1000, `${wallFrames} wall frames`);
});

test("ordinary driving never ends in a numerical death", () => {
  for (const seed of seeds(60)) {
    const random = new Random(seed);
    const engine = start(crowdedScene(seed), { worlds: 4 });
    for (let round = 0; round < 20; round++) engine.step(random.actions(engine), 20);
    for (let world = 0; world < 4; world++)
      assert.equal(engine.world(world).death, null, `seed ${seed}`);
  }
});

test("passive collisions never add energy", () => {
  const gains = [];
  let losses = 0;
  for (const seed of seeds(60)) {
    const engine = start(passive(crowdedScene(seed)));
    let before = totalOf(engine, energy);
    for (let frame = 0; frame < 200; frame++) {
      engine.step([], 1);
      const after = totalOf(engine, energy);
      if (after > before * (1 + 1e-4))
        gains.push(`seed ${seed}, frame ${frame}: ${before} J to ${after} J`);
      losses += after < before * 0.999;
      before = after;
    }
  }
  assert.deepEqual(gains.slice(0, 10), []);
  assert.ok(losses > 500, `${losses} collisions`);
});

test("collisions and tethers keep momentum", () => {
  let collided = 0;
  for (const seed of seeds(60)) {
    const { physics, bodies } = passive(crowdedScene(seed));
    // Far from any wall, and all heading for one point.
    const converging = bodies.map(({ position: [x, y], ...body }) => ({
      ...body,
      position: [x + 87, y + 87],
      velocity: [13 - x, 13 - y],
    }));
    const tethers = seed % 2 ? [{ a: 0, b: 1 }] : [];
    const engine = start({ size: [200, 200], physics, tethers, bodies: converging });
    const momentum = (axis) => totalOf(engine, ({ mass }, state) => mass * state[2 + axis]);
    const [x, y, startingEnergy] = [momentum(0), momentum(1), totalOf(engine, energy)];
    engine.step([], Math.round(2 / physics.dt));
    assertNear(momentum(0), x, 2e-3, `seed ${seed}: momentum in x`);
    assertNear(momentum(1), y, 2e-3, `seed ${seed}: momentum in y`);
    collided += totalOf(engine, energy) < 0.99 * startingEnergy;
  }
  assert.ok(collided > 50, `${collided} scenes collided`);
});

test("a restored world goes on as if it had never stopped, even in a used engine", () => {
  for (const seed of seeds(40)) {
    const random = new Random(seed);
    const [original, used] = [seed, seed + 1].map((worldSeed) =>
      start(crowdedScene(seed), { worlds: 3, seed: worldSeed }),
    );
    original.step(random.actions(original), random.whole(20, 200));
    used.step(random.actions(used), 50);
    used.restore(original.snapshot());
    for (let round = 0; round < 20; round++) {
      const actions = random.actions(original);
      assert.deepEqual(used.step(actions, 5), original.step(actions, 5), `seed ${seed}`);
      assert.deepEqual(hashesOf(used), hashesOf(original), `seed ${seed}`);
    }
  }
});

test("a world is the same in any lane of any batch, stepped at once or frame by frame", () => {
  for (const seed of seeds(60)) {
    const random = new Random(seed);
    const alone = start(crowdedScene(seed));
    const batch = start(crowdedScene(seed), { worlds: random.whole(2, 37) });
    const world = random.whole(0, batch.worlds - 1);
    for (let round = 0; round < 12; round++) {
      const actions = random.actions(batch);
      const frames = random.list(batch.worlds, () => random.whole(0, 20));
      const own = actions.subarray(world * batch.actionDim, (world + 1) * batch.actionDim);
      const together = batch.step(actions, frames);
      let wallFrames = 0;
      for (let frame = 0; frame < frames[world]; frame++)
        wallFrames += alone.step(own, 1).wallFrames[0];
      assert.equal(batch.hash(world), alone.hash(), `seed ${seed}, round ${round}`);
      assert.equal(together.wallFrames[world], wallFrames, `seed ${seed}, round ${round}`);
    }
  }
});

test("asking for terms changes nothing, and they add up to the reward", () => {
  for (const seed of seeds(30)) {
    const [plain, split] = [0, 1].map(() => start(crowdedScene(seed)));
    const action = new Random(seed).actions(plain);
    const { rewards } = plain.step(action, 100);
    const result = split.step(action, 100, { terms: true });
    assert.equal(split.hash(), plain.hash(), `seed ${seed}`);
    assert.deepEqual(result.rewards, rewards, `seed ${seed}`);
    const size = sum(result.terms.map(Math.abs));
    assertNear(sum(result.terms), rewards[0], 1e-5 * size + 1e-4, `seed ${seed}: the terms' sum`);
  }
});
