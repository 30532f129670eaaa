// What planners make of hints and of death.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createController, decisionSeed } from "../../../index.js";
import { Sampler } from "../../../wasm/sampling.js";
import { module } from "../scene/compiling.js";
import { assertClose, engineOf, SHIP } from "./posing.js";

const SLIDER = {
  ...SHIP,
  actuator: { kind: "formula", channels: [{ name: "u" }], force_x: "4 * u" },
};
const SETTINGS = { walkers: 48, horizon: 8, frames: 6 };

/** Rolls out one constant action for each sample, in the given runs of slots. */
function rolledOut(t, problem, actions, runs = [[0, 4]]) {
  const engine = engineOf(t, { bodies: [SLIDER], problem }, { worlds: actions.length });
  const sampler = new Sampler(engine, { horizon: 4, frames: 5 });
  sampler.begin(engine.snapshot(), 1);
  sampler.samples.set(actions.flatMap((action) => Array(4).fill(action)));
  for (const [firstSlot, slots] of runs) sampler.rollOut({ firstSlot, slots });
  return { scores: [...sampler.scores], returns: [...sampler.returns] };
}

function play(t, algorithm, problem, decisions, prepare = () => {}) {
  const scene = { bodies: [SLIDER], problem };
  const engine = engineOf(t, scene);
  const planner = createController(module, scene, algorithm, SETTINGS);
  t.after(() => planner.dispose());
  prepare(planner.engine);
  let result;
  for (let decision = 0; decision < decisions; decision++) {
    result = planner.decide(engine.snapshot(), decisionSeed(3, decision));
    engine.step(result.actions[0].action, result.actions[0].frames);
  }
  return { engine, planner, result };
}

test("a score has the hints, with the final ones once, and a return has none", (t) => {
  const hints = {
    each: { reward: "ship.u", weight: 2 },
    last: { cost: "n", weight: 100, final: true },
  };
  const problem = { variables: { n: { next: "n + 1" } }, terms: { a: { reward: 1 } }, hints };
  for (const runs of [
    [[0, 4]],
    [
      [0, 1],
      [1, 3],
    ],
  ]) {
    const { scores, returns } = rolledOut(t, problem, [0.5, -1], runs);
    assert.deepEqual(returns, [20, 20]);
    assert.deepEqual(scores, [20 + 20 - 2000, 20 - 40 - 2000]);
  }
});

test("any life outscores any death, and a later death an earlier, even by one frame", (t) => {
  const problem = {
    terms: { pain: { cost: 1e9, weight: 1e4 } },
    fail: { gone: "ship.u > 0 and t / dt > 16 * ship.u - 0.5" },
  };
  for (const runs of [
    [[0, 4]],
    [
      [0, 2],
      [2, 2],
    ],
  ]) {
    const { scores } = rolledOut(t, problem, [1 / 16, 2 / 16, 3 / 16, 1, -1], runs);
    assert.ok(scores.every(Number.isFinite));
    assert.ok(
      scores.every((score, i) => i === 0 || score > scores[i - 1]),
      String(scores),
    );
  }
});

for (const algorithm of ["fmc", "wave-jump", "cem", "icem", "mppi", "predictive"]) {
  describe(algorithm, () => {
    test("does not die to stop paying", (t) => {
      const problem = { terms: { pain: { cost: 10 } }, fail: { gone: "abs(ship.x - 20) > 0.6" } };
      assert.equal(play(t, algorithm, problem, 20).engine.world(0).dead, false);
    });

    test("follows hints, by its own engine's parameters", (t) => {
      for (const final of [false, true]) {
        const hints = { go: { reward: "way * (ship.x - 20)", weight: 10, final } };
        const problem = { parameters: { way: { value: 1 } }, hints };
        const reverse = (engine) => engine.setParameters({ way: -1 });
        assert.ok(play(t, algorithm, problem, 12).engine.evaluate("ship.vx") > 1);
        assert.ok(play(t, algorithm, problem, 12, reverse).engine.evaluate("ship.vx") < -1);
      }
    });

    test("puts off a death that it cannot escape", (t) => {
      const problem = {
        terms: { pain: { cost: 10 } },
        fail: { gone: "t > 0.055 + 0.04 * ship.u" },
      };
      const [action] = play(t, algorithm, problem, 1).result.actions[0].action;
      assert.ok(action > 0.7, `it played ${action}`);
    });
  });
}

test("the Wave reports no hint, and resumes a search with hints exactly", (t) => {
  const hints = { a: { reward: "ship.vx" }, b: { reward: "ship.x", final: true } };
  const problem = { terms: { a: { reward: 1 } }, hints };
  const { engine, planner } = play(t, "fmc", problem, 1);
  const { planner: resumed } = play(t, "fmc", problem, 0);
  const finish = (search) => {
    while (!search.advance());
    return search.result();
  };
  planner.begin(engine.snapshot(), 5);
  for (let i = 0; i < 3; i++) planner.advance();
  resumed.restore(planner.checkpoint());
  const result = finish(planner);
  assert.deepEqual(finish(resumed).actions, result.actions);
  assertClose(result.metrics.bestReturn, SETTINGS.horizon * SETTINGS.frames);
});
