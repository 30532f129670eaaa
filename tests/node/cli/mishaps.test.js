// What goes wrong around `fgc run`: pipes, plugins, disks, signals and limits.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { loadModule, openRun, verifyRun } from "../../../index.js";
import { workspace } from "./workspace.js";

const RUN = "run racing --controller random --frames 600";
const PLUGIN = `
  import { registerController } from "fgc-lab";
  const add = (id, advance) => registerController(id, {
    label: id,
    create: ({ engine }) => ({ begin() {}, advance, result: () => ({ action: engine.neutralAction() }) }),
  });
  let calls = 0;
  add("stuck", () => { console.error("stuck"); for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); });
  add("tiring", () => { if (++calls > 5) throw new Error("worn out"); return true; });
`;
const module = await loadModule();

async function framesIn(file) {
  const run = await openRun(module, readFileSync(file));
  assert.equal((await verifyRun(run)).status, "verified");
  return run.length - 1;
}

test("the recording is written though nobody reads the output", async (t) => {
  const { shell, path } = workspace(t);
  assert.equal(shell(`set -o pipefail; fgc ${RUN} --record a.fgcrec 2>&1 | true`).status, 0);
  assert.equal(await framesIn(path("a.fgcrec")), 600);
});

test("a controller that throws is named, and its frames are kept", async (t) => {
  const { refuses, path } = workspace(t, { "own.mjs": PLUGIN });
  const line = "run racing --plugin own.mjs --controller tiring --set frames=4 --record a.fgcrec";
  refuses(line, 1, /"tiring" failed after 20 frames: worn out\nThe frames played are in a\.fgcrec/);
  assert.equal(await framesIn(path("a.fgcrec")), 20);
});

test("a temporary folder that is missing, or fills up, costs a warning", async (t) => {
  const { shell, path } = workspace(t);
  const missing = shell(`TMPDIR=gone fgc ${RUN} --record a.fgcrec`);
  assert.match(missing.stderr, /^warning: .*temporary folder gone: there is no such.*\n$/);
  assert.equal(await framesIn(path("a.fgcrec")), 600);
  // The limit stops the spool part of the way through, and does not bind a pipe.
  const limited = `(trap '' XFSZ; ulimit -f 8; fgc ${RUN} --record /dev/fd/3 3>&1 >/dev/null)`;
  assert.match(shell(`${limited} | cat >b.fgcrec`).stderr, /waits in memory instead/);
  assert.equal(await framesIn(path("b.fgcrec")), 600);
});

describe("a plugin that never returns", { concurrency: true }, () => {
  for (const signals of [["SIGINT", "SIGINT"], ["SIGTERM"]]) {
    test(`is ended by ${signals.join(" and ")}`, { timeout: 60_000 }, async (t) => {
      const { start } = workspace(t, { "own.mjs": PLUGIN });
      const child = start("run racing --plugin own.mjs --controller stuck");
      const exit = once(child, "exit");
      await once(child.stderr, "data");
      for (const signal of signals) {
        await setTimeout(400);
        assert.ok(child.kill(signal));
      }
      assert.deepEqual(await exit, [null, signals.at(-1)]);
    });
  }
});

test("it runs in 8 GB of addresses", { skip: process.platform !== "linux" }, (t) => {
  const { shell, run } = workspace(t);
  const line = "--controller random --frames 20";
  const { stdout, stderr } = shell(`ulimit -v 8000000; fgc run <(cat field.json) ${line} --json`);
  assert.equal(stderr, "");
  assert.equal(JSON.parse(stdout).hash, run(`field.json ${line}`).hash);
  const spec = '{"variants": [{"algorithm": "random"}], "maxFrames": 1}';
  const bench = shell(`ulimit -v 8000000; fgc bench field.json - out.json --jobs 64 <<<'${spec}'`);
  assert.equal(bench.status, 0, bench.stderr);
  assert.match(bench.stderr, /only 5 of 64 jobs/);
});
