import assert from "node:assert/strict";
import { test } from "node:test";
import { openRig, preset, setupOf } from "./rig.js";

async function runInRealTime(t, conditions, settings) {
  const rig = Object.assign(await openRig(t, setupOf(preset("racing"), settings)), conditions);
  await rig.send("set-clock", { clock: "realtime", speed: 4 });
  await rig.send("run");
  await rig.clock.pass(1995);
  return rig;
}

const isNeutral = ({ action }) => action.every((value) => value === 0);

test("plans that arrive in time are played at the tick that they were made for", async (t) => {
  const rig = await runInRealTime(t, { latency: 50 });
  assert.equal(rig.frames.length, 120);
  assert.equal(rig.status().missedDeadlines, 0);
  assert.ok(rig.frames.slice(0, 6).every(isNeutral));
  assert.deepEqual(
    rig.frames.map(({ decision }) => decision),
    rig.frames.map((_, frame) => Math.floor(frame / 6) - 1),
  );
  assert.deepEqual(rig.status().touches, ["running in real time"]);
});

test("late plans are counted and never played, and the world does not wait", async (t) => {
  const rig = await runInRealTime(t, { latency: 130 });
  assert.equal(rig.frames.length, 120);
  assert.equal(rig.status().missedDeadlines, 19);
  assert.ok(rig.frames.every(isNeutral));
  assert.deepEqual(rig.all("search"), []);
});

test("a search too long for its deadline gives its best answer so far", async (t) => {
  const rig = await runInRealTime(t, { advanceMs: 10 }, { search_iterations: 64 });
  assert.equal(rig.status().missedDeadlines, 0);
  assert.ok(rig.all("search").every(({ report }) => report.metrics.iterations < 64));
  assert.ok(!rig.frames.every(isNeutral));
});

test("a plan is refused when the world is not the one that it predicted", async (t) => {
  const rig = await runInRealTime(t, { latency: 10 });
  await rig.clock.pass(50);
  // Behind the run's back, so that only the comparison of roots can notice.
  rig.port.engine().shove(0, 0, 0.001, 0);
  await rig.clock.pass(200);
  assert.equal(rig.status().missedDeadlines, 1);
  assert.ok(rig.frames.slice(126, 132).every(isNeutral));
  assert.ok(rig.frames[132].decision > 0);
});
