import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine } from "../../../wasm/index.js";
import { Sampler } from "../../../wasm/sampling.js";
import { COURSE, module } from "./support.js";

function makeSampler(t, shape, { scene = COURSE, worlds = 8, scoring } = {}) {
  const engine = new Engine(module, scene, { worlds });
  t.after(() => engine.dispose());
  const sampler = new Sampler(engine, shape);
  sampler.begin(engine.snapshot(0), 7, scoring);
  return sampler;
}

function assertNear(actual, expected, tolerance) {
  const near = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(near, `${Array.from(actual)} is not within ${tolerance} of ${expected}`);
}

/** The mean, over the samples, of the product of two of their values. */
function meanProduct({ samples, capacity, length }, a, b) {
  let sum = 0;
  for (let i = 0; i < capacity; i++) sum += samples[i * length + a] * samples[i * length + b];
  return sum / capacity;
}

function weigh(t, scores, options) {
  const sampler = makeSampler(t, { walkers: scores.length, horizon: 1 });
  sampler.scores.set(scores);
  sampler.rank();
  return { effective: sampler.weigh(options), weights: sampler.weights };
}

test("weights are a softmax that large and far-apart costs do not upset", (t) => {
  assertNear(weigh(t, [-1000, -1001, -1002]).weights, [0.665, 0.245, 0.09], 0.0005);
  assertNear(weigh(t, [0, -1, -1e9]).weights, [0.731, 0.269, 0], 0.0005);
  assertNear(weigh(t, [3e38, -3e38], { temperature: 1e-4 }).weights, [1, 0], 0);
});

test("a score that is not finite gets no rank and no weight", (t) => {
  const { weights, effective } = weigh(t, [NaN, 5, -Infinity, 5, Infinity]);
  assert.deepEqual([...weights], [0, 0.5, 0, 0.5, 0]);
  assert.equal(effective, 2);
  assert.throws(() => weigh(t, [NaN, -Infinity]), /needs 1 ranked samples, and there are 0/);
});

test("a relative temperature does not depend on the scale of the scores", (t) => {
  const scores = [8, 7, 6, 5, 4, 3, 2, 1];
  const scaled = scores.map((score) => 1000 * score);
  const { weights } = weigh(t, scores, { relative: true });
  assertNear([weights[2] / weights[0]], [1 / Math.E], 1e-6);
  assertNear(weigh(t, scaled, { relative: true }).weights, [...weights], 1e-6);
  assertNear(weigh(t, [2, 2, 2, 1], { relative: true }).weights, [1 / 3, 1 / 3, 1 / 3, 0], 1e-6);
});

test("the sampling correction is mean × perturbation / sigma², times its weight", (t) => {
  const sampler = makeSampler(t, { walkers: 2, horizon: 1 });
  sampler.mean[0] = 0.5;
  sampler.sigma.fill(0.5);
  sampler.samples[0] = 1;
  sampler.samples[sampler.length] = 0.5;
  sampler.rank();
  for (const correction of [0, 0.5, 1]) {
    sampler.weigh({ correction });
    assertNear([sampler.weights[0] / sampler.weights[1]], [Math.exp(-correction)], 1e-6);
  }
});

test("noise has variance 1 at every horizon and colour", (t) => {
  for (const horizon of [1, 2, 3, 11]) {
    const sampler = makeSampler(t, { walkers: 4000, horizon });
    for (const beta of [0, 2, 4]) {
      sampler.drawGaussian({ beta, clip: false });
      const variances = Array.from({ length: sampler.length }, (_, i) =>
        meanProduct(sampler, i, i),
      );
      assertNear(variances, Array(sampler.length).fill(1), 0.1);
    }
  }
});

test("coloured noise has its spectrum's correlation in time, and none between channels", (t) => {
  const sampler = makeSampler(t, { walkers: 4000, horizon: 16 });
  for (const beta of [0, 1, 2, 4]) {
    const power = Array.from({ length: 16 }, (_, k) => Math.max(Math.min(k, 16 - k), 1) ** -beta);
    const total = (term) => power.reduce((sum, value, k) => sum + value * term(k), 0);
    const neighbours = total((k) => Math.cos((2 * Math.PI * k) / 16)) / total(() => 1);
    sampler.drawGaussian({ beta, clip: false });
    const nextSlot = sampler.engine.actionDim;
    const found = [nextSlot, 1, nextSlot + 1].map((other) => meanProduct(sampler, 0, other));
    assertNear(found, [neighbours, 0, 0], 0.07);
  }
});

test("ranking is by falling score, and ties keep their order", (t) => {
  const sampler = makeSampler(t, { walkers: 37, horizon: 1 });
  const scores = Array.from({ length: 37 }, (_, i) => (i * 7) % 11);
  sampler.scores.set(scores);
  assert.equal(sampler.rank(), 37);
  const expected = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  assert.deepEqual([...sampler.order], expected);
});

