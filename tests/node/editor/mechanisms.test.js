import assert from "node:assert/strict";
import { test } from "node:test";
import { adviceFor } from "../../../web/editor/advice.js";
import { gripsOf } from "../../../web/editor/grips.js";
import { writeProperty } from "../../../web/editor/properties.js";
import { duplicate, remove } from "../../../web/scene/edits/copy-remove.js";
import { move, turn } from "../../../web/scene/edits/transform.js";
import { pointsOf, ringAt } from "../../../web/scene/entities.js";
import { applySetup } from "../../../web/scene/setup-edits.js";
import { coreOf, gapToShape, outlineOf } from "../../../web/scene/shapes.js";
import { check, frozen, module, openEditor, resolve } from "./support.js";

const table = module.fieldTable();
const rod = (half) => [{ kind: "capsule", from: [-half, 0], to: [half, 0], radius: 0.01 }];

/** A 0.3 m arm on a rail, beside a puck on a string, in an arena around (0, 0). */
const ARM = frozen({
  origin: [-2, -2],
  size: [4, 4],
  bodies: [
    { name: "puck", position: [0, -0.5], shapes: [{ radius: 0.02 }] },
    { name: "base", shapes: [{ kind: "box", size: [0.06, 0.04] }] },
    { name: "upper", position: [0.0751234, 0], shapes: rod(0.0751234) },
    { name: "lower", position: [0.225, 0], shapes: rod(0.075), points: { tip: [0.075, 0] } },
  ],
  joints: [
    { name: "rail", kind: "slider", body: "base", limits: [-0.5, 0.5] },
    { name: "shoulder", body: "upper", parent: "base", anchor: [-0.0751234, 0], motor: {} },
    { body: "lower", parent: "upper", anchor: [-0.075, 0], limits: [-1, 1] },
  ],
  no_contact: [{ a: "puck", b: "lower" }],
  tethers: [{ a: 0, to_world: true, anchor_b: [0, -0.8] }],
});
const [PUCK, BASE, UPPER, LOWER] = [0, 1, 2, 3].map((index) => ["bodies", index]);

/** Seen from so close that the pointer reaches 8 mm. */
const openArm = (document = ARM) => openEditor(document, 0.008);

