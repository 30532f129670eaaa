import assert from "node:assert/strict";
import { test } from "node:test";
import { registerController } from "../../../controllers/index.js";
import { RunClient } from "../../../web/live/client.js";
import { module, openRig, preset, setupOf } from "./rig.js";

const racing = preset("racing");

test("the page drops events and replies of a run that it has replaced", async () => {
  const sent = [];
  const client = new RunClient((message) => sent.push(message));
  const heard = [];
  client.on("progress", ({ fraction }) => heard.push(fraction));
  const early = client.send({ type: "hash" });
  const load = client.replaceRun({ type: "load" });
  for (const [index, { id, revision }] of sent.entries()) {
    client.receive({ type: "progress", fraction: index, revision });
    client.receive({ type: "reply", id, value: index, revision });
  }
  await assert.rejects(early, { code: "stale" });
  assert.equal(await load, 1);
  assert.deepEqual(heard, [1]);
});

test("a scene switch during a search leaves no trace of that search", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  rig.latency = 500;
  await rig.send("run");
  await rig.clock.pass(100);
  await rig.finish(rig.client.replaceRun({ type: "load", setup: setupOf(preset("ants")) }));
  await rig.clock.pass(2000);
  assert.deepEqual([rig.frames, rig.all("search"), rig.all("notice")], [[], [], []]);
  assert.equal(rig.status().running, false);
});

test("a refused scene leaves the run running, and the page still hears of it", async (t) => {
  const rig = await openRig(t, setupOf(racing));
  await rig.send("run");
  const setup = { ...setupOf(racing), scene: '{"bodies":[{"mass":0}]}' };
  await assert.rejects(rig.finish(rig.client.replaceRun({ type: "load", setup })), /mass/);
  await rig.clock.pass(1000);
  assert.ok(rig.all("pose").at(-1).pose.frame > 50);
});

test("a controller that throws pauses the run with its message, and another can take over", async (t) => {
  const advance = () => {
    throw new Error("Out of ideas.");
  };
  registerController("faulty", { create: () => ({ begin() {}, advance, result() {} }) });
  const rig = await openRig(t, setupOf(racing, { algorithm: "faulty" }));
  await rig.send("run");
  await rig.clock.pass(100);
  assert.deepEqual(
    rig.all("notice").map(({ text }) => text),
    ["Out of ideas."],
  );
  assert.equal(rig.status().running, false);
  await rig.send("set-controller", setupOf(racing));
  await rig.step();
  assert.equal(rig.frames.length, 6);
});

test("a death ends the run on its frame", async (t) => {
  const bodies = [{ controlled: true, position: [18, 10], velocity: [40, 0] }];
  const rig = await openRig(
    t,
    setupOf({ size: [24, 20], physics: { lethal_walls: true }, bodies }),
  );
  await rig.send("run");
  await rig.clock.pass(2000);
  assert.deepEqual([rig.status().dead, rig.status().running], [true, false]);
  assert.equal(rig.frames.length, rig.port.engine().world(0).tick);
  await assert.rejects(rig.send("run"), /ended/);
});

test("an extension that throws pauses the run", async (t) => {
  const onFrame = () => {
    throw new Error("The disk is full.");
  };
  const rig = await openRig(t, setupOf(racing), { extensions: [() => ({ onFrame })] });
  await rig.send("run");
  await rig.clock.pass(1000);
  assert.equal(rig.frames.length, 1);
  assert.equal(rig.all("notice")[0].text, "The disk is full.");
});

test("memory levels off over 200 scene switches and a swarm that grows and shrinks", async (t) => {
  const setups = ["racing", "ants", "harvest", "tandem"].map((id) => setupOf(preset(id)));
  const rig = await openRig(t, setups[0]);
  const { native } = module;
  const sizes = [];
  for (let change = 1; change <= 200; change++) {
    await rig.finish(rig.client.replaceRun({ type: "load", setup: setups[change % 4] }));
    if (change % 20 === 0) {
      await rig.send("run");
      await rig.send("set-controller", setupOf(racing, { algorithm: "fmc", walkers: 4096 }));
      await rig.runTo(12);
      sizes.push(native.u8.length);
    }
  }
  assert.equal(sizes.at(-1), sizes[2]);
});
