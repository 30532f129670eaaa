import assert from "node:assert/strict";
import { test } from "node:test";
import { generateScene } from "../../../web/scene/generators/index.js";
import { engineOf } from "../problems/posing.js";
import { refereeOf } from "./referee.js";

const WORLDS = Number(process.env.FGC_RAY_WORLDS ?? 48);
/** m. A float resolves 0.015 mm at 200 m, and a shallow angle magnifies that. */
const TOLERANCE = 1e-3;
/** rad. A ray that passes as near as these to a corner may take either side of it. */
const GRAZES = [1e-6, 3e-6, 1e-5, 3e-5, 2e-4].flatMap((turn) => [-turn, turn]);

const EYES = { name: "eyes", count: 17, spread: 2 * Math.PI, range: 40 };
const PROBE = { name: "probe", position: [20, 20], controlled: true, radius: 0.3 };

const ring = (count, radiusAt, [x, y]) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [x + radiusAt(i) * Math.cos(angle), y + radiusAt(i) * Math.sin(angle)];
  });

/** Every free body starts anywhere in a box; `snap` puts the probe on the lines of the wall grid. */
function scattered(scene, sensor, { low = [0, 0], high = scene.size, snap = false } = {}) {
  const bodies = scene.bodies.map((body, i) => (i ? body : { ...body, sensors: [sensor] }));
  const round = (formula) => (snap ? `floor(${formula})` : formula);
  const starts = bodies.flatMap(({ name }, i) =>
    scene.joints?.some(({ body }) => body === name)
      ? []
      : [
          [`bodies[${i}].x`, round(`uniform(${low[0]}, ${high[0]})`)],
          [`bodies[${i}].y`, round(`uniform(${low[1]}, ${high[1]})`)],
          [`bodies[${i}].angle`, snap ? "pi / 2 * floor(uniform(0, 4))" : "uniform(-pi, pi)"],
        ],
  );
  return { ...scene, bodies, problem: { start: Object.fromEntries(starts) } };
}

const CLUTTER = [
  { position: [10, 10], radius: 1.2 },
  { position: [14, 10], vertices: ring(5, () => 1.5, [0.2, 0]) },
  { position: [18, 10], vertices: ring(3, () => 2, [0, 0]) },
  { position: [22, 10], radius: 2, solid: false },
];

const CONCAVE = ring(8, (i) => (i % 2 ? 0.8 : 2), [0.5, 0]);
const MACHINES = {
  size: [30, 30],
  bodies: [
    PROBE,
    { name: "tail", position: [19, 20], shapes: [{ kind: "capsule" }] },
    { name: "star", position: [8, 8], shapes: [{ kind: "polygon", vertices: CONCAVE }] },
    { name: "arm", position: [10, 9], angle: 1, shapes: [{ kind: "capsule", radius: 0.6 }] },
    { name: "hand", position: [11, 11], angle: -2, shapes: [{ kind: "box", radius: 0.4 }] },
    { position: [8, 20], shapes: [{ position: [1, 1] }, { position: [-2, 0], solid: false }] },
    ...CLUTTER,
  ],
  joints: [
    { body: "tail", parent: "probe" },
    { body: "arm", parent: "star", anchor: [-0.5, 0], q: 0.7 },
    { body: "hand", parent: "arm", kind: "weld" },
  ],
};

const TEETH = {
  size: [40, 40],
  boundary: ring(3000, (i) => 18 + 0.2 * (i % 2), [20, 20]),
  holes: [ring(400, () => 0.3, [14, 20]), ring(4, () => 3, [27, 22])],
  bodies: [PROBE],
};
const CROWD = { low: [6, 6], high: [13, 13] };
const NOSE = { ...EYES, position: [1.5, 0.4], angle: 0.3 };

const CASES = {
  "a circuit": scattered(generateScene("circuit", 3), EYES),
  "a circuit, along the grid's lines": scattered(generateScene("circuit", 4), EYES, { snap: true }),
  "a cave, from a nose that may be in a wall": scattered(
    { ...generateScene("cave", 5), task: "navigation" },
    { ...NOSE, sees: "walls" },
  ),
  "walls too fine for the grid": scattered(TEETH, EYES),
  "circles and hulls": scattered({ size: [30, 30], bodies: [PROBE, ...CLUTTER] }, NOSE, CROWD),
  "shapes on joints": scattered(MACHINES, { ...NOSE, level: true }, CROWD),
  "bodies alone": scattered(MACHINES, { ...EYES, sees: "bodies", range: 5 }, CROWD),
};

/** `tamper` changes what the referee is told of the scene. */
function judge(t, scene, tamper = (resolved) => resolved) {
  const engine = engineOf(t, scene, { worlds: WORLDS });
  const resolved = tamper(structuredClone(engine.description.scene));
  const [sensor] = resolved.bodies[0].sensors;
  const tally = { rays: 0, hits: 0, grazes: 0, wrong: [] };
  for (let world = 0; world < WORLDS; world++) engine.reset(world + 1, world);
  // Inputs are read with a different world in each lane, and readings with the same in all.
  const inputs = engine.inputs();
  const first = engine.inputNames.findIndex((name) => name.endsWith(".eyes.ray1"));
  for (let world = 0; world < WORLDS; world++) {
    const referee = refereeOf(
      resolved,
      engine.world(world),
      0,
      sensor,
      scene.joints ? [0, 1] : [0],
    );
    const [readings] = engine.readings(world);
    for (let ray = 0; ray < sensor.count; ray++) {
      const length = readings[`ray${ray + 1}`];
      const input = inputs[world * engine.inputNames.length + first + ray];
      assert.equal(input, Math.fround(length * Math.fround(1 / sensor.range)));
      tally.rays++;
      tally.hits += length > 0 && length < sensor.range;
      if (Math.abs(length - referee(ray)) <= TOLERANCE) continue;
      const around = GRAZES.map((turn) => referee(ray, turn));
      const grazes =
        length >= Math.min(...around) - TOLERANCE && length <= Math.max(...around) + TOLERANCE;
      if (grazes) tally.grazes++;
      else tally.wrong.push({ world, ray, length, around });
    }
  }
  return tally;
}

for (const [name, scene] of Object.entries(CASES)) {
  test(`rays agree with brute force: ${name}`, (t) => {
    const { rays, hits, grazes, wrong } = judge(t, scene);
    t.diagnostic(`${rays} rays, ${hits} hits, ${grazes} grazes`);
    assert.deepEqual(wrong, []);
    assert.ok(hits > rays / 5, `only ${hits} of ${rays} rays met anything`);
    assert.ok(grazes < rays / 100, `${grazes} of ${rays} rays needed the benefit of the doubt`);
  });
}

test("the referee notices a wall or a shape that is a centimetre out", (t) => {
  const movedWall = judge(t, CASES["a circuit"], (scene) => ({
    ...scene,
    holes: scene.holes.map((hole) => hole.map(([x, y]) => [x + 0.01, y])),
  }));
  const grownShape = judge(t, CASES["shapes on joints"], (scene) => {
    scene.bodies[4].shapes[0].radius += 0.01;
    return scene;
  });
  assert.ok(movedWall.wrong.length > 0);
  assert.ok(grownShape.wrong.length > 0);
});
