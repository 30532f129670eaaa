import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createController, decisionSeed, getController } from "../../../controllers/index.js";
import { loadModule, registerController, Shooting } from "../../../index.js";
import { COURSE, drone, module, play, SHOOTERS, SMALL, setUp } from "./support.js";

const threaded = await loadModule({ threads: 3 });
/** These act only under doubt, with a policy, or with guidance or other hints. */
const TESTED_ELSEWHERE =
  /^doubt_|^policy|^(value_weight|peak_bonus|momentum_bonus|wall_factor|death_cost|nose_down_cost)$/;
const EXTRAS = { discount: 0.9, restarts: 0.2, guidance: 2, peak_bonus: 1, team_search: "turns" };

/** While it is set, the controllers "scored-ID" give a rollout this in place of its own score. */
let replacement;

function replaceScores(t, score) {
  replacement = score;
  t.after(() => {
    replacement = undefined;
  });
}

function score({ samples, scores, length }, { first, count }) {
  for (let sample = first; replacement && sample < first + count; sample++) {
    scores[sample] = replacement(samples.subarray(sample * length, (sample + 1) * length), sample);
  }
}

for (const id of SHOOTERS) {
  const create = (context) => new Shooting(context, { extends: id, score });
  registerController(`scored-${id}`, { ...getController(id), create });
}

/** A valid value far from the default: a round or two more may find nothing better. */
function otherValue(parameters, key) {
  const { type, default: value, choices, max } = parameters[key];
  // A floor under the deviation does nothing until it is reached, so it goes up to its ceiling.
  if (key.endsWith("_min_sigma")) return parameters[key.replace("_min", "")].default;
  if (type === "boolean") return !value;
  if (type === "choice") return choices[1].value;
  if (type === "integer") return 2 * value || 8;
  if (value === 0) return 0.5;
  return 2 * value < max ? Math.min(2 * value, max / 2) : value / 4;
}

