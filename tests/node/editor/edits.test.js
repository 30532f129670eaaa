import assert from "node:assert/strict";
import { test } from "node:test";
import { BUILT_IN_TYPES } from "../../../web/scene/agent-types.js";
import { duplicate, remove } from "../../../web/scene/edits/copy-remove.js";
import { connect, place, placeBody } from "../../../web/scene/edits/place.js";
import { move, reorderGate, turn } from "../../../web/scene/edits/transform.js";
import { saveAgentType, setValue } from "../../../web/scene/edits/values.js";
import { frozen, resolve, WORKSHOP } from "./support.js";

const bodies = (...indices) => indices.map((index) => ["bodies", index]);

test("deleting a body drops its tethers and pairs, and renumbers the rest", () => {
  const { document } = remove(WORKSHOP, bodies(0));
  assert.deepEqual(document.bodies, WORKSHOP.bodies.slice(1));
  assert.deepEqual(document.tethers, [
    { a: 1, b: 2, stiffness: 9 },
    { a: 2, automatic: true },
  ]);
  assert.deepEqual(document.formation_pairs, [{ a: 2, b: 1, distance: 6 }]);
  resolve(document);
});

test("one deletion can take a tether, a body, a vertex and a zone", () => {
  const { document } = remove(WORKSHOP, [
    ["tethers", 1],
    ["bodies", 1],
    ["holes", 0, 3],
    ["bases", 0],
  ]);
  assert.deepEqual(document.tethers, [{ a: 2, automatic: true }]);
  assert.deepEqual(document.holes, [WORKSHOP.holes[0].slice(0, 3)]);
  assert.ok(!("bases" in document));
  assert.throws(() => remove(WORKSHOP, bodies(0, 1, 2, 3)), /at least one body/);
});

test("duplicating copies only the tethers and pairs that lie within the selection", () => {
  const { document, selection } = duplicate(WORKSHOP, bodies(3, 2), [0, 5]);
  assert.deepEqual(selection, bodies(4, 5));
  assert.deepEqual(document.bodies[4], { ...WORKSHOP.bodies[2], position: [10, 25] });
  assert.deepEqual(document.tethers.slice(3), [
    { a: 4, b: 5, stiffness: 9 },
    { a: 5, automatic: true },
  ]);
  assert.deepEqual(document.formation_pairs.slice(2), [{ a: 5, b: 4, distance: 6 }]);
  assert.equal(duplicate(WORKSHOP, bodies(0), [0, 5]).document.tethers, WORKSHOP.tethers);
});

test("a vertex that is selected along with its ring moves once", () => {
  const { document } = move(
    WORKSHOP,
    [
      ["holes", 0],
      ["holes", 0, 0],
    ],
    [1, 0],
  );
  assert.deepEqual(document.holes[0], [
    [41, 10],
    [47, 10],
    [47, 16],
    [41, 16],
  ]);
});

test("moving a corner of an omitted boundary writes the boundary out, and grows the arena", () => {
  const { document } = move(WORKSHOP, [["boundary", 2]], [4.5, 0]);
  assert.deepEqual(document.boundary, [
    [0, 0],
    [60, 0],
    [64.5, 40],
    [0, 40],
  ]);
  assert.deepEqual(resolve(document).size, [65, 40]);
});

test("a ring's closing repeat does not stay behind when its first vertex moves", () => {
  const closed = frozen({ ...WORKSHOP, holes: [[...WORKSHOP.holes[0], [40, 10]]] });
  assert.deepEqual(
    move(closed, [["holes", 0, 0]], [-1, 0]).document.holes[0],
    WORKSHOP.holes[0].with(0, [39, 10]),
  );
});

test("a pose that a body inherits is the one that moves and turns", () => {
  const agent_types = {
    parked: { physics: { position: [5, 6], angle: 1 } },
    heir: { extends: "parked" },
  };
  const start = frozen({ agent_types, bodies: [{ agent_type: "heir" }] });
  const { document } = turn(move(start, bodies(0), [1, 1]).document, bodies(0), 0.5);
  assert.deepEqual(document.bodies[0], { agent_type: "heir", position: [6, 7], angle: 1.5 });
});

test("turning a group swings positions, headings and velocities about its middle", () => {
  const [, , left, right] = turn(WORKSHOP, bodies(2, 3), Math.PI / 2).document.bodies;
  assert.deepEqual(
    [left.position, right.position],
    [
      [13, 17],
      [13, 23],
    ],
  );
  assert.deepEqual([left.angle, left.velocity], [1.571, [0, 2]]);
});

test("gates can be reordered, and a goal of one lap follows their count", () => {
  const { document, selection } = reorderGate(WORKSHOP, 0, 2);
  assert.deepEqual(
    document.gates.map(({ position }) => position[0]),
    [30, 50, 10],
  );
  assert.deepEqual(selection, [["gates", 2]]);
  const longer = place(WORKSHOP, "gate", { position: [50, 5] }).document;
  assert.deepEqual([longer.evaluation.target, longer.presentation.progress.cycle], [4, 4]);
  const twoLaps = setValue(WORKSHOP, ["evaluation", "target"], 6);
  assert.equal(remove(twoLaps, [["gates", 0]]).document.evaluation.target, 6);
});

test("a placed body brings its built-in type, and in the harvest task a hook", () => {
  const { document } = placeBody({ ...WORKSHOP, task: "harvest" }, "drone", { position: [22, 5] });
  assert.equal(resolve(document).bodies[4].actuator.kind, "holonomic");
  assert.deepEqual(document.tethers.at(-1), { a: 4, automatic: true });
  assert.equal(placeBody(WORKSHOP, "drone", { position: [22, 5] }).document.tethers.length, 3);
  assert.deepEqual(connect(WORKSHOP, 0, 2).document.tethers.at(-1), { a: 0, b: 2 });
});

test("a first rocket does not turn a map into a side view, and a flight scene stays one", () => {
  const withRocket = (agent_type) => {
    const start = { agent_types: BUILT_IN_TYPES, bodies: [{ agent_type, position: [5, 5] }] };
    return resolve(placeBody(start, "rocket", { position: [9, 9] }).document).environment.flight;
  };
  assert.deepEqual(["kart", "drone"].map(withRocket), [false, true]);
});

test("changing one setting of an inherited actuator keeps the others", () => {
  const inherited = resolve(WORKSHOP).bodies[0].actuator;
  const onBody = setValue(WORKSHOP, ["bodies", 0, "actuator", "wheelbase"], 2);
  assert.deepEqual(resolve(onBody).bodies[0].actuator, { ...inherited, wheelbase: 2 });
  const typed = saveAgentType(WORKSHOP, 0, "long").document;
  const onType = setValue(typed, ["agent_types", "long", "physics", "actuator", "wheelbase"], 2);
  assert.deepEqual(resolve(onType).bodies[0].actuator, { ...inherited, wheelbase: 2 });
});

test("a body saved as a type resolves as it did, whatever the type is called", () => {
  for (const name of ["Heavy kart", "__proto__", "constructor"]) {
    const { document } = saveAgentType(WORKSHOP, 2, name);
    assert.deepEqual(document.bodies[2], {
      agent_type: name,
      position: [10, 20],
      velocity: [2, 0],
    });
    assert.deepEqual(resolve(document).bodies[2], {
      ...resolve(WORKSHOP).bodies[2],
      agent_type: name,
    });
  }
  assert.throws(() => saveAgentType(WORKSHOP, 2, "kart"), /already has a type/);
  assert.throws(() => saveAgentType(WORKSHOP, 2, " "), /name/);
});
