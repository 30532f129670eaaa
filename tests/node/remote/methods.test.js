import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createEngine, loadModule, runEpisode } from "../../../index.js";
import { openLocal } from "../../../tools/cli/remote/local.js";
import { fillMethods } from "../../../tools/scene-reference/methods.js";
import { METHODS } from "../../../web/remote/methods.js";
import { inProject, scratchFolder } from "../../paths.js";
import { madeUpPolicy } from "../controllers/made-up-policy.js";
import { cliff, field } from "../small-scenes.js";
import { assertVerifies, CHANGES, gallery, SMALL, yard } from "./support.js";

async function open(t, scene, folder = scratchFolder(t)) {
  const remote = await openLocal({ folder });
  t.after(() => remote.close());
  const first = scene && (await remote.call("open", { scene, seed: 5 }));
  return { remote, call: remote.call, first, folder };
}

test("the manual's table is that of the methods", () => {
  const page = readFileSync(inProject("docs/do/remote.md"), "utf8");
  assert.equal(page, fillMethods(page), "Run make scene-reference.");
  for (const name of Object.keys(METHODS)) assert.ok(page.includes(`| **\`${name}\`** |`), name);
});

test("the recording verifies after every kind of call, and so does its file", async (t) => {
  const { remote, call } = await open(t, yard());
  await assertVerifies(remote, "open");
  for (const [method, given] of CHANGES) {
    await call(method, given);
    await assertVerifies(remote, method);
  }
  await call("shove", { body: "drone", x: 2 });
  const { hash } = await call("observe");
  for (const path of ["run.fgcrec", "run.fgclab"]) {
    await call("save", { path });
    assert.equal((await call("verify", { path })).hash, hash);
  }
});

test("looking, forking and saving change nothing of what a run goes on to do", async (t) => {
  const [plain, watched] = [await open(t, yard()), await open(t, yard())];
  const looks = [
    ["observe", { include: ["world", "readouts", "inputs"] }],
    ["describe", { scene: "resolved" }],
    ["evaluate", { formula: "drone.x" }],
    ["fork", { futures: [[{ action: [1, 1, 1], frames: 20 }]] }],
    ["snapshot", { path: "now.fgcs" }],
    ["save", { path: "now.csv" }],
    ["draw", { poses: 2 }],
    ["wait", {}],
    ["stop", {}],
  ];
  for (const [method, given] of CHANGES.filter(([name]) => name !== "restore")) {
    for (const look of looks) await watched.call(...look);
    await Promise.all([plain.call(method, given), watched.call(method, given)]);
    assert.equal((await watched.call("snapshot")).hash, (await plain.call("snapshot")).hash);
  }
});

test("a bad call gets the standard code, names its cause and changes nothing", async (t) => {
  const { call } = await open(t);
  await assert.rejects(call("observe"), { code: -32001 });
  const foreign = await call("open", { scene: cliff() }).then(() => call("snapshot"));
  await call("open", { scene: yard() });
  await call("run", { frames: 8, ...SMALL });
  const state = async () => [
    await call("observe"),
    await call("describe", { scene: "authored" }),
    await call("plan"),
    await call("save", { format: "fgclab" }),
  ];
  await call("observe");
  const before = await state();
  const refusals = [
    ["step", { acton: [] }, /Did you mean "action"/],
    ["step", [[0, 0, 0], 2], /params must be object/],
    ["step", { action: [0, 0] }, /array of 3 numbers/],
    ["step", { action: [0, 0, "1"] }, /action.2 must be number/],
    ["step", { action: [0, 0, Infinity] }, /action.2/],
    ["step", { frames: 1.5 }, /frames must be integer/],
    ["step", { frames: 0 }, /frames must be >= 1/],
    ["step", { until: "drone.z > 1" }, /^until: /],
    ["open", {}, /scene is missing/],
    ["open", { scene: "harvset" }, /Did you mean "harvest"/],
    ["open", { scene: { ...yard(), size: "big" } }, /size/],
    ["open", { scene: yard(), parameters: { pod: 1 } }, /no parameter "pod"/],
    ["open", { scene: yard(), physics: 99 }, /physics/],
    ["edit", { scene: cliff() }, /./],
    ["run", { controller: "mpi" }, /mppi/],
    ["run", { controller: "mppi", until: "(" }, /^until: /],
    ["run", { controller: "mppi", goal: { metric: "gate", target: 1 } }, /"gates"/],
    ["plan", { settings: { walkers: -1 } }, /walkers/],
    ["shove", { body: "dron" }, /Did you mean "drone"/],
    ["shove", { body: 2 }, /body/],
    ["shove", { body: 0, x: 1e300 }, /finite/],
    ["set", { weights: { near: 2 }, parameters: { pod: 1 } }, /no parameter "pod"/],
    ["set", { weights: { near: 2 }, bodies: { drone: { x: 1e300 } } }, /./],
    ["set", { hints: { slow: 3 }, joints: { knee: { q: 1 } } }, /no joint "knee"/],
    ["set", JSON.parse('{"variables":{"__proto__":1}}'), /no variable/],
    ["restore", {}, /one of/],
    ["restore", { frame: 99 }, /no frame 99/],
    ["restore", { snapshot: "?" }, /base64/],
    ["restore", { snapshot: foreign.snapshot }, /scene/],
    ["fork", { futures: [[{ frames: 1e6 }], [{}]] }, /limit/],
    ["evaluate", { formula: "1 +" }, /column/],
    ["save", {}, /path is missing/],
    ["save", { path: "." }, /not an ordinary file/],
    ["save_scene", { path: "bad.json", scene: { bodies: 3 } }, /bodies/],
    ["verify", { path: "absent.fgcrec" }, /no such file/],
    ["draw", { to: 99 }, /to/],
  ];
  for (const [method, given, message] of refusals) {
    await assert.rejects(call(method, given), { code: -32602, message }, JSON.stringify(given));
  }
  for (const method of ["stpe", "constructor", "noteControl"]) {
    await assert.rejects(call(method), { code: -32601 });
  }
  assert.deepEqual(await state(), before);
});

