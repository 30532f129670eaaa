import assert from "node:assert/strict";
import { test } from "node:test";
import { createController } from "../../../controllers/index.js";
import { distanceToBody, lookOf, shapeLook, silhouette } from "../../../visuals/body-shapes.js";
import { createFigures } from "../../../visuals/models/links.js";
import { authoredWorld, Motion } from "../../../visuals/motion.js";
import { nearestBody } from "../../../visuals/picking.js";
import { sceneShot, sceneUnit } from "../../../visuals/shot.js";
import { Engine } from "../../../wasm/engine.js";
import { loadModule } from "../../../wasm/load.js";
import { Probe } from "../../../web/live/probe.js";
import { ball, box, level, polygon, rod, upright } from "../mechanisms/scenes.js";

const module = await loadModule();
const describe = (document) => module.describe(JSON.stringify(document));
const near = (actual, expected, within = 1e-4) =>
  assert.ok(
    expected.every((value, index) => Math.abs(actual[index] - value) < within),
    `${actual} is not ${expected}`,
  );

/** Two links of 0.15 m, on a pivot at (1, 2). */
const arm = (more) =>
  level({
    bodies: [
      { name: "upper", position: [1, 2], shapes: [rod([0, 0], [0.15, 0], 0.01)] },
      {
        name: "fore",
        position: [1.15, 2],
        shapes: [rod([0, 0], [0.15, 0], 0.01)],
        points: { wrist: [0.1, 0] },
      },
    ],
    joints: [
      { name: "shoulder", body: "upper", motor: { gear: 0.01 } },
      { name: "elbow", body: "fore", parent: "upper", motor: { gear: 0.01 } },
    ],
    points: { goal: [1, 2.2] },
    problem: { look_ahead: 0.3, terms: { up: { reward: "fore.wrist.y" } } },
    ...more,
  });

const runner = (more) =>
  upright({
    bodies: [
      { name: "torso", position: [3, 1], shapes: [box(0.4, 0.2)] },
      { name: "leg", position: [3, 1], shapes: [rod([0, 0], [0, -0.9], 0.1)] },
    ],
    joints: [{ body: "leg", parent: "torso", motor: {} }],
    ...more,
  });

test("traces are the named places, or the vehicles, or the ends of the chains", () => {
  const places = (list) =>
    list.map(({ body, point }) => [body, ...point.map((x) => +x.toFixed(4))]);
  assert.deepEqual(places(describe(arm()).traces), [[1, 0.15, 0]]);
  assert.deepEqual(places(describe(arm()).marks), [[-1, 1, 2.2]]);
  const driven = arm();
  Object.assign(driven.bodies[0], { controlled: true, actuator: { kind: "none" } });
  assert.deepEqual(places(describe(driven).traces), [[0, 0, 0]]);

  const trace = ["fore.wrist", "upper", "wrist", "goal", "nobody"];
  const named = describe(arm({ presentation: { trace, mark: [], camera: { follow: "goal" } } }));
  assert.deepEqual(places(named.traces).flat(), [1, 0.1, 0, 0, 0, 0, 1, 0.1, 0]);
  assert.deepEqual(named.marks, []);
  assert.deepEqual(
    named.diagnostics.map(({ severity, path }) => `${severity} ${path}`),
    ["trace[3]", "trace[4]", "camera.follow"].map((path) => `warning presentation.${path}`),
  );
  assert.equal(named.identity, describe(arm()).identity);
});

test("a search and its forecast trace the tip, and the choice changes no decision", () => {
  const text = JSON.stringify(arm());
  const engine = new Engine(module, text);
  const root = engine.snapshot();
  const decide = (scene, id) => {
    const planner = createController(module, scene, id, {});
    planner.begin(root, 7);
    while (!planner.advance());
    return { ...planner.inspect(), actions: planner.result().actions };
  };
  const tipOf = ([x, y, , , angle]) => [x + 0.15 * Math.cos(angle), y + 0.15 * Math.sin(angle)];
  for (const id of ["icem", "fmc"]) {
    const { paths, tree, cloud, plan, actions } = decide(text, id);
    near(tree?.poses ?? paths.points, [1.3, 2]);
    engine.broadcast(root);
    for (const { action, frames } of plan) engine.step(action, frames);
    const end = engine.world(0).bodies[1];
    const [x, y] = tipOf(end);
    assert.ok(y > 2.01, `${id} raises the arm`);
    const endsThere = (at) => Math.hypot(cloud[2 * at] - x, cloud[2 * at + 1] - y) < 1e-4;
    assert.ok([...Array(cloud.length / 2).keys()].some(endsThere), id);

    const { path, moments } = new Probe(module, text, {}).forecast({ root }, { plan });
    near(path.slice(-2), [x, y]);
    near(moments.at(-1).slice(3), [end[0], end[1], end[4]]);
    const other = JSON.stringify(arm({ presentation: { trace: ["upper", "wrist"] } }));
    assert.deepEqual(decide(other, id).actions, actions);
  }
});

