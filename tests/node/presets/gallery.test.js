// Each classic problem is a real feat. tools/bench/gallery.js measures them over many seeds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fgc from "../../../index.js";
import { readCatalog } from "../../../tools/cli/scenes.js";
import { inProject } from "../../paths.js";

const module = await fgc.loadModule();
const { groups, presets, problems } = readCatalog();
const readScene = (file) => JSON.parse(readFileSync(inProject("scenarios", file), "utf8"));
const play = (scene, options) => fgc.runEpisode({ module, scene, seed: 7, ...options });

/** These plan cheaply enough for a test to play them to the end. */
const QUICK = ["double-cartpole", "lander", "slung-load", "parking", "trailer", "push-t"];

/** Holds one action for some seconds, and gives the greatest value that a formula reaches. */
function greatest(scene, action, formula, seconds) {
  const engine = new fgc.Engine(module, scene, { seed: 7 });
  const values = Array.from({ length: 60 * seconds }, () => {
    engine.step(action);
    return engine.evaluate(formula);
  });
  engine.dispose();
  return Math.max(...values);
}

test("every preset is in a group, says what it teaches, and has an id of its own", () => {
  const entries = [...presets, ...problems];
  assert.equal(new Set(entries.map(({ id }) => id)).size, entries.length);
  for (const { id, group, summary } of entries) {
    assert.ok(summary && groups.some((each) => each.id === group), id);
  }
});

for (const { id, file } of problems) {
  const scene = readScene(file);

  test(`${id} starts at random, and random actions miss its goal`, async () => {
    assert.deepEqual(fgc.checkScene(module, scene).diagnostics, []);
    assert.ok(scene.evaluation.max_frames > 0);
    const starts = [1, 2].map((seed) => {
      const engine = new fgc.Engine(module, scene, { seed });
      const { bodies, variables } = engine.world();
      engine.dispose();
      return { bodies, variables };
    });
    assert.notDeepEqual(starts[0], starts[1]);
    const { success, goal } = await play(scene, { algorithm: "random" });
    assert.deepEqual([success, goal.metric === "survival"], [false, false]);
  });

  if (QUICK.includes(id)) {
    test(`${id} is played to its goal`, async () => {
      const { outcome, warnings } = await play(scene);
      assert.deepEqual([outcome, warnings], ["goal", []]);
    });
  }
}

test("the pendulum's motor cannot lift it directly, though a stronger one could", () => {
  const scene = readScene("gallery/pendulum.json");
  assert.ok(greatest(scene, [1], "weight.y - arm.y", 3) < 0);
  scene.joints[0].motor.gear *= 5;
  assert.ok(greatest(scene, [1], "weight.y - arm.y", 3) > 0.99);
});

test("the lander's fuel is a real limit", async () => {
  const { outcome } = await play(readScene("gallery/lander.json"), { parameters: { tank: 2 } });
  assert.equal(outcome, "death");
});
