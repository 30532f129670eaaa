import assert from "node:assert/strict";
import { test } from "node:test";
import { effectiveFamilies } from "../../../web/live/ancestry.js";
import { openRig, preset, setupOf } from "./rig.js";

const racing = preset("racing");

test("driving replaces the planner, and letting go brings it back", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.send("drive", { action: Float32Array.of(1, 0, 0) });
  await rig.runTo(30);
  assert.equal(rig.searches.length, 0);
  assert.ok(rig.port.engine().world(0).bodies[0][2] > 3);
  assert.deepEqual(rig.status().touches, ["driving"]);
  await rig.send("drive", { action: null });
  await rig.step();
  assert.equal(rig.frames.at(-1).decision, 0);
});

test("Apply action executes exactly one frame", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.send("apply-action", { action: Float32Array.of(0.5, -1, 0) });
  await rig.clock.pass(1000);
  assert.deepEqual(
    rig.frames.map(({ action }) => [...action]),
    [[0.5, -1, 0]],
  );
});

test("after a shove the next frame is planned from the shoved world", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.runTo(8);
  await rig.send("shove", { body: 0, x: 0, y: 5 });
  const shoved = rig.port.engine().snapshot();
  await rig.step();
  assert.deepEqual(rig.searches.at(-1).job.root, shoved);
  assert.deepEqual(rig.status().touches, ["a shove"]);
});

test("new weights keep the world, and reach both the run and the planner", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.runTo(20);
  const before = await rig.send("hash");
  await rig.send("set-weights", { weights: { progress: 0 } });
  assert.deepEqual(await rig.send("hash"), before);
  await rig.step();
  assert.ok(rig.frames[19].terms[0] > 0);
  assert.equal(rig.frames.at(-1).terms[0], 0);
  assert.equal(rig.all("search").at(-1).report.forecast.terms[0], 0);
});

test("the controller can change in mid-run, and a refused change leaves the old one", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.runTo(8);
  await rig.send("set-controller", setupOf(racing, { algorithm: "fmc", walkers: 32 }));
  const huge = setupOf(racing, { algorithm: "fmc", walkers: 8192, horizon: 4096, recording: 2 });
  await assert.rejects(rig.send("set-controller", huge), /limit/);
  await rig.step();
  assert.equal(rig.status().settings.walkers, 32);
  assert.equal(rig.all("search").at(-1).report.thinking.cloud.length, 64);
});

test("each click shows one more round, and the one after the last plays the decision", async (t) => {
  const rig = await openRig(t, setupOf(racing, { search_iterations: 3, opening_iterations: 0 }));
  const clicks = [1, 2, 3, 4].map(() => rig.client.send({ type: "advance-search" }));
  await rig.finish(Promise.all(clicks));
  assert.deepEqual(
    rig
      .all("search")
      .map(({ report }) => [report.decision, report.metrics.iterations, report.done]),
    [
      [0, 1, false],
      [0, 2, false],
      [0, 3, true],
      [0, 3, true],
      [1, 1, false],
    ],
  );
  assert.equal(rig.frames.length, 6);
});

test("a Wave population moves the world to its best walker, past its horizon too", async (t) => {
  const rig = await openRig(t, setupOf(racing, { algorithm: "fmc", horizon: 2 }));
  const ticks = [];
  for (let click = 0; click < 3; click++) {
    await rig.send("advance-wave");
    ticks.push(rig.port.engine().world(0).tick);
  }
  assert.deepEqual(ticks, [6, 12, 18]);
  assert.deepEqual(
    rig.all("search").map(({ report }) => report.metrics.iterations),
    [1, 2, 1],
  );
});

async function resumeElsewhere(t, setup, rig) {
  const checkpoint = await rig.finish(rig.port.checkpoint());
  const other = await openRig(t, setup);
  other.port.engine().restore(checkpoint.root);
  await other.finish(other.port.restore(checkpoint));
  return other;
}

test("a checkpoint in mid-search resumes to the same decisions", async (t) => {
  const setup = setupOf(racing);
  const rig = await openRig(t, setup);
  await rig.step();
  await rig.send("advance-search");
  const other = await resumeElsewhere(t, setup, rig);
  await rig.runTo(30);
  await other.runTo(24);
  assert.equal(other.frames[23].hash, rig.frames[29].hash);
});

test("a checkpoint of a Wave population resumes that population", async (t) => {
  const setup = setupOf(racing);
  const rig = await openRig(t, setup);
  await rig.send("advance-wave");
  await rig.send("advance-wave");
  const other = await resumeElsewhere(t, setup, rig);
  assert.match(other.all("notice")[0].text, /Wave population was restored/);
  await rig.send("advance-wave");
  await other.send("advance-wave");
  assert.equal((await other.send("hash")).hash, (await rig.send("hash")).hash);
  assert.equal(other.all("search").at(-1).report.metrics.iterations, 3);
});

test("a swarm's effective size counts the first actions of its survivors", () => {
  const parents = [-1, 0, 0, 0, 1, 1, 2, 2];
  assert.equal(effectiveFamilies({ count: 8, parents, dead: [] }), 2);
  assert.equal(effectiveFamilies({ count: 8, parents, dead: [0, 0, 0, 0, 0, 0, 1, 1] }), 1);
  assert.equal(effectiveFamilies({ count: 1, parents, dead: [] }), 0);
});
