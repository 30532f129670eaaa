import assert from "node:assert/strict";
import { test } from "node:test";
import { completionsAt } from "../../../web/editor/completion.js";
import { writeProperty } from "../../../web/editor/properties.js";
import { duplicate } from "../../../web/scene/edits/copy-remove.js";
import { renameSensor, renameThing } from "../../../web/scene/edits/names.js";
import { check, frozen, module, resolve } from "../editor/support.js";
import { SURVEY } from "./scenes.js";

const scene = frozen(structuredClone(SURVEY));
const { description } = check(scene);
const table = module.fieldTable();
const vocabulary = { ...description, language: table.formulas };
const EYES = ["bodies", 0, "sensors", 0];

test("formulas follow the renaming of a sensor, its body and its joint", () => {
  const renamed = renameSensor(scene, vocabulary, EYES, "front lidar");
  assert.match(renamed.problem.variables.seen.next, /mast\.nearest \+ `front lidar`\.nearest$/);
  assert.match(renamed.problem.terms.room.reward, /tug\.`front lidar`\.ray3/);
  const unnamed = renameSensor(scene, vocabulary, EYES, "");
  assert.match(unnamed.problem.terms.room.reward, /tug\.rays\.ray3/);
  const body = renameThing(scene, vocabulary, ["bodies", 0], { from: "tug", to: "pilot" });
  assert.match(body.problem.terms.room.reward, /pilot\.eyes\.ray3/);
  const joint = renameThing(scene, vocabulary, ["joints", 0], { from: "hitch", to: "tow_bar" });
  assert.match(joint.problem.variables.sought.next, /encoders\.tow_bar_sin$/);
  for (const document of [renamed, unnamed, body, joint]) resolve(document);
});

test("a copy of a body gets sensors with names of their own", () => {
  const { document } = duplicate(scene, [["bodies", 0]], [0, -2]);
  assert.equal(resolve(document).bodies[3].sensors[0].name, "eyes_2");
});

test("a sensor of another kind drops what only rays read, and keeps its noise", () => {
  const { bodies } = writeProperty(table, scene, [...EYES, "kind"], "motion");
  assert.deepEqual(bodies[0].sensors[0], { name: "eyes", kind: "motion", noise: 0.05, delay: 2 });
});

test("editing an inherited sensor copies the rest of the list", () => {
  const inheriting = {
    agent_types: { scout: { physics: { sensors: [{ count: 3 }, { kind: "motion" }] } } },
    bodies: [{ agent_type: "scout", position: [9, 9] }],
  };
  const { bodies } = writeProperty(table, inheriting, [...EYES, "range"], 4);
  assert.deepEqual(bodies[0].sensors, [{ count: 3, range: 4 }, { kind: "motion" }]);
});

test("completion offers sensors and their readings", () => {
  const after = (text) =>
    completionsAt(description, table.formulas, text).options.map(({ label }) => label);
  assert.ok(after("1 + ey").includes("eyes"));
  assert.ok(after("tug.").includes("bumper"));
  assert.deepEqual(after("mast."), ["ray1", "ray2", "ray3", "nearest"]);
  assert.deepEqual(after("bodies[0].bumper."), ["touching", "impact"]);
});
