// The pipeline trace counts the same work natively and in WebAssembly.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratchFolder } from "../../paths.js";
import { batch, runNative, SEED, script } from "../parity/script.js";
import { start } from "./helpers.js";
import { crowdedScene, seeds } from "./random-scenes.js";

const WORLDS = 19;

const RUNS = seeds(12).map((seed) => {
  const scene = { ...crowdedScene(seed), extensions: seed % 2 ? [{ kind: "gusting_wind" }] : [] };
  const engine = start(scene, { worlds: WORLDS, seed: SEED });
  const steps = script(engine.channels, batch(WORLDS));
  engine.setTrace("work");
  for (const { action, frames } of steps) engine.step(action, frames);
  return { scene, steps, trace: engine.trace() };
});

function traceNatively(t, build, { scene, steps }, mode) {
  const file = join(scratchFolder(t), "scene.json");
  writeFileSync(file, JSON.stringify(scene));
  const options = ["--worlds", WORLDS, "--seed", SEED, "--threads", 2, "--trace", mode];
  return runNative(build, ["step", file, "-", ...options], JSON.stringify(steps)).at(-1).trace;
}

test("the runs give every stage some work, so that equal counts mean something", () => {
  for (const [stage, { name }] of RUNS[0].trace.entries()) {
    assert.ok(
      RUNS.some(({ trace }) => trace[stage].work > 0),
      name,
    );
  }
});

for (const build of ["native", "one-lane"]) {
  test(`the ${build} build traces the same stages and work as WebAssembly`, (t) => {
    for (const [index, run] of RUNS.entries()) {
      assert.deepEqual(traceNatively(t, build, run, "work"), run.trace, `run ${index}`);
    }
  });
}

test("asking the native program for times adds them, and changes no count", (t) => {
  const timed = traceNatively(t, "native", RUNS[0], "times");
  assert.ok(timed.every(({ ms }) => ms >= 0));
  assert.deepEqual(
    timed.map(({ ms, ...stage }) => stage),
    RUNS[0].trace,
  );
});
