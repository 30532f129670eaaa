// The Wave's rules, read back from its full tree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { branchNodes } from "../../../controllers/tree.js";
import {
  branchActions,
  createController,
  decisionSeed,
  Engine,
  loadModule,
} from "../../../index.js";
import { cliff, field } from "../small-scenes.js";

const module = await loadModule();
const range = (length, first = 0) => Array.from({ length }, (_, i) => first + i);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values) => Math.sqrt(mean(values.map((x) => x * x)) - mean(values) ** 2 + 1e-12);
const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);

function begin(settings, { scene = field(), id = "fmc", seed = 3, from = module, threads } = {}) {
  const planner = createController(from, scene, id, settings, { threads, recommended: false });
  planner.begin(planner.engine.snapshot(0), seed);
  return planner;
}

function finish(planner) {
  while (!planner.advance());
  return planner.result();
}

const search = (settings, options) => finish(begin(settings, options));
const actionOf = ({ actions }, node) => actions.slice(3 * node, 3 * node + 3);
const leavesOf = (tree, walkers) => range(walkers, tree.count - walkers);
const survivors = (tree, walkers) => leavesOf(tree, walkers).filter((node) => !tree.dead[node]);

test("each advance is one iteration, and the search ends at the horizon", () => {
  const planner = begin({ walkers: 10, horizon: 3, frames: 4 });
  assert.deepEqual([planner.advance(), planner.advance(), planner.advance()], [false, false, true]);
  assert.equal(planner.engine.simulatedFrames, 10 * 3 * 4);
  assert.equal(planner.result().budgetUsed, 1);
});

test("first actions are uniform, and later ones add normal noise to the source's", () => {
  const walkers = 1000;
  const { tree } = search({ walkers, horizon: 2, recording: 2, noise: 0.05 });
  for (const channel of range(3)) {
    const value = (node) => tree.actions[3 * node + channel];
    const first = range(walkers, 1).map(value);
    near(mean(first), 0, 0.06);
    near(deviation(first), Math.sqrt(1 / 3), 0.03);
    const unclamped = leavesOf(tree, walkers).filter(
      (node) => Math.abs(value(tree.parents[node])) < 0.7,
    );
    const changes = unclamped.map((node) => (value(node) - value(tree.parents[node])) / 0.05);
    near(mean(changes), 0, 0.12);
    near(deviation(changes), 1, 0.08);
    near(mean(changes.map((change) => Math.abs(change) < 1)), 0.683, 0.06);
  }
  assert.ok(tree.actions.every((value) => Math.abs(value) <= 1));
});

test("nobody clones when all are equally fit", () => {
  const { tree } = search({ walkers: 20, horizon: 4, distance_coef: 0, reward_coef: 0 });
  assert.equal(tree.count, 1 + 20 * 4);
  for (const node of range(60, 21)) assert.equal(tree.parents[node], node - 20);
});

function rescaled(values) {
  const [centre, spread] = [mean(values), deviation(values)];
  return values
    .map((x) => (x - centre) / spread)
    .map((z) => (z > 0 ? 1 + Math.log1p(z) : Math.exp(z)));
}

test("a walker clones a better rewarded one with the probability (Fc - F) / F", () => {
  const walkers = 4000;
  const { tree, metrics } = search({ walkers, horizon: 2, recording: 2, distance_coef: 0 });
  const returns = [...tree.returns.subarray(1, 1 + walkers)];
  const some = rescaled(returns).slice(0, 600);
  const chance = (own) => mean(some.map((theirs) => Math.min(Math.max(theirs / own - 1, 0), 1)));
  near(metrics.cloneRatio, mean(some.map(chance)), 0.03);
  for (const walker of range(walkers)) {
    assert.ok(tree.returns[tree.parents[1 + walkers + walker]] >= returns[walker]);
  }
});

