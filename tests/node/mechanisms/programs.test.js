// An imported model's joints, as the command and the native program show them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import Papa from "papaparse";
import { Engine } from "../../../index.js";
import { inBuild, inProject, scratchFolder } from "../../paths.js";
import { chunkAt, forge } from "../recording/forge.js";
import { module } from "../recording/support.js";

test("a recorded mechanism has its joints in the CSV, in info and in a first difference", async (t) => {
  const cwd = scratchFolder(t);
  const call = (program, ...args) => spawnSync(program, args, { cwd, encoding: "utf8" }).stdout;
  const fgc = (...args) => call(process.execPath, inProject("tools/cli/main.js"), ...args);
  const native = (...args) => call(inBuild("native/fgc-native"), ...args);
  const read = (name) => readFileSync(`${cwd}/${name}`);

  fgc("import-mjcf", inProject("tests/fixtures/models/arm.xml"), "--output", "arm.json");
  const options = ["arm.json", "--controller", "random", "--frames", "20"];
  const run = JSON.parse(fgc("run", ...options, "--record", "arm.fgcrec", "--json"));
  assert.equal(JSON.parse(native("run", ...options)).hash, run.hash);

  const engine = new Engine(module, read("arm.json"));
  t.after(() => engine.dispose());
  for (const { action, frames } of run.actions) engine.step(action, frames);
  const states = engine.world(0).joints.flat();
  const names = engine.joints.map(({ name }) => name);
  assert.ok(states.some((value) => value !== 0));

  const { joints } = JSON.parse(fgc("info", "arm.fgcrec", "--json"));
  assert.deepEqual(names.flatMap((name) => joints[name]).map(Math.fround), states);

  fgc("export", "arm.fgcrec", "--output", "arm.csv");
  const last = Papa.parse(String(read("arm.csv")).trim(), { header: true }).data.at(-1);
  const cells = names.flatMap((_, joint) => [last[`joint${joint}_q`], last[`joint${joint}_v`]]);
  assert.deepEqual(cells.map(Math.fround), states);

  const { parts } = engine.description.row;
  const words = [parts.bodies.start, parts.joints.start + 3];
  const altered = await forge(read("arm.fgcrec"), (records) => {
    const { values, columns } = chunkAt(records, 0).arrays.get("rows");
    for (const word of words) values[10 * columns + word] ^= 1;
  });
  writeFileSync(`${cwd}/altered.fgcrec`, altered);
  for (const program of [fgc, native]) {
    assert.match(program("verify", "altered.fgcrec"), new RegExp(`10 .*joint ${names[1]} v`));
  }
});
