// A budget, and a controller that knows nothing of budgets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listControllers, registerController } from "../../../index.js";
import { bench } from "./support.js";

// It spends 10 world-frames a walker, for each frame that it plays.
registerController("all-at-once", {
  label: "One step",
  worlds: ({ walkers }) => walkers,
  create: ({ engine, settings }) => ({
    begin: (root) => engine.broadcast(root),
    advance: () => Boolean(engine.step(engine.neutralAction(), 10 * settings.frames)),
    result: () => ({ action: [0, 0, 0] }),
  }),
});

const variants = [{ algorithm: "all-at-once", walkers: 32, frames: 6 }];
// The frame limit falls within a decision, which leaves the last one short of its allowance.
const SPEC = { variants, seeds: 1, maxFrames: 32, budget: 108 };

test("a report says when the budget stopped a controller in the middle of its search", async () => {
  assert.match((await bench(SPEC)).notes.join(), /budget stopped "all-at-once"/);
});

test("fit rounds its walkers down, so that it is not stopped", async () => {
  const report = await bench({ ...SPEC, fit: true });
  assert.equal(report.variants[0].controllers[0].settings.walkers, 10);
  assert.deepEqual(report.results[0].warnings, []);
});

test("built-in controllers end their searches themselves", async () => {
  const algorithm = listControllers().flatMap(({ id }) =>
    ["policy", "all-at-once"].includes(id) ? [] : id,
  );
  for (const budget of [3, 108]) {
    const report = await bench({ ...SPEC, budget, variants: [{ algorithm }] });
    const stopped = report.results.filter(({ warnings }) => /budget stopped/.test(warnings.join()));
    assert.deepEqual(
      stopped.map(({ variant }) => variant),
      [],
    );
  }
});
