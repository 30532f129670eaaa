// Runs the programs that `make c-programs` builds, so that one runner reports every test.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { inBuild, inProject } from "../paths.js";
import { commaLocale } from "./comma-locale.js";

/** What ThreadSanitizer says on a kernel whose address space it cannot map. */
const UNSUPPORTED_KERNEL = /unexpected memory mapping|incompatible memory layout/;

const programsIn = (folder, suffix) =>
  readdirSync(inProject(folder))
    .filter((file) => file.endsWith(suffix))
    .map((file) => file.replace(/\.c$/, ""));

const run = (command, args = [], env = process.env) =>
  spawnSync(command, args, { cwd: inProject(), env, encoding: "utf8", maxBuffer: 1 << 26 });

/** Sanitizers need a predictable address space, which `setarch -R` gives where it is allowed. */
const canFixAddresses = run("setarch", ["-R", "true"]).status === 0;
const runSanitized = (program, args = [], env = process.env) =>
  canFixAddresses ? run("setarch", ["-R", program, ...args], env) : run(program, args, env);

function assertPassed({ status, error, stdout, stderr }) {
  assert.ifError(error);
  assert.equal(status, 0, stdout + stderr);
}

for (const name of programsIn("tests/c", "_test.c")) {
  test(`${name} passes under ASan and UBSan`, (t) => {
    const env = name === "scene_test" ? commaLocale(t) : process.env;
    const result = runSanitized(inBuild("asan", name), [], env);
    assertPassed(result);
    const [, reason] = result.stdout.match(/^skipped: (.*)/m) ?? [];
    if (reason) t.skip(reason);
  });
  if (!/pool|thread/.test(name)) continue;
  test(`${name} passes under TSan`, (t) => {
    const result = runSanitized(inBuild("tsan", name));
    if (UNSUPPORTED_KERNEL.test(result.stderr)) return t.skip("TSan cannot run on this kernel");
    assertPassed(result);
  });
}

for (const name of programsIn("tests/fuzz", ".c")) {
  test(`the ${name} fuzzer survives its kept inputs`, () => {
    const folder = inProject("tests/fuzz", name);
    const inputs = readdirSync(folder).map((file) => `${folder}/${file}`);
    assert.notEqual(inputs.length, 0);
    assertPassed(runSanitized(inBuild("fuzz", name), inputs));
  });
}