for (const id of SHOOTERS) {
  describe(id, () => {
    test("finds the minimum of a quadratic", (t) => {
      const optimum = [0.6, -0.3, 0.1, 0.4, -0.5, 0.2];
      replaceScores(t, (sequence) =>
        optimum.reduce((sum, value, i) => sum - 50 * (sequence[i] - value) ** 2, 0),
      );
      const settings = { walkers: 256, horizon: 2, frames: 1, search_iterations: 30 };
      if (id === "mppi") Object.assign(settings, { mppi_sigma: 0.15, mppi_correction: 0 });
      const { world, planner } = setUp(t, { bodies: [drone([9, 9])] }, `scored-${id}`, settings);
      planner.decide(world.snapshot(), 1);
      const found = planner.inspect().plan.flatMap(({ action }) => [...action]);
      assert.ok(
        optimum.every((value, i) => Math.abs(found[i] - value) < 0.05),
        `${found}`,
      );
    });

    test("finds that full thrust is the quickest way to a far gate", (t) => {
      const scene = {
        bodies: [{ controlled: true, position: [4, 9] }],
        gates: [{ position: [60, 9] }],
      };
      const settings = { horizon: 2, frames: 20, search_iterations: 12 };
      if (id === "mppi") Object.assign(settings, { mppi_temperature: 0.02, mppi_correction: 0 });
      const { world, planner } = setUp(t, scene, id, settings);
      const [thrust, torque] = planner.decide(world.snapshot(), 1).action;
      assert.ok(thrust > 0.95 && Math.abs(torque) < 0.1, `${thrust}, ${torque}`);
    });

    test("ignores scores that are not finite", (t) => {
      replaceScores(t, (_, sample) => (sample === 5 ? 1 : [NaN, -Infinity][sample % 2]));
      const { world, planner } = setUp(t, COURSE, `scored-${id}`, {
        ...SMALL,
        search_iterations: 1,
      });
      const { action, warnings } = planner.decide(world.snapshot(), 1);
      const fifth = planner.inspect().round.actions.slice(5 * 36, 5 * 36 + 6);
      assert.deepEqual({ action, warnings }, { action: fifth, warnings: [] });
    });

    test("with no finite score, plays the neutral action and warns", (t) => {
      const run = setUp(t, COURSE, `scored-${id}`, SMALL);
      play(run, 2);
      replaceScores(t, () => NaN);
      const { action, warnings } = run.planner.decide(run.world.snapshot(), 1);
      assert.deepEqual(action, run.world.neutralAction());
      assert.match(warnings[0], /finite score/);
    });

    test("keeps a channel with equal bounds fixed", (t) => {
      const actuator = { kind: "holonomic", action_multipliers: { force_y: 0 } };
      const scene = { ...COURSE, bodies: [{ ...drone([8, 10]), actuator }] };
      const run = setUp(t, scene, id, { ...SMALL, ...EXTRAS });
      play(run, 3);
      const { actions, mean, sigma } = run.planner.inspect().round;
      for (const values of [actions, mean, sigma]) {
        assert.ok(values.every((value, i) => (i % 3 === 1 ? value === 0 : Number.isFinite(value))));
      }
    });

    test("works with one sample, one slot, or no vehicle", (t) => {
      const least = { walkers: 1, horizon: 1, ...EXTRAS, restarts: 1 };
      for (const scene of [COURSE, { bodies: [{ position: [5, 5] }] }]) {
        const run = setUp(t, scene, id, least);
        play(run, 3);
        assert.equal(run.world.world().tick, 18);
      }
    });

    test("answers to every one of its settings", (t) => {
      const usual = play(setUp(t, COURSE, id, {}), 3);
      const { parameters } = getController(id);
      for (const key of Object.keys(parameters).filter((each) => !TESTED_ELSEWHERE.test(each))) {
        const changed = setUp(t, COURSE, id, { [key]: otherValue(parameters, key) });
        assert.notEqual(play(changed, 3), usual, key);
      }
    });

    test("answers to the peak bonus when it has hints", (t) => {
      const played = (peak_bonus) => play(setUp(t, COURSE, id, { guidance: 2, peak_bonus }), 3);
      assert.notEqual(played(5), played(0));
    });

    test("adds the opening rounds to the first decision alone", (t) => {
      const { world, planner } = setUp(t, COURSE, id, { ...SMALL, opening_iterations: 2 });
      const rounds = [1, 2].map(
        (seed) => planner.decide(world.snapshot(), seed).metrics.iterations,
      );
      assert.deepEqual(rounds, [5, 3]);
    });

    test("gives the same episode on three threads", (t) => {
      assert.equal(threaded.threads, 3);
      const settings = { walkers: 150, horizon: 12, search_iterations: 2, ...EXTRAS };
      const shared = setUp(t, COURSE, id, settings, { on: threaded, threads: 3 });
      assert.equal(play(shared, 4), play(setUp(t, COURSE, id, settings), 4));
    });

    test("resumes from a checkpoint after any step, in a used controller", (t) => {
      const settings = { ...SMALL, ...EXTRAS, search_iterations: 2, doubt_draws: 2 };
      const run = setUp(t, COURSE, id, settings);
      play(run, 2);
      const root = run.world.snapshot();
      run.planner.begin(root, decisionSeed(7, 2));
      const checkpoints = [run.planner.checkpoint()];
      while (!run.planner.advance()) checkpoints.push(run.planner.checkpoint());
      checkpoints.push(run.planner.checkpoint());
      run.world.step(run.planner.result().action, SMALL.frames);
      const expected = play(run, 5, 3);

      const other = setUp(t, COURSE, id, settings);
      play(other, 1);
      for (const checkpoint of checkpoints) {
        other.world.restore(root);
        other.planner.restore(checkpoint);
        while (!other.planner.advance());
        other.world.step(other.planner.result().action, SMALL.frames);
        assert.equal(play(other, 5, 3), expected);
      }
    });

    test("is not changed by being inspected", (t) => {
      const run = setUp(t, COURSE, id, SMALL);
      for (let decision = 0; decision < 3; decision++) {
        run.planner.begin(run.world.snapshot(), decisionSeed(7, decision));
        do run.planner.inspect();
        while (!run.planner.advance());
        run.world.step(run.planner.result().action, SMALL.frames);
      }
      assert.equal(run.world.hash(), play(setUp(t, COURSE, id, SMALL), 3));
    });

    test("draws paths and returns that a replay from the root reproduces", (t) => {
      const run = setUp(t, COURSE, id, { ...SMALL, ...EXTRAS });
      play(run, 2);
      const root = run.world.snapshot();
      run.planner.decide(root, 1);
      const { paths, round, plan, metrics } = run.planner.inspect();
      const replay = (actions) => {
        run.world.restore(root);
        const positions = () => run.world.world().bodies.flatMap((body) => body.slice(0, 2));
        const points = positions();
        let reward = 0;
        for (const action of actions) {
          reward = Math.fround(reward + run.world.step(action, SMALL.frames).rewards[0]);
          points.push(...positions());
        }
        return { points, reward };
      };
      for (let sample = 0; sample < paths.count; sample++) {
        const slots = plan.map((_, slot) => (sample * plan.length + slot) * 6);
        const points = [...paths.points.subarray(sample * 28, (sample + 1) * 28)];
        const actual = replay(slots.map((start) => round.actions.subarray(start, start + 6)));
        assert.deepEqual(actual, { points, reward: paths.returns[sample] });
      }
      // MPPI's plan is an average, which no rollout has tried.
      if (["mppi", "dial"].includes(id)) assert.ok(metrics.effectiveSamples >= 1);
      else assert.equal(replay(plan.map(({ action }) => action)).reward, metrics.bestReturn);
    });

    test("spends no more than a frame limit, and learns from what it allows", (t) => {
      const rollout = SMALL.horizon * SMALL.frames;
      for (const [rollouts, rounds] of [
        [0.5, 0],
        [7.5, 1],
        [42, 1],
        [60, 2],
      ]) {
        const { world, planner } = setUp(t, COURSE, id, SMALL);
        planner.engine.limitFrames(rollouts * rollout);
        const { action, metrics, warnings } = planner.decide(world.snapshot(), 1);
        assert.ok(planner.engine.simulatedFrames <= rollouts * rollout);
        assert.equal(metrics.iterations, rounds);
        assert.equal(warnings.length, rounds === 0 ? 1 : 0);
        assert.equal(`${action}` === `${world.neutralAction()}`, rounds === 0);
      }
    });
  });
}

