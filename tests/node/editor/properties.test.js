import assert from "node:assert/strict";
import { test } from "node:test";
import { adviceFor } from "../../../web/editor/advice.js";
import { checkText } from "../../../web/editor/json-text.js";
import {
  bodyChoices,
  newItem,
  readProperty,
  sharedValue,
  writeProperty,
} from "../../../web/editor/properties.js";
import { check, module, openEditor, resolve, WORKSHOP } from "./support.js";

const table = module.fieldTable();
const root = (name) => table.scene.find((field) => field.name === name);
const fieldOf = (list, name) => root(list).item.fields.find((field) => field.name === name);

test("a property says whether it is the body's own, its type's or a default", () => {
  const { draft } = openEditor();
  const mass = (body) => readProperty(draft, fieldOf("bodies", "mass"), ["bodies", body, "mass"]);
  assert.deepEqual(mass(2), { value: 3, authored: true, source: "" });
  assert.equal(mass(0).source, "from Kart");
  assert.deepEqual(mass(1), { value: 1, authored: false, source: "default" });
  assert.equal(readProperty(draft, {}, ["bodies", 0, "actuator", "wheelbase"]).source, "from Kart");
});

test("a harvest tether shows its vehicle, and not the hook that the compiler adds", () => {
  const { draft } = openEditor({ ...WORKSHOP, task: "harvest" });
  assert.equal(readProperty(draft, fieldOf("tethers", "a"), ["tethers", 0, "a"]).value, 0);
});

test("a tether's end is any of the scene's own bodies, and a pair's end any vehicle", () => {
  const labels = (document, list, name) =>
    bodyChoices(openEditor(document).draft, fieldOf(list, name), [list, 0, name])?.map(
      ({ value, label }) => `${value} ${label}`,
    );
  const karts = ["0 Body 0 · Kart", "2 Body 2 · Kart", "3 Body 3 · Kart"];
  const all = karts.toSpliced(1, 0, "1 Body 1 · Rock");
  assert.deepEqual(labels(WORKSHOP, "formation_pairs", "b"), karts);
  assert.deepEqual(labels(WORKSHOP, "tethers", "b"), ["-1 None: detached", ...all]);
  assert.deepEqual(labels({ ...WORKSHOP, task: "harvest" }, "tethers", "a"), all);
  assert.equal(labels(WORKSHOP, "tethers", "stiffness"), undefined);
});

test("every choice of actuator, model and goal gives a valid scene at once", () => {
  for (const { kind } of table.actuators) {
    const edited = writeProperty(table, WORKSHOP, ["bodies", 0, "actuator", "kind"], kind);
    assert.equal(resolve(edited).bodies[0].actuator.kind, kind);
  }
  resolve(writeProperty(table, WORKSHOP, ["bodies", 0, "visual", "model"], "kit"));
  const aimless = writeProperty(table, WORKSHOP, ["evaluation", "metric"], undefined);
  assert.deepEqual(aimless.evaluation, {});
  assert.deepEqual(
    writeProperty(table, aimless, ["evaluation", "metric"], "gates").evaluation,
    WORKSHOP.evaluation,
  );
});

test("a new formation pair is one that has no override yet", () => {
  const add = (document) =>
    newItem(openEditor(document).draft, root("formation_pairs"), ["formation_pairs"]);
  const pair = add(WORKSHOP);
  assert.deepEqual(pair, { a: 0, b: 3, distance: 3 });
  assert.throws(
    () => add({ ...WORKSHOP, formation_pairs: [...WORKSHOP.formation_pairs, pair] }),
    /no further pair/,
  );
});

test("an entity's text is checked in its scene, with mistakes by its own lines", () => {
  const attempt = (text) => checkText(check, WORKSHOP, ["bodies", 1], text);
  assert.deepEqual(
    attempt('{ "position": [5, 5] }').document.bodies,
    WORKSHOP.bodies.with(1, { position: [5, 5] }),
  );
  assert.equal(attempt('{ "position": [5, 5], "mass": 0 }').diagnostics[0].path, "bodies[1].mass");
  assert.ok(!attempt('{ "position": [5, 5], "mass": 1, "mass": 2 }').valid);
  const [{ line, message }] = attempt('{\n  "position": [5, 5],\n  "mass": NaN\n}').diagnostics;
  assert.equal(line, 3);
  assert.match(message, /line 3\b/i);
});

test("a bracket too few or too many is blamed on the entity's text, not on what follows it", () => {
  const error = (text) => checkText(check, WORKSHOP, ["bodies", 1], text).diagnostics[0].message;
  assert.match(error('{\n  "position": [5, 5]\n'), /^line 3, column 1: the text ends too early/);
  assert.match(error('{ "position": [5, 5] }}\n\n'), /^line 1, column 23: there is more text/);
  assert.match(error('{ "position": [5, 5] },\n{ "position": [9, 9] }'), /^line 1, column 23/);
});

test("a field of several things is empty where they differ", () => {
  assert.deepEqual(sharedValue([3, 1]), { value: undefined, mixed: true });
  assert.deepEqual(
    sharedValue([
      [1, 2],
      [1, 2],
    ]),
    { value: [1, 2], mixed: false },
  );
});

test("advice names what an unfinished scene lacks", () => {
  assert.equal(adviceFor(resolve(WORKSHOP)), undefined);
  assert.match(adviceFor(resolve({ ...WORKSHOP, bases: [] })), /Place a base/);
  assert.match(adviceFor(resolve({ ...WORKSHOP, tethers: [] })), /hook/);
  assert.match(
    adviceFor(resolve({ bodies: [{ position: [5, 5], controlled: true }] })),
    /nothing to aim for/,
  );
});

test("advice points out a new motor that is far too weak for all that it carries", () => {
  const crane = (kind, gear) => ({
    bodies: [
      { name: "trolley", position: [16, 20], mass: 1, inertia: 1 },
      { name: "load", position: [16, 10], mass: 199, inertia: 1 },
    ],
    joints: [
      { name: "drive", kind, body: "trolley", motor: { gear } },
      { body: "load", parent: "trolley" },
    ],
  });
  assert.match(adviceFor(resolve(crane("slider", 1))), /drive can hardly move the 200 kg /);
  assert.match(adviceFor(resolve(crane("hinge", 1))), /drive can hardly move the 20000 kg·m²/);
  assert.match(adviceFor(resolve(crane("slider", 200))), /nothing to aim for/);
});
