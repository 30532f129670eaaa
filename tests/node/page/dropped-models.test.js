import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { leadingFile, routeFile } from "../../../web/panels/file-routes.js";
import { importDropped } from "../../../web/scene/mjcf/dropped.js";
import { inProject } from "../../paths.js";

const textOf = (path) => readFileSync(inProject(`tests/fixtures/models/${path}`), "utf8");
const strider = new File([textOf("strider.xml")], "strider.xml");
const looks = (name) => new File([textOf("parts/looks.xml")], name);
const colorOf = ({ document }) => document.bodies[0].shapes[0].color;

test("a model is known by its content, and leads the files that it includes", async () => {
  const { panel, file } = await routeFile(new File([textOf("strider.xml")], "a.txt"));
  assert.deepEqual([panel, file.name], ["setup", "a.txt.xml"]);
  const included = looks("parts/looks.xml");
  assert.deepEqual(await leadingFile([included, strider]), {
    file: strider,
    includes: [included],
    hasRivals: false,
  });
  const scenes = ["a.json", "b.json"].map((name) => new File(["{}"], name));
  assert.deepEqual(await leadingFile(scenes), { file: scenes[0], includes: [], hasRivals: true });
});

test("an include is matched by its path, or else by its name", async () => {
  const decoy = new File(["<mujoco/>"], "other/looks.xml");
  const byPath = await importDropped(strider, [decoy, looks("robot/parts/looks.xml")]);
  assert.match(colorOf(byPath), /^#/);
  assert.deepEqual(await importDropped(strider, [looks("looks.xml")]), byPath);
  assert.equal(colorOf(await importDropped(strider, [decoy])), undefined);
});

test("an include that was not dropped is named, whether or not the model opens without it", async () => {
  const alone = await importDropped(strider, [looks("renamed.xml")]);
  assert.match(alone.notes[0], /left out: parts\/looks\.xml\./);
  assert.ok(alone.document.joints.length > 0);
  const shell = new File(['<mujoco><include file="body.xml"/></mujoco>'], "shell.xml");
  await assert.rejects(importDropped(shell, []), /no joint to move.*left out: body\.xml/);
});
