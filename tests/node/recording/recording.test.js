import assert from "node:assert/strict";
import { test } from "node:test";
import { createController } from "../../../controllers/index.js";
import { Recording } from "../../../web/recording/recording.js";
import { openRun } from "../../../web/recording/run-file.js";
import { verifyRun } from "../../../web/recording/verify.js";
import {
  eventfulRun,
  fileOf,
  framesOf,
  mapStore,
  module,
  startRun,
  step,
  wander,
  YARD,
} from "./support.js";

const labels = (recording, kind) =>
  recording.events.filter((event) => event.kind === kind).map(({ frame, label }) => [frame, label]);

const reopen = (store) =>
  Recording.open(module, {
    entries: [...store.records.values()].map(({ entry }) => entry),
    source: store,
    physics: module.physicsVersion,
  });

function searchTree({ engine }) {
  const planner = createController(module, YARD, "fmc", { walkers: 8, horizon: 4, recording: 2 });
  const { tree } = planner.decide(engine.snapshot(), 1);
  planner.dispose();
  return tree;
}

test("each frame holds the row, action, decision and reward terms that the engine gave", async () => {
  const { recorder, recording } = startRun();
  const { engine } = startRun();
  const command = step([1, 0.25, 0, 0, -1, 0.5], 300, 4);
  recorder.apply(command);
  assert.equal(recording.length, 301);
  assert.deepEqual((await recording.frame(0)).row, engine.getRow());
  for (let index = 1; index <= 300; index++) {
    const { terms } = engine.step(command.action, 1, { terms: true });
    const expected = { row: engine.getRow(), action: command.action, terms, decision: 4 };
    const parameters = new Float32Array();
    assert.deepEqual(await recording.frame(index), { index, cut: false, parameters, ...expected });
  }
  await assert.rejects(recording.frame(301), /frames 0 to 300, and no frame 301/);
});

test("cuts and changes of weights begin labelled segments", async () => {
  const { recording } = await eventfulRun();
  assert.deepEqual(labels(recording, "segment"), [
    [0, "Start"],
    [301, "Reward weights changed"],
    [401, "Back to frame 50"],
  ]);
  assert.deepEqual(labels(recording, "shove"), [[201, "Body 2 was shoved"]]);
  assert.deepEqual((await recording.frame(401)).row, (await recording.frame(50)).row);
  assert.equal((await recording.lastWeights()).distance_squared, Math.fround(0.3));
  assert.ok(labels(recording, "score").some(([, label]) => label === "Pickup 1 by Vehicle 1"));
});

test("a contact and a death name their vehicle, and a long contact is one event", () => {
  const upwards = step([0, 0, 0, 0, 1, 0], 400);
  const sticky = YARD.bodies.map((body) => ({ ...body, restitution: 0 }));
  const safe = startRun({ ...YARD, bodies: sticky });
  safe.recorder.apply(upwards);
  const contacts = labels(safe.recording, "contact");
  assert.deepEqual(contacts, [[contacts[0][0], "Vehicle 2 touched a wall"]]);

  const lethal = startRun({ ...YARD, bodies: sticky, physics: { lethal_walls: true } });
  lethal.recorder.apply(upwards);
  assert.deepEqual(labels(lethal.recording, "death"), [
    [contacts[0][0], "Vehicle 2 died on a wall"],
  ]);
});

test("a marker can be set, reworded and removed", async () => {
  const { recording } = await eventfulRun();
  recording.setMarker(7, "One");
  recording.setMarker(7, "Two");
  recording.setMarker(123, "");
  assert.deepEqual(labels(await openRun(module, await fileOf(recording)), "marker"), [[7, "Two"]]);
});

test("with a store, memory holds no finished chunk beyond the eight that are cached", async () => {
  const run = startRun();
  const store = mapStore();
  run.recording.attach(store);
  wander(run, 3000);
  await run.recording.flush();
  assert.equal(run.recording.shelf.heldBytes(), 0);
  for (let chunk = 10; chunk >= 3; chunk--) await run.recording.frame(chunk * 256);
  assert.equal(store.reads, 0);
  await run.recording.frame(2 * 256);
  await run.recording.frame(2 * 256 + 1);
  assert.equal(store.reads, 1);
  assert.deepEqual(await framesOf(await reopen(store)), await framesOf(run.recording));
});

