// Experiments on a scene that states its own problem.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readReport, recordTrial, trialsCsv, verifyRun } from "../../../index.js";
import { PUCK, withProblem } from "../recording/edited-run.js";
import { field } from "../small-scenes.js";
import { bench, module, SEARCH } from "./support.js";

const SPEC = { variants: [{ ...SEARCH, walkers: 16 }], seeds: 1, maxFrames: 150 };
const onPuck = (spec, scene = PUCK) => bench({ ...SPEC, ...spec }, { scenes: [scene] });

test("the problem's goal is the trial's, and its variables are measured", async () => {
  const report = await onPuck({});
  const [{ success, frames, metrics }] = report.results;
  assert.deepEqual([success, metrics.age], [true, frames]);
  assert.ok(frames < 150 && report.summary[0].measures["metrics.peak"].mean > 1);
  const aged = await onPuck({ goal: { metric: "age", target: 7 } });
  assert.equal(aged.results[0].frames, 7);
});

test("a swept parameter reaches the start, the planner and the recording", async () => {
  const report = await onPuck({ parameters: { mark: [10, 30] } });
  const outcomes = report.results.map(({ variant, success }) => [variant, success]);
  assert.deepEqual(outcomes, [
    ["cem mark=10", true],
    ["cem mark=30", true],
  ]);
  const { recording } = await recordTrial(module, readReport(JSON.stringify(report)), 1);
  const { row, parameters } = await recording.frame(0);
  assert.equal(new Float32Array(row.slice().buffer)[module.describe(PUCK).layout.bodies], 27);
  assert.deepEqual([...parameters], [30]);
  assert.equal((await verifyRun(recording)).hash, report.results[1].hash);
});

test("a planner that has a parameter wrong misses the goal", async () => {
  const { results } = await onPuck({ mismatch: { parameters: { mark: [8, 2] } } });
  const outcomes = results.map(({ variant, success }) => [variant, success]);
  assert.deepEqual(outcomes, [
    ["cem mismatch.mark=8", true],
    ["cem mismatch.mark=2", false],
  ]);
});

test("a failure is named in the report and its table", async () => {
  const report = await onPuck({}, withProblem({ fail: { late: "age >= 3" } }));
  assert.equal(readReport(JSON.stringify(report)).results[0].failure, "late");
  assert.match([...trialsCsv(report)].join(""), /,failure\r\n.*,death,.*,late\r\n$/);
});

test("among several scenes, one without the parameter or the variable goes without", async () => {
  const { results } = await bench(
    { ...SPEC, parameters: { mark: 12 } },
    { scenes: [PUCK, field()] },
  );
  const { metrics, warnings, error } = results[1];
  assert.deepEqual([metrics, warnings, error], [{ peak: null, age: null }, [], null]);
});

test("a parameter that no scene has, or a value that is none, is refused by its path", async () => {
  await assert.rejects(onPuck({ parameters: { marc: 1 } }), /parameters\.marc: .* "mark"\?/);
  const variants = [{ ...SEARCH, mismatch: { parameters: { mark: "far" } } }];
  await assert.rejects(onPuck({ variants }), { path: "variants[0].mismatch.parameters.mark" });
  await assert.rejects(onPuck({ metrics: ["peek"] }), /no metric "peek".*"peak"/);
});
