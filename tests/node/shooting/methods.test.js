// What sets one method apart from the rest, and what a recipe of a user's own can do.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fgc from "../../../index.js";
import { COURSE, drone, module, play, SMALL, setUp } from "./support.js";

const ALONE = { bodies: [drone([9, 9])] };
const KART = {
  bodies: [{ controlled: true, position: [9, 9], actuator: { kind: "kart" } }],
  rewards: { distance_squared: 0, wall_collision: 0 },
};

let registered = 0;

/** Registers a built-in controller with some steps replaced, and returns the new id. */
function extend(base, steps) {
  const id = `recipe-${registered++}`;
  const create = (context) => new fgc.Shooting(context, { extends: base, ...steps });
  fgc.registerController(id, { ...fgc.getController(base), create });
  return id;
}

const scoredBy = (base, worth) =>
  extend(base, {
    score({ samples, scores, length }, { first, count }) {
      for (let i = first; i < first + count; i++) {
        scores[i] = worth(samples.subarray(i * length, (i + 1) * length));
      }
    },
  });

function flatSampler(t, shape, mean) {
  const engine = new fgc.Engine(module, ALONE);
  t.after(() => engine.dispose());
  const sampler = new fgc.Sampler(engine, shape);
  sampler.mean.fill(mean);
  sampler.sigma.fill(0.5);
  return sampler;
}

test("on flat scores, MPPI's correction undoes the mean whatever the noise's colour", (t) => {
  for (const beta of [0, 1, 2]) {
    const sampler = flatSampler(t, { walkers: 8000, horizon: 6 }, 0.15);
    sampler.drawGaussian({ beta, clip: false });
    sampler.rank();
    sampler.weigh({ correction: 1 });
    sampler.average();
    assert.ok(Math.max(...sampler.mean.map(Math.abs)) < 0.05, `beta ${beta}: ${sampler.mean}`);
  }
});

test("on flat scores, a tenth of restarts take a tenth of the weight", (t) => {
  const sampler = flatSampler(t, { walkers: 100, horizon: 16 }, 0.6);
  sampler.drawGaussian({ count: 90, clip: false });
  sampler.drawRestarts({ first: 90 });
  sampler.rank();
  sampler.weigh({ correction: 1 });
  const share = sampler.weights.slice(90).reduce((sum, weight) => sum + weight);
  assert.ok(Math.abs(share - 0.1) < 1e-4, `${share}`);
});

test("with nothing to gain, no shooting controller rides the brake", (t) => {
  const brake = (id, settings) => {
    const small = { horizon: 3, search_iterations: 2, ...settings };
    const { world, planner } = setUp(t, KART, id, small, { recommended: true });
    const channel = world.channels.findIndex(({ role }) => role === "brake");
    const decide = (_, seed) => planner.decide(world.snapshot(), seed).action[channel];
    return Array.from({ length: 40 }, decide).reduce((sum, value) => sum + value) / 40;
  };
  for (const id of ["mppi", "predictive", "cem", "icem", "dial", "cma"]) {
    assert.ok(brake(id, {}) < 0.25, `${id}: ${brake(id, {})}`);
  }
  assert.ok(brake("mppi", { centre: "midpoints", mppi_correction: 1 }) > 0.35);
});

test("DIAL's noise falls from round to round and toward the present", (t) => {
  const settings = { walkers: 2000, horizon: 2, frames: 1, search_iterations: 2, dial_knots: 2 };
  const run = setUp(
    t,
    ALONE,
    scoredBy("dial", () => 0),
    { ...settings, dial_sigma: 0.2 },
  );
  run.planner.begin(run.world.snapshot(), 1);
  for (const round of [0, 1]) {
    while (run.planner.result().metrics.iterations === round) run.planner.advance();
    const { actions } = run.planner.inspect().round;
    for (const slot of [0, 1]) {
      const values = actions.filter((_, i) => i % 6 === 3 * slot);
      const deviation = Math.hypot(...values) / Math.sqrt(values.length);
      const expected = 0.2 * Math.exp(-round / (0.5 * 2) - (1 - slot));
      assert.ok(Math.abs(deviation / expected - 1) < 0.06, `${round}, ${slot}: ${deviation}`);
    }
  }
});

test("CMA-ES follows a narrow slanted valley, in which CEM stalls", (t) => {
  const valley = ([x, y, z]) => -((x + y + z - 1.5) ** 2) - 1e4 * ((x - y) ** 2 + (y - z) ** 2);
  const miss = (id, own) => {
    const settings = { walkers: 13, horizon: 1, frames: 1, search_iterations: 100, ...own };
    const { world, planner } = setUp(t, ALONE, scoredBy(id, valley), settings);
    return Math.max(...planner.decide(world.snapshot(), 1).action.map((x) => Math.abs(x - 0.5)));
  };
  assert.ok(miss("cma", { cma_knots: 1, cma_sigma: 0.1 }) < 0.001);
  assert.ok(miss("cem", { cem_sigma: 0.1, cem_min_sigma: 0.0001 }) > 0.1);
});

test("a recipe scores whole states, discounted like rewards", (t) => {
  const id = extend("cem", { scoreState: (world, { last }) => world.tick + (last ? 100 : 0) });
  const settings = { walkers: 40, horizon: 3, frames: 2, search_iterations: 1, discount: 0.5 };
  const { world, planner } = setUp(t, KART, id, settings);
  planner.decide(world.snapshot(), 1);
  assert.deepEqual([...new Set(planner.checkpoint().scores)], [2 + 4 / 2 + 106 / 4]);

  const cruising = extend("icem", { scoreState: ({ bodies }) => -((bodies[0][2] - 1) ** 2) });
  const run = setUp(t, { ...ALONE, rewards: KART.rewards }, cruising, SMALL);
  play(run, 10);
  assert.ok(Math.abs(run.world.world().bodies[0][2] - 1) < 0.3);
});

test("a recipe that does all of a method's steps plays as the built-in one does", (t) => {
  const recipe = {
    start(sampler, warm) {
      if (warm) sampler.shift();
      sampler.mean.fill(0);
      sampler.sigma.fill(1);
    },
    propose: (sampler, { count }) => sampler.drawGaussian({ count }),
    learn(sampler) {
      sampler.refit({ elites: 6, minSigma: 0.03 });
      return { elites: 6 };
    },
  };
  const create = (context) => new fgc.Shooting(context, recipe);
  const parameters = fgc.SHOOTING_PARAMETERS;
  fgc.registerController("own-cem", { parameters, ...fgc.SHOOTING_NEEDS, create });
  const settings = { ...SMALL, restarts: 0.2, team_search: "turns" };
  const [own, builtIn] = ["own-cem", "cem"].map((id) => play(setUp(t, COURSE, id, settings), 4));
  assert.equal(own, builtIn);
});

// This comes last, since it takes "cma" out of this process's registry.
test("a plugin may have the id of a controller that came after the first release", () => {
  const posed = module.describe({ ...ALONE, problem: { terms: { high: { reward: "t" } } } });
  assert.equal(fgc.resolveController(posed).algorithm, "cma");
  const plugin = { parameters: fgc.SHOOTING_PARAMETERS, create: () => ({}) };
  fgc.registerController("cma", plugin);
  assert.deepEqual(fgc.recommendedSettings(posed, "cma"), {});
  assert.equal(fgc.resolveController(posed).algorithm, "predictive");
  for (const id of ["cma", "cem"]) {
    assert.throws(() => fgc.registerController(id, plugin), /already registered/);
  }
});
