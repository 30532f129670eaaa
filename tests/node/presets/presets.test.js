// Each preset does what it is there to show. tools/bench/presets.js measures them over many seeds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fgc from "../../../index.js";
import { readCatalog } from "../../../tools/cli/scenes.js";
import { setVehicleCount } from "../../../web/scene/setup-edits.js";
import { inProject } from "../../paths.js";

const module = await fgc.loadModule();
const { presets, circuits } = readCatalog();
const readScene = (file) => JSON.parse(readFileSync(inProject("scenarios", file), "utf8"));
const play = (scene, options) => fgc.runEpisode({ module, scene, seed: 7, ...options });

/** A part of each preset's goal, and frames enough for it on an unlucky seed. */
const SHORT_EPISODES = {
  harvest: { goal: { metric: "deliveries", target: 2 }, maxFrames: 1200 },
  mining: { goal: { metric: "deliveries", target: 1 }, maxFrames: 500 },
  ants: { goal: { metric: "deliveries", target: 1 }, maxFrames: 1100 },
  tandem: { goal: { metric: "gates", target: 16 }, maxFrames: 800 },
  rocket: { goal: { metric: "deliveries", target: 1 }, maxFrames: 400 },
  racing: { goal: { metric: "gates", target: 16 }, maxFrames: 750 },
};

for (const { id, file } of presets) {
  test(`${id} is played to a goal clear of the walls, which random actions miss`, async () => {
    const scene = readScene(file);
    const { outcome, wallFrames, warnings } = await play(scene, SHORT_EPISODES[id]);
    assert.deepEqual([outcome, wallFrames, warnings], ["goal", 0, []]);
    const baseline = await play(scene, { ...SHORT_EPISODES[id], algorithm: "random" });
    assert.equal(baseline.outcome, "limit");
  });
}

test("the tutorial's rocket lands from different starts, where random actions crash it", async () => {
  const scene = readScene("exercises/landing-finished.json");
  for (const seed of [2, 7]) {
    assert.equal((await play(scene, { seed, maxFrames: 900 })).outcome, "goal");
  }
  const baseline = await play(scene, { algorithm: "random", maxFrames: 900 });
  assert.deepEqual([baseline.success, baseline.frames < 900], [false, true]);
});

test("one rocket lifts the heavy rock, in over one and a half times as long as two", async () => {
  const scene = readScene("mining.json");
  const pair = await play(scene);
  const alone = await play(setVehicleCount(scene, module.describe(scene).scene, 1));
  assert.ok(pair.success && alone.success);
  assert.ok(alone.frames > 1.5 * pair.frames, `${alone.frames} against ${pair.frames}`);
});

test("the tandem keeps a formation score of 0.9 over a lap, which random actions lose", async () => {
  const scene = readScene("tandem.json");
  async function meanFormation(algorithm) {
    let paid = 0;
    const onCommand = (_, { terms }) => {
      paid += terms[fgc.REWARD_TERMS.indexOf("formation")];
    };
    const { frames } = await play(scene, { ...SHORT_EPISODES.tandem, algorithm, onCommand });
    return paid / (scene.rewards.formation * frames);
  }
  assert.ok((await meanFormation()) >= 0.9);
  assert.ok((await meanFormation("random")) < 0.9);
});

for (const file of new Set([...presets, ...circuits].map((entry) => entry.file))) {
  test(`${file} has a goal, costly walls, and settings for every searching controller`, () => {
    const { diagnostics, description } = fgc.checkScene(module, readScene(file));
    assert.deepEqual(diagnostics, []);
    const { physics, rewards, evaluation } = description.scene;
    assert.deepEqual([physics.lethal_walls, rewards.wall_collision], [false, 100]);
    assert.ok(["gates", "pickups", "deliveries"].includes(evaluation.metric));
    assert.ok(evaluation.target > 0 && evaluation.max_frames > 0);
    for (const { id } of fgc.listControllers().filter(({ parameters }) => parameters.horizon)) {
      const { settings } = fgc.resolveController(description, { algorithm: id });
      assert.notDeepEqual(settings, fgc.resolveSettings(id), id);
    }
  });
}
