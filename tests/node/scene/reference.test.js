// The schema and the manual's tables are generated: `make scene-reference` brings them up to date.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { sceneSchema } from "../../../tools/scene-reference/schema.js";
import { fillTables } from "../../../tools/scene-reference/tables.js";
import { inProject } from "../../paths.js";
import { bodyWith, module, refused, sceneWith, warnings } from "./compiling.js";

const read = (path) => readFileSync(inProject(path), "utf8");
const table = module.fieldTable();
const page = read("docs/look-up/scene-reference.md");
const validate = new Ajv({ strictTypes: false }).compile(
  JSON.parse(read("scenarios/scene.schema.json")),
);

const everyField = (fields = []) =>
  fields.flatMap((field) => [field, ...everyField(field.fields ?? field.item?.fields)]);

test("the schema and the manual's tables are current", () => {
  assert.equal(read("scenarios/scene.schema.json"), sceneSchema(table));
  assert.equal(page, fillTables(page, table));
});

test("the manual has a row for every field, plugins' included", () => {
  const plugins = [...table.actuators, ...table.extensions];
  for (const { name, help } of everyField([
    ...table.scene,
    ...plugins.flatMap(({ fields }) => fields),
  ])) {
    assert.ok(help && page.includes(` | ${help} |`), name);
  }
  for (const { kind } of plugins) assert.ok(page.includes(`\`${kind}\``), kind);
});

test("the schema accepts every shipped scene", () => {
  const files = readdirSync(inProject("scenarios"), { recursive: true }).filter((file) =>
    file.endsWith(".json"),
  );
  const scenes = files
    .map((file) => [file, JSON.parse(read(`scenarios/${file}`))])
    .filter(([, json]) => json.bodies);
  assert.ok(scenes.length >= 11);
  for (const [file, scene] of scenes)
    assert.ok(validate(scene), `${file}: ${JSON.stringify(validate.errors)}`);
});

test("the schema refuses the bad fields that the compiler refuses", () => {
  const scenes = [
    {},
    sceneWith({ size: [64] }),
    sceneWith({ physics: { substeps: 1.5 } }),
    sceneWith({ agent_types: { a: { physics: { mass: 0 } } } }),
    sceneWith({ extensions: [{ kind: "gusting_wind", gust: -1 }] }),
    bodyWith({ visual: { scale: 0 } }),
    bodyWith({ actuator: { kind: "warp" } }),
    bodyWith({ actuator: { kind: "thrusters" } }),
    bodyWith({ actuator: { kind: "kart", wheelbase: 0 } }),
  ];
  for (const scene of scenes) assert.equal(validate(scene), false, refused(scene).message);
});

test("the scenes in the manual load with no warning", () => {
  const examples = [...page.matchAll(/```json\n([^`]*)```/g)].map(([, text]) => JSON.parse(text));
  assert.ok(examples.length >= 3);
  for (const example of examples) assert.deepEqual(warnings(sceneWith(example)), []);
});

test("the C in the page on extending is the C that the tests compile and run", () => {
  const examples = [...read("docs/do/extending.md").matchAll(/```c\n([^`]*)```/g)];
  assert.equal(examples.length, 3);
  for (const [, code] of examples) assert.ok(read("tests/c/extending_test.c").includes(code), code);
});
