import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { inBuild, inProject } from "../paths.js";
import { useLab } from "./harness.js";
import { ready, send, until } from "./lab-page.js";
import { drop } from "./replay-page.js";

const PROGRAM = `
from fgc_lab import ControlEngine

with ControlEngine("harvest", worlds=2, seed=21) as engine:
    engine.step_batch([engine.action_low, engine.action_high], dt=47)
    print(engine.hash(1), engine.serialize_states(world=1).hex())
`;

const lab = useLab();

test("a state saved in Python loads in the page", async (t) => {
  const env = { PYTHONPATH: inProject("tools/python"), FGC_LIBRARY: inBuild("native/libfgc.so") };
  const output = execFileSync(inBuild("tools/python/bin/python"), ["-c", PROGRAM], { env });
  const [hash, state] = String(output).trim().split(" ");

  const page = await ready(await lab.open(t, { path: "#preset=harvest" }));
  await drop(page, "python.fgcs", Buffer.from(state, "hex"));
  await until(page, ({ world }) => world.tick === 47);
  assert.equal((await send(page, { type: "hash" })).hash, hash);
});
