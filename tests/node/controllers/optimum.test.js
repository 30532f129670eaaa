// The Wave controllers on a problem whose answer is known.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createController, loadModule } from "../../../index.js";

const module = await loadModule();

/** A drone far from its gate, which lies along the diagonal (`x`, `y`) of its two forces. */
const farGate = (x, y) => ({
  size: [200, 200],
  bodies: [{ controlled: true, position: [100, 100], actuator: { kind: "holonomic" } }],
  gates: [{ position: [100 + 80 * x, 100 + 80 * y] }],
  rewards: { distance_squared: 0 },
});

for (const id of ["fmc", "wave-jump"]) {
  test(`${id} finds that full force toward a far gate is best`, (t) => {
    for (const [x, y] of [
      [1, 1],
      [-1, 1],
      [1, -1],
    ]) {
      const settings = { walkers: 1024, horizon: 16, distance_coef: 0, reward_coef: 3 };
      const planner = createController(module, farGate(x, y), id, settings, { recommended: false });
      t.after(() => planner.dispose());
      const { action } = planner.decide(planner.engine.snapshot(0), 1);
      assert.ok(action[0] * x > 0.6 && action[1] * y > 0.6, `${action} toward ${x}, ${y}`);
    }
  });
}
