// Recording and replay as the page reaches them: through the live run's requests.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listControllers, registerController } from "../../../controllers/index.js";
import { Engine } from "../../../wasm/index.js";
import { Episode } from "../../../web/experiments/episode.js";
import { decodeCheckpoint, encodeCheckpoint } from "../../../web/recording/checkpoint.js";
import { BUDGETS } from "../../../web/recording/recording.js";
import { openRun } from "../../../web/recording/run-file.js";
import { setupOf } from "../live/rig.js";
import { forge } from "./forge.js";
import { openLive, segments } from "./live-rig.js";
import { eventfulRun, fileOf, module, startRun, wander, YARD } from "./support.js";

const BUILT_IN = listControllers().map(({ id }) => id);

test("a live run that is shoved, reweighted and continued from the past keeps its future and verifies", async (t) => {
  const rig = await openLive(t);
  await rig.runTo(30);
  await rig.send("shove", { body: 0, x: 1, y: 2 });
  await rig.send("set-weights", { weights: { distance_squared: 3 } });
  await rig.runTo(60);
  const before = await rig.exported();
  await rig.send("seek", { frame: 20 });
  const { row, decision } = await before.frame(20);
  const shown = rig.pose();
  assert.deepEqual([shown.recorded, shown.pose.row, shown.pose.decision], [true, row, decision]);
  await rig.send("continue", { frame: 20 });
  assert.deepEqual([rig.pose().recorded, rig.pose().pose.frame], [false, before.length]);
  await rig.step();

  const after = await rig.exported();
  assert.deepEqual(segments(after), ["Start", "Reward weights changed", "Continued from frame 20"]);
  assert.deepEqual(await after.frame(before.length - 1), await before.frame(before.length - 1));
  const { status, frames, hash } = await rig.ask("verify");
  assert.deepEqual(
    { status, frame: frames, hash },
    { status: "verified", ...(await rig.send("hash")) },
  );
});

/** A library of one long run, whose reads wait for `gate`. */
async function slowLibrary() {
  const run = startRun();
  wander(run, 600);
  const bytes = await fileOf(run.recording);
  const library = { gate: null, hold: () => () => {} };
  const read = async (offset, size) => {
    await library.gate;
    return bytes.subarray(offset, offset + size);
  };
  library.open = () => openRun(module, { size: bytes.length, read });
  return library;
}

for (const [name, overtake, expected] of [
  ["a seek to a cached frame", (rig) => rig.ask("seek", { frame: 590 }), [true, 590]],
  ["Back to live", (rig) => rig.ask("back-to-live"), [false, 600]],
  [
    "another scene",
    (rig) => rig.client.replaceRun({ type: "load", setup: setupOf(YARD) }),
    [false, 0],
  ],
]) {
  test(`a seek to an unloaded chunk loses to ${name} that comes after it`, async (t) => {
    const library = await slowLibrary();
    const rig = await openLive(t, {}, library);
    await rig.open({ saved: "long" });
    let release;
    library.gate = new Promise((resolve) => {
      release = resolve;
    });
    const slow = rig.ask("seek", { frame: 300 }).catch(() => false);
    await rig.clock.pass(1);
    await overtake(rig);
    release();
    assert.equal(await slow, false);
    await rig.clock.pass(1);
    assert.deepEqual([rig.pose().recorded, rig.pose().pose.frame], expected);
  });
}

test("switching scene during a search leaves nothing of it in the new recording", async (t) => {
  const rig = await openLive(t, { algorithm: "fmc", recording: 1 });
  rig.latency = 500;
  await rig.send("step");
  await rig.clock.pass(100);
  await rig.client.replaceRun({ type: "load", setup: setupOf({ ...YARD, name: "Next" }) });
  await rig.clock.pass(2000);
  const { length, decisions, head } = await rig.exported();
  assert.deepEqual([length, decisions, head.name], [1, [], "Next"]);
});

