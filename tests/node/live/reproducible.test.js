import assert from "node:assert/strict";
import { test } from "node:test";
import { listControllers } from "../../../controllers/index.js";
import { Engine } from "../../../wasm/engine.js";
import { runEpisode } from "../../../web/experiments/episode.js";
import { FRAME_MS, module, openRig, preset, setupOf } from "./rig.js";

const FRAMES = 60;

async function episodeHash(setup, maxFrames = FRAMES) {
  const goal = { metric: "survival", target: maxFrames };
  return (await runEpisode({ module, ...setup, goal, maxFrames })).hash;
}

for (const { id } of listControllers()) {
  test(`a live run of ${id} is the command's episode, however it is paused and watched`, async (t) => {
    const setup = setupOf(preset("harvest"), { algorithm: id });
    const rig = await openRig(t, setup);
    rig.advanceMs = 5;
    await rig.send("watch", { watch: { thinking: true, diagnostics: true, inspector: true } });
    await rig.step();
    await rig.send("advance-search");
    for (const frame of [9, 10, 25, FRAMES]) {
      rig.latency = frame * 7;
      await rig.runTo(frame);
    }
    assert.equal(rig.frames[FRAMES - 1].hash, await episodeHash(setup));
    assert.notEqual(rig.frames[FRAMES - 1].hash, await episodeHash({ ...setup, seed: 6 }));
    assert.deepEqual(rig.status().touches, []);
    assert.deepEqual(rig.all("notice"), []);
  });
}

test("planning is hidden behind the frames being played, until it takes longer than they do", async (t) => {
  const framesInTenSeconds = async (latency) => {
    const rig = await openRig(t, setupOf(preset("racing")));
    rig.latency = latency;
    await rig.send("run");
    await rig.clock.pass(10_000);
    return rig.frames.length;
  };
  assert.ok((await framesInTenSeconds(80)) >= 590);
  assert.ok(Math.abs((await framesInTenSeconds(200)) - 300) <= 12);
});

test("speed changes the pace and not the run", async (t) => {
  const setup = setupOf(preset("racing"));
  const rig = await openRig(t, setup);
  await rig.send("set-clock", { clock: "reproducible", speed: 4 });
  await rig.runTo(FRAMES);
  assert.ok(rig.clock.time < (FRAMES * FRAME_MS) / 3.5);
  assert.equal(rig.frames[FRAMES - 1].hash, await episodeHash(setup));
});

test("Step plays one decision and plans no further", async (t) => {
  const rig = await openRig(t, setupOf(preset("racing")));
  await rig.step();
  await rig.step();
  await rig.clock.pass(1000);
  assert.deepEqual(
    rig.frames.map(({ decision }) => decision),
    [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1],
  );
  assert.equal(rig.searches.length, 2);
});

test("every frame reaches the plots once, in order", async (t) => {
  const rig = await openRig(t, setupOf(preset("racing")));
  await rig.send("set-clock", { clock: "reproducible", speed: Infinity });
  await rig.runTo(FRAMES);
  let next = 1;
  for (const { samples } of rig.all("pose").filter((event) => event.samples)) {
    assert.equal(samples.first, next);
    assert.deepEqual(samples.actions.subarray(0, 3), rig.frames[next - 1].action);
    next += samples.count;
  }
  assert.equal(next - 1, rig.frames.length);
});

for (const algorithm of ["fmc", "icem", "predictive"]) {
  test(`the plan that ${algorithm} shows has the path and reward of its replay`, async (t) => {
    const setup = setupOf(preset("racing"), { algorithm });
    const rig = await openRig(t, setup);
    await rig.step();
    const { thinking, forecast } = rig.all("search")[0].report;
    const engine = new Engine(module, setup.scene, { seed: setup.seed });
    t.after(() => engine.dispose());
    const earned = thinking.plan.reduce(
      (sum, { action, frames }) => sum + engine.step(action, frames).rewards[0],
      0,
    );
    assert.ok(earned > 0);
    assert.ok(Math.abs(forecast.terms.reduce((sum, term) => sum + term) - earned) < 1e-4);
    assert.deepEqual([...forecast.path.subarray(-2)], engine.world(0).bodies[0].slice(0, 2));
  });
}

test("risk counts deaths only where something is lethal", async (t) => {
  const riskOf = async (lethal) => {
    const bodies = [{ controlled: true, position: [18, 10], velocity: [25, 0] }];
    const rig = await openRig(
      t,
      setupOf({ size: [24, 20], physics: { lethal_walls: lethal }, bodies }),
    );
    await rig.send("watch", { watch: { thinking: false, diagnostics: true, inspector: false } });
    await rig.step();
    return rig.all("search")[0].report.risk;
  };
  assert.deepEqual(await riskOf(true), { deaths: 16, samples: 16, frames: 18 });
  assert.equal((await riskOf(false)).deaths, 0);
});
