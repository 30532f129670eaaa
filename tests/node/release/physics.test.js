// Physics 1 can still be chosen, gives the bits that it gave, and travels with what is saved.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Engine, Episode, loadModule } from "../../../index.js";
import { describeState } from "../../../wasm/formats.js";
import { decodeCheckpoint, encodeCheckpoint } from "../../../web/recording/checkpoint.js";
import { inProject } from "../../paths.js";
import { SCENES } from "../parity/scenes.js";
import { batch, jointHash, planOnModule, playOnModule, STREAMS } from "../parity/script.js";

const module = await loadModule();
const pins = JSON.parse(readFileSync(inProject("tests/fixtures/release-1/parity.json"), "utf8"));
const { scene } = SCENES.lap;

test("physics 1 steps and plans to the first release's parity hashes", async () => {
  for (const [name, hash] of Object.entries(pins.steps)) {
    const worlds = playOnModule(module, SCENES[name].scene, batch(STREAMS), 1, 1);
    assert.equal(jointHash(worlds), hash, name);
  }
  for (const [name, hash] of Object.entries(pins.episodes)) {
    assert.equal((await planOnModule(module, name, 1, 1)).hash, hash, name);
  }
});

test("an engine starts with the newest physics, and refuses one that does not exist", () => {
  assert.equal(new Engine(module, scene).physics, module.physicsVersion);
  for (const physics of [0, module.physicsVersion + 1, 1.5, "1"]) {
    assert.throws(() => new Engine(module, scene, { physics }), /physics/);
  }
});

test("a snapshot names its physics, and the engine that takes it changes to that", () => {
  const old = new Engine(module, scene, { physics: 1 }).snapshot();
  assert.equal(describeState(module, old).physics, 1);
  for (const take of ["restore", "broadcast"]) {
    const engine = new Engine(module, scene);
    const own = engine.snapshot();
    engine[take](old);
    assert.equal(engine.physics, 1);
    engine[take](own);
    assert.equal(engine.physics, module.physicsVersion);
  }
});

test("a checkpoint resumes with its physics, in the world and in the planner", () => {
  const text = JSON.stringify(scene);
  const episode = new Episode(module, { scene: text, algorithm: "fmc", physics: 1 });
  episode.advance();
  const bytes = encodeCheckpoint(module, { scene: text, ...episode.checkpoint() });
  assert.equal(new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true), 1);
  const resumed = Episode.resume(module, decodeCheckpoint(module, bytes));
  assert.deepEqual([resumed.engine.physics, resumed.planner.engine.physics], [1, 1]);
});
