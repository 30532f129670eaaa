// Honest trials: start jitter, blind rollouts and a wrong model.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engine, registerController } from "../../../index.js";
import { withJitter, withMismatch } from "../../../web/experiments/conditions.js";
import { inProject } from "../../paths.js";
import { COAST, field } from "../small-scenes.js";
import { bench, hashesOf, module } from "./support.js";

const readScenario = (file) => JSON.parse(readFileSync(inProject("scenarios", file), "utf8"));
const resolved = (document) => module.describe(document).scene;

/** What each decision's rollout of full force arrived at. */
const foreseen = [];

registerController("coast", COAST);
registerController("seer", {
  label: "Predicts its own action",
  create: ({ engine }) => ({
    begin: (root) => engine.broadcast(root),
    advance() {
      engine.step([1, 0, 0], 30);
      foreseen.push(engine.world(0));
      return true;
    },
    result: () => ({ actions: [{ action: [1, 0, 0], frames: 30 }] }),
  }),
});

test("jitter gives each seed its own start, and every variant the same one", async () => {
  const variants = ["one", "two"].map((name) => ({ name, algorithm: "coast" }));
  const spec = { variants, seeds: 3, maxFrames: 1 };
  const still = hashesOf(await bench(spec), "one");
  for (const jitter of [{ position: 1 }, { angle: 1 }]) {
    const report = await bench({ ...spec, jitter });
    assert.deepEqual(hashesOf(report, "one"), hashesOf(report, "two"));
    assert.equal(new Set([...still, ...hashesOf(report, "one")]).size, 6);
  }
});

test("jitter stays within its reach, and puts no vehicle in a wall", () => {
  const document = field({ size: [40, 30] });
  document.bodies[0].position = [1.5, 1.5];
  const scene = resolved(document);
  const starts = Array.from({ length: 100 }, (_, seed) => {
    const [{ position, angle }] = withJitter(
      document,
      scene,
      { position: 3, angle: 0.2 },
      seed,
    ).bodies;
    assert.ok(Math.hypot(position[0] - 1.5, position[1] - 1.5) <= 3 && Math.abs(angle) <= 0.2);
    assert.ok(Math.min(...position) >= scene.bodies[0].bounding_radius);
    return position.join();
  });
  assert.equal(new Set(starts).size, 100);
});

test("every preset compiles with jitter, and with a wrong model of the same layout", () => {
  for (const { id, file } of readScenario("catalog.json").presets) {
    const document = readScenario(file);
    const { scene, layout } = module.describe(document);
    const moved = withJitter(document, scene, { position: 2, angle: 1 }, 1);
    const model = module.describe(withMismatch(moved, scene, { mass: 2, thrust: 0.5, drag: 4 }));
    assert.deepEqual(model.layout, layout, id);
    const [real, planned] = [scene, model.scene].map(({ bodies }) =>
      bodies.find((b) => b.controlled),
    );
    assert.notDeepEqual(planned.position, real.position, id);
    const expected = [2 * real.mass, real.thrust / 2, 4 * real.drag];
    assert.deepEqual([planned.mass, planned.thrust, planned.drag], expected, id);
  }
});

test("blind rollouts and a wrong model change what is foreseen, and never the world", async () => {
  const scene = field({ pickups: [{ position: [8, 15], radius: 1 }], respawn_seconds: 0.1 });
  const engine = new Engine(module, scene, { seed: 1 });
  engine.step([1, 0, 0], 30);
  const real = engine.world(0);
  async function foresee(conditions) {
    const spec = { variants: [{ algorithm: "seer" }], seeds: [1], maxFrames: 30, ...conditions };
    assert.equal((await bench(spec, { scene })).results[0].hash, engine.hash(0));
    return foreseen.at(-1);
  }
  assert.deepEqual(await foresee({}), real);
  const blind = await foresee({ blind: true });
  assert.deepEqual(blind.bodies, real.bodies);
  assert.notDeepEqual(blind.pickups, real.pickups);
  for (const mismatch of [{ mass: 2 }, { thrust: 0.5 }, { drag: 2 }]) {
    assert.ok((await foresee({ mismatch })).bodies[0][0] < real.bodies[0][0]);
  }
  engine.dispose();
});

/** A hammer, whose centre of mass is off its origin, on a cab that drives. */
const HAMMER = {
  origin: [-10, -10],
  size: [20, 20],
  bodies: [
    { name: "cab", controlled: true },
    { name: "arm", position: [1, 0], shapes: [{ position: [2, 0] }] },
    { name: "head", position: [4, 0], radius: 0.2 },
  ],
  joints: [
    { body: "arm", parent: "cab", damping: 1, armature: 2, limits: [0, 0.01], motor: { gear: 3 } },
    { kind: "slider", body: "head", parent: "arm", motor: { kind: "position", force_limit: 8 } },
  ],
};

test("a mechanism that is twice as heavy, strong and damped moves just the same", () => {
  const jointsAfter = (mismatch) => {
    const free = { ...HAMMER, joints: HAMMER.joints.map(({ limits, ...joint }) => joint) };
    const engine = new Engine(module, withMismatch(free, resolved(free), mismatch));
    engine.step([0, 0, 1, 0.5], 30);
    const { joints } = engine.world(0);
    engine.dispose();
    return joints.flat();
  };
  const truth = jointsAfter({});
  const errorOf = (mismatch) =>
    Math.hypot(...jointsAfter(mismatch).map((value, index) => value - truth[index]));
  assert.ok(errorOf({ mass: 2, thrust: 2, drag: 2 }) < 1e-5);
  for (const key of ["mass", "thrust", "drag"]) assert.ok(errorOf({ [key]: 2 }) > 1e-3, key);
});

test("jitter moves a vehicle with what hangs from it, and joints within their limits", () => {
  const jitter = { position: 1, angle: 1 };
  const { bodies, joints } = resolved(withJitter(HAMMER, resolved(HAMMER), jitter, 3));
  const [{ position, angle }, , head] = bodies;
  assert.ok(Math.hypot(...position) > 0 && angle !== 0 && head.angle === angle);
  const expected = [position[0] + 4 * Math.cos(angle), position[1] + 4 * Math.sin(angle)];
  assert.ok(expected.every((value, axis) => Math.abs(value - head.position[axis]) < 1e-5));
  assert.ok(joints[0].q >= 0 && joints[0].q <= 0.01 && joints[1].q !== 0);
});
