import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { chart } from "../../../tools/cli/train/train-text.js";
import { inProject } from "../../paths.js";
import { workspace } from "../cli/workspace.js";
import { homing, SETTINGS, SHORT } from "./support.js";

const SET = Object.entries(SETTINGS).map(([key, value]) => `--set ${key}=${value}`);
const line = (rest, frames = SHORT) =>
  `train homing.json ${SET.join(" ")} --frames ${frames} ${rest}`;

function folder(t, files) {
  const tools = workspace(t, { "homing.json": homing(), ...files });
  return { ...tools, read: (name) => readFileSync(tools.path(name), "utf8") };
}

test("fgc train writes a policy that fgc run plays, and keeps the file that it replaces", (t) => {
  const { fgc, run, read, path } = folder(t, { "homing.policy.json": "precious" });
  const { status, stdout, stderr } = fgc(line("--json --threads 1"));
  assert.equal(status, 0, stderr);
  const { file, curve, trials, done } = JSON.parse(stdout);
  assert.deepEqual(
    [file, done, existsSync(path(`${file}.partial`))],
    ["homing.policy.json", true, false],
  );
  assert.ok(curve.at(-1).score > curve[0].score);
  assert.deepEqual([trials[0].successes, trials[0].episodes], [20, 20]);
  assert.equal(run(`homing.json --policy ${file}`).success, true);
  assert.equal(read(`${file}.1`), "precious");
  assert.match(stderr, /earlier homing.policy.json is now homing.policy.json.1/);
});

test("a training stopped by Ctrl+C ends with the bits of one that never stopped", async (t) => {
  const { fgc, start, read, path, refuses } = folder(t);
  const frames = 6e6;
  const child = start(line("-o stopped.json --threads 1", frames));
  while (!existsSync(path("stopped.json.partial"))) await delay(5);
  await delay(100);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [130, null]);
  assert.equal(existsSync(path("stopped.json")), false);

  const kept = read("stopped.json.partial");
  refuses(line("-o stopped.json --seed 8", frames), 1, /begun with seed 7\. .*--restart/);
  refuses(line("homing.json -o stopped.json", frames), 1, /begun with other scenes/);
  assert.equal(read("stopped.json.partial"), kept);

  const resumed = fgc(line("-o stopped.json --threads 2", frames));
  assert.match(resumed.stderr, /Resuming stopped.json.partial at [1-9]/);
  assert.match(resumed.stdout, /█\n[\s\S]*Wrote stopped.json/);
  fgc(line("-o whole.json --threads 1", frames));
  assert.equal(read("stopped.json"), read("whole.json"));
});

test("an unfinished training of format 1 resumes, and a damaged one is left alone", (t) => {
  const saved = readFileSync(inProject("tests/fixtures/learning/homing.json.partial"), "utf8");
  const { fgc, refuses, path } = folder(t, { "p.json.partial": saved.slice(0, 200) });
  refuses(line("-o p.json"), 1, /Cannot resume p.json.partial\. It is damaged/);
  writeFileSync(path("p.json.partial"), saved);
  const { status, stderr } = fgc(line("-o p.json"));
  assert.match(stderr, /Resuming p.json.partial at [1-9]/);
  assert.equal(status, 0);
});

test("mistakes are refused before any training", (t) => {
  const { refuses } = folder(t, { "bad.json": "{}" });
  refuses("train homing.json --set hiden=3", 1, /no setting "hiden"\. Did you mean "hidden"/);
  refuses("train homing.json --set hidden=-1", 1, /hidden must be a whole number/);
  refuses("train homing.json --frames many", 2, /--frames takes a whole number/);
  refuses("train homing.json -o homing.json", 1, /also an input/);
  refuses("train homing.json -o -", 2, /must be a file/);
  refuses("train homing.json --from bad.json", 1, /bad\.json: /);
  refuses("train homing.json racing", 1, /racing: .*"throttle"/);
});

test("the terminal's curve rises with the score", () => {
  const lines = chart([-2, 3, 8].map((score) => ({ score }))).split("\n");
  assert.deepEqual([lines[0], lines[4], lines[7]], ["   8 │  █", "     │ ██", "  -2 │▁██"]);
});