test("cloning by distance favours outliers as much as a plain model of it does", () => {
  const walkers = range(4000);
  const planner = begin({ walkers: 4000, horizon: 2, recording: 2, reward_coef: 0 });
  planner.advance();
  const features = range(planner.engine.observationDim);
  const observed = planner.engine.observe();
  const at = (walker) => features.map((i) => observed[walker * features.length + i]);
  const apart = (a, b) => Math.hypot(...features.map((i) => a[i] - b[i]));
  const centre = features.map((i) => mean(walkers.map((walker) => at(walker)[i])));
  const variance = (chosen) => mean(chosen.map((walker) => apart(at(walker), centre) ** 2));

  const uniform = (stream, walker) => decisionSeed(stream, walker) / 2 ** 32;
  const companion = (stream, walker) => Math.floor(4000 * uniform(stream, walker));
  const fitness = rescaled(walkers.map((walker) => apart(at(walker), at(companion(1, walker)))));
  const modelled = walkers.map((walker) => {
    const gain = fitness[companion(2, walker)] / fitness[walker] - 1;
    return gain > uniform(3, walker) ? companion(2, walker) : walker;
  });
  const { parents } = finish(planner).tree;
  const sources = walkers.map((walker) => parents[4001 + walker] - 1);
  assert.ok(variance(modelled) > 1.08 * variance(walkers));
  near(variance(sources) / variance(modelled), 1, 0.03);
});

test("the dead always clone, and never from the dead", () => {
  const { tree } = search({ walkers: 64, recording: 2 }, { scene: cliff() });
  assert.ok(tree.dead.subarray(0, -64).includes(1));
  assert.ok(tree.parents.subarray(1).every((parent) => !tree.dead[parent]));
});

test("the first slots continue from the best living walkers", () => {
  const [walkers, elites] = [40, 5];
  const { tree } = search({ walkers, elites, recording: 2 }, { scene: cliff() });
  for (let first = 1 + walkers; first < tree.count; first += walkers) {
    const living = range(walkers, first - walkers).filter((node) => !tree.dead[node]);
    const best = living.sort((a, b) => tree.returns[b] - tree.returns[a]).slice(0, elites);
    const seated = range(best.length, first).map((node) => tree.parents[node]);
    assert.deepEqual(new Set(seated), new Set(best));
  }
});

test("fmc plays the mean first action of the living, or the best walker's", () => {
  const settings = { walkers: 64, horizon: 6 };
  const { tree, action } = search(settings, { scene: cliff() });
  const living = survivors(tree, 64);
  assert.ok(living.length < 64);
  const firstOf = (leaf) => actionOf(tree, branchNodes(tree, leaf)[1]);
  for (const i of range(3)) near(action[i], mean(living.map((leaf) => firstOf(leaf)[i])), 1e-6);
  assert.equal(tree.returns[tree.best], Math.max(...living.map((leaf) => tree.returns[leaf])));
  const best = search({ ...settings, selection: "best" }, { scene: cliff() });
  assert.deepEqual(best.action, firstOf(tree.best));
});

test("wave-jump plays the shared path, searching up to twice the horizon for one", () => {
  const seen = new Set();
  for (const seed of range(30)) {
    const { tree, actions, metrics } = search(
      { walkers: 8, horizon: 6 },
      { id: "wave-jump", seed },
    );
    const branches = survivors(tree, 8).map((leaf) => branchNodes(tree, leaf));
    const shared = branches[0].filter((node) => branches.every((other) => other.includes(node)));
    if (shared.length > 1) assert.deepEqual(actions, branchActions(tree, shared.at(-1)));
    else assert.deepEqual(actions, branchActions(tree, tree.best).slice(0, 1));
    assert.ok(metrics.iterations >= 6 && (shared.length > 1 || metrics.iterations === 12));
    seen
      .add(metrics.iterations > 6 ? "searched on" : "on time")
      .add(Math.min(shared.length - 1, 2));
  }
  assert.deepEqual(seen, new Set(["on time", "searched on", 0, 1, 2]));
});

