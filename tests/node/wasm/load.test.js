import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Engine } from "../../../wasm/engine.js";
import { createLoader, loadModule } from "../../../wasm/load.js";
import { inProject, scratchFolder } from "../../paths.js";
import { field } from "../small-scenes.js";

const serial = () => import("../../../wasm/dist/serial.mjs");

test("a context loads each module once", async () => {
  assert.equal(await loadModule(), await loadModule({ threads: 1 }));
  const threaded = await loadModule({ threads: 3 });
  assert.deepEqual([threaded.backend, threaded.threads, threaded.fallback], ["threaded", 3, null]);
  assert.equal(await loadModule({ threads: 2 }), threaded);
});

test("an engine that has not been built says how to build it", async () => {
  const missing = () => import("../../../wasm/dist/absent.mjs");
  const load = createLoader({ serial: missing, threaded: missing });
  await assert.rejects(load(), { code: "not_built", message: /make wasm/ });
  await assert.rejects(load({ threads: 2 }), { code: "not_built" });
});

test("threads that never start are stopped, and the serial module takes over", async () => {
  let stopped = false;
  const hang = (instance) => {
    instance.PThread = { terminateAllThreads: () => (stopped = true) };
    return new Promise(() => {});
  };
  const load = createLoader({ serial, threaded: async () => ({ default: hang }) });
  const module = await load({ threads: 4, timeoutMs: 1 });
  assert.equal(module.backend, "serial");
  assert.match(module.fallback, /did not start/);
  assert.ok(stopped);
  assert.equal(new Engine(module, field(), { threads: 4 }).threads, 1);
});

test("without isolation the threaded module is never tried", async (t) => {
  globalThis.crossOriginIsolated = false;
  t.after(() => delete globalThis.crossOriginIsolated);
  const threaded = t.mock.fn();
  const module = await createLoader({ serial, threaded })({ threads: 4 });
  assert.match(module.fallback, /not cross-origin isolated/);
  assert.equal(threaded.mock.callCount(), 0);
});

const USES_THREADS = `
  import { createEngine } from "${pathToFileURL(inProject("index.js"))}";
  const engine = await createEngine(${JSON.stringify(field())}, { worlds: 512, threads: 3 });
  engine.step(engine.neutralAction(), 200);
  console.log(engine.world(511).tick, engine.module.backend);
`;

test("a process that used threads exits by itself, even without dispose", (t) => {
  const script = join(scratchFolder(t), "threads.mjs");
  writeFileSync(script, USES_THREADS);
  const run = spawnSync(process.execPath, [script], { encoding: "utf8", timeout: 120_000 });
  assert.deepEqual([run.status, run.stdout], [0, "200 threaded\n"], run.stderr);
});

test("threads may be asked for by a script given on the command line", () => {
  const args = ["--input-type=module", "--eval", USES_THREADS];
  const run = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 120_000 });
  assert.equal(run.status, 0, run.stderr);
  assert.match(run.stdout, /^200 /);
});