test("a refit gives the elites' mean and deviation, with memory and a floor", (t) => {
  const sampler = makeSampler(t, { walkers: 3, horizon: 1 });
  [0.2, -1, 0.6].forEach((value, sample) => {
    sampler.samples[sample * sampler.length] = value;
  });
  sampler.scores.set([2, 0, 1]);
  sampler.rank();
  sampler.refit({ elites: 2, memory: 0.25, minSigma: 0.3 });
  assertNear([sampler.mean[0], sampler.sigma[0], sampler.sigma[1]], [0.3, 0.4, 0.3], 1e-6);
});

test("proposals for one vehicle leave the others on the plan", (t) => {
  const sampler = makeSampler(t, { walkers: 4, horizon: 3 });
  sampler.plan.fill(0.25);
  sampler.setRound(0, 1);
  for (const draw of ["drawGaussian", "drawSpline", "drawRestarts"]) {
    sampler[draw]();
    const moved = [...sampler.samples.keys()].filter((i) => sampler.samples[i] !== 0.25);
    assert.ok(moved.length > 0 && moved.every((i) => i % 6 >= 3), draw);
  }
});

test("restarts hold two actions, with the brake off and half of their values at a bound", (t) => {
  const sampler = makeSampler(t, { walkers: 1000, horizon: 8 });
  sampler.drawRestarts();
  const { samples, length } = sampler;
  const column = (sample, channel) =>
    samples.subarray(sample * length, (sample + 1) * length).filter((_, i) => i % 6 === channel);
  const all = [...Array(1000).keys()];
  assert.ok(all.every((sample) => new Set(column(sample, 0)).size <= 2));
  assert.ok(all.every((sample) => column(sample, 5).every((brake) => brake === -1)));
  const atBound = all.filter((sample) => Math.abs(column(sample, 0)[0]) === 1);
  assertNear([atBound.length], [500], 60);
});

test("a score is the discounted sum of the rewards that stepping gives", (t) => {
  const sampler = makeSampler(t, { walkers: 1, horizon: 5 }, { scoring: { discount: 0.5 } });
  sampler.drawRestarts();
  sampler.rollOut();
  const world = new Engine(module, COURSE);
  t.after(() => world.dispose());
  const actions = sampler.actions(0);
  const rewards = [0, 1, 2, 3, 4].map(
    (slot) => world.step(actions.subarray(6 * slot, 6 * slot + 6), 6).rewards[0],
  );
  const sum = (discount) =>
    rewards.reduce((total, each, slot) => total + each * discount ** slot, 0);
  assertNear([sampler.returns[0], sampler.scores[0]], [sum(1), sum(0.5)], 1e-4);
});

test("how samples and slots are split into batches changes no bit", (t) => {
  const shape = { walkers: 21, horizon: 12 };
  const scoring = { discount: 0.9, guidance: 2 };
  const whole = makeSampler(t, shape, { worlds: 21, scoring });
  whole.drawGaussian({ beta: 2 });
  whole.rollOut();
  const split = makeSampler(t, shape, { worlds: 5, scoring });
  split.drawGaussian({ first: 4, beta: 2 });
  split.drawGaussian({ count: 4, beta: 2 });
  split.rollOut({ first: 3 });
  split.rollOut({ count: 3, slots: 5 });
  split.rollOut({ count: 3, firstSlot: 5 });
  assert.deepEqual(split.save(), whole.save());
});

test("misuse is refused by name", (t) => {
  const sampler = makeSampler(t, { walkers: 16, horizon: 4 });
  assert.throws(() => sampler.drawGaussian({ first: 10, count: 7 }), /do not fit a sampler of 16/);
  assert.throws(() => sampler.drawGaussian({ beta: NaN }), /beta/);
  assert.throws(() => sampler.drawSpline({ knots: 0 }), /knots/);
  assert.throws(() => sampler.setRound(0, 2), /no vehicle 2/);
  assert.throws(() => sampler.rollOut({ firstSlot: 3, slots: 2 }), /horizon of 4/);
  assert.throws(() => sampler.refit({ elites: 1 }), /ranked/);
  sampler.rank();
  assert.throws(() => sampler.weigh({ temperature: 0 }), /temperature/);
  assert.throws(() => new Sampler(sampler.engine, { horizon: 0 }), /horizon/);
  assert.throws(() => new Sampler(sampler.engine, { walkers: 1e6, horizon: 4096 }), {
    code: "memory_limit",
  });
  sampler.engine.limitFrames(100);
  assert.throws(() => sampler.rollOut(), { code: "frame_limit" });
  assert.equal(sampler.engine.simulatedFrames, 0);
  sampler.engine.dispose();
  assert.throws(() => sampler.rank(), /disposed/);
});
