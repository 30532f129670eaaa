// What the user does around a run without changing it, and what the page is told when it does change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listControllers, registerController } from "../../../controllers/index.js";
import { runEpisode } from "../../../web/experiments/episode.js";
import { module, openRig, preset, setupOf } from "./rig.js";

const FRAMES = 60;
const racing = preset("racing");
const BUILT_IN = listControllers().map(({ id }) => id);

async function episodeHash(setup) {
  const goal = { metric: "survival", target: FRAMES };
  return (await runEpisode({ module, ...setup, goal, maxFrames: FRAMES })).hash;
}

/** A controller with no checkpoints, which counts how many of its kind exist when one is made. */
const census = { alive: 0, othersAtBirth: 0 };
registerController("counted", {
  create({ engine }) {
    census.othersAtBirth = census.alive++;
    const result = () => ({ action: engine.neutralAction() });
    return { begin() {}, advance: () => true, result, dispose: () => census.alive-- };
  },
});

for (const algorithm of BUILT_IN) {
  test(`a checkpoint, Keyboard control and Worker threads leave a run of ${algorithm} as it was`, async (t) => {
    const setup = setupOf(racing, { algorithm });
    const rig = await openRig(t, setup);
    rig.advanceMs = 5;
    await rig.runTo(8);
    await rig.finish(rig.port.checkpoint());
    await rig.runTo(15);
    await rig.send("drive", { action: Float32Array.of(1, 0, 0) });
    await rig.send("drive", { action: null });
    await rig.runTo(22);
    await rig.send("set-controller", { ...setup, threads: 2 });
    await rig.step();
    await rig.send("set-controller", { ...setup, threads: 5 });
    await rig.send("run");
    const changes = [3, 4].map((threads) =>
      rig.client.send({ type: "set-controller", ...setup, threads }),
    );
    await rig.finish(Promise.all(changes));
    await rig.runTo(FRAMES);
    assert.equal(rig.frames[FRAMES - 1].hash, await episodeHash(setup));
    assert.deepEqual([rig.status().touches, rig.status().backend.threads], [[], 4]);
    assert.deepEqual(rig.all("notice"), []);
  });
}

test("a checkpoint in mid-decision resumes where that decision ends", async (t) => {
  const setup = setupOf(racing);
  const rig = await openRig(t, setup);
  await rig.runTo(8);
  const checkpoint = await rig.finish(rig.port.checkpoint());
  const other = await openRig(t, setup);
  other.port.engine().restore(checkpoint.root);
  await other.finish(other.port.restore(checkpoint));
  await other.runTo(FRAMES - 12);
  assert.equal(other.frames[FRAMES - 13].hash, await episodeHash(setup));
});

test("a Wave population goes on across a change of threads", async (t) => {
  const setup = setupOf(racing, { algorithm: "fmc" });
  const hashes = [];
  for (const threads of [1, 2]) {
    const rig = await openRig(t, setup);
    await rig.send("advance-wave");
    if (threads > 1) await rig.send("set-controller", { ...setup, threads });
    await rig.send("advance-wave");
    hashes.push((await rig.send("hash")).hash);
  }
  assert.equal(hashes[0], hashes[1]);
});

test("a controller with no checkpoints keeps its threads in mid-run, and runs on", async (t) => {
  const setup = setupOf(racing, { algorithm: "counted" });
  const rig = await openRig(t, setup);
  await rig.send("set-controller", { ...setup, threads: 2 });
  await rig.send("run");
  await rig.clock.pass(100);
  await assert.rejects(rig.send("set-controller", { ...setup, threads: 3 }), /"counted".*Restart/);
  await rig.clock.pass(1000);
  assert.ok(rig.frames.length > FRAMES);
  assert.deepEqual([rig.status().threads, rig.status().touches], [2, []]);
});

test("Restart makes the new planner only once the old one has let go of the threads", async (t) => {
  const setup = { ...setupOf(racing, { algorithm: "counted" }), threads: 4 };
  const rig = await openRig(t, setup);
  await rig.finish(rig.client.replaceRun({ type: "load", setup }));
  await rig.step();
  assert.deepEqual(census, { alive: 1, othersAtBirth: 0 });
});

test("a controller that was changed and changed back, or that failed, is owned up to", async (t) => {
  const setup = setupOf(racing);
  const upsets = [
    async (rig) => {
      await rig.send("set-controller", setupOf(racing, { algorithm: "fmc" }));
      assert.deepEqual(rig.status().touches, ["a change of controller"]);
      await rig.send("set-controller", setup);
    },
    (rig) => rig.worker.onerror({ preventDefault() {} }),
  ];
  for (const upset of upsets) {
    const rig = await openRig(t, setup);
    await rig.runTo(8);
    await upset(rig);
    assert.deepEqual(rig.status().touches, []);
    await rig.step();
    assert.deepEqual(rig.status().touches, ["a restart of the controller"]);
  }
});

test("Step after a Pause in mid-decision shows new futures, numbered as in the recording", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.runTo(8);
  await rig.step();
  assert.equal(rig.frames.length, 18);
  const numbers = [rig.all("search").at(-1).report, rig.all("pose").at(-1).pose, rig.frames[17]];
  assert.deepEqual(
    numbers.map(({ decision }) => decision),
    [2, 2, 2],
  );
});

test("a search is withdrawn once it no longer belongs to the world or the controller", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  const row = rig.port.engine().getRow(0);
  for (const change of [
    () => rig.send("set-controller", setupOf(racing, { algorithm: "fmc" })),
    () => rig.send("set-weights", { weights: { progress: 2 } }),
    () => rig.send("apply-action", { action: Float32Array.of(1, 0, 0) }),
    () => rig.port.apply({ kind: "cut", row, label: "A branch" }),
  ]) {
    const latest = () => rig.events.findLast(({ type }) => type.endsWith("search")).type;
    await rig.step();
    assert.equal(latest(), "search");
    await change();
    assert.equal(latest(), "no-search");
  }
});
