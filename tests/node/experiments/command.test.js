// fgc bench and fgc merge, run as a user would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Engine, openRun, verifyRun } from "../../../index.js";
import { inProject } from "../../paths.js";
import { workspace } from "../cli/workspace.js";
import { cliff, field } from "../small-scenes.js";
import { bench, DUEL, module, timeless } from "./support.js";

const SCENES = [field(), cliff()];
const SPEC = { ...DUEL, budget: 60, fit: true, blind: true, jitter: { position: 1, angle: 1 } };

/** `gated` logs each trial that it starts, and waits in the third for as long as "wait" exists. */
const PLUGIN = `
  import { appendFileSync, existsSync } from "node:fs";
  import { registerController, registerEvaluationMetric } from "fgc-lab";
  const eastward = (begin) => ({
    label: "Eastward",
    create: () => ({ begin, advance: () => true, result: () => ({ actions: [{ action: [1, 0, 0], frames: 600 }] }) }),
  });
  let started = 0;
  registerController("gated", eastward(() => {
    appendFileSync("started", ".");
    if (++started === 3) while (existsSync("wait")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }));
  registerController("east", eastward(() => {}));
  registerController("quits", eastward(() => process.exit(3)));
  registerEvaluationMetric("x", ({ world }) => world.bodies[0][0]);
`;

function laboratory(t, files = {}) {
  const space = workspace(t, {
    "scenes.json": SCENES,
    "experiment.json": SPEC,
    "mine.mjs": PLUGIN,
    ...files,
  });
  const text = (name) => readFileSync(space.path(name), "utf8");
  function succeeds(line) {
    const result = space.fgc(line);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }
  return { ...space, text, succeeds, report: (name) => timeless(JSON.parse(text(name))) };
}

const expected = timeless(await bench(SPEC, { scenes: SCENES }));

test("one job, two jobs and a report run again give what the package gives", (t) => {
  const { succeeds, report, text, path } = laboratory(t);
  const files = "--csv t.csv --summary-csv s.csv --html r.html";
  const { stdout, stderr } = succeeds(
    `bench scenes.json experiment.json one.json --jobs 1 ${files}`,
  );
  succeeds("bench one.json one.json two.json --jobs 2");
  assert.deepEqual(report("one.json"), expected);
  assert.deepEqual(report("two.json"), expected);
  assert.match(
    stdout,
    /Field: gates ≥ 1 within 180 frames\n +Variant +Success.*\n +cem +100% \(44 to 100\)/,
  );
  assert.match(stdout, /cannot tell cem and random apart/);
  assert.equal(stderr, "");
  assert.equal(text("t.csv").trim().split("\n").length, 1 + 12);
  assert.match(text("s.csv"), /^Field,cem,,success,3,1,/m);
  assert.match(text("r.html"), /<h2>Cliff<\/h2>/);
  assert.equal(existsSync(path("one.json.partial")), false);
});

test("the manual's recipes for GNU parallel and Slurm give the same trials", async (t) => {
  const { path, report, refuses } = laboratory(t, { all: SCENES });
  const manual = readFileSync(inProject("docs/do/experiments.md"), "utf8");
  const recipe = (word) => manual.match(new RegExp(`\`\`\`sh\n([^\`]*${word}[^\`]*)\`\`\``))[1];
  writeFileSync(path("fgc"), '#!/bin/sh\nexec "$FGC_NODE" "$FGC_MAIN" "$@"\n', { mode: 0o755 });
  function shell(script, variables) {
    const fgc = { FGC_NODE: process.execPath, FGC_MAIN: inProject("tools/cli/main.js") };
    const places = { PATH: `${path("")}:${process.env.PATH}`, PARALLEL_HOME: path("") };
    const env = { ...process.env, ...fgc, ...places, ...variables };
    const { status, stderr } = spawnSync("sh", ["-ec", script], { cwd: path(""), env });
    assert.equal(status, 0, String(stderr));
  }
  shell(recipe("parallel"));
  assert.deepEqual(report("report.json"), expected);
  refuses("merge shard-1.json shard-2.json -o out.json", 1, /missing: 3\/4, 4\/4/);
  assert.equal(existsSync(path("out.json")), false);

  assert.match(recipe("afterok"), /--kill-on-invalid-dep=yes/);
  shell(recipe("#SBATCH"), { SLURM_ARRAY_TASK_ID: "7", SLURM_CPUS_PER_TASK: "2" });
  const shard = await bench(SPEC, { scenes: SCENES, shard: { index: 7, count: 20 } });
  assert.equal(shard.results.length, 1);
  assert.deepEqual(report("shard-7.json"), timeless(shard));
});

test("a run that is interrupted, and then killed, plays only the rest", async (t) => {
  const spec = { variants: [{ algorithm: "gated" }], seeds: 6, jitter: { position: 1 } };
  const { start, succeeds, refuses, report, text, path } = laboratory(t, {
    "gated.json": spec,
    "other.json": { ...spec, seeds: 2 },
    started: "",
    wait: "",
  });
  const line = (specName, out) => `bench field.json ${specName} ${out} --jobs 1 --plugin mine.mjs`;
  async function stopAt(started, signal) {
    const child = start(line("gated.json", "out.json"));
    while (text("started").length < started && child.exitCode === null) await setTimeout(10);
    assert.ok(child.kill(signal));
    return (await once(child, "exit"))[0];
  }
  assert.equal(await stopAt(3, "SIGINT"), 130);
  await stopAt(6, "SIGKILL");
  rmSync(path("wait"));
  assert.equal(existsSync(path("out.json")), false);
  appendFileSync(path("out.json.partial"), '{"index":4,"sce');
  writeFileSync(path("stale.json.partial"), text("out.json.partial"));

  assert.match(succeeds(line("gated.json", "out.json")).stderr, /Resuming after 4 of 6 trials/);
  assert.equal(text("started").length, 6 + 2);
  const { results } = report("out.json");
  assert.deepEqual(
    results.map(({ seed }) => seed),
    [1, 2, 3, 4, 5, 6],
  );

  refuses(line("other.json", "stale.json"), 1, /spec\.seeds\[2\] differs.*--restart/);
  succeeds(`${line("other.json", "stale.json")} --restart`);
  assert.deepEqual(report("stale.json").results, results.slice(0, 2));
});

