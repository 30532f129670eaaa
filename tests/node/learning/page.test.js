// The parts of the Learn tab that need no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeWorld } from "../../../wasm/index.js";
import { Policy } from "../../../wasm/policy.js";
import { companionKind } from "../../../web/learning/companions.js";
import { Learner } from "../../../web/learning/learner.js";
import { filmEpisode, tryPolicy } from "../../../web/learning/rehearsal.js";
import { keepTraining, listTrainings } from "../../../web/learning/shelf.js";
import { Trainings } from "../../../web/learning/trainings.js";
import { policyName } from "../../../web/learning/wording.js";
import { staleError } from "../../../web/live/protocol.js";
import { requireScene } from "../../../web/scene/checks.js";
import { loadDatabase } from "../../fixtures/formats/database.js";
import { inProject } from "../../paths.js";
import { homing, job, module, SHORT } from "./support.js";

const read = (file) => readFileSync(inProject(file), "utf8");
const loadFixture = () => loadDatabase(JSON.parse(read("tests/fixtures/learning/browser.json")));

/** Stands in for the worker, and trains in this thread. */
function startWorker(onNews) {
  const stopper = new AbortController();
  async function call(_method, task) {
    const learner = new Learner(module, task);
    const onProgress = () => onNews({ standing: learner.standing(), speed: 1, threads: 1 });
    await learner.run({ signal: stopper.signal, onProgress });
    learner.dispose();
    if (stopper.signal.aborted) throw staleError();
  }
  return { call, stop: () => stopper.abort() };
}

async function openPage(onChange = () => {}) {
  const trainings = new Trainings({ startWorker, onChange: () => onChange(trainings) });
  await trainings.load();
  return trainings;
}

const task = (id, frames) => ({ ...job(frames), id, sceneName: "Homing", seconds: 0 });

test("a training that is paused, and resumed after a reload, ends as one that never stopped", async () => {
  globalThis.indexedDB = new IDBFactory();
  const first = await openPage(({ all, active }) => all.length > 0 && active && first.pause());
  assert.equal(await first.run(task("paused", 6e6), 1), false);

  const reloaded = await openPage();
  const [paused] = reloaded.all;
  assert.ok(paused.progress.frames > 0 && !paused.progress.done);
  assert.equal(await reloaded.run(paused, 1), true);
  assert.equal(await reloaded.run(task("whole", 6e6), 1), true);
  const [whole, resumed] = reloaded.all;
  assert.deepEqual([resumed.id, resumed.policy], ["paused", whole.policy]);

  // The first page is still open, and behind.
  await keepTraining(paused);
  await reloaded.delete("whole");
  assert.deepEqual(
    (await listTrainings()).map(({ id, progress }) => [id, progress.done]),
    [["paused", true]],
  );
});

test("a training kept by version 1 of the database goes on", async () => {
  await loadFixture();
  const trainings = await openPage();
  const [kept] = trainings.all;
  assert.equal(await trainings.run(kept, 1), true);
  assert.deepEqual(trainings.all[0].curve.slice(0, kept.curve.length), kept.curve);
  assert.ok(trainings.all[0].curve.length > kept.curve.length);
});

test("without storage it still trains, and says what is wrong", async () => {
  globalThis.indexedDB = {
    open() {
      throw new Error("Denied.");
    },
  };
  const trainings = await openPage();
  assert.equal(await trainings.run(task("lost", SHORT), 1), true);
  assert.deepEqual([trainings.all.length, trainings.storageProblem], [1, "Denied."]);
});

test("an episode is filmed to its end or cut short, and only a trained policy meets the goal", async () => {
  const learner = new Learner(module, job(SHORT));
  const scene = JSON.stringify(homing());
  const untrained = learner.standing().saved;
  await learner.run();
  const policy = learner.policy();
  learner.dispose();
  assert.equal(JSON.parse(policy).name, "Homing");
  assert.equal(tryPolicy(module, { scene, policy: untrained }).successes, 0);

  const { frames, outcome } = filmEpisode(module, { scene, policy, seed: 1 }, 60);
  const { description } = requireScene(module, scene);
  const [start, end] = [0, -1].map((index) => decodeWorld(description, frames.at(index).row));
  assert.deepEqual(
    [outcome, start.tick, end.tick, end.goalMet],
    ["goal", 0, frames.length - 1, true],
  );
  assert.equal(filmEpisode(module, { scene, policy, seed: 1 }, 0.1).outcome, "unfinished");

  const fixed = JSON.stringify(homing({ problem: { ...homing().problem, start: {} } }));
  assert.equal(tryPolicy(module, { scene: fixed, policy }).episodes, 1);
});

test("generated circuits are offered beside a kart's scene, and nothing beside another's", () => {
  assert.equal(companionKind(module, read("scenarios/racing.json")), "circuit");
  assert.equal(companionKind(module, read("scenarios/gallery/runner.json")), undefined);
});

test("a scene with a long title still gives a policy that can be read", () => {
  const learner = new Learner(module, { ...job(1), name: policyName("🚀 ".repeat(500), 9) });
  new Policy(module, learner.policy()).dispose();
  assert.match(JSON.parse(learner.policy()).name, /^🚀 .*… and 8 more$/u);
  learner.dispose();
});
