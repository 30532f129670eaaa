// Recordings and checkpoints through the fgc command and the native program.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Episode } from "../../../web/experiments/episode.js";
import { encodeCheckpoint } from "../../../web/recording/checkpoint.js";
import { inBuild, inProject, scratchFolder } from "../../paths.js";
import { chunkAt, forge, withAlteredRow } from "./forge.js";
import { eventfulRun, fileOf, module, YARD } from "./support.js";

const { engine, recording } = await eventfulRun();
const file = await fileOf(recording);

/** A folder with these files in it, and the two programs run there. */
function workspace(t, files) {
  const cwd = scratchFolder(t);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
  const run = (program, words) => spawnSync(program, words, { cwd, encoding: "utf8" });
  return {
    fgc: (...words) => run(process.execPath, [inProject("tools/cli/main.js"), ...words]),
    native: (...words) => run(inBuild("native", "fgc-native"), words),
    read: (name) => readFileSync(join(cwd, name)),
    list: () => readdirSync(cwd).sort(),
  };
}

test("the command and the native program give the same verdicts", async (t) => {
  const unweighted = (records) => chunkAt(records, 256).arrays.get("weights").values.fill(1, 1);
  const cases = [
    [file, 0, new RegExp(`Verified 601 frames.*${engine.hash()}`)],
    [await withAlteredRow(file), 1, /Frame 300 differs: body 1 vx is \S+ in the run and \S+ when/],
    [await forge(file, unweighted), 1, /Frame 301 differs: reward/],
    [await forge(file, () => {}, 0), 1, /The physics differs/],
  ];
  for (const [bytes, status, message] of cases) {
    const { fgc, native } = workspace(t, { "run.fgcrec": bytes });
    const [first, second] = [fgc("verify", "run.fgcrec"), native("verify", "run.fgcrec")];
    assert.match(first.stdout, message);
    assert.deepEqual([first.status, second.status, second.stdout], [status, status, first.stdout]);
  }
});

test("both refuse a bad file with its cause, and the command can salvage it", (t) => {
  const files = { short: file.subarray(0, -100), theirs: "FGCR-0123456789abcdef" };
  const { fgc, native } = workspace(t, files);
  for (const program of [fgc, native]) {
    for (const [name, cause] of Object.entries({ short: /truncated/, theirs: /fractal-control/ })) {
      const { status, stderr } = program("verify", name);
      assert.deepEqual([status, cause.test(stderr)], [1, true], stderr);
    }
  }
  assert.equal(fgc("export", "short", "--salvage", "-o", "whole.fgcrec").status, 0);
  assert.match(native("verify", "whole.fgcrec").stdout, /Verified 511 frames/);
});

test("verify --scene says where a changed scene first matters", (t) => {
  const heavier = { ...YARD, bodies: YARD.bodies.with(2, { ...YARD.bodies[2], mass: 3 }) };
  const { fgc } = workspace(t, { "run.fgcrec": file, "heavier.json": JSON.stringify(heavier) });
  const { status, stdout } = fgc("verify", "run.fgcrec", "--scene", "heavier.json", "--json");
  const { frame, body } = JSON.parse(stdout);
  assert.deepEqual([status, frame, body], [1, 201, 2]);
});

test("export converts by the output's ending, and info reads what it wrote", async (t) => {
  const { fgc, read } = workspace(t, { "run.fgcrec": file });
  fgc("export", "run.fgcrec", "--output", "run.fgclab");
  const { frames, hash, controller, events } = JSON.parse(
    fgc("info", "run.fgclab", "--json").stdout,
  );
  assert.deepEqual([frames, hash, controller], [601, engine.hash(), "by-hand"]);
  assert.deepEqual(events, recording.events);
  fgc("export", "run.fgclab", "--output", "last.fgcs");
  assert.deepEqual(new Uint8Array(read("last.fgcs")), engine.snapshot());
  assert.match(
    fgc("info", "last.fgcs").stdout,
    new RegExp(`identity +${engine.description.identity}`),
  );
  assert.equal(fgc("export", "run.fgcrec").stdout.split("\r\n").length, 604);
});

test("a failed export leaves the older file, and nothing beside it", async (t) => {
  const poison = (records) => chunkAt(records, 512).arrays.get("rows").values.fill(0xffffffff);
  const { fgc, read, list } = workspace(t, {
    "bad.fgcrec": await forge(file, poison),
    "a.fgcs": "old",
  });
  assert.equal(fgc("export", "bad.fgcrec", "-o", "a.fgcs").status, 1);
  assert.match(fgc("export", "bad.fgcrec", "-o", "bad.fgcrec").stderr, /also an input/);
  assert.deepEqual([String(read("a.fgcs")), list()], ["old", ["a.fgcs", "bad.fgcrec"]]);
});

test("what fgc run records verifies natively, and ends on the run's hash", (t) => {
  const { fgc, native } = workspace(t, {});
  const words = ["harvest", "--controller", "random", "--frames", "300", "--json"];
  const { hash } = JSON.parse(fgc("run", ...words, "--record", "run.fgcrec").stdout);
  assert.match(native("verify", "run.fgcrec").stdout, new RegExp(`Verified.*${hash}`));
});

/** A checkpoint from the middle of the third decision, and how its episode ends at 60 frames. */
function interrupted(algorithm) {
  const scene = JSON.stringify(YARD);
  const settings = { walkers: 16, horizon: 5, frames: 4 };
  const episode = new Episode(module, { scene, algorithm, settings, seed: 3, maxFrames: 60 });
  episode.engine.setWeights({ distance_squared: 2 });
  episode.planner.engine.setWeights({ distance_squared: 2 });
  while (episode.statistics.decisions < 2) episode.advance();
  episode.advance();
  episode.advance();
  const bytes = encodeCheckpoint(module, { ...episode.checkpoint(), scene });
  while (!episode.advance());
  return { bytes, result: episode.result() };
}

test("the native program resumes a search midway to the same decisions", (t) => {
  const pick = ({ actions, hash, frames }) => ({ actions, hash, frames });
  for (const id of ["fmc", "cem", "cma"]) {
    const { bytes, result } = interrupted(id);
    const { fgc, native } = workspace(t, { "search.fgcp": bytes });
    const resumed = native("resume", "search.fgcp", "--frames", "60");
    assert.deepEqual(pick(JSON.parse(resumed.stdout)), pick(result), id);
    assert.match(fgc("info", "search.fgcp").stdout, new RegExp(`controller +${id}[^]*decision +2`));
  }
});
