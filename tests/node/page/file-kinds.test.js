import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { routeFile } from "../../../web/panels/file-routes.js";
import { PANELS } from "../../../web/panels/list.js";
import { FILE_KINDS } from "../../../web/scene/file-kinds.js";
import { inProject } from "../../paths.js";

const SCENE = readFileSync(inProject("scenarios/racing.json"), "utf8");
const REPORT = '{\n  "format": "fgc-lab-report",\n  "variants": [';

async function route(name, content, shown) {
  const { panel, file } = await routeFile(new File([content], name), shown);
  return `${panel} ${file.name}`;
}

test("JSON opens where its content belongs, whichever panel is on show", async () => {
  const nested = '{"metadata": {"variants": 1, "format": "fgc-lab-report"}, "bodies": []}';
  for (const shown of ["setup", "drive", "editor", "experiments"]) {
    const forScenes = shown === "editor" ? "editor a.json" : "setup a.json";
    for (const scene of [SCENE, nested, Buffer.from(`\uFEFF${SCENE}`, "utf16le")]) {
      assert.equal(await route("a.json", scene, shown), forScenes);
    }
    for (const experiment of [REPORT, '{"seeds": 3 "variants": []}', '// Mine\n{"variants": []}']) {
      assert.equal(await route("a.json", experiment, shown), "experiments a.json");
    }
  }
  assert.equal(await route("a.json", "{", "experiments"), "experiments a.json");
  assert.equal(await route("a.json", "", "drive"), "setup a.json");
  assert.equal(await route("a.txt", SCENE), "setup a.txt.json");
  assert.equal(await route("a.CSV", "x,y,width\n", "editor"), "editor a.CSV");
});

test("runs, states and checkpoints are known under any name", async () => {
  const folder = inProject("tests/fixtures");
  const names = readdirSync(folder, { recursive: true });
  for (const ending of [".fgcrec", ".fgclab", ".fgcs", ".fgcp"]) {
    const bytes = readFileSync(`${folder}/${names.find((name) => name.endsWith(ending))}`);
    assert.equal(await route("a.json", bytes, "editor"), `runs a.json${ending}`);
  }
});

test("what the lab writes but cannot open is named for what it is", async () => {
  const cases = [
    ["a.csv", "frame,tick,time,decision\r\n", /a run's table/],
    ["a.csv", "\uFEFFindex,scene,variant,algorithm\r\n", /an experiment's table/],
    ["a.csv", "\uFEFFscene,variant,baseline\r\n", /an experiment's table/],
    ["a.json", '{"packageVersion": "1", "spec": {}, "variants": []}\n{}', /journal/],
    ["a.json", '{"success": true, "frames": 3}', /fgc run --json/],
    ["a.json", readFileSync(inProject("scenarios/scene.schema.json")), /JSON Schema/],
    ["a.html", "<!doctype html>", /a web page/],
    ["a.mjs", "export {};", /--plugin/],
    ["a.png", "", /cannot open a\.png\. It reads \.json, \.fgcrec/],
  ];
  for (const [name, content, message] of cases) await assert.rejects(route(name, content), message);
});

test("every kind has a panel that exists, or advice", () => {
  const exists = (panel) => PANELS.some(({ id }) => id === panel);
  for (const { what, panels, advice } of FILE_KINDS)
    assert.ok(panels?.every(exists) ?? advice, what);
});
