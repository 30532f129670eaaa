import assert from "node:assert/strict";
import { test } from "node:test";
import * as fgc from "../../../index.js";
import { COAST, cliff, field } from "../small-scenes.js";

const module = await fgc.loadModule();
const SMALL = { walkers: 16, horizon: 6 };
const play = (options) => fgc.runEpisode({ scene: field(), algorithm: "forward", ...options });
const timeless = ({ planningMs, ...rest }) => rest;

const roots = [];
fgc.registerController("coast", COAST);
fgc.registerController("forward", {
  create: () => ({
    begin: (root) => roots.push(root),
    advance: () => true,
    result: () => ({ action: [1, 0, 0] }),
  }),
});
fgc.registerController("spendthrift", {
  worlds: () => 4,
  create: ({ engine }) => ({
    begin: (root) => engine.broadcast(root),
    advance: () => !engine.step(engine.neutralAction(), 5),
    result: () => ({}),
  }),
});

test("the episode stops on the very frame of the goal, and its actions lead to its hash", async () => {
  const result = await play({ seed: 11, settings: { frames: 50 } });
  const engine = new fgc.Engine(module, field(), { seed: 11 });
  let reward = 0;
  while (engine.world(0).counters.gates < 1) reward += engine.step([1, 0, 0], 1).rewards[0];
  const frames = engine.world(0).tick;
  assert.deepEqual([result.success, result.frames, result.reward], [true, frames, reward]);
  assert.deepEqual(
    result.actions.map((each) => each.frames),
    [50, frames - 50],
  );
  assert.equal(result.hash, engine.hash(0));
  assert.ok(Math.abs(result.effort - frames / 60) < 1e-5);
});

test("it stops at the frame limit, within an action", async () => {
  const { outcome, frames, decisions } = await play({ maxFrames: 8 });
  assert.deepEqual([outcome, frames, decisions], ["limit", 8, 2]);
});

test("without a goal it is survival, and death on the last frame is no success", async () => {
  const scene = cliff(60);
  const { frames, outcome, wallFrames } = await play({ scene, maxFrames: 100 });
  assert.deepEqual([outcome, wallFrames], ["death", 1]);
  assert.equal((await play({ scene, maxFrames: frames })).success, false);
  assert.equal((await play({ scene, maxFrames: frames - 1 })).success, true);
});

test("a root's counters count, but survival and reward start afresh", async () => {
  const engine = new fgc.Engine(module, field());
  engine.step([1, 0, 0], 80);
  const done = await play({ root: engine.snapshot() });
  assert.deepEqual([done.success, done.frames, done.actions], [true, 0, []]);
  const goal = { metric: "survival", target: 10 };
  assert.equal((await play({ root: engine.getRow(0), goal })).frames, 10);
});

test("a registered metric sees the world and the episode", async () => {
  fgc.registerEvaluationMetric("east", ({ world }, { frames }) =>
    frames ? world.bodies[0][0] : 0,
  );
  const { success, score } = await play({ goal: { metric: "east", target: 20 } });
  assert.ok(success && score >= 20 && score < 20.3);
  fgc.registerEvaluationMetric("broken", () => undefined);
  await assert.rejects(play({ goal: { metric: "broken", target: 1 } }), /"broken" gave undefined/);
});

test("bad options are refused by name", async () => {
  await assert.rejects(play({ goal: { metric: "gate", target: 1 } }), /goal.metric.*mean "gates"/);
  await assert.rejects(play({ goal: { metric: "gates", target: 0 } }), /goal.target/);
  await assert.rejects(play({ maxFrames: 0 }), /maxFrames/);
  await assert.rejects(play({ budget: 0 }), /budget/);
  const rocket = field({ bodies: [{ controlled: true, position: [5, 5] }] });
  await assert.rejects(play({ planningScene: rocket }), /planningScene/);
  await assert.rejects(play({ planningScene: field({ pickups: [] }) }), /planningScene/);
});

test("the scene's recommended settings apply unless they are declined", async () => {
  const scene = field({ controller_defaults: { algorithm: "fmc", fmc: { walkers: 9 } } });
  const options = { scene, algorithm: undefined, maxFrames: 1 };
  assert.equal((await play(options)).settings.walkers, 9);
  assert.equal((await play({ ...options, recommended: false })).settings.walkers, 128);
});

test("blind rollouts get the same world with other random draws", async () => {
  const rowsSeen = async (blind) => {
    roots.length = 0;
    await play({ blind, maxFrames: 12 });
    const engine = new fgc.Engine(module, field());
    return roots.map((root) => {
      engine.restore(root);
      return { row: engine.getRow(0), world: engine.world(0) };
    });
  };
  const [sighted, blind] = [await rowsSeen(false), await rowsSeen(true)];
  assert.deepEqual(blind[1].world, sighted[1].world);
  assert.notDeepEqual(blind[1].row, sighted[1].row);
});

test("a planning scene changes the plans and not the world", async () => {
  const planningScene = field();
  planningScene.bodies[0].mass = 4;
  const options = { algorithm: "fmc", settings: SMALL, maxFrames: 30 };
  const misled = await play({ ...options, planningScene });
  assert.notEqual(misled.hash, (await play(options)).hash);
  const engine = new fgc.Engine(module, field());
  for (const { action, frames } of misled.actions) engine.step(action, frames);
  assert.equal(engine.hash(0), misled.hash);
});

test("the budget binds every controller, even one that ignores it", async () => {
  for (const algorithm of ["fmc", "wave-jump", "icem", "predictive", "spendthrift"]) {
    const options = { algorithm, settings: { walkers: 16, horizon: 8 }, maxFrames: 60, budget: 70 };
    const { simulatorFrames, frames } = await play(options);
    assert.ok(simulatorFrames > 0 && simulatorFrames <= 70 * (frames + 6), algorithm);
  }
  const starved = await play({ algorithm: "spendthrift", maxFrames: 60, budget: 70 });
  assert.equal(starved.simulatorFrames, 70 * 60);
  assert.match(starved.warnings[0], /budget ran out/);
});

test("every controller resumes to the same episode, from within a search or after one", () => {
  const scene = JSON.stringify(field());
  const finish = (episode) => {
    while (!episode.advance());
    return timeless(episode.result());
  };
  for (const algorithm of ["random", "fmc", "wave-jump", "cem", "icem", "mppi", "predictive"]) {
    const options = { scene, algorithm, settings: SMALL, maxFrames: 40 };
    const expected = finish(new fgc.Episode(module, options));
    const episode = new fgc.Episode(module, options);
    do {
      const checkpoint = { ...episode.checkpoint(), scene };
      const resumed = fgc.Episode.resume(module, checkpoint, { maxFrames: 40 });
      assert.deepEqual(finish(resumed), expected, algorithm);
      resumed.dispose();
    } while (!episode.advance());
  }
});

test("an aborted episode rejects", async () => {
  const stop = new AbortController();
  const endless = { algorithm: "coast", maxFrames: 2e9, signal: stop.signal };
  await assert.rejects(play({ ...endless, onProgress: () => stop.abort() }), {
    name: "AbortError",
  });
});