test("an opened run numbers its decisions on, though its last chunk was driven by hand", async (t) => {
  const rig = await openLive(t);
  await rig.runTo(30);
  const { decisions } = rig.status();
  await rig.send("drive", { action: new Float32Array(rig.pose().pose.action.length) });
  await rig.runTo(300);
  const file = await rig.ask("export-run", { format: "fgcrec" });
  const again = await openLive(t);
  await again.open({ file });
  assert.ok(decisions >= 5);
  assert.equal(again.status().decisions, decisions);
});

test("the run's whole length is known by the time that a past frame is first shown", async (t) => {
  const rig = await openLive(t);
  await rig.runTo(6);
  let lastWhenShown;
  rig.client.on("pose", () => {
    lastWhenShown = rig.timeline.last;
  });
  await rig.send("seek", { frame: 2 });
  assert.equal(lastWhenShown, (await rig.exported()).length - 1);
});

test("a late tick of playback does not pause a run that has been started", async (t) => {
  const rig = await openLive(t);
  await rig.runTo(12);
  await rig.send("seek", { frame: 2 });
  await rig.send("run");
  assert.equal(await rig.send("seek", { frame: 3, playback: true }), false);
  assert.equal(rig.status().running, true);
});

test("a past decision's tree is shown at its root, and a branch replays to its node", async (t) => {
  const rig = await openLive(t, { algorithm: "fmc", recording: 2 });
  await rig.runTo(24);
  await rig.send("show-tree", { index: 1 });
  const { decision, thinking } = rig.pastSearches.at(-1);
  assert.deepEqual([decision, rig.pose().pose.frame], [1, 6]);

  const { tree } = thinking;
  const node = tree.count - 3;
  const first = await rig.send("replay-branch", { tree, node });
  const { bodies } = rig.port.engine().world();
  const poses = [0, 1].flatMap((body) => bodies[body].slice(0, 2));
  assert.deepEqual(poses, [...tree.poses.subarray(4 * node, 4 * node + 4)]);
  const { first: from, count, terms } = await rig.send("samples", { first, count: 100 });
  assert.deepEqual([from, count], [first, 25]);
  assert.ok(Math.abs(terms.reduce((sum, term) => sum + term) - tree.returns[node]) < 1e-4);
  assert.equal(segments(rig.timeline).at(-1), `Search branch to node ${node}`);
  assert.equal((await rig.ask("verify")).status, "verified");
});

test("scrubbing shows the tree of the decision being played, once, and none after a cut", async (t) => {
  const rig = await openLive(t, { algorithm: "fmc", recording: 1 });
  await rig.runTo(24);
  await rig.send("continue", { frame: 3 });
  for (const frame of [0, 5, 6, 7, 11, 20, rig.timeline.last, 2]) await rig.send("seek", { frame });
  await rig.send("back-to-live");
  await rig.send("seek", { frame: 2 });
  const shown = rig.pastSearches.map((report) => report?.decision ?? null);
  assert.deepEqual(shown, [0, 1, 3, null, 0, 0]);
});

test("a run of an unknown controller opens with its weights, and going on forks it", async (t) => {
  const { engine, recording } = await eventfulRun();
  const rig = await openLive(t);
  await rig.open({ file: new Blob([await fileOf(recording)]) });
  const { id } = rig.timeline;
  assert.deepEqual(await rig.send("hash"), { frame: 601, hash: engine.hash() });
  assert.deepEqual(rig.port.engine().weights, engine.weights);
  await rig.send("continue", { frame: 100 });
  await rig.step();
  assert.deepEqual(rig.timeline.parent, { id, name: "Yard", frame: 100 });
  assert.equal((await rig.ask("verify")).status, "verified");
});