function assertNear(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => value.flat());
  assert.equal(got.length, wanted.length);
  const isNear = got.every((value, index) => Math.abs(value - wanted[index]) < 2e-6);
  assert.ok(isNear, `${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
}

const pivots = (document) =>
  document.joints.map((_, index) => pointsOf(document, ["joints", index])[0]);
const joined = ({ joints }) => joints.map(({ body, parent = "world" }) => `${parent}>${body}`);

test("a shape's core is the compiler's, and its outline lies at the margin around it", () => {
  const shapes = [
    {},
    { kind: "capsule" },
    { kind: "box", position: [1, 0], angle: 0.5, radius: 0.1 },
    { kind: "box" },
  ];
  const resolved = resolve({ bodies: [{ position: [9, 9], shapes }] }).bodies[0].shapes;
  for (const [index, shape] of shapes.entries()) {
    assertNear(coreOf(shape), resolved[index].outline);
    const gaps = outlineOf(shape, 0.2).map((point) => gapToShape(resolved[index], point));
    assertNear(gaps, Array(gaps.length).fill(0.2));
  }
  assert.equal(Math.max(...outlineOf({ kind: "capsule" }).map(([x]) => x)).toFixed(6), "0.600000");
});

test("a moved body takes along its joints and what hangs from it, to the micrometre", () => {
  const { document } = move(ARM, [UPPER, ["joints", 2], [...LOWER, "shapes", 0]], [0.1, 0.2]);
  assertNear(pivots(document), [0, 0, 0.1, 0.2, 0.25, 0.2]);
  assert.equal(document.bodies[3].shapes, ARM.bodies[3].shapes);
  assert.deepEqual(move(ARM, [["joints", 0]], [1, 0]), move(ARM, [BASE], [1, 0]));
});

test("a hinged body turns about its pivot, and a slider turns with a body that has no hinge", () => {
  const raised = turn(ARM, [UPPER], Math.PI / 2).document;
  assertNear(pivots(raised), [0, 0, 0, 0, 0, 0.15]);
  assertNear(pointsOf(raised, [...LOWER, "shapes", 0]), [0, 0.15, 0, 0.3]);
  assert.deepEqual(turn(ARM, [BASE], 1).document.joints, ARM.joints);
  assertNear(turn(ARM, [["joints", 0]], Math.PI / 2).document.joints[0].axis, [0, 1]);

  const rocking = { ...ARM, joints: [...ARM.joints, { body: "base" }] };
  assertNear(turn(rocking, [BASE], Math.PI / 2).document.joints[0].axis, [0, -1]);
});

test("a pivot and a shape move within a turned body, which stays", () => {
  const raised = turn(ARM, [UPPER], Math.PI / 2).document;
  const { document } = move(
    raised,
    [
      ["joints", 2],
      [...LOWER, "shapes", 0],
    ],
    [0, 0.01],
  );
  assertNear(document.joints[2].anchor, [-0.065, 0]);
  assertNear(document.bodies[3].shapes[0].to, [0.085, 0]);
  assert.deepEqual(document.bodies[3].position, raised.bodies[3].position);
});

test("a copy of a limb is whole, has its own names, and hangs from the same parent", () => {
  const { document, selection } = duplicate(ARM, [UPPER, PUCK], [0, 0.3]);
  assert.deepEqual(joined(document).slice(3), ["base>upper_2", "upper_2>lower_2"]);
  assert.deepEqual(document.no_contact[1], { a: "puck_2", b: "lower_2" });
  assertNear(pointsOf(document, ["tethers", 1]), [0, -0.2, 0, -0.5]);
  assertNear(pivots(document).slice(3), [0, 0.3, 0.15, 0.3]);
  assert.equal(selection.length, 3);
  const channels = check(document).description.channels.map(({ name }) => name);
  assert.deepEqual(channels, ["shoulder", "shoulder_2"]);
});

test("a copied shape joins its body, and a copied slider lies across the first", () => {
  const { document } = duplicate(
    ARM,
    [
      [...BASE, "shapes", 0],
      ["joints", 0],
    ],
    [0.1, 0],
  );
  assert.deepEqual(document.bodies[1].shapes[1].position, [0.1, 0]);
  assert.deepEqual(resolve(document).joints[3].axis, [0, 1]);
  assert.deepEqual(resolve(document).bodies[1].position, [0, 0]);
});

test("deleting a body, or its last shape, takes what hangs from it; deleting a joint frees it", () => {
  for (const path of [UPPER, [...UPPER, "shapes", 0]]) {
    const scene = resolve(remove(ARM, [path]).document);
    assert.deepEqual(
      [scene.bodies.length, joined(scene), scene.no_contact],
      [2, ["world>base"], []],
    );
  }
  const problem = { let: { bend: "joint_2.q + joints[2].v" } };
  const freed = remove({ ...ARM, problem }, [["joints", 1]]).document;
  assert.deepEqual(joined(resolve(freed)), ["world>base", "upper>lower"]);
  assert.equal(freed.joints[1].name, "joint_2");
  assert.equal(freed.problem.let.bend, "joint_2.q + joints[1].v");
  const actuator = { kind: "formula", channels: [{ name: "oar" }], forward: "oar * joint_2.q" };
  const bodies = ARM.bodies.with(0, { ...ARM.bodies[0], controlled: true, actuator });
  const rowed = remove({ ...ARM, bodies }, [["joints", 1]]).document;
  assert.equal(resolve(rowed).joints[1].name, "joint_2", "a formula outside any problem");
});

test("a deleted body and its points are no longer traced or followed", () => {
  const presentation = { trace: ["tip", "puck"], mark: ["lower.tip"], camera: { follow: "upper" } };
  const { document } = remove({ ...ARM, presentation }, [UPPER]);
  assert.deepEqual(document.presentation, { trace: ["puck"], camera: {} });
  resolve(document);
});

test("clicks go through a pivot, a body and its shape, and miss beside a thin rod", () => {
  const { draft, hand } = openArm();
  const clicks = [0, 1, 2].map(() => {
    hand.click([0.2, 0.005]);
    return draft.selection[0];
  });
  assert.deepEqual(clicks, [LOWER, [...LOWER, "shapes", 0], ["joints", 0]]);
  hand.click([0.225, 0.03]);
  assert.deepEqual(draft.selection, []);
  hand.click([0.151, 0.002]);
  assert.deepEqual(draft.selection, [["joints", 2]]);
});

test("from close by, pointers, arrows and the grid work in millimetres", () => {
  const { editor, draft, hand } = openArm();
  hand.drag([
    [0, -0.5],
    [0.01234, -0.5],
  ]);
  hand.key("ArrowUp");
  assert.deepEqual(draft.document.bodies[0].position, [0.0123, -0.499]);
  hand.key("s");
  assert.equal(editor.grid, 0.01);
  hand.key("d", { command: true });
  assert.deepEqual(draft.document.bodies[4].position, [0.0623, -0.499]);
});

test("grips reshape a box, a capsule, a joint's limits and a tether's ends", () => {
  const { editor, draft, hand } = openArm();
  const pull = (path, grip, to) => {
    draft.select([path]);
    hand.drag([gripsOf(editor, 0.008).at(grip).point, to]);
  };
  pull([...BASE, "shapes", 0], 2, [0.05, 0.06]);
  pull([...LOWER, "shapes", 0], 1, [0.3, 0.1]);
  pull([...UPPER, "shapes", 0], -1, [0.07, 0.02]);
  pull(["joints", 0], 1, [0.7, 0.1]);
  pull(["joints", 2], 0, [0.15, -0.04]);
  pull(["tethers", 0], 1, [0.2, -0.9]);
  const { bodies, joints, tethers } = draft.document;
  assert.deepEqual(bodies[1].shapes, [{ kind: "box", size: [0.08, 0.08], position: [0.01, 0.02] }]);
  assert.deepEqual([bodies[3].shapes[0].to, bodies[2].shapes[0].radius], [[0.075, 0.1], 0.02]);
  assert.deepEqual(
    [joints[0].limits, joints[2].limits],
    [
      [-0.5, 0.7],
      [-1.571, 1],
    ],
  );
  assert.deepEqual(tethers[0].anchor_b, [0.2, -0.9]);
  while (draft.undoLabel) draft.undo();
  assert.equal(draft.document, ARM);
});

test("the shape tools make bodies, or add to one, whose circle then becomes a shape", () => {
  const { editor, draft, hand } = openEditor({ bodies: [{ position: [5, 5], radius: 1 }] });
  hand.key("x");
  hand.drag([
    [10, 10],
    [14, 12],
  ]);
  hand.key("x");
  editor.setOptions({ shapeOwner: 0 });
  hand.drag([
    [5, 5],
    [5, 9],
  ]);
  hand.key("x");
  hand.key("x");
  editor.setOptions({ shapeOwner: -1 });
  for (const corner of [
    [20, 20],
    [24, 20],
    [22, 21],
    [22, 24],
  ])
    hand.click(corner);
  hand.key("Enter");
  const [plain, box, polygon] = draft.document.bodies;
  assert.deepEqual(box, {
    name: "box",
    position: [12, 11],
    shapes: [{ kind: "box", size: [4, 2] }],
  });
  assert.deepEqual(plain.shapes, [
    { kind: "circle", radius: 1 },
    { kind: "capsule", from: [0, 0], to: [0, 4], radius: 0.2 },
  ]);
  assert.deepEqual(polygon.shapes[0].vertices, [
    [-2, -2],
    [2, -2],
    [0, -1],
    [0, 2],
  ]);
});

test("a joint pins the newest body to the one beneath, to one pointed out, or to the world", () => {
  const { draft, hand } = openArm({ ...ARM, joints: undefined });
  hand.key("j");
  hand.click([0.153, 0.003]);
  hand.click([0.002, 0]);
  hand.key("j");
  hand.drag([
    [-0.025, 0],
    [0.3, 0.004],
  ]);
  hand.key("j");
  hand.drag([
    [0, -0.5],
    [0.28, 0],
  ]);
  assert.deepEqual(joined(draft.document), [
    "upper>lower",
    "base>upper",
    "world>base",
    "lower>puck",
  ]);
  assertNear(pivots(draft.document).slice(0, 2), [0.1502468, 0, 0, 0]);
  const { axis, limits } = draft.document.joints[2];
  assert.deepEqual(
    [axis, limits],
    [
      [1, 0],
      [-0.325, 0.325],
    ],
  );
  assert.match(adviceFor(draft.description.scene), /switch on its motor/);
  hand.click([1, 1]);
  assert.match(draft.problem.message, /on a body that can move/);
});

test("a tether is tied where a shaped body is clicked, or to the world", () => {
  const { draft, hand } = openArm();
  hand.key("t");
  hand.drag([
    [0.298, 0.002],
    [0.01, -0.5],
  ]);
  hand.drag([
    [0.2, 0],
    [0.2, 1],
  ]);
  assert.deepEqual(draft.document.tethers.slice(1), [
    { a: 3, b: 0, anchor_a: [0.075, 0], anchor_b: [0.01, 0] },
    { a: 3, to_world: true, anchor_a: [-0.025, 0], anchor_b: [0.2, 1] },
  ]);
});

test("any kind of shape, joint or motor becomes any other, with no fault or warning", () => {
  const kinds = [
    [[...BASE, "shapes", 0], "polygon capsule circle box"],
    [["joints", 0], "hinge slider weld"],
    [["joints", 1, "motor"], "position velocity force"],
  ];
  let document = writeProperty(table, ARM, ["joints", 0, "axis"], [0, 1]);
  for (const [path, names] of kinds) {
    for (const kind of names.split(" ")) {
      document = writeProperty(table, document, [...path, "kind"], kind);
      assert.deepEqual(check(document).diagnostics, [], kind);
    }
  }
  assert.deepEqual(document.bodies[1].shapes[0].size, [0.04, 0.04]);
});

test("choosing a parent names it, for all of the body's joints", () => {
  const bodies = [...ARM.bodies, { position: [1, 1], radius: 0.1 }];
  const document = { ...ARM, bodies, joints: [...ARM.joints, { body: "base" }] };
  const { joints } = resolve(writeProperty(table, document, ["joints", 0, "parent"], 4));
  assert.deepEqual([joints[0].parent, joints[3].parent], ["body_4", "body_4"]);
});

test("editing an inherited shape copies the others", () => {
  const agent_types = { cart: { physics: { shapes: [{ kind: "box" }, { radius: 0.2 }] } } };
  const document = { agent_types, bodies: [{ agent_type: "cart", position: [5, 5] }] };
  const moved = move(document, [["bodies", 0, "shapes", 1]], [1, 0]).document;
  assert.deepEqual(moved.bodies[0].shapes, [{ kind: "box" }, { radius: 0.2, position: [1, 0] }]);
});

test("an omitted boundary starts at the origin, and the arena grows from there", () => {
  assertNear(ringAt(ARM, ["boundary"]), resolve(ARM).boundary);
  assert.deepEqual(move(ARM, [["boundary", 2]], [0.5, 0]).document.size, [5, 4]);
});

test("Setup copies and removes a vehicle with its trailer, and keeps the hitch through a new type", () => {
  const lorry = {
    origin: [-20, -20],
    size: [40, 40],
    bodies: [
      { name: "cab", position: [-9, -9], controlled: true },
      { name: "trailer", position: [-11, -9], shapes: [{ kind: "box", size: [2, 1] }] },
    ],
    joints: [{ name: "hitch", body: "trailer", parent: "cab", anchor: [1.5, 0] }],
  };
  const fleet = applySetup(lorry, { vehicleCount: 2, vehicleType: "kart" }, resolve);
  assert.deepEqual(joined(resolve(fleet)), ["cab>trailer", "cab_2>trailer_2"]);
  const [cab, trailer] = fleet.bodies.slice(2).map(({ position }) => position);
  assertNear(trailer, [cab[0] - 2, cab[1]]);
  assert.deepEqual(applySetup(fleet, { vehicleCount: 1 }, resolve).joints, lorry.joints);
});

test("the checks know a shape's colour, and that gates need a vehicle", () => {
  const painted = writeProperty(table, ARM, [...BASE, "shapes", 0, "color"], "bleu");
  const gates = [0, 1].map((x) => ({ position: [x, 1], radius: 0.1 }));
  const { diagnostics } = check({ ...painted, gates, evaluation: { metric: "gates", target: 1 } });
  assert.deepEqual(
    diagnostics.map(({ code }) => code),
    ["unknown_color", "unreachable_goal"],
  );
});
