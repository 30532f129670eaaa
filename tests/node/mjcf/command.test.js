import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createEngine } from "../../../index.js";
import { inProject, scratchFolder } from "../../paths.js";
import { modelPath, rod } from "./support.js";

function importModel(operand, output, input) {
  const command = [inProject("tools/cli/main.js"), "import-mjcf", operand, "--output", output];
  return spawnSync(process.execPath, command, { encoding: "utf8", input });
}

test("the command finds a model's includes, and its scene falls onto the floor", async (t) => {
  const output = join(scratchFolder(t), "strider.json");
  const { status, stderr } = importModel(modelPath("strider.xml"), output);
  assert.deepEqual([status, stderr], [0, ""]);
  const engine = await createEngine(readFileSync(output));
  engine.step(engine.neutralAction(), 1500);
  const heights = engine.world(0).bodies.map(([, y]) => y);
  assert.ok(Math.min(...heights) > 0 && Math.max(...heights) < 0.7, String(heights));
});

test("the command refuses with the line, and writes nothing", (t) => {
  const output = join(scratchFolder(t), "ball.json");
  const { status, stderr } = importModel("-", output, rod({ joint: 'type="ball"' }));
  assert.equal(status, 1);
  assert.match(stderr, /Line 4: the joint "pivot"/);
  assert.ok(!existsSync(output));
});