test("a run of physics 1 is continued with it, and so is a state of it", async (t) => {
  const old = await forge(await fileOf((await eventfulRun()).recording), () => {}, 1);
  const rig = await openLive(t);
  await rig.open({ file: new Blob([old]) });
  await rig.send("continue", { frame: 100 });
  await rig.step();
  assert.equal(rig.port.engine().physics, 1);
  for (const physics of [module.physicsVersion, 1]) {
    await rig.send("load-state", { bytes: new Engine(module, YARD, { physics }).snapshot() });
    await rig.step();
    assert.deepEqual(
      [rig.port.engine().physics, (await rig.ask("verify")).status],
      [physics, "verified"],
    );
  }
});

test("continuing a run of other physics begins a run that verifies", async (t) => {
  const old = await forge(await fileOf((await eventfulRun()).recording), () => {}, 0);
  const rig = await openLive(t);
  await rig.open({ file: new Blob([old]) });
  assert.equal((await rig.ask("verify")).status, "other-physics");
  await rig.send("continue", { frame: 100 });
  await rig.step();
  assert.deepEqual(
    [rig.timeline.parent.frame, (await rig.ask("verify")).status],
    [100, "verified"],
  );
});

test("the run before this one can be reopened", async (t) => {
  const rig = await openLive(t);
  await rig.runTo(12);
  const end = await rig.send("hash");
  await rig.client.replaceRun({ type: "load", setup: setupOf({ ...YARD, name: "Next" }) });
  assert.equal(rig.timeline.previous.name, "Yard");
  await rig.open({ previous: true });
  assert.deepEqual([await rig.send("hash"), rig.timeline.previous], [end, null]);
});

test("a run is unsaved until it is exported, and again once it has gone on", async (t) => {
  const rig = await openLive(t);
  await rig.step();
  await rig.send("continue", { frame: 2 });
  assert.deepEqual([rig.timeline.unsaved, rig.timeline.precious], [true, false]);
  await rig.exported();
  assert.equal(rig.timeline.unsaved, false);
  await rig.send("mark", { frame: 3, label: "Keep" });
  assert.deepEqual([rig.timeline.unsaved, rig.timeline.precious], [true, true]);
});

test("a state loads as a segment, from a batch too; a bad file changes nothing", async (t) => {
  const rig = await openLive(t);
  await rig.runTo(12);
  const end = await rig.send("hash");
  const other = new Engine(module, { ...YARD, size: [30, 16] }).snapshot();
  await assert.rejects(rig.send("load-state", { bytes: other }), /scene/);
  await assert.rejects(rig.open({ file: new Blob(["FGLR, but no more"]) }), /damaged/);
  await rig.step();
  const checkpoint = decodeCheckpoint(module, await rig.send("save-checkpoint"));
  const broken = { ...checkpoint, scene: JSON.stringify({ ...YARD, name: "Other" }), arrays: {} };
  await assert.rejects(rig.send("load-checkpoint", { checkpoint: broken }));
  assert.deepEqual([rig.timeline.name, segments(rig.timeline)], ["Yard", ["Start"]]);
  assert.ok((await rig.send("hash")).frame > end.frame);

  const batch = new Engine(module, YARD, { worlds: 3 });
  assert.equal(await rig.send("load-state", { bytes: batch.snapshot() }), 3);
  assert.equal((await rig.send("hash")).hash, batch.hash(0));
  assert.deepEqual(await rig.send("save-state", { row: rig.pose().pose.row }), batch.snapshot(0));
});

for (const algorithm of BUILT_IN) {
  test(`${algorithm} goes from the page to an episode and back, mid-search, with the same decisions`, async (t) => {
    const setup = setupOf(YARD, { algorithm });
    const straight = new Episode(module, { ...setup, maxFrames: 10_000 });
    const hashAfter = (decisions) => {
      while (straight.statistics.decisions < decisions) straight.advance();
      return straight.engine.hash();
    };

    const page = await openLive(t, { algorithm });
    await page.step();
    await page.send("advance-search");
    const saved = decodeCheckpoint(module, await page.send("save-checkpoint"));
    const episode = Episode.resume(module, saved, { maxFrames: 10_000 });
    while (episode.statistics.decisions < 3) episode.advance();
    assert.equal(episode.engine.hash(), hashAfter(3));

    episode.advance();
    const bytes = encodeCheckpoint(module, { ...episode.checkpoint(), scene: setup.scene });
    const again = await openLive(t, { algorithm: "random", seed: 99 });
    const checkpoint = decodeCheckpoint(module, bytes);
    await again.finish(again.client.replaceRun({ type: "load-checkpoint", checkpoint }));
    while (again.status().decisions < 6) await again.step();
    assert.equal((await again.send("hash")).hash, hashAfter(6));
  });
}

