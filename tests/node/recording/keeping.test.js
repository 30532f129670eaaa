// No run is lost, and the page is told where each one really is.
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { lastChoice } from "../../../web/recording/choice.js";
import { Library } from "../../../web/recording/library.js";
import { setupOf } from "../live/rig.js";
import { PUCK, WIDER } from "./edited-run.js";
import { openLive, segments } from "./live-rig.js";
import { eventfulRun, fileOf, startRun, wander, YARD } from "./support.js";

/** An empty library, which lists the runs that are held against deletion. */
function freshLibrary() {
  globalThis.indexedDB = new IDBFactory();
  const held = new Set();
  const hold = (id) => {
    held.add(id);
    return () => held.delete(id);
  };
  return Object.assign(new Library(), { held, hold });
}

async function openStoring(t) {
  const library = freshLibrary();
  const rig = await openLive(t, {}, library);
  await rig.send("set-storage", { options: { onDevice: true, keepAllTrees: false } });
  /** Far sooner than the timer that writes a running run. */
  rig.written = async () => {
    for (let turn = 0; turn < 200 && rig.timeline.place !== "device"; turn++)
      await rig.clock.pass(0);
    assert.equal(rig.timeline.place, "device");
  };
  return { rig, library };
}

const someFile = async () => new Blob([await fileOf((await eventfulRun()).recording)]);

test("Pause writes the run, and only then is it said to be on the device", async (t) => {
  const { rig, library } = await openStoring(t);
  for (const frames of [20, 40]) {
    await rig.send("run");
    await rig.clock.pass(10_000, () => rig.frames.length >= frames);
    assert.equal(rig.timeline.place, "saving");
    await rig.send("pause");
    await rig.written();
    assert.equal((await library.list())[0].frames, frames);
  }
});

test("a file that is opened three times is stored only once something is added to it", async (t) => {
  const { rig, library } = await openStoring(t);
  const file = await someFile();
  for (let count = 0; count < 3; count++) {
    await rig.open({ file });
    await rig.ask("set-storage", { options: { onDevice: true, keepAllTrees: false } });
    await rig.ask("flush");
  }
  assert.deepEqual([await library.list(), rig.timeline.place], [[], "file"]);
  await rig.ask("mark", { frame: 3, label: "Mine" });
  assert.equal((await library.list()).length, 1);
});

test("a fork lets go of its parent once it has its own copy", async (t) => {
  const { rig, library } = await openStoring(t);
  await rig.runTo(12);
  await rig.written();
  const parent = rig.timeline.id;
  await rig.open({ saved: parent });
  await rig.ask("continue", { frame: 5 });
  await rig.ask("flush");
  assert.deepEqual([...library.held], [rig.timeline.id]);
  await library.delete(parent);
  assert.equal((await rig.ask("verify")).status, "verified");
});

test("a name from another tab is taken, and never undoes one given here", async (t) => {
  const { rig, library } = await openStoring(t);
  await rig.runTo(12);
  await rig.written();
  await library.rename(rig.timeline.id, "Theirs");
  await rig.ask("refresh-name");
  assert.deepEqual([rig.timeline.name, (await rig.exported()).head.name], ["Theirs", "Theirs"]);
  await Promise.all([rig.ask("rename-run", { name: "Ours" }), rig.ask("refresh-name")]);
  assert.deepEqual([rig.timeline.name, (await library.list())[0].name], ["Ours", "Ours"]);
});

test("a marker or a name that is edited to the same length is a change", async (t) => {
  const rig = await openLive(t);
  await rig.step();
  const edits = [
    ["mark", { frame: 3, label: "left" }],
    ["mark", { frame: 3, label: "lift" }],
    ["rename-run", { name: "Yarn" }],
  ];
  for (const edit of edits) {
    await rig.ask(...edit);
    assert.equal(rig.timeline.precious, true);
    await rig.exported();
    assert.equal(rig.timeline.unsaved, false);
  }
});