test("run, in any pieces, and stepping each plan, both play the episode of fgc run", async (t) => {
  const { controller: algorithm, settings } = SMALL;
  const episode = await runEpisode({ scene: field(), seed: 5, algorithm, settings });
  const whole = await (await open(t, field())).call("run", SMALL);
  assert.deepEqual([whole.stopped, whole.hash, whole.goal.met], ["goal", episode.hash, true]);
  assert.equal(whole.reward, episode.reward);

  const pieces = await open(t, field());
  assert.equal((await pieces.call("run", { frames: 7, ...SMALL })).stopped, "frames");
  assert.equal((await pieces.call("run", { tick: 20 })).tick, 20);
  assert.equal((await pieces.call("run", { goal: true })).hash, episode.hash);

  const asked = await open(t, field());
  let now = asked.first;
  while (now.tick < episode.frames) {
    const { action, frames } = await asked.call("plan", SMALL);
    now = await asked.call("step", { action, frames: Math.min(frames, episode.frames - now.tick) });
  }
  assert.equal(now.hash, episode.hash);
});

test("an observation has the events and the terms since the last one", async (t) => {
  const { call } = await open(t, yard());
  const passed = await call("step", { action: [1, 0, 0], frames: 600, until: "drone.x > 16" });
  assert.equal(passed.stopped, "until");
  assert.equal(passed.variables.count, passed.tick);
  assert.match(passed.events.map(({ label }) => label).join(), /drone passed gate 1/);
  const sum = Object.values(passed.terms).reduce((a, b) => a + b);
  assert.ok(passed.terms.near < 0 && Math.abs(sum - passed.reward) < 0.01);

  const again = await call("step", { frames: 9, until: "drone.x > 16" });
  assert.deepEqual([again.hash, again.events, again.reward], [passed.hash, [], 0]);
});

test("a dead world stays where it is until it is restored", async (t) => {
  const { call, first } = await open(t, cliff(60));
  const dead = await call("step", { frames: 100 });
  assert.deepEqual([dead.stopped, dead.death.cause], ["death", "wall"]);
  assert.equal((await call("run", { frames: 5 })).frame, dead.frame);
  await assert.rejects(call("plan"), { code: -32000 });
  assert.equal((await call("restore", { frame: 0 })).hash, first.hash);
  assert.equal((await call("step")).tick, 1);
});

test("set places joints as the engine does, and wakes a sleeping body", async (t) => {
  const cartpole = await open(t, "cartpole");
  const engine = await createEngine(gallery("cartpole"), { seed: 5 });
  t.after(() => engine.dispose());
  engine.setJoints(0, { hinge: [0.25, engine.world(0).joints[1][1]] });
  assert.equal(
    (await cartpole.call("set", { joints: { hinge: { q: 0.25 } } })).hash,
    engine.hash(0),
  );
  await assert.rejects(cartpole.call("set", { bodies: { pole: { x: 1 } } }), /follows its joints/);

  const { call } = await open(t, field({ bodies: [...field().bodies, { position: [20, 5] }] }));
  const isAsleep = ({ world }) => world.bodyStates[1].asleep;
  assert.ok(isAsleep(await call("step", { frames: 120, include: ["world"] })));
  assert.equal((await call("set", { bodies: { body1: { x: 22 } } })).bodies.body1.x, 22);
  assert.ok(!isAsleep(await call("observe", { include: ["world"] })));
});

