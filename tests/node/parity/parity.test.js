// The same bits on every build, at any thread count, in any lane and any size of batch.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { loadModule } from "../../../index.js";
import { inProject, scratchFolder } from "../../paths.js";
import { crowdedScene } from "../physics/random-scenes.js";
import { EPISODES, SCENES } from "./scenes.js";
import {
  batch,
  jointHash,
  planNatively,
  planOnModule,
  playNatively,
  playOnModule,
  runNative,
  STREAMS,
} from "./script.js";

const readJson = (...path) => JSON.parse(readFileSync(inProject(...path), "utf8"));
const pins = readJson("tests/fixtures/parity.json");
const catalog = readJson("scenarios/catalog.json");
const serial = await loadModule();
const threaded = await loadModule({ threads: 5, timeoutMs: 120_000 });

/** The engine keeps a small step on one thread. This many bodies in a batch make it share. */
const BODIES_TO_SHARE = 600;
const RANDOM_SCENES = Number(process.env.FGC_PARITY_SCENES ?? 24);

const outcomesOf = (worlds) => worlds.map(({ outcome }) => outcome);

function sceneFile(t, scene) {
  const file = join(scratchFolder(t), "scene.json");
  writeFileSync(file, JSON.stringify(scene));
  return file;
}

/** Each build plays `streams` on `threads` threads, and gives an outcome per world. */
function buildsFor(t, scene) {
  const file = sceneFile(t, scene);
  const { channels } = serial.describe(scene);
  const wasm = (module) => (streams, threads) =>
    outcomesOf(playOnModule(module, scene, streams, threads));
  const native = (variant) => (streams, threads) =>
    playNatively(variant, file, channels, streams, threads);
  return {
    serial: wasm(serial),
    threaded: wasm(threaded),
    native: native("native"),
    "one-lane": native("one-lane"),
  };
}

function assertAgreement(t, scene, expected, runs) {
  const builds = buildsFor(t, scene);
  for (const [build, streams, threads] of runs) {
    assert.deepEqual(
      builds[build](streams, threads),
      streams.map((stream) => expected[stream]),
      `the ${build} build differs on ${scene.name ?? "this scene"} with ${streams.length} worlds on ${threads} threads`,
    );
  }
}

test("the builds under test are the different builds that they claim to be", () => {
  const rate = ["rate", inProject("scenarios/racing.json"), "--worlds", 1, "--rollouts", 1];
  assert.equal(runNative("one-lane", rate)[0].lanes, 1);
  assert.ok(runNative("native", rate)[0].lanes >= 4);
  assert.deepEqual([serial.backend, threaded.backend], ["serial", "threaded"]);
  assert.equal(serial.physicsVersion, pins.physics);
});

describe("stepping", () => {
  for (const [name, { scene, shows }] of Object.entries(SCENES)) {
    test(`${name} has its pinned hash on every build, lane and thread count`, (t) => {
      const worlds = playOnModule(serial, scene, batch(STREAMS));
      const expected = outcomesOf(worlds);
      const missing = shows.filter((event) => !worlds.some(({ seen }) => seen[event]));
      assert.deepEqual(missing, [], "the scene no longer exercises what it is here for");
      assert.equal(new Set(expected.map(({ hash }) => hash)).size, STREAMS);
      const wide = Math.ceil(BODIES_TO_SHARE / scene.bodies.length);
      assertAgreement(t, scene, expected, [
        ["one-lane", batch(STREAMS), 1],
        ["one-lane", batch(wide, 4), 2],
        ["native", batch(1), 1],
        ["native", batch(33, 5), 1],
        ["native", batch(wide + 1, 2), 3],
        ["native", batch(wide + 2, 9), 64],
        ["serial", batch(1), 1],
        ["serial", batch(18, 7), 1],
        ["threaded", batch(wide + 3, 3), 2],
        ["threaded", batch(wide + 4, 10), 5],
      ]);
      assert.equal(jointHash(worlds), pins.steps[name], "if the change is meant, run `make pin`");
    });
  }

  // Presets are free to change, so they are compared but not pinned.
  const shipped = [...catalog.presets, ...catalog.problems, ...catalog.circuits];
  for (const file of new Set(shipped.map(({ file }) => file))) {
    test(`scenarios/${file} has one hash on every build`, (t) => {
      const scene = readJson("scenarios", file);
      assertAgreement(t, scene, outcomesOf(playOnModule(serial, scene, batch(STREAMS))), [
        ["one-lane", batch(3), 1],
        ["native", batch(STREAMS, 4), 2],
        ["threaded", batch(5, 8), 2],
      ]);
    });
  }

  test(`${RANDOM_SCENES} random crowded scenes have one hash each on every build`, (t) => {
    for (let seed = 0; seed < RANDOM_SCENES; seed++) {
      const scene = { ...crowdedScene(seed), name: `random scene ${seed}` };
      assertAgreement(t, scene, outcomesOf(playOnModule(serial, scene, batch(STREAMS))), [
        ["one-lane", batch(STREAMS), 1],
        ["native", batch(STREAMS, seed), 1],
        ["threaded", batch(3, seed), 2],
      ]);
    }
  });

  test("the comparison notices a mass that is one float32 step off", (t) => {
    const { scene } = SCENES.lap;
    const planted = { ...scene, bodies: [{ ...scene.bodies[0], mass: 1 + 2 ** -23 }] };
    const expected = outcomesOf(playOnModule(serial, scene, batch(1)));
    assert.throws(() => assertAgreement(t, planted, expected, [["native", [0], 1]]), /differs/);
  });
});

describe("a whole FMC episode", () => {
  const essentials = ({ success, frames, reward, wallFrames, simulatorFrames, hash, actions }) => ({
    ...{ success, frames, reward, wallFrames, simulatorFrames, hash, actions },
  });

  for (const name of Object.keys(EPISODES)) {
    test(`on ${name} has its pinned hash on every build and thread count`, async (t) => {
      const file = sceneFile(t, SCENES[name].scene);
      const expected = essentials(await planOnModule(serial, name));
      assert.ok(expected.actions.length > 3);
      assert.deepEqual(essentials(await planOnModule(threaded, name, 2)), expected);
      assert.deepEqual(essentials(await planOnModule(threaded, name, 5)), expected);
      assert.deepEqual(essentials(planNatively("one-lane", file, name)), expected);
      assert.deepEqual(essentials(planNatively("native", file, name)), expected);
      assert.deepEqual(essentials(planNatively("native", file, name, 3)), expected);
      assert.equal(expected.hash, pins.episodes[name], "if the change is meant, run `make pin`");
    });
  }
});