test("a long search is done in bounded steps, and resumes from the middle of a rollout", (t) => {
  const settings = { walkers: 34, horizon: 400, frames: 30, search_iterations: 1 };
  const { world, planner } = setUp(t, COURSE, "icem", settings);
  planner.begin(world.snapshot(), 1);
  planner.advance();
  assert.ok(planner.engine.simulatedFrames < (34 * 400 * 30) / 3);
  const checkpoint = planner.checkpoint();
  const shares = [];
  while (!planner.advance()) shares.push(planner.result().budgetUsed);
  assert.ok(shares.some((share) => share > 0 && share < 1));
  const expected = planner.result();
  planner.restore(checkpoint);
  while (!planner.advance());
  assert.deepEqual(planner.result(), expected);
});

test("iCEM's population decays to twice its elites", (t) => {
  const settings = { walkers: 100, horizon: 2, search_iterations: 5, icem_decay: 2 };
  const { world, planner } = setUp(t, COURSE, "icem", settings);
  planner.begin(world.snapshot(), 1);
  const rounds = Array.from({ length: 5 }, () => {
    planner.advance();
    const { index, samples, elites } = planner.inspect().round;
    return [index, samples, elites.length];
  });
  assert.deepEqual(
    rounds,
    [100, 50, 25, 20, 20].map((samples, index) => [index, samples, 10]),
  );
});

test("the dead ratio is the share of rollouts that die", (t) => {
  const scene = { bodies: [drone([1, 9])], physics: { lethal_walls: true } };
  const { world, planner } = setUp(t, scene, "cem", { search_iterations: 1 });
  const { deadRatio } = planner.decide(world.snapshot(), 1).metrics;
  const { dead } = planner.inspect().paths;
  assert.ok(deadRatio > 0.1 && deadRatio < 0.9);
  assert.equal(deadRatio, dead.filter(Boolean).length / 128);
});

test("a checkpoint that does not fit is refused, and changes nothing", (t) => {
  const run = setUp(t, COURSE, "icem", SMALL);
  play(run, 1);
  const good = run.planner.checkpoint();
  const bad = [
    setUp(t, COURSE, "icem", { ...SMALL, horizon: 7 }).planner.checkpoint(),
    { ...good, progress: good.progress.map(() => 1e9) },
    { ...good, plan: good.plan.map(() => NaN) },
    { ...good, root: good.root.slice(1) },
    {},
  ];
  for (const arrays of bad) assert.throws(() => run.planner.restore(arrays));
  assert.equal(play(run, 3, 1), play(setUp(t, COURSE, "icem", SMALL), 3));
});

test("bad settings are refused by name", () => {
  const cases = [
    ["mppi", { mppi_temperature: 0 }, "mppi_temperature"],
    ["mppi", { mppi_sigma: 0 }, "mppi_sigma"],
    ["cem", { cem_sigma: 0 }, "cem_sigma"],
    ["cem", { team_search: "parallel" }, "team_search"],
    ["icem", { icem_min_sigma: 0.6 }, "icem_min_sigma"],
    ["icem", { discount: NaN }, "discount"],
    ["predictive", { walkers: 8192, horizon: 4096 }, "walkers"],
  ];
  for (const [id, settings, setting] of cases) {
    const refusal = { setting, message: new RegExp(setting) };
    assert.throws(
      () => createController(module, COURSE, id, settings, { recommended: false }),
      refusal,
    );
  }
});
