// Policy files on the command line, and in experiments.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule } from "../../../index.js";
import { madeUpPolicy } from "../controllers/made-up-policy.js";
import { field } from "../small-scenes.js";
import { workspace } from "./workspace.js";

const module = await loadModule();
const policy = madeUpPolicy(module, field());
const RAW = /biases/;

test("a policy's recording and checkpoint need no other file, and show only its name", (t) => {
  const { fgc, run, path } = workspace(t, { "p.json": `\uFEFF${policy}\r\n` });
  const whole = run("field.json --policy p.json --frames 60");
  assert.equal(whole.algorithm, "policy");
  const saving = "--record r.fgcrec --checkpoint c.fgcp";
  const { stdout } = fgc(`run field.json --policy p.json --frames 30 ${saving}`);
  rmSync(path("p.json"));
  assert.equal(run("--resume c.fgcp --frames 60").hash, whole.hash);
  assert.equal(fgc("verify r.fgcrec").status, 0);
  for (const text of [stdout, fgc("info r.fgcrec").stdout, fgc("info c.fgcp").stdout]) {
    assert.match(text, /made up #[0-9a-f]{4}/);
    assert.doesNotMatch(text, RAW);
  }
});

test("a wrong policy file is refused with its cause, and a right one is not written over", (t) => {
  const { refuses } = workspace(t, { "p.json": policy, "cut.json": policy.slice(0, 300) });
  refuses("run field.json --policy cut.json", 1, /cut.json is not a policy file.*line 1/);
  refuses("run field.json --policy field.json", 1, /field.json is not a policy file/);
  refuses("run racing --controller cma --set policy=p.json", 1, /"force_x".*"throttle"/);
  refuses("run field.json --policy p.json --checkpoint p.json", 1, /also an input/);
});

test("a specification names policy files beside it, and its report runs again without them", (t) => {
  const { fgc, path } = workspace(t);
  const variants = [
    { algorithm: "policy", policy: ["a.json", "b.json"] },
    { algorithm: "cem", walkers: 8, horizon: 3, settings: { policy: "a.json" } },
  ];
  mkdirSync(path("study"));
  writeFileSync(path("study/spec.json"), JSON.stringify({ variants, seeds: 1, maxFrames: 20 }));
  writeFileSync(path("study/a.json"), policy);
  writeFileSync(path("study/b.json"), madeUpPolicy(module, field(), { seed: 2, name: "<b>" }));
  const bench = (line) => assert.equal(fgc(`bench ${line} --jobs 1`).status, 0);
  const read = (name) => readFileSync(path(name), "utf8");
  bench("field.json study/spec.json r.json --csv r.csv --html r.html");
  rmSync(path("study"), { recursive: true });
  bench("r.json r.json again.json");
  const hashes = (name) => JSON.parse(read(name)).results.map(({ hash }) => hash);
  assert.equal(new Set(hashes("r.json")).size, 3);
  assert.deepEqual(hashes("again.json"), hashes("r.json"));
  assert.match(read("r.csv"), /policy policy=made up #/);
  assert.doesNotMatch(read("r.csv") + read("r.html"), RAW);
  assert.doesNotMatch(read("r.html"), /=<b>/);
});