test("the shot holds all that an arm can reach, and travels with a runner", () => {
  const { scene } = describe(arm());
  const still = sceneShot(scene);
  near([...still.centre, ...still.size], [1, 2, 0.744, 0.744]);
  assert.equal(still.follow, null);
  assert.ok(sceneUnit(scene) < 0.05);

  const { follow, centre, size } = sceneShot(describe(runner()).scene);
  assert.deepEqual([follow, centre[0]], [0, 3]);
  assert.ok(centre[1] - size[1] / 2 < 0 && centre[1] + size[1] / 2 > 1.5, "floor and head");

  const camera = { follow: "leg", center: [4, 1], size: [8, 3] };
  const asked = sceneShot(describe(runner({ presentation: { camera } })).scene);
  assert.deepEqual(asked, { follow: 1, centre: [4, 1], size: [8, 3] });
  assert.equal(sceneShot(describe(runner({ origin: [0, 0], size: [6, 4] })).scene), null);
  const finger = { name: "finger", shapes: [ball(0.1)] };
  const slide = (axis) => ({ kind: "slider", body: "finger", axis, motor: {} });
  const joints = [slide([1, 0]), slide([0, 1])];
  const pushing = describe(level({ bodies: [finger, { position: [0, 3] }], joints })).scene;
  assert.ok(Math.min(...sceneShot(pushing).size) >= 7, "the block is in view too");
  const plain = describe(level({ bodies: [{ controlled: true }] })).scene;
  assert.deepEqual([sceneShot(plain), sceneUnit(plain)], [null, 1]);
});

test("each kind of body has the look that suits it", () => {
  const cases = [
    [{ controlled: true }, "model"],
    [{ controlled: true, shapes: [box(1, 1)] }, "shapes"],
    [{ controlled: true, shapes: [box(1, 1)], visual: { model: "kart" } }, "model"],
    [{}, "rock"],
    [{ fixed: true }, "shapes"],
    [{ fixed: true, solid: false }, "marker"],
    [{ path: { x: "t" }, shapes: [ball(1, { solid: false })] }, "marker"],
    [{ solid: false, shapes: [ball(1)] }, "shapes"],
    [{ fixed: true, solid: false, visual: { look: "shapes" } }, "shapes"],
  ];
  for (const [fields, expected] of cases) {
    const { scene } = describe(level({ bodies: [fields, { position: [9, 9], controlled: true }] }));
    const [body] = scene.bodies;
    const look = shapeLook(body, lookOf(scene, 0), body.shapes?.[0] ?? { solid: true });
    assert.equal(look, expected, JSON.stringify(fields));
  }
});

test("a drawn edge is the physical one, and a child lies above its parent", () => {
  const notch = polygon([
    [0, 0],
    [2, 0],
    [2, 2],
    [1, 1],
    [0, 2],
  ]);
  for (const shape of [ball(0.3), rod([0, 0], [1, 1]), box(1, 2, { radius: 0.1 }), notch]) {
    const [body] = describe(level({ bodies: [{ controlled: true, shapes: [shape] }] })).scene
      .bodies;
    const gaps = silhouette(body.shapes[0]).map((point) => distanceToBody(body, point));
    assert.ok(gaps.length >= 5);
    near(
      gaps,
      gaps.map(() => 0),
    );
  }
  const backwards = arm();
  backwards.bodies.reverse();
  const [child, parent] = createFigures(describe(backwards).scene, 1);
  assert.ok(child.pieces[0].z > parent.top);
});

test("a link is picked by its shape, and not by the circle around it", () => {
  const motion = new Motion(describe(arm()).scene, {});
  const lens = { pixel: 0.001, project: (x, y) => [x, y], unproject: (point) => point };
  const picks = [
    [1.13, 2],
    [1.29, 2.02],
    [1.15, 2.1],
  ].map((at) => nearestBody(motion, lens, at));
  assert.deepEqual(picks, [0, 1, null]);
});

test("a fine time step glides over as long a time as a coarse one, joints too", () => {
  const { scene } = describe(arm({ physics: { dt: 0.002 } }));
  const motion = new Motion(scene, {});
  const world = authoredWorld(scene);
  motion.push(world, null, false, 0);
  motion.push(
    {
      ...world,
      tick: 100,
      joints: [
        [1, 0],
        [0, 0],
      ],
    },
    null,
    false,
    1000,
  );
  assert.equal(motion.advance(1070), true);
  assert.equal(motion.coordinates[0], 0.5);
});
