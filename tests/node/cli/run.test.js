import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { createEngine } from "../../../index.js";
import { field } from "../small-scenes.js";
import { workspace } from "./workspace.js";

const FMC = "field.json --controller fmc --set walkers=16 --set inertial=false";

const PLUGIN = `
  import { registerController } from "fgc-lab";
  registerController("push", {
    label: "Push",
    parameters: { force: { label: "Force", default: 0.5, min: 0, max: 1 } },
    create: ({ settings }) => ({
      begin() {},
      advance: () => true,
      result: () => ({ action: [settings.force, 0, 0] }),
    }),
  });
  export default (fgc) => fgc.registerEvaluationMetric("east", ({ world }) => world.bodies[0][0]);
`;

test("--json gives actions that lead to its hash, on any number of threads", async (t) => {
  const { run } = workspace(t);
  const result = run(`${FMC} --seed 3`);
  const engine = await createEngine(field(), { seed: 3 });
  for (const { action, frames } of result.actions) engine.step(action, frames);
  assert.deepEqual([engine.hash(0), engine.world(0).tick], [result.hash, result.frames]);
  assert.ok(result.success && result.reward > 0 && result.wallFrames === 0);
  assert.equal(result.simulatorFrames, result.decisions * 16 * 16 * 6);
  assert.deepEqual(run(`${FMC} --seed 3 --threads 2`), result);
});

test("a preset runs by its id, and a missed goal still exits with 0", (t) => {
  const { status, stdout } = workspace(t).fgc("run racing --controller random --frames 10");
  assert.equal(status, 0);
  assert.match(stdout, /^Goal not met after 10 frames.*gates 0 of 16/s);
});

test("a resumed run is the uninterrupted one, and its recording verifies", (t) => {
  const { run, fgc, refuses } = workspace(t);
  const goal = "--goal gates=9";
  run(`${FMC} ${goal} --frames 20 --checkpoint a.fgcp`);
  const resumed = run(`--resume a.fgcp ${goal} --frames 50 --record a.fgcrec`);
  assert.deepEqual(resumed, run(`${FMC} ${goal} --frames 50`));
  assert.equal(fgc("verify a.fgcrec").status, 0);
  refuses("run racing --resume a.fgcp", 1, /another scene/);
  refuses("run --resume a.fgcp --seed 2", 2, /checkpoint fixes it/);
});

test("Ctrl+C ends the run with its files saved", async (t) => {
  const announce = `export default (fgc) => fgc.registerEvaluationMetric("never", ({ tick }) => {
    if (tick === 10) console.error("playing");
    return 0;
  });`;
  const { start, path } = workspace(t, { "never.mjs": announce });
  const endless = "--plugin never.mjs --goal never=1 --frames 1e9";
  const child = start(`run ${FMC} ${endless} --checkpoint a.fgcp --record a.fgclab`);
  await once(child.stderr, "data");
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [130, null]);
  assert.ok(existsSync(path("a.fgcp")) && existsSync(path("a.fgclab")));
});

test("a plugin outside the package adds a controller, its help and a metric", (t) => {
  const { run, fgc } = workspace(t, { "push.js": PLUGIN });
  const chosen = "field.json --plugin push.js --controller push";
  const { success, actions } = run(`${chosen} --set force=0.75 --goal east=9`);
  assert.deepEqual([success, actions[0].action], [true, [0.75, 0, 0]]);
  assert.match(fgc(`run ${chosen} --help`).stdout, /force=0.5 +Force. Takes a number from 0 to 1/);
});

test("mistakes are refused before any work, without a stack", (t) => {
  const { refuses } = workspace(t, { "broken.mjs": "export default {" });
  refuses("run racng", 1, /Did you mean "racing"\?/);
  refuses(`run ${FMC} --set horizen=3`, 1, /Did you mean "horizon"\?/);
  refuses("run field.json --goal gates", 2, /a pair such as gates=16/);
  refuses("run field.json --record field.json", 1, /also an input/);
  refuses("run field.json --plugin broken.mjs", 1, /The plugin broken.mjs failed to load/);
});

test("validate passes with warnings, and fails with the cause", (t) => {
  const { fgc, refuses } = workspace(t, {
    "typo.json": field({ gatse: [] }),
    "advice.json": field({ controller_defaults: { fmc: { walkers: 0 } } }),
    "syntax.json": '{\n  "bodies": [,]\n}',
  });
  const { status, stdout, stderr } = fgc("validate typo.json");
  assert.deepEqual(
    [status, /is valid/.test(stdout), /warning.*gatse/.test(stderr)],
    [0, true, true],
  );
  assert.equal(fgc("validate -", { input: JSON.stringify(field()) }).status, 0);
  refuses("validate advice.json", 1, /controller_defaults.fmc.walkers/);
  refuses("validate syntax.json", 1, /line 2/i);
});
