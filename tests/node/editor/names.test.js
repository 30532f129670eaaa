import assert from "node:assert/strict";
import { test } from "node:test";
import { duplicate, remove } from "../../../web/scene/edits/copy-remove.js";
import { renamePoint, renameThing } from "../../../web/scene/edits/names.js";
import { renameEntry } from "../../../web/scene/edits/problem.js";
import { saveAgentType } from "../../../web/scene/edits/values.js";
import { check, frozen, module, resolve } from "./support.js";

/** "arm" is a body, a joint and a parameter at once. */
const YARD = frozen({
  size: [40, 40],
  points: { dock: [5, 5] },
  bases: [{ name: "home", position: [30, 30], radius: 2 }],
  bodies: [
    { position: [20, 5] },
    {
      name: "boat",
      position: [10, 10],
      controlled: true,
      points: { bow: [1, 0] },
      actuator: { kind: "formula", channels: [{ name: "oar" }], forward: "oar * arm - boat.speed" },
    },
    { name: "arm", position: [20, 20] },
    { position: [30, 10], path: { x: "30 + arm * sin(t)" } },
  ],
  joints: [{ name: "arm", body: "arm" }],
  no_contact: [{ a: "boat", b: "arm" }],
  presentation: { trace: ["boat.bow", "arm"], mark: ["bow", "dock"], camera: { follow: "boat" } },
  evaluation: { metric: "far", target: 3 },
  problem: {
    parameters: { arm: { value: 1 } },
    start: { "boat.y": "10", "arm.q": "arm" },
    variables: { far: { next: "max(far, boat.x)" } },
    let: {
      all: "arm * arm.x + arm.q + distance(arm, home) * 1e3",
      points: "bow.x + boat.bow.y + bodies[1].bow.vx + distance(boat.bow, dock) + bodies[3].x",
    },
  },
});

const vocabulary = { names: check(YARD).description.names, language: module.fieldTable().formulas };

function rename(thing, from, to) {
  const document = renameThing(YARD, vocabulary, thing, { from, to });
  resolve(document);
  return document;
}

test("a renaming changes only the mentions of that kind of thing", () => {
  const body = rename(["bodies", 2], "arm", "long `arm");
  const quoted = "`long ``arm`";
  assert.equal(body.problem.let.all, `arm * ${quoted}.x + arm.q + distance(${quoted}, home) * 1e3`);
  assert.deepEqual([body.joints[0].body, body.no_contact[0].b], ["long `arm", "long `arm"]);

  const joint = rename(["joints", 0], "arm", "elbow");
  assert.equal(joint.problem.let.all, "arm * arm.x + elbow.q + distance(arm, home) * 1e3");
  assert.deepEqual(joint.problem.start, { "boat.y": "10", "elbow.q": "arm" });

  const value = renameEntry(YARD, ["problem", "parameters", "arm"], "gain");
  resolve(value);
  assert.equal(value.problem.let.all, "gain * arm.x + arm.q + distance(arm, home) * 1e3");
  assert.equal(value.bodies[1].actuator.forward, "oar * gain - boat.speed");
  assert.equal(value.bodies[3].path.x, "30 + gain * sin(t)");
});

test("a point is renamed however it is reached", () => {
  const document = renamePoint(YARD, vocabulary, ["bodies", 1, "points", "bow"], "tip");
  assert.equal(document.problem.let.points, YARD.problem.let.points.replaceAll("bow", "tip"));
  resolve(document);
});

test("what is traced, marked and followed keeps up with a renaming", () => {
  assert.deepEqual(rename(["bodies", 1], "boat", "skiff").presentation, {
    trace: ["skiff.bow", "arm"],
    mark: ["bow", "dock"],
    camera: { follow: "skiff" },
  });
  const { presentation } = renamePoint(YARD, vocabulary, ["bodies", 1, "points", "bow"], "tip");
  assert.deepEqual([presentation.trace[0], presentation.mark[0]], ["boat.tip", "tip"]);
});

test("a goal follows its variable's new name", () => {
  const { evaluation, problem } = renameEntry(YARD, ["problem", "variables", "far"], "reach");
  assert.deepEqual(
    [evaluation.metric, problem.variables.reach.next],
    ["reach", "max(reach, boat.x)"],
  );
});

test("a thing without a name goes by its number, unless a joint needs the name", () => {
  assert.match(rename(["bases", 0], "home", undefined).problem.let.all, /\(arm, bases\[0\]\)/);
  assert.throws(() => rename(["bodies", 2], "arm", undefined), /joints\[0\] needs/);
  assert.throws(() => rename(["bodies", 1], "boat", "dock"), /A point is already called "dock"/);
});

test("deleting, duplicating and saving a type leave each formula with its body", () => {
  const { document } = remove(YARD, [["bodies", 0]]);
  assert.match(document.problem.let.points, /bodies\[0\]\.bow.*bodies\[2\]\.x/);
  assert.throws(() => remove(YARD, [["bodies", 3]]), /needs it/);
  const copy = resolve(duplicate(YARD, [["bodies", 1]], [0, 4]).document).bodies[4];
  assert.deepEqual([copy.name, Object.keys(copy.points)], ["boat_2", ["bow_2"]]);
  assert.equal(saveAgentType(YARD, 1, "Skiff").document.bodies[1].name, "boat");
});
