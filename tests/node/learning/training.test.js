// The evolution strategy: that it learns, and that nothing but its inputs changes a bit.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Engine,
  generateScene,
  loadModule,
  Policy,
  Training,
  trainingSettings,
} from "../../../index.js";
import { homing, module, SETTINGS, SHORT } from "./support.js";

function trained(scenes, settings, options = {}, on = module) {
  const training = new Training(on, scenes, { settings, ...options });
  training.advance(Number.POSITIVE_INFINITY);
  const result = { file: training.save(), curve: training.curve(), ...training.progress() };
  training.dispose();
  return result;
}

function endOfEpisode(scene, file) {
  const engine = new Engine(module, scene);
  const policy = new Policy(module, file);
  policy.play(engine, SETTINGS.episode_frames / policy.frames);
  return engine.world();
}

const QUICK = { ...SETTINGS, total_frames: SHORT, value_share: 0 };
const CIRCUITS = [1, 2, 3].map((seed) => generateScene("circuit", seed));
const LAPS = { total_frames: 150_000, population: 96, episode_frames: 300, value_share: 0 };

test("it learns what the terms, the hints and an engine's own parameters ask for", () => {
  const { problem } = homing();
  const miss = { away: { cost: "abs(drone.x - aim)" } };
  const posed = (parts) =>
    homing({ problem: { ...problem, parameters: { aim: { value: 20 } }, terms: {}, ...parts } });
  const reached = (scene, settings, model = scene) =>
    endOfEpisode(scene, trained([model], { ...QUICK, ...settings }).file).bodies[0][0];
  const start = new Engine(module, homing()).world().bodies[0][0];
  assert.ok(reached(posed({ terms: miss })) > 18);
  assert.ok(reached(posed({ hints: miss })) > 18);
  assert.equal(reached(posed({ hints: miss }), { hints: false }), start);
  const tuned = new Engine(module, posed({ terms: miss }));
  tuned.setParameters({ aim: 8 });
  assert.ok(reached(posed({ terms: miss }), {}, tuned) < 10);
});

test("where every frame costs, it does not learn to fail early", () => {
  const { problem } = homing();
  const terms = { time: { cost: "1" } };
  const scene = homing({ problem: { ...problem, terms, fail: { strayed: "drone.vx < -2" } } });
  assert.ok(!endOfEpisode(scene, trained([scene], QUICK).file).dead);
});

test("threads change no bit, and a seed does", async () => {
  const threaded = await loadModule({ threads: 3, timeoutMs: 120_000 });
  const { file } = trained(CIRCUITS, LAPS);
  assert.equal(trained(CIRCUITS, LAPS, { threads: 3 }, threaded).file, file);
  assert.notDeepEqual(
    JSON.parse(trained(CIRCUITS, LAPS, { seed: 8 }).file).layers,
    JSON.parse(file).layers,
  );
});

test("saving and resuming, in the middle of generations too, changes no bit", () => {
  let training = new Training(module, CIRCUITS, { settings: LAPS, seed: 2 ** 32 - 1 });
  let resumed = 0;
  for (let slice = 1; !training.advance(); slice++) {
    if (slice % 5 > 0) continue;
    const saved = training.save();
    training.dispose();
    training = new Training(module, CIRCUITS, { saved });
    resumed++;
  }
  assert.ok(resumed > 2);
  assert.equal(training.save(), trained(CIRCUITS, LAPS, { seed: 2 ** 32 - 1 }).file);
});

test("a long training's curve keeps to 512 points, across a resumption", () => {
  const settings = { ...QUICK, episode_frames: 4, total_frames: 100_000 };
  const whole = trained([homing()], settings);
  assert.ok(whole.generation > 1024 && whole.curve.length <= 512 && whole.curve.length > 256);
  assert.ok(whole.curve.every(({ frames }, i) => i === 0 || frames > whole.curve[i - 1].frames));
  assert.equal(whole.curve.at(-1).frames, whole.frames);
  const part = new Training(module, [homing()], { settings });
  for (let generation = 0; generation < 513; generation++) part.advance();
  assert.equal(trained([homing()], {}, { saved: part.save() }).file, whole.file);
});

test("a plain policy is trained on in its own shape and normalisation", () => {
  const { training: _, ...plain } = JSON.parse(trained([homing()], QUICK).file);
  const { file, settings } = trained([homing()], { ...QUICK, hidden: 9 }, { saved: plain });
  const tuned = JSON.parse(file);
  assert.equal(settings.hidden, SETTINGS.hidden);
  assert.ok(Math.abs(tuned.mean[0] - plain.mean[0]) < 1e-5);
  assert.notDeepEqual(tuned.layers, plain.layers);
});

test("the table gives the defaults that a scene is trained with", () => {
  const table = Object.entries(trainingSettings(module, CIRCUITS[0]));
  const { settings } = new Training(module, CIRCUITS).progress();
  assert.deepEqual(Object.fromEntries(table.map(([name, row]) => [name, row.default])), settings);
  assert.ok(settings.guidance > 0);
});

test("wrong settings, scenes and states are refused by name", () => {
  const saved = JSON.parse(trained([homing()], QUICK).file);
  saved.training.state.squares.pop();
  const cases = [
    [[homing()], { settings: { hiden: 3 } }, /Training has no setting "hiden".*"hidden"/],
    [[homing()], { settings: { walkers: 3 } }, /no setting "walkers"/],
    [[homing()], { settings: { population: 1 } }, /population is 1/],
    [[], {}, /1 to 64 scenes/],
    [[CIRCUITS[0], homing()], {}, /Scene 2: .*"throttle"/],
    [[{ bodies: [{ position: [5, 5] }] }], {}, /0 channels/],
    [[homing()], { saved }, /training.state.squares/],
  ];
  for (const [scenes, options, message] of cases) {
    assert.throws(() => new Training(module, scenes, options), message);
  }
});

test("a saved training may be given as its file's bytes", () => {
  const { file } = trained([homing()], QUICK);
  assert.equal(trained([homing()], {}, { saved: Buffer.from(file) }).file, file);
});