test("a fork's future is what stepping gives, and its snapshot can be gone on from", async (t) => {
  const { call } = await open(t, yard());
  await call("set", { weights: { near: 2 }, parameters: { pad: 30 } });
  const steps = [{ action: [1, 0, 0], frames: 7 }, { action: [0, 1, 0] }];
  const { futures } = await call("fork", { futures: [[], steps, [steps[0]]] });
  assert.equal(futures[0].hash, (await call("observe")).hash);
  const stepped = await call("step", steps[0]);
  assert.equal(futures[2].hash, stepped.hash);
  assert.ok(Math.abs(futures[2].terms.near - stepped.terms.near) < 0.01);

  const onward = await call("fork", { futures: [[steps[1]]], snapshot: futures[2].snapshot });
  assert.equal(onward.futures[0].hash, futures[1].hash);
  assert.equal((await call("restore", { snapshot: futures[1].snapshot })).hash, futures[1].hash);
});

test("stop interrupts a run, whether or not it has begun", async (t) => {
  const { remote, call } = await open(t, field());
  for (const wait of [0, 30]) {
    const running = call("run", { frames: 1e6, ...SMALL });
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    await call("stop");
    assert.equal((await running).stopped, "interrupted");
  }
  assert.equal((await call("step", { frames: 300 })).stopped, "frames");
  await assertVerifies(remote);
});

test("a scene with nothing to control can be stepped", async (t) => {
  const { call } = await open(t, {
    size: [9, 9],
    bodies: [{ position: [4, 4], velocity: [1, 0] }],
  });
  assert.ok((await call("step", { frames: 6 })).bodies.body0.x > 4);
});

test("a planner that cannot be made stops run, which says why, and not step", async (t) => {
  const advice = { algorithm: "icem", icem: { walkers: 8192, horizon: 4096 } };
  const bodies = Array.from({ length: 4 }, (_, i) => ({
    controlled: true,
    position: [8, 4 + 6 * i],
  }));
  const { call } = await open(t);
  call("open", { scene: field({ bodies, controller_defaults: advice }) });
  assert.equal((await call("step", { frames: 300 })).tick, 300);
  await assert.rejects(call("run"), { code: -32000, message: /Lower walkers/ });
  assert.equal((await call("run", { frames: 6, ...SMALL })).tick, 306);
});

test("no path leaves the folder, by its name or by a link", async (t) => {
  const outer = scratchFolder(t);
  const inner = join(outer, "lab");
  mkdirSync(inner);
  writeFileSync(join(outer, "private.json"), JSON.stringify(field()));
  symlinkSync(outer, join(inner, "door"));
  symlinkSync(join(outer, "private.json"), join(inner, "window.json"));
  symlinkSync(join(outer, "made"), join(inner, "dangling"));
  const { call } = await open(t, field(), inner);
  const outside = { code: -32602, data: { reason: "outside_folder" } };
  const paths = [
    "../private.json",
    join(outer, "private.json"),
    "door/private.json",
    "window.json",
  ];
  for (const path of [...paths, "../lab2/new", "door/new/deeper", "a/../../new"]) {
    await assert.rejects(call("open", { scene: path }), outside, path);
    for (const method of ["save", "save_scene", "snapshot", "restore", "verify", "draw"]) {
      await assert.rejects(call(method, { path }), outside, `${method} ${path}`);
    }
  }
  for (const path of ["dangling", "dangling/new"]) await assert.rejects(call("save", { path }));
  assert.ok(!existsSync(join(outer, "made")));
  await call("save_scene", { path: "..dots.json" });
  assert.ok((await call("check", { scene: "door/lab/..dots.json" })).valid);
});

test("a new policy acts at its own rate, unless frames are given with it", async (t) => {
  const { call } = await open(t, yard());
  const module = await loadModule();
  const policy = (frames) => madeUpPolicy(module, yard(), { frames });
  const framesUnder = async (choice) => {
    await call("run", { ...choice, frames: 1 });
    return (await call("describe")).settings.frames;
  };
  assert.equal(await framesUnder({ controller: "policy", settings: { policy: policy(4) } }), 4);
  assert.equal(await framesUnder({ settings: { policy: policy(3) } }), 3);
  assert.equal(await framesUnder({ settings: { policy: policy(2), frames: 5 } }), 5);
  assert.equal(await framesUnder(SMALL), SMALL.settings.frames);
  assert.equal(await framesUnder({ settings: { policy: policy(2) } }), 2);
  assert.equal(await framesUnder({ settings: { frames: 7 } }), 7);
  assert.equal(await framesUnder({ settings: { walkers: 16 } }), 7);
});