test("an opened file gives a store each record alone, not a view of the whole file", async () => {
  const opened = await openRun(module, await fileOf((await eventfulRun()).recording));
  const store = mapStore();
  opened.attach(store);
  await opened.flush();
  const stored = [...store.records.values()].map(({ bytes }) => bytes.buffer.byteLength);
  assert.equal(
    stored.reduce((sum, size) => sum + size),
    opened.shelf.bytes,
  );
});

test("what a store has at any moment is a sound run", async () => {
  const run = startRun();
  const store = mapStore();
  run.recording.attach(store);
  wander(run, 100);
  await run.recording.flush();
  wander(run, 100);
  run.recorder.apply({ kind: "shove", body: 0, x: 1, y: 1 });
  assert.equal((await verifyRun(await reopen(store))).frames, 100);
  await run.recording.flush();
  const { status, frames } = await verifyRun(await reopen(store));
  assert.deepEqual([status, frames], ["verified", 200]);
});

test("when the store fails the run goes on in memory, exports whole, and can be saved later", async () => {
  const run = startRun();
  const store = mapStore();
  run.recording.attach(store);
  wander(run, 300);
  await run.recording.flush();
  store.failure = new Error("No room.");
  wander(run, 600);
  await assert.rejects(run.recording.flush(), /No room/);
  assert.equal((await verifyRun(await openRun(module, await fileOf(run.recording)))).frames, 900);
  store.failure = null;
  await run.recording.flush();
  assert.equal((await reopen(store)).length, 901);
});

test("motion stops at its budget, and keeps every earlier frame", async () => {
  const run = startRun();
  run.recording.budgets = { ...run.recording.budgets, motionBytes: 12_000 };
  wander(run, 3000);
  const { full, length } = run.recording;
  assert.ok(full && length > 256 && length < 3000, `${length} frames`);
  assert.equal(
    (await verifyRun(await openRun(module, await fileOf(run.recording)))).status,
    "verified",
  );
});

test("memory keeps the latest 32 trees, or all of them up to their budget", async () => {
  const decide = (run) => {
    const tree = searchTree(run);
    for (let decision = 0; decision < 40; decision++) {
      run.recording.addTree(decision, tree);
      wander(run, 10);
    }
    return tree;
  };
  const latest = startRun();
  const tree = decide(latest);
  assert.equal(latest.recording.decisions.length, 32);
  assert.deepEqual(latest.recording.decisions[0], { frame: 80, decision: 8 });
  const reopened = await openRun(module, await fileOf(latest.recording));
  assert.deepEqual(await reopened.tree(390), tree);

  const all = startRun();
  const treeBytes = 35.5 * latest.recording.shelf.entry("TREE", 80).size;
  Object.assign(all.recording, { keepAllTrees: true });
  all.recording.budgets = { ...all.recording.budgets, treeBytes };
  decide(all);
  assert.deepEqual(all.recording.decisions.at(-1), { frame: 340, decision: 34 });
  assert.deepEqual([all.recording.decisions.length, all.recording.treesFull], [35, true]);
});

for (const frames of [300, 510]) {
  test(`a fork of ${frames} frames remembers its parent, and leaves it as it was`, async () => {
    const run = startRun();
    wander(run, frames);
    run.recorder.apply(step([0, 0, 0, 0, 0, 0], 1));
    const parent = await openRun(module, await fileOf(run.recording));
    const before = await fileOf(parent);

    const fork = parent.fork(40);
    const store = mapStore();
    fork.attach(store);
    run.recorder.recording = fork;
    run.recorder.apply({ kind: "cut", row: (await parent.frame(40)).row, label: "Again" });
    wander({ ...run, recording: fork }, 300);
    await fork.flush();

    assert.deepEqual(await fileOf(parent), before);
    const saved = await reopen(store);
    assert.deepEqual(saved.head.parent, { id: parent.id, name: "Yard", frame: 40 });
    assert.deepEqual((await framesOf(saved)).slice(0, parent.length), await framesOf(parent));
    assert.deepEqual(saved.events, fork.events);
    assert.equal((await verifyRun(saved)).frames, frames + 302);
    assert.equal((await verifyRun(saved)).status, "verified");
  });
}
