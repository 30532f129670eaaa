// Runs whose parameters change, and whose formulas are edited, as they go.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import Papa from "papaparse";
import { exportCsv } from "../../../web/recording/csv.js";
import { exportJson } from "../../../web/recording/json-file.js";
import { editedEngine } from "../../../web/recording/run.js";
import { openRun } from "../../../web/recording/run-file.js";
import { collect } from "../../../web/recording/sources.js";
import { verifyRun } from "../../../web/recording/verify.js";
import { inBuild } from "../../paths.js";
import { editedRun, PUCK, withProblem } from "./edited-run.js";
import { bytesOf, fileOf, framesOf, module, startRun, step } from "./support.js";

const verifyNatively = (input) =>
  spawnSync(inBuild("native/fgc-native"), ["verify", "-"], { input, encoding: "utf8" });

async function tableOf(recording) {
  const text = await (await collect(exportCsv(recording))).text();
  return Papa.parse(text.trim(), { header: true, dynamicTyping: true });
}

test("an edited run survives both kinds of file, and both programs verify it", async () => {
  const { recording, engine } = editedRun();
  const file = await fileOf(recording);
  for (const bytes of [file, await bytesOf(exportJson(recording))]) {
    const opened = await openRun(module, bytes);
    assert.deepEqual(await framesOf(opened), await framesOf(recording));
    assert.equal((await verifyRun(opened)).hash, engine.hash());
    assert.deepEqual(await opened.lastWeights(), engine.weights);
  }
  assert.match(verifyNatively(file).stdout, new RegExp(`Verified 282 .* ${engine.hash()}`));
});

test("a parameter that was not the one played is found out, by both programs", async () => {
  const { recorder, recording } = startRun(PUCK);
  recorder.apply(step([1, 0, 0], 9));
  (await recording.frame(5)).parameters[0] = 9;
  const { message } = await verifyRun(recording);
  assert.match(message, /^Frame 5 differs: reward near /);
  assert.equal(verifyNatively(await fileOf(recording)).stdout.trim(), message);
});

test("a changed scene is compared by the names of variables and terms", async () => {
  const { recorder, recording } = startRun(PUCK);
  recorder.apply(step([1, 0, 0], 9));
  const fieldIn = async (changes) =>
    (await verifyRun(recording, { scene: withProblem(changes) })).field;
  const { peak, age } = PUCK.problem.variables;
  assert.equal(await fieldIn({ variables: { age, peak } }), undefined);
  assert.equal(await fieldIn({ variables: { age: { next: "2" }, peak } }), "variable age value");
  assert.equal(
    await fieldIn({ terms: { ...PUCK.problem.terms, pay: { reward: 1 } } }),
    "reward pay",
  );
});

test("the table has every edition's columns, after those that all runs have", async () => {
  const { data, meta } = await tableOf(editedRun().recording);
  const plain = (await tableOf(startRun({ ...PUCK, problem: undefined }).recording)).meta.fields;
  assert.deepEqual(meta.fields.slice(0, plain.length), plain);
  const column = (name) => [50, 51, 101, 102, 262, 263].map((frame) => data[frame][name]);
  assert.deepEqual(column("parameter_mark"), [8, 7.1, 8, 8, 8, 30]);
  assert.deepEqual(column("variable_age"), [50, 51, 100, 101, 260, 261]);
  assert.deepEqual(column("variable_spent"), [null, null, 100, 102, null, null]);
  assert.deepEqual(column("reward_toll"), [null, null, 0, -6, null, null]);
  assert.deepEqual(column("events").slice(1, 3), [
    "Parameter changed: mark",
    "Reward weights changed; Problem edited",
  ]);
  const met = data.findIndex((line) => line.goal_met);
  assert.ok(met > 0);
  assert.equal(data[met].events, "Goal met");
  assert.equal(data[101].body0_x, data[100].body0_x);
});

test("a failure is an event with its name, and a drag of a slider is one segment", () => {
  const { recorder, recording } = startRun(PUCK);
  for (let frame = 0; frame < 90; frame++) {
    recorder.apply({ kind: "parameters", parameters: { mark: 20 + frame / 10 } });
    recorder.apply(step([0, 1, 0], 1));
  }
  const labels = recording.events.map(({ label }) => label);
  assert.deepEqual(labels, ["Start", "Parameter changed: mark", "Failed: strayed"]);
});

test("a file cut short just after an edit keeps the frames before it", async () => {
  const file = await fileOf(editedRun().recording);
  const lastChunk = Buffer.from(file).lastIndexOf("CHNK");
  const salvaged = await openRun(module, file.subarray(0, lastChunk + 40), { salvage: true });
  assert.deepEqual(
    salvaged.editions.list.map(({ frame }) => frame),
    [0, 101],
  );
  assert.equal((await verifyRun(await openRun(module, await fileOf(salvaged)))).frames, 255);
});

test("an edit may not change what a run states once", () => {
  const { engine } = startRun(PUCK);
  const slower = JSON.stringify({ ...PUCK, physics: { dt: 0.01 } });
  assert.throws(() => editedEngine(engine, slower), /cannot change its channels or its time step/);
});
