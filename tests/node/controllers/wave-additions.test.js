// What the Wave adds to the published search: memory, flocks and guidance.
import assert from "node:assert/strict";
import { test } from "node:test";
import { branchActions, createController, Engine, loadModule } from "../../../index.js";
import { field } from "../small-scenes.js";

const module = await loadModule();
const SMALL = { walkers: 32, horizon: 6, recording: 2 };
const range = (length) => Array.from({ length }, (_, i) => i);

const pair = () => {
  const [drone] = field().bodies;
  return field({ bodies: [drone, { ...drone, position: [8, 22] }] });
};

function setUp(t, scene, settings, id = "fmc") {
  const world = new Engine(module, scene);
  const planner = createController(module, scene, id, settings, { recommended: false });
  t.after(() => {
    planner.dispose();
    world.dispose();
  });
  return { world, planner };
}

function playOne({ world, planner }, seed) {
  const decision = planner.decide(world.snapshot(), seed);
  for (const { action, frames } of decision.actions) world.step(action, frames);
  return decision;
}

/** The actions that led to one of the final walkers, each as a plain array. */
const branchOf = (tree, walker) =>
  branchActions(tree, tree.count - SMALL.walkers + walker).map(({ action }) => [...action]);

test("the leader plays the rest of the last best branch, and forgets it on a rewind", (t) => {
  const run = setUp(t, field(), { ...SMALL, memory: 0.5, selection: "best" });
  const start = run.world.snapshot();
  const { tree } = playOne(run, 1);
  const best = branchActions(tree, tree.best).map(({ action }) => [...action]);
  const leader = () => branchOf(playOne(run, 2).tree, SMALL.walkers - 1);
  assert.deepEqual(leader(), [...best.slice(1), best.at(-1)]);
  run.world.restore(start);
  assert.deepEqual(leader(), Array(SMALL.horizon).fill([0, 0, 0]));
});

test("a flock varies only its own vehicle, and gives it its best first action", (t) => {
  const run = setUp(t, pair(), { ...SMALL, team_search: "flocks", selection: "best" });
  const { tree, action } = playOne(run, 1);
  const moves = (walker, vehicle) =>
    branchOf(tree, walker).some((step) => step.slice(3 * vehicle, 3 * vehicle + 3).some(Boolean));
  for (const vehicle of [0, 1]) {
    const flock = range(16).map((place) => 16 * vehicle + place);
    assert.ok(flock.every((walker) => moves(walker, vehicle) && !moves(walker, 1 - vehicle)));
    const returnOf = (walker) => tree.returns[tree.count - SMALL.walkers + walker];
    const [best] = flock.toSorted((a, b) => returnOf(b) - returnOf(a));
    const own = (values) => [...values].slice(3 * vehicle, 3 * vehicle + 3);
    assert.deepEqual(own(action), own(branchOf(tree, best)[0]));
  }
});

for (const id of ["fmc", "wave-jump"]) {
  test(`${id} with every addition resumes from within a search, or after one`, (t) => {
    const settings = { ...SMALL, recording: 0, memory: 0.5, team_search: "flocks", guidance: 3 };
    for (const iterations of [2, 20]) {
      const [first, second] = [0, 1].map(() => setUp(t, pair(), settings, id));
      playOne(first, 1);
      first.planner.begin(first.world.snapshot(), 2);
      for (let i = 0; i < iterations && !first.planner.advance(); i++);
      second.planner.restore(first.planner.checkpoint());
      second.world.restore(first.world.snapshot());
      const [expected, found] = [first, second].map((run) => {
        while (!run.planner.advance());
        return [run.planner.result().actions, playOne(run, 3).actions];
      });
      assert.deepEqual(found, expected);
    }
  });
}