test("a checkpoint that is kept in the run resumes there", async (t) => {
  const rig = await openLive(t, { algorithm: "mppi" });
  await rig.step();
  await rig.send("save-checkpoint");
  await rig.step();
  const { hash } = await rig.send("hash");
  await rig.step();
  await rig.send("resume-checkpoint", { frame: 6 });
  await rig.step();
  assert.equal((await rig.send("hash")).hash, hash);
  assert.deepEqual(segments(rig.timeline), ["Start", "Checkpoint loaded"]);
});

test("a Wave population is saved, and goes on as it would have", async (t) => {
  const rig = await openLive(t, { algorithm: "fmc" });
  await rig.send("advance-wave");
  await rig.send("advance-wave");
  const checkpoint = decodeCheckpoint(module, await rig.send("save-checkpoint"));
  await rig.send("advance-wave");
  const again = await openLive(t, { seed: 99 });
  await again.finish(again.client.replaceRun({ type: "load-checkpoint", checkpoint }));
  assert.match(again.all("notice").at(-1).text, /Wave population was restored/);
  await again.send("advance-wave");
  assert.equal((await again.send("hash")).hash, (await rig.send("hash")).hash);
  assert.equal((await again.ask("verify")).status, "verified");
});

test("at the memory budget the run pauses and says so, and Continue here records anew", async (t) => {
  const { motionBytes } = BUDGETS;
  t.after(() => Object.assign(BUDGETS, { motionBytes }));
  BUDGETS.motionBytes = 1;
  const rig = await openLive(t, { algorithm: "random" });
  await rig.send("run");
  await rig.clock.pass(10_000);
  assert.deepEqual([rig.status().running, rig.frames.length], [false, 255]);
  assert.match(rig.all("notice").at(-1).text, /has filled its .* and has stopped/);
  await rig.step();
  assert.equal((await rig.ask("verify")).frames, 255);
  await rig.send("continue", { frame: 255 });
  await rig.step();
  assert.deepEqual([rig.timeline.parent.frame, (await rig.ask("verify")).frames], [255, 6]);
});

test("a change of controller begins a segment, or before the first frame names the run's", async (t) => {
  const rig = await openLive(t);
  for (const algorithm of ["cem", "mppi"]) {
    await rig.send("set-controller", setupOf(YARD, { algorithm }));
    await rig.step();
  }
  const run = await rig.exported();
  assert.equal(run.head.info.controller, "cem");
  assert.deepEqual(segments(run), ["Start", "Controller changed: mppi"]);
});

test("a change of settings alone is not called a change of controller", async (t) => {
  const rig = await openLive(t);
  const setup = setupOf(YARD, { algorithm: "cem" });
  for (const horizon of [4, 4, 2]) {
    await rig.send("set-controller", { ...setup, settings: { ...setup.settings, horizon } });
    await rig.step();
  }
  assert.deepEqual(segments(await rig.exported()), ["Start", "Planner settings changed"]);
});

test("a controller that cannot be checkpointed is refused by name", async (t) => {
  const create = ({ engine }) => ({
    begin() {},
    advance: () => true,
    result: () => ({ action: engine.neutralAction() }),
  });
  registerController("coasting", { label: "Coasting", create });
  const rig = await openLive(t, { algorithm: "coasting" });
  await assert.rejects(rig.send("save-checkpoint"), /"coasting"/);
});
