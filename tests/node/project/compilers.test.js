// A cheap guard for gcc 11, which few test machines have. `make test-compiler` is the real check.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../paths.js";

test("only the lane headers name __builtin_shufflevector, and not for gcc 11", () => {
  const users = readdirSync(inProject("csrc"), { recursive: true })
    .filter((file) => /\.[ch]$/.test(file))
    .filter((file) => readFileSync(inProject("csrc", file), "utf8").includes("_shufflevector"));
  assert.deepEqual(users.sort(), ["base/lane_transpose.h", "base/lanes.h"]);

  const asGcc11 = ["-U__clang__", "-U__GNUC__", "-D__GNUC__=11", "-DFGC_LANES=8", "-w"];
  const words = ["-E", ...asGcc11, "-Icsrc", "csrc/base/lane_transpose.h"];
  const { stdout } = spawnSync("cc", words, { cwd: inProject(), maxBuffer: 1 << 26 });
  assert.ok(stdout.includes("__builtin_shuffle("));
  assert.ok(!stdout.includes("__builtin_shufflevector(a"));
});
