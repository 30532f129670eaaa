// What people type, what they fork, and what the browser keeps for them.
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Engine } from "../../../index.js";
import { draftExperiment } from "../../../web/experiments/experiment.js";
import { readJson } from "../../../web/experiments/fields.js";
import { findJsonFault } from "../../../web/experiments/json-fault.js";
import { readSeeds, seedsText } from "../../../web/panels/experiments/entries.js";
import { faultSummary } from "../../../web/panels/experiments/labels.js";
import * as saved from "../../../web/panels/experiments/saved.js";
import { cliff, field } from "../small-scenes.js";
import { bench, module } from "./support.js";

const BRIEF = { variants: [{ algorithm: "random" }], seeds: 1, maxFrames: 5 };

test("a lone number in Seeds is a count, and a lone seed is shown as a range", () => {
  assert.deepEqual(["10", "7-7", "7 11"].map(readSeeds), [10, [7], [7, 11]]);
  assert.deepEqual([10, [7], [7, 11]].map(seedsText), ["1-10", "7-7", "7 11"]);
});

test("every syntax error has its line and column", () => {
  const faults = {
    '{\n"a": [1,\n]}': /line 3, column 1: expected a value, but found \]/,
    '{\n"a": True}': /line 2, column 6: .* found True/,
    "{\r\n'a': 1}": /line 2, column 1: expected a key in double quotes/,
    '{"a": 1\n "b": 2}': /line 2, column 2: expected a comma/,
    '{"a":\n"C:\\data"}': /line 2, column 1/,
    '{"a": [\n': /line 2, column 1: .* the text ends/,
  };
  for (const [text, message] of Object.entries(faults))
    assert.throws(() => readJson(text), message);
  const passesOver = (json) => findJsonFault(`${json} ?`).position === json.length + 1;
  fc.assert(fc.property(fc.json(), passesOver));
});

test("a fork is refused once the goal is met, or the world has ended", async () => {
  function forkOf(scene, isOver) {
    const engine = new Engine(module, scene);
    for (let frame = 0; frame < 900 && !isOver(engine.world(0)); frame++) engine.step([1, 0, 0], 1);
    return { scenes: [scene], fork: { row: [...engine.getRow(0)], weights: {} } };
  }
  const past = forkOf(field(), ({ counters }) => counters.gates > 0);
  await assert.rejects(bench(BRIEF, past), /already met the goal \(gates 1 of 1\)/);
  const further = await bench({ ...BRIEF, goal: { metric: "gates", target: 9 } }, past);
  assert.equal(further.results[0].frames, 5);
  await assert.rejects(
    bench(
      BRIEF,
      forkOf(cliff(), ({ dead }) => dead),
    ),
    /has ended/,
  );
});

test("a report is stored once, comes back whole, and goes when it is deleted", async () => {
  const report = await bench(BRIEF);
  await saved.storeReport(saved.packReport(report));
  await saved.storeReport(saved.packReport(report));
  const [kept, ...others] = await saved.listReports();
  assert.deepEqual([await saved.unpackReport(kept), others], [report, []]);
  await saved.deleteReport(kept);
  assert.deepEqual(await saved.listReports(), []);
});

test("a report keeps its scene's digits when it is stored, read and run again", async () => {
  const metadata = '"metadata":{"2":9007199254740993,"1":0}';
  const scene = JSON.stringify(field()).replace("{", `{${metadata},`);
  const kept = saved.packReport(await bench(BRIEF, { scenes: [scene] }));
  const read = await saved.unpackReport(kept);
  const again = await bench(await kept.file.text(), { scene: undefined });
  for (const { file } of [kept, saved.packReport(read), saved.packReport(again)]) {
    assert.ok((await file.text()).includes(metadata));
  }
});

test("an experiment plays the physics that it is given, and a report its own", async () => {
  const report = await bench(BRIEF, { physics: 1 });
  assert.equal(report.physicsVersion, 1);
  assert.equal((await bench(report, { physics: 2 })).physicsVersion, 1);
  assert.equal((await bench(BRIEF)).physicsVersion, module.physicsVersion);
});

test("a fault is told in the form's words, unless only the JSON has its field", () => {
  const variants = [...BRIEF.variants, { algorithm: "cem", walkers: 0 }];
  const faults = [
    [{ maxFrames: 0 }, /^Frame limit must be/],
    [{ seeds: [1, "x"] }, /^Seeds must be a whole number/],
    [{ jitter: { angle: 9 } }, /^Heading jitter must be/],
    [{ mismatch: { mass: 0 } }, /^Planned mass must be/],
    [{ variants }, /^Variant 2: Samples must be/],
    [{ metrics: [3] }, /^metrics\[0\] must be/],
  ];
  for (const [change, wording] of faults) {
    const spec = { ...BRIEF, ...change };
    assert.throws(
      () => draftExperiment(module, { spec, scene: field() }),
      (fault) => assert.match(faultSummary(spec, fault), wording) ?? true,
    );
  }
});