test("a second command cannot join a report, nor its trials a journal", async (t) => {
  const spec = { variants: [{ algorithm: "gated" }], seeds: 4 };
  const files = { "a.json": spec, "b.json": { ...spec, maxFrames: 9 }, started: "", wait: "" };
  const { start, refuses, text, path } = laboratory(t, files);
  const line = (name) => `bench field.json ${name} out.json --jobs 1 --plugin mine.mjs`;
  const first = start(line("a.json"));
  while (text("started").length < 3 && first.exitCode === null) await setTimeout(10);
  refuses(`${line("b.json")} --restart`, 1, RegExp(`Another fgc bench .process ${first.pid} on`));

  const trial = JSON.parse(text("out.json.partial").split("\n")[1]);
  appendFileSync(path("out.json.partial"), `${JSON.stringify({ ...trial, stamp: "other" })}\n`);
  rmSync(path("wait"));
  const [complaint] = await once(first.stderr, "data");
  assert.match(String(complaint), /a trial of another experiment/);
  await once(first, "exit");
  assert.ok(!existsSync(path("out.json")) && !existsSync(path("out.json.partial.lock")));

  writeFileSync(path("out.json.partial.lock"), "1 another-host\n");
  refuses(line("a.json"), 1, /process 1 on another-host/);
});

test("a plugin's controller and metric are played, and a lost thread costs one trial", (t) => {
  const spec = {
    variants: [{ algorithm: ["quits", "east"] }],
    seeds: 2,
    goal: { metric: "x", target: 12 },
  };
  const { succeeds, report, path } = laboratory(t, { "own.json": spec });
  const { stdout } = succeeds("bench field.json own.json out.json --plugin mine.mjs --jobs 2");
  const { results, plugins } = report("out.json");
  assert.deepEqual(
    results.map(({ outcome }) => outcome),
    ["error", "error", "goal", "goal"],
  );
  assert.ok(results[2].metrics.x >= 12);
  assert.match(stdout, /2 trials ended in an error.*exited with status 3/);
  assert.match(`${plugins[0].name} ${plugins[0].sha256}`, /^mine\.mjs [\da-f]{64}$/);
  succeeds("merge out.json -o copy.json");
  assert.deepEqual(report("copy.json"), report("out.json"));
  appendFileSync(path("mine.mjs"), "// An edit.");
  const { stderr } = succeeds("bench out.json out.json again.json --plugin mine.mjs --shard 4/4");
  assert.match(stderr, /plugin mine\.mjs has changed/);
});

test("--record-failures saves the failed trials alone, inside its folder", async (t) => {
  const variants = [DUEL.variants[0], { name: "../Random", algorithm: "random" }];
  const { succeeds, report, path } = laboratory(t, {
    "duel.json": { ...SPEC, variants, seeds: 1 },
  });
  succeeds("bench field.json duel.json out.json --jobs 1 --record-failures failed/today");
  const name = "1-field-random-seed-1.fgcrec";
  assert.deepEqual(readdirSync(path("failed/today")), [name]);
  const run = await openRun(module, readFileSync(path(`failed/today/${name}`)));
  const engine = new Engine(module, run.head.scene);
  engine.setRows((await run.frame(run.length - 1)).row);
  assert.equal(engine.hash(0), report("out.json").results[1].hash);
  assert.equal((await verifyRun(run)).status, "verified");
});

test("all is the six tasks and gallery is every preset, each with its own goal", (t) => {
  const spec = { variants: [{ algorithm: "random" }], seeds: 1, maxFrames: 1 };
  const { succeeds, report } = laboratory(t, { "brief.json": spec });
  succeeds("bench all brief.json out.json --jobs 1");
  const { presets, problems } = JSON.parse(
    readFileSync(inProject("scenarios/catalog.json"), "utf8"),
  );
  const { scenes } = report("out.json");
  assert.deepEqual(
    scenes.map(({ id }) => id),
    presets.map(({ id }) => id),
  );
  assert.equal(scenes.length, 6);
  for (const { goal, document } of scenes) assert.equal(goal.target, document.evaluation.target);
  succeeds("bench gallery brief.json whole.json --jobs 1");
  assert.deepEqual(
    report("whole.json").scenes.map(({ id }) => id),
    [...presets, ...problems].map(({ id }) => id),
  );
});

test("a mistake is refused before any work, and leaves no file", (t) => {
  const { refuses, path } = laboratory(t, {
    "bad.json": { variants: [{ algorithm: "cem", horizon: 0 }] },
  });
  const before = readdirSync(path(""));
  refuses("bench racing bad.json out.json", 1, /bad\.json: variants\[0\]\.horizon/);
  refuses("bench field.json experiment.json out.json --shard 0/2", 2, /--shard takes I\/N/);
  refuses("bench field.json experiment.json experiment.json", 1, /also an input/);
  refuses("bench field.json experiment.json out.json --html gone/r.html", 1, /Cannot write gone/);
  assert.deepEqual(readdirSync(path("")), before);
});
