// Runs that the first release recorded on each preset: one planned, and one of shoves and crashes.
// They must verify bit for bit on every later engine, so these files never change.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule, openRun, verifyRun } from "../../../index.js";
import { inBuild, inProject } from "../../paths.js";

const FOLDER = inProject("tests/fixtures/release-1");
const module = await loadModule();

for (const name of readdirSync(FOLDER).filter((each) => each.endsWith(".fgcrec"))) {
  const path = `${FOLDER}/${name}`;

  test(`${name} is verified`, async () => {
    const verdict = await verifyRun(await openRun(module, new Uint8Array(readFileSync(path))));
    assert.equal(verdict.status, "verified", verdict.message);
  });

  test(`${name} is verified by the native program`, () => {
    const verdict = spawnSync(inBuild("native/fgc-native"), ["verify", path], { encoding: "utf8" });
    assert.equal(verdict.status, 0, verdict.stdout + verdict.stderr);
  });
}