test("recording changes no decision, and pruning keeps exactly the walkers' ancestors", () => {
  for (const id of ["fmc", "wave-jump"]) {
    const [off, pruned, full] = range(3).map((recording) =>
      search({ walkers: 30, recording }, { id }),
    );
    assert.equal(off.tree, null);
    assert.deepEqual([off.actions, pruned.actions], [full.actions, full.actions]);
    assert.equal(full.tree.count, 1 + 30 * full.metrics.iterations);
    const needed = new Set(leavesOf(full.tree, 30).flatMap((leaf) => branchNodes(full.tree, leaf)));
    const kept = [...needed].sort((a, b) => a - b).map((node) => branchActions(full.tree, node));
    assert.deepEqual(
      range(pruned.tree.count).map((node) => branchActions(pruned.tree, node)),
      kept,
    );
  }
});

function replay(engine, root, actions) {
  engine.restore(root);
  let reward = 0;
  const path = engine.world(0).bodies[0].slice(0, 2);
  for (const { action, frames } of actions) {
    reward = Math.fround(reward + engine.step(action, frames).rewards[0]);
    path.push(...engine.world(0).bodies[0].slice(0, 2));
  }
  return { reward, path, dead: engine.world(0).dead };
}

test("every node replays to its pose, return and fate", () => {
  const { tree } = search({ walkers: 12, elites: 2, recording: 2 }, { scene: cliff() });
  const engine = new Engine(module, cliff());
  for (const node of range(tree.count)) {
    const { reward, path, dead } = replay(engine, tree.root, branchActions(tree, node));
    assert.deepEqual(path.slice(-2), [...tree.poses.subarray(2 * node, 2 * node + 2)]);
    assert.deepEqual([reward, dead], [tree.returns[node], Boolean(tree.dead[node])]);
  }
  assert.throws(() => branchActions(tree, tree.count), /There is no node/);
});

test("the drawn best plan replays to the path and reward shown", () => {
  const planner = begin({ walkers: 32 });
  finish(planner);
  const { tree, plan, paths, metrics } = planner.inspect();
  const engine = new Engine(module, field());
  const { reward, path } = replay(engine, tree.root, plan);
  const drawn = paths.returns.indexOf(metrics.bestReturn);
  assert.equal(reward, metrics.bestReturn);
  assert.deepEqual(path, [
    ...paths.points.subarray(drawn * path.length, (drawn + 1) * path.length),
  ]);
  assert.deepEqual(planner.controller.bestRow(), engine.getRow(0));
});

test("each setting of the search, changed alone, changes the result", () => {
  const changes = {
    walkers: 33,
    horizon: 12,
    frames: 5,
    elites: 3,
    distance_coef: 2,
    reward_coef: 2,
    inertial: false,
    noise: 0.3,
    selection: "best",
    memory: 0.5,
    guidance: 3,
  };
  for (const id of ["fmc", "wave-jump"]) {
    // A population can settle on one first action whatever a setting is, hence several seeds.
    const decisions = (change) =>
      range(4).map((seed) => search({ walkers: 32, horizon: 8, ...change }, { id, seed }).actions);
    const keys = Object.keys(begin({}, { id }).settings).filter((key) => key in changes);
    for (const key of keys) {
      assert.notDeepEqual(decisions({ [key]: changes[key] }), decisions({}), `${id}: ${key}`);
    }
  }
});

test("a score that is not finite gets no weight; with none left, the action is neutral", () => {
  for (const id of ["fmc", "wave-jump"]) {
    const planner = begin({ walkers: 8, horizon: 4, recording: 2 }, { id });
    planner.advance();
    const arrays = planner.checkpoint();
    arrays["wave.returns"].set([Number.NaN, -Infinity, Infinity]);
    planner.restore(arrays);
    const { tree, action, warnings } = finish(planner);
    assert.ok(tree.parents.every((parent) => parent < 1 || parent > 3));
    assert.ok(action.some((value) => value !== 0) && warnings.length === 0);

    arrays["wave.returns"].fill(Number.NaN, 3);
    planner.restore(arrays);
    assert.deepEqual(finish(planner).action, new Float32Array(3));
    assert.match(planner.result().warnings[0], /neutral action/);
  }
});

