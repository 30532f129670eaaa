// What the compiler derives for mechanisms, and what it refuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, assertNear, bodyOf, isPlayable, start } from "../physics/helpers.js";
import { Random } from "../physics/random-scenes.js";
import { accepted, fault, refused, warnings } from "../scene/compiling.js";
import { ball, box, chain, level, lone, polygon, rod } from "./scenes.js";

const shaped = (shapes, more) => level({ bodies: [{ shapes, ...more }] });
const bodyFrom = (shapes, more) => accepted(shaped(shapes, more)).scene.bodies[0];
const points = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));

/** Two bodies, a and b, with these joints. */
const joined = (joints, more) =>
  level({ bodies: [{ name: "a" }, { name: "b", position: [2, 0], ...more }], joints });

test("mass, centre and inertia follow from the shapes unless given", () => {
  const capsule = { area: 4 + Math.PI, second: 8 / 3 + 8 / 3 + 1.5 * Math.PI };
  for (const [shapes, area, centre, second] of [
    [[ball(2, { position: [1, 3] })], 4 * Math.PI, [1, 3], 8 * Math.PI],
    [[box(4, 2, { angle: 1 })], 8, [0, 0], (8 * 20) / 12],
    [[rod([0, 0], [0, 2], 1)], capsule.area, [0, 1], capsule.second],
    [[polygon(points(0, 0, 0, 2, 1, 2, 1, 1, 2, 1, 2, 0))], 3, [5 / 6, 5 / 6], 11 / 6],
    [
      [box(2, 1, { position: [1, 0.5] }), box(1, 1, { position: [0.5, 1.5] })],
      3,
      [5 / 6, 5 / 6],
      11 / 6,
    ],
  ]) {
    const body = bodyFrom(shapes, { density: 3 });
    assertNear(body.mass, 3 * area, 1e-9);
    assertNear(body.inertia, 3 * second, 1e-9);
    for (const axis of [0, 1]) assertNear(body.center_of_mass[axis], centre[axis], 1e-9);
  }
  const off = [ball(1, { position: [2, 0] })];
  assertNear(bodyFrom(off, { mass: 4 }).inertia, 2, 1e-9);
  assert.deepEqual(bodyFrom(off, { inertia: 1 }).center_of_mass, [0, 0]);
});

test("the pieces of a concave polygon cover it and nothing else", () => {
  const random = new Random(3);
  for (let trial = 0; trial < 12; trial++) {
    const count = 5 + 5 * trial;
    const boundary = Array.from({ length: count }, (_, i) => {
      const [angle, reach] = [(2 * Math.PI * i) / count, random.between(0.5, 3)];
      return [reach * Math.cos(angle), reach * Math.sin(angle)];
    });
    const probes = Array.from({ length: 60 }, () => [random.between(-2, 2), random.between(-2, 2)]);
    const bodies = probes.map((position) => ({ position, shapes: [ball(0.0001)] }));
    const lines = start(
      level({ bodies: [{ fixed: true, shapes: [polygon(boundary)] }, ...bodies] }),
    ).inspect();
    const covered = probes.map(() => false);
    for (let at = 0; at < lines.length; at += 8) {
      if (lines[at] === 1 && lines[at + 1] === 0 && lines[at + 7] < -0.0001)
        covered[lines[at + 2] - 1] = true;
    }
    assert.deepEqual(
      covered,
      probes.map((probe) => isPlayable({ boundary }, probe)),
    );
  }
});

test("a jointed body neither drags nor bounces unless told to, and types can give shapes", () => {
  const scene = joined([{ body: "b", parent: "a" }], { agent_type: "plank", drag: 1 });
  scene.agent_types = { plank: { physics: { shapes: [box(2, 1)] } } };
  const [a, b] = accepted(scene).scene.bodies;
  assert.deepEqual([a.drag, a.restitution, b.drag, b.angular_drag, b.mass], [0, 0, 1, 0, 20]);
});

