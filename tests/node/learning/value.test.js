// The value that training fits last. Its referee is the discounted reward that the policy then earns.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine, Policy, Training } from "../../../index.js";
import { module } from "./support.js";

const WORLDS = 64;
/** A cart on a rail, whose inputs are its whole state. */
const scene = {
  bodies: [{ name: "cart", position: [20, 20], mass: 1, solid: false }],
  joints: [{ name: "rail", kind: "slider", body: "cart", damping: 1, motor: { gear: 10 } }],
  problem: {
    look_ahead: 1,
    start: { "rail.q": "uniform(-8, 8)" },
    terms: { away: { cost: "abs(rail.q)" } },
    observe: { offset: "rail.q", speed: "rail.v" },
  },
};
const settings = { hidden: 4, population: 32, episode_frames: 120, total_frames: 2e6 };

function train(value_share, { saved, stopAt = Number.POSITIVE_INFINITY } = {}) {
  const training = new Training(module, [scene], { settings: { ...settings, value_share }, saved });
  while (!training.advance() && training.progress().frames < stopAt);
  const result = { text: training.policy(), saved: training.save(), ...training.progress() };
  training.dispose();
  return result;
}

/** The share of the variance of the true values that the estimates leave unexplained. */
function unexplained(file) {
  const [engine, policy] = [
    new Engine(module, scene, { worlds: WORLDS }),
    new Policy(module, file),
  ];
  for (let world = 0; world < WORLDS; world++) engine.reset(100 + world, world);
  policy.play(engine, 5);
  const estimates = policy.values(engine);
  const truth = new Float64Array(WORLDS);
  for (let slot = 0; slot < 300; slot++) {
    for (const [world, reward] of policy.play(engine).entries()) {
      truth[world] += reward * file.value.discount ** slot;
    }
  }
  policy.dispose();
  engine.dispose();
  const mean = truth.reduce((sum, value) => sum + value / WORLDS, 0);
  const squares = (guess) => truth.reduce((sum, value, i) => sum + (value - guess(i)) ** 2, 0);
  return squares((i) => estimates[i]) / squares(() => mean);
}

const whole = train(0.6);

test("the value foretells what the policy earns, and its frames count toward the total", () => {
  const file = JSON.parse(whole.text);
  assert.ok(unexplained(file) < 0.02, String(unexplained(file)));
  assert.ok(unexplained({ ...file, value: { ...file.value, discount: 0.8 } }) > 1);
  assert.ok(whole.frames >= 2e6 && whole.frames < 2.02e6, String(whole.frames));
});

test("a training that stops in the middle of the fit resumes to the same file", () => {
  const part = train(0.6, { stopAt: 1e6 });
  assert.deepEqual([part.done, JSON.parse(part.text).value], [false, undefined]);
  assert.equal(train(0.6, { saved: part.saved }).text, whole.text);
});

test("too few frames to learn from give no value", () => {
  assert.equal(JSON.parse(train(0.09).text).value, undefined);
});