test("when all die the search ends early, and the risk is 1", () => {
  const planner = begin({}, { scene: cliff(60) });
  const { action, metrics, warnings } = finish(planner);
  assert.deepEqual([action, metrics.iterations, warnings.length], [new Float32Array(3), 1, 1]);
  assert.equal(planner.inspect().metrics.risk, 1);
});

test("the risk is the share of deaths within three action durations", () => {
  const riskAt = (frames) => {
    const planner = begin({ frames, horizon: 2 }, { scene: cliff() });
    finish(planner);
    return planner.inspect().metrics.risk;
  };
  assert.equal(riskAt(6), 0);
  assert.ok(riskAt(14) > 0 && riskAt(14) < 1 && Number.isInteger(16 * riskAt(14)));
});

test("equal bounds, no noise, one walker and no vehicle all give finite answers", () => {
  const fixed = field();
  fixed.bodies[0].actuator.action_multipliers = { torque: 0 };
  for (const settings of [{}, { noise: 0 }, { walkers: 1, elites: 5 }, { reward_coef: 10 }]) {
    const { action, tree } = search(settings, { scene: fixed });
    assert.equal(action[2], 0);
    assert.ok(tree.actions.every((value, i) => (i % 3 === 2 ? value === 0 : Math.abs(value) <= 1)));
  }
  const empty = field({ bodies: [{ position: [5, 5] }] });
  assert.equal(search({}, { scene: empty }).action.length, 0);
});

test("a checkpoint at any iteration resumes to the same decision, inspected or not", () => {
  for (const id of ["fmc", "wave-jump"]) {
    const settings = { walkers: 21, horizon: 7, elites: 2 };
    const options = { id, scene: cliff() };
    const expected = search(settings, options);
    const planner = begin(settings, options);
    const used = begin(settings, { ...options, seed: 99 });
    for (let done = false; !done; done = planner.advance()) {
      planner.inspect();
      used.restore(planner.checkpoint());
      assert.deepEqual(finish(used), expected);
    }
    assert.deepEqual(planner.result(), expected);
  }
});

test("a checkpoint that does not fit is refused by name, and changes nothing", () => {
  const planner = begin({ walkers: 8 });
  planner.advance();
  planner.advance();
  const good = planner.checkpoint();
  const spoil = (name, value) => ({ ...good, [name]: good[name].slice().fill(value) });
  const cases = [
    [begin({ walkers: 9 }).checkpoint(), "wave.rows"],
    [spoil("wave.progress", 99), "wave.progress"],
    [spoil("wave.rows", 0xffffffff), "wave.rows"],
    [spoil("wave.origins", 8), "wave.origins"],
    [spoil("tree.sources", -1), "tree.sources"],
    [spoil("wave.actions", Number.NaN), "wave.actions"],
    [{}, "wave.progress"],
  ];
  for (const [arrays, name] of cases) {
    assert.throws(() => planner.restore(arrays), { code: "bad_checkpoint", message: RegExp(name) });
  }
  assert.deepEqual(planner.checkpoint(), good);
});

test("the search is the same on any number of threads", async () => {
  const from = await loadModule({ threads: 3 });
  const settings = { walkers: 1001, horizon: 4, frames: 30, elites: 3 };
  const expected = search(settings, { scene: cliff(2) });
  for (const threads of [2, 3]) {
    const planner = begin(settings, { scene: cliff(2), from, threads });
    assert.deepEqual(finish(planner), expected);
    planner.dispose();
  }
});
