// A policy as a controller, and as a shooting controller's help. The referee plays it step by step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createController, resolveController } from "../../../controllers/index.js";
import { Engine } from "../../../wasm/engine.js";
import { Policy } from "../../../wasm/policy.js";
import { Probe } from "../../../web/live/probe.js";
import { madeUpPolicy } from "../controllers/made-up-policy.js";
import { cliff, field } from "../small-scenes.js";
import { COURSE, module, play, SHOOTERS, SMALL, setUp } from "./support.js";

const SCENE = field();
const policy = madeUpPolicy(module, SCENE);
const IDLE = { policy, policy_samples: 0, policy_correction: 0, value_weight: 0 };
const ONE_ROUND = { ...SMALL, ...IDLE, search_iterations: 1 };

function assertNear(actual, expected) {
  const tolerance = 1e-4 * Math.max(1, Math.abs(expected));
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** Plays `slots` actions from the start, each `choose(the policy's own, slot)`. */
function referee(slots, choose = (own) => own, { scene = SCENE, text = policy } = {}) {
  const [engine, network] = [new Engine(module, scene), new Policy(module, text)];
  const actions = [];
  let reward = 0;
  for (let slot = 0; slot < slots; slot++) {
    actions.push(choose(network.act(engine), slot));
    reward += engine.step(actions[slot], SMALL.frames).rewards[0];
  }
  const end = { actions, reward, hash: engine.hash(), value: network.values(engine)[0] };
  network.dispose();
  engine.dispose();
  return end;
}

/** The first decision of a search, with its samples and their scores. */
function decide(t, id, settings, scene = SCENE) {
  const { world, planner } = setUp(t, scene, id, settings);
  const root = world.snapshot();
  const { action } = planner.decide(root, 3);
  return { root, action, planner, ...planner.checkpoint() };
}

const slotOf = (samples, sample, slot) =>
  samples.subarray(3 * (sample * SMALL.horizon + slot)).slice(0, 3);

test("the controller plays what the policy says, for the file's frames, and simulates none", (t) => {
  const run = setUp(t, SCENE, "policy", { policy });
  assert.equal(play(run, 20), referee(20).hash);
  assert.equal(run.planner.engine.simulatedFrames, 0);
  const other = madeUpPolicy(module, SCENE, { seed: 2 });
  assert.notEqual(play(setUp(t, SCENE, "policy", { policy: other }), 20), referee(20).hash);
});

test("a policy sets frames unless they are given, in JavaScript and in C", () => {
  const slow = madeUpPolicy(module, SCENE, { frames: 9 });
  const { native } = module;
  const inC = (id, given) =>
    native.withText(id, (algorithm) =>
      native.withText(JSON.stringify(given), (text) => {
        const { pointer } = module.compile(SCENE);
        const settings = native.api.fgc_planner_settings(pointer, algorithm, text, true);
        return JSON.parse(native.takeString(settings));
      }),
    );
  for (const algorithm of ["policy", "cma"]) {
    for (const given of [{ policy: slow }, { frames: 2, policy: slow }]) {
      const { settings } = resolveController(module.describe(SCENE), { algorithm, ...given });
      assert.equal(settings.frames, given.frames ?? 9);
      assert.deepEqual(inC(algorithm, given), settings);
    }
  }
});

test("a policy that is missing, broken or made for another scene is refused by name", () => {
  const inputs = JSON.parse(policy).inputs.with(1, "height");
  const refusals = [
    ["policy", "", /needs a policy file/],
    ["policy", "runner.json", /must be the contents of a policy file, not "runner.json"/],
    ["policy", policy.slice(0, -9), /^.{0,160}$/],
    ["policy", madeUpPolicy(module, SCENE, { layers: [] }), /layers/],
    ["icem", madeUpPolicy(module, SCENE, { inputs }), /input 1 is "height"/],
    ["fmc", policy, /"fmc" has no setting "policy"/],
  ];
  for (const [id, text, message] of refusals) {
    const create = () => createController(module, SCENE, id, { policy: text });
    assert.throws(create, { setting: "policy", message });
  }
});

for (const id of SHOOTERS) {
  test(`${id} is changed by each kind of help, and by nothing else of a policy`, (t) => {
    const hash = (settings) => play(setUp(t, SCENE, id, { ...SMALL, ...settings }), 4);
    assert.equal(hash(IDLE), hash({}));
    const kinds = [{}, { policy_samples: 0.9 }, { policy_correction: 1 }, { value_weight: 10 }];
    assert.equal(new Set(kinds.map((kind) => hash({ ...IDLE, ...kind }))).size, kinds.length);
  });
}

test("the first seed is the policy's own play, and the others are that under noise", (t) => {
  const expected = referee(SMALL.horizon);
  for (const policy_correction of [0, 0.5]) {
    const settings = { ...ONE_ROUND, policy_samples: 0.25, policy_correction };
    const { returns } = decide(t, "cem", settings);
    assertNear(returns[30], expected.reward);
    assert.equal(new Set(returns.subarray(30)).size, 10);
    const quiet = decide(t, "cem", { ...settings, policy_noise: 0 });
    assert.equal(new Set(quiet.returns.subarray(29)).size, 2);
  }
});

test("a sample corrects the policy at every slot, and the page foresees the same play", (t) => {
  const settings = { ...ONE_ROUND, policy_correction: 0.5, value_weight: 2 };
  const { samples, returns, order, action, planner, root } = decide(t, "cem", settings);
  const corrected = (sample) =>
    referee(SMALL.horizon, (own, slot) =>
      slotOf(samples, sample, slot).map((x, i) => Math.max(-1, Math.min(1, own[i] + 0.5 * x))),
    );
  for (const sample of [0, 17, 39]) assertNear(returns[sample], corrected(sample).reward);
  const best = corrected(order[0]);
  assert.deepEqual(action, best.actions[0]);
  const probe = new Probe(module, JSON.stringify(SCENE), planner.settings);
  t.after(() => probe.dispose());
  const { terms, value } = probe.forecast({ root }, planner.inspect());
  assertNear(
    terms.reduce((sum, term) => sum + term),
    best.reward,
  );
  assertNear(value, 2 * best.value);
});

test("the value of a rollout's end joins its score, discounted, and never its return", (t) => {
  const plain = decide(t, "cem", { ...ONE_ROUND, discount: 0.9 });
  const valued = decide(t, "cem", { ...ONE_ROUND, discount: 0.9, value_weight: 3 });
  assert.deepEqual(valued.returns, plain.returns);
  for (const sample of [0, 17, 39]) {
    const { value } = referee(SMALL.horizon, (_, slot) => slotOf(plain.samples, sample, slot));
    assert.ok(Math.abs(value) > 0.01);
    assertNear(valued.scores[sample] - plain.scores[sample], 3 * 0.9 ** 5 * value);
  }
});

test("a dead world has no value", (t) => {
  const scene = cliff(60);
  const settings = { ...ONE_ROUND, policy: madeUpPolicy(module, scene) };
  const valued = decide(t, "cem", { ...settings, value_weight: 3 }, scene);
  assert.ok(valued.dead.every(Boolean));
  assert.deepEqual(valued.scores, decide(t, "cem", settings, scene).scores);
});

const TEAM = { ...SMALL, policy: madeUpPolicy(module, COURSE), value_weight: 1 };
const HELPED = [
  { policy_samples: 1, policy_correction: 0, restarts: 0.25 },
  { policy_samples: 0.3, policy_correction: 0, team_search: "turns", doubt_draws: 2 },
  { policy_samples: 0.3, policy_correction: 1, team_search: "turns" },
];

test("help keeps within any frame limit", (t) => {
  for (const help of HELPED) {
    const { world, planner } = setUp(t, COURSE, "icem", { ...TEAM, ...help });
    for (const limit of [48, 50, 100, 500, 959, 1000, 1500, 2000, 3000]) {
      const before = planner.engine.simulatedFrames;
      planner.engine.limitFrames(before + limit);
      assert.deepEqual(planner.decide(world.snapshot(), limit).warnings, []);
      const spent = planner.engine.simulatedFrames - before;
      assert.ok(spent <= limit && spent >= limit / 3, `${spent} of ${limit}`);
    }
  }
});

test("a helped search resumes from any checkpoint to the same decision", (t) => {
  for (const help of HELPED) {
    const { world, planner } = setUp(t, COURSE, "cma", { ...TEAM, ...help });
    play({ world, planner }, 2);
    const saved = [];
    planner.begin(world.snapshot(), 9);
    do saved.push(planner.checkpoint());
    while (!planner.advance());
    assert.ok(saved.length > 2);
    for (const arrays of saved) {
      const again = setUp(t, COURSE, "cma", { ...TEAM, ...help }).planner;
      again.restore(arrays);
      while (!again.advance());
      assert.deepEqual(again.result().action, planner.result().action);
    }
  }
});