test("each fault of a mechanism is named with its path", () => {
  const b = { body: "b" };
  for (const [expected, scene] of [
    ["unknown_body joints[0].body", joined([{ body: "c" }])],
    ["unknown_body no_contact[0].b", { ...joined([]), no_contact: [{ a: "a", b: "c" }] }],
    [
      "duplicate_name joints[1].name",
      joined([
        { body: "a", name: "x" },
        { ...b, name: "x" },
      ]),
    ],
    ["bad_name joints[0].name", joined([{ ...b, name: "x".repeat(48), motor: {} }])],
    ["two_parents joints[1]", joined([b, { ...b, kind: "slider", parent: "a" }])],
    ["joint_loop joints[0].parent", joined([{ ...b, parent: "b" }])],
    [
      "joint_loop joints[0].parent",
      joined([
        { ...b, parent: "a" },
        { body: "a", parent: "b" },
      ]),
    ],
    ["redundant_joint joints[1]", joined([b, b])],
    ["redundant_joint joints[1]", joined([b, { ...b, kind: "weld" }])],
    ["out_of_range joints[0].limits", joined([{ ...b, limits: [1, 0] }])],
    ["out_of_range joints[0].motor.range", joined([{ ...b, motor: { range: [1, 1] } }])],
    ["out_of_range joints[0].axis", joined([{ ...b, kind: "slider", axis: [0, 0] }])],
    ["misplaced_key joints[0].motor", joined([{ ...b, kind: "weld", motor: {} }])],
    ["immovable_body joints[0].body", joined([b], { fixed: true })],
    ["jointed_cargo joints[0].body", joined([b], { cargo: true })],
    ["immovable_body bodies[1].fixed", joined([], { fixed: true, cargo: true })],
    ["misplaced_key tethers[0]", { ...joined([]), tethers: [{ a: 0, b: 1, to_world: true }] }],
    ["missing bodies[0].shapes[0].vertices", shaped([{ kind: "polygon" }])],
    [
      "crosses_itself bodies[0].shapes[0].vertices",
      shaped([polygon(points(0, 0, 1, 1, 1, 0, 0, 1))]),
    ],
    ["no_area bodies[0].shapes[0].vertices", shaped([polygon(points(0, 0, 1, 1, 2, 2))])],
    ["out_of_range bodies[0].shapes[0].radius", shaped([ball(0)])],
    ["wrong_count joints", level(chain(129))],
    ["too_many bodies", level({ bodies: Array(257).fill({ fixed: true }) })],
    ["too_many bodies", level({ bodies: Array(9).fill({ shapes: Array(64).fill(ball(1)) }) })],
    ["outside_size holes[0][0]", { ...lone({}), holes: [points(-21, 0, 1, 1, 1, 0)] }],
  ]) {
    assert.equal(fault(scene), expected);
  }
  const misspelt = { ...lone({}), joints: [{ body: "bdoy" }] };
  assert.match(refused(misspelt).message, /did you mean "body"/);
});

test("fields that do nothing draw a warning", () => {
  const scene = joined([{ body: "b", axis: [0, 1], motor: { stiffness: 5 } }], {
    velocity: [1, 0],
    shapes: [{ size: [1, 2] }],
  });
  assert.deepEqual(warnings(scene), [
    "ignored_field bodies[1].shapes[0].size",
    "ignored_field bodies[1].velocity",
    "ignored_field joints[0].axis",
    "ignored_field joints[0].motor.stiffness",
  ]);
});

test("a joint's values are part of the identity, and its names are not", () => {
  const identity = (joint) => accepted(lone(joint)).identity;
  assert.equal(identity({ name: "other" }), identity({}));
  const all = [{}, { limits: [0, 0] }, { motor: {} }, { motor: { force_limit: 0 } }, { q: 1 }];
  assert.equal(new Set(all.map(identity)).size, all.length);
});

test("an arena's corner may be anywhere, with or without mechanisms", () => {
  const scene = {
    origin: [-30, -10],
    size: [10, 8],
    environment: { flight: true },
    bodies: [{ position: [-25, -5], controlled: true }],
    pickups: [{ position: [-25, -7] }],
    respawn_seconds: 0.1,
  };
  const engine = start(scene);
  advance(engine, 240);
  assertNear(bodyOf(engine).y, -9.5, 0.002);
  assert.ok(engine.world().counters.pickups > 0);
  engine.restore(engine.snapshot());
});