test("a named run is worth a question, and outlasts two files that are opened in turn", async (t) => {
  const rig = await openLive(t);
  await rig.step();
  await rig.ask("rename-run", { name: "Monday" });
  assert.equal(rig.timeline.precious, true);
  const end = await rig.send("hash");
  await rig.open({ file: await someFile() });
  await rig.open({ file: await someFile() });
  assert.equal(rig.timeline.previous.name, "Monday");
  await rig.open({ previous: true });
  assert.deepEqual([await rig.send("hash"), rig.timeline.precious], [end, true]);
});

for (const format of ["fgcrec", "fgclab"]) {
  test(`a run reopened from a .${format} goes on with its last controller and settings`, async (t) => {
    const rig = await openLive(t);
    await rig.step();
    for (const walkers of [12, 20]) {
      await rig.send("set-controller", setupOf(YARD, { algorithm: "fmc", walkers }));
      await rig.step();
    }
    const again = await openLive(t);
    await again.open({ file: await rig.ask("export-run", { format }) });
    await again.step();
    const { algorithm, settings } = again.status();
    assert.deepEqual([algorithm, settings], ["fmc", rig.status().settings]);
    assert.deepEqual(segments(await again.exported()), segments(await rig.exported()));
  });
}

test("a controller that stands in for a missing one is named in the run", async (t) => {
  const rig = await openLive(t);
  await rig.open({ file: await someFile() });
  await rig.step();
  assert.equal(
    segments(await rig.exported()).at(-1),
    `Controller changed: ${rig.status().algorithm}`,
  );
});

test("a run of the first release names its last controller by the label alone", () => {
  const run = startRun();
  run.recording.addEvent({ kind: "segment", label: "Controller changed: mppi" });
  wander(run, 10);
  assert.equal(lastChoice(run.recording).algorithm, "mppi");
});

test("a past frame has no planner checkpoint to save", async (t) => {
  const rig = await openLive(t);
  await rig.step();
  await rig.send("seek", { frame: 2 });
  await assert.rejects(rig.send("save-checkpoint"), /past frame/);
});

test("a change that no frame has followed is not said to be on the device", async (t) => {
  const { rig } = await openStoring(t);
  const { algorithm, settings, threads } = rig.status();
  const changes = {
    shove: { body: 0, x: 1, y: 0 },
    "set-weights": { weights: { distance_squared: 2 } },
    "set-controller": { algorithm, settings: { ...settings, horizon: 5 }, threads },
  };
  const isAhead = async () => {
    await rig.ask("save-run");
    return rig.timeline.isAhead;
  };
  await rig.step();
  for (const [type, change] of Object.entries(changes)) {
    await rig.send(type, change);
    assert.equal(await isAhead(), true, type);
    await rig.step();
    assert.equal(await isAhead(), false, type);
  }
});

test("an edited run is stored, and opens with its last formulas and all of its tuning", async (t) => {
  const { rig } = await openStoring(t);
  const setup = setupOf(PUCK, { walkers: 8, horizon: 4 });
  await rig.finish(rig.client.replaceRun({ type: "load", setup }));
  await rig.send("set-hint-weights", { weights: { calm: 9 } });
  await rig.step();
  await rig.send("edit-problem", { scene: JSON.stringify(WIDER) });
  const reopened = async () => {
    await rig.open({ saved: rig.timeline.id });
    const { parameters, weights, hintWeights } = rig.status();
    assert.equal((await rig.ask("verify")).status, "verified");
    return [parameters.price, weights.toll, hintWeights.calm];
  };
  assert.deepEqual(await reopened(), [2, 1, Math.fround(0.1)]);
  await rig.send("set-parameters", { parameters: { price: 4 } });
  await rig.send("set-weights", { weights: { toll: 5 } });
  for (const calm of [2, 3]) await rig.send("set-hint-weights", { weights: { calm } });
  await rig.step();
  assert.deepEqual(await reopened(), [4, 5, 3]);
});
