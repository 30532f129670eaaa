// Where each controller of the first release took a world, with every setting spelled out. The
// scenes come from that release's recordings, so a change to a preset does not disturb the hashes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModule, openRun, runEpisode } from "../../../index.js";
import { inProject } from "../../paths.js";

const FRAMES = 90;
const read = (name) => readFileSync(inProject("tests/fixtures/release-1", name));
const module = await loadModule();

async function play({ preset, algorithm, settings }) {
  const { head } = await openRun(module, new Uint8Array(read(`${preset}-planned.fgcrec`)));
  const goal = { metric: "survival", target: FRAMES };
  const options = { algorithm, settings, recommended: false, seed: 3, maxFrames: FRAMES, goal };
  return (await runEpisode({ module, scene: head.scene, physics: 1, ...options })).hash;
}

const pins = JSON.parse(read("controllers.json"));

for (const pin of pins) {
  test(`${pin.algorithm}, ${pin.kind}, plays ${pin.preset} as it did`, async () => {
    assert.equal(await play(pin), pin.hash);
  });
}

test("a pin notices one sample fewer", async () => {
  const [pin] = pins;
  const settings = { ...pin.settings, walkers: pin.settings.walkers - 1 };
  assert.notEqual(await play({ ...pin, settings }), pin.hash);
});
