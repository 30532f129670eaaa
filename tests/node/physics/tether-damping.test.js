// What docs/look-up/physics.md says that the implicit step costs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine } from "../../../index.js";

test("an undamped tether keeps exp(-π h Ω) of its amplitude each period", async () => {
  for (const [stiffness, substeps] of [
    [1, 4],
    [100, 4],
    [1000, 4],
    [1000, 32],
  ]) {
    const engine = await createEngine({
      physics: { substeps },
      bodies: [
        { position: [10, 10], drag: 0, velocity: [-0.5, 0] },
        { position: [15, 10], drag: 0, velocity: [0.5, 0] },
      ],
      tethers: [{ a: 0, b: 1, stiffness, damping: 0, rest_length: 5 }],
    });
    const rate = Math.sqrt(2 * stiffness);
    const framesPerPeriod = (60 * 2 * Math.PI) / rate;
    const frames = Math.round(3 * framesPerPeriod);
    engine.step(engine.neutralAction(), frames);
    const [a, b] = engine.world(0).bodies;
    const kept = Math.hypot(b[2] - a[2], (b[0] - a[0] - 5) * rate) ** (framesPerPeriod / frames);
    const predicted = Math.exp((-Math.PI * rate) / (60 * substeps));
    assert.ok(Math.abs(kept - predicted) < 0.01, `${stiffness} N/m keeps ${kept}`);
    engine.dispose();
  }
});
