import assert from "node:assert/strict";
import { test } from "node:test";
import { runEpisode } from "../../../index.js";
import LEDGE from "../../../tools/bench/support/ledge.json" with { type: "json" };
import { drone, module, play, setUp } from "./support.js";

/** Whatever is played, a frame pays the formula. */
const paying = (reward) => ({
  bodies: [drone([9, 9])],
  problem: {
    parameters: { a: { value: 10 }, b: { value: 0 } },
    variables: { luck: { next: "uniform(0, 1)" } },
    terms: { pay: { reward } },
  },
});

/** The scores of one round of two-frame rollouts. */
function scoresOf(t, reward, settings) {
  const search = { walkers: 3, horizon: 1, frames: 2, search_iterations: 1, ...settings };
  const { world, planner } = setUp(t, paying(reward), "predictive", search);
  planner.decide(world.snapshot(), 1);
  assert.deepEqual(planner.engine.parameters, { a: 10, b: 0 });
  return [...planner.checkpoint().scores];
}

test("the draws cover a parameter's spread evenly, and merge by the chosen measure", (t) => {
  const doubt = { doubt_draws: 5, doubt_parameters: "a:4" };
  const score = (settings) => scoresOf(t, "a^2 / 2", { ...doubt, ...settings })[0];
  assert.equal(score({ doubt_draws: 1 }), 100);
  assert.equal(score({}), (36 + 64 + 100 + 144 + 196) / 5);
  assert.equal(score({ doubt_measure: "worst" }), 36);
  assert.equal(score({ doubt_measure: "cvar", doubt_tail: 0.5 }), (36 + 64 + 100 / 2) / 2.5);
});

test("two parameters do not move in step", (t) => {
  const doubt = { doubt_draws: 16, doubt_parameters: "a:1, b:1" };
  assert.ok(scoresOf(t, "abs(a - 10 - b)", doubt)[0] > 0.5);
});

test("each draw has random events of its own, and every sample meets the same ones", (t) => {
  const score = (settings) => scoresOf(t, "luck", { doubt_draws: 64, ...settings });
  const [mean, ...others] = score({});
  assert.deepEqual(others, [mean, mean]);
  assert.ok(Math.abs(mean - 0.5) < 0.12 && score({ doubt_measure: "worst" })[0] < 0.1);
  assert.deepEqual(score({ doubt_random: false }), score({ doubt_draws: 1 }));
});

test("the frame limit counts every draw", (t) => {
  const settings = { walkers: 10, horizon: 2, frames: 1, doubt_draws: 3 };
  const run = setUp(t, paying("a"), "cem", settings);
  run.planner.engine.limitFrames(50);
  play(run, 1);
  assert.equal(run.planner.engine.simulatedFrames, 8 * 2 * 3);
});

test("a parameter that cannot be doubted is refused by name", (t) => {
  const refusals = { "c:1": /no "c"/, a: /NAME:SPREAD/, "a:-1": /NAME:SPREAD/, "a:1x": /"a:1x"/ };
  for (const [doubt_parameters, message] of Object.entries(refusals)) {
    const create = () => setUp(t, paying("a"), "mppi", { doubt_parameters });
    assert.throws(create, { setting: "doubt_parameters", message });
  }
});

test("doubt saves a sled whose grip is less than the planner believes", async () => {
  const search = { walkers: 32, search_iterations: 3, horizon: 20, frames: 12 };
  const outcome = async (doubt) => {
    const options = { module, scene: LEDGE, planningParameters: { grip: 1 } };
    return (await runEpisode({ ...options, settings: { ...search, ...doubt } })).outcome;
  };
  assert.equal(await outcome({}), "death");
  assert.equal(await outcome({ doubt_draws: 3, doubt_parameters: "grip:0.45" }), "goal");
});
