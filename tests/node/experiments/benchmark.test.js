import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  Engine,
  getController,
  listControllers,
  recordTrial,
  registerController,
  registerEvaluationMetric,
  runBenchmark,
  runEpisode,
  verifyRun,
} from "../../../index.js";
import { inProject } from "../../paths.js";
import { COAST, cliff, field } from "../small-scenes.js";
import { bench, DUEL, hashesOf, module, SEARCH, timeless } from "./support.js";

const SEARCHERS = listControllers().flatMap(({ id }) =>
  ["random", "policy"].includes(id) ? [] : id,
);
const SMALL = { horizon: 2, frames: 6, search_iterations: 1 };
const SURVIVE = { metric: "survival", target: 1e6 };

registerController("glutton", {
  label: "Never stops searching",
  worlds: () => 4,
  create: ({ engine }) => ({
    begin: (root) => engine.broadcast(root),
    advance() {
      for (let step = 0; step < 200; step++) engine.step(engine.neutralAction(), 1);
      return true;
    },
    result: () => ({ action: [0, 0, 0] }),
  }),
});

registerController("fickle", {
  label: "Throws on odd seeds",
  create: () => ({
    begin(_root, seed) {
      if (seed % 2 === 1) throw new Error("An odd seed.");
    },
    advance: () => true,
    result: () => ({ actions: [{ action: [1, 0, 0], frames: 180 }] }),
  }),
});

registerController("quadratic", {
  label: "Spends the square of its walkers on each frame",
  worlds: ({ walkers }) => walkers,
  create: ({ engine, settings }) => ({
    begin: (root) => engine.broadcast(root),
    advance: () => Boolean(engine.step(engine.neutralAction(), settings.walkers)),
    result: () => ({ actions: [{ action: [0, 0, 0], frames: 1 }] }),
  }),
});

registerController("coast", COAST);

test("trials come in grid order, and each is the episode of its seed", async () => {
  const scenes = [field(), cliff(60)];
  const report = await bench({ ...DUEL, seeds: [19, 7] }, { scenes });
  assert.deepEqual(
    report.results.map(
      ({ scene, variant, seed, outcome }) => `${scene} ${variant} ${seed} ${outcome}`,
    ),
    [
      ...["Field cem 19 goal", "Field cem 7 goal", "Field random 19 limit", "Field random 7 limit"],
      ...[
        "Cliff cem 19 death",
        "Cliff cem 7 death",
        "Cliff random 19 death",
        "Cliff random 7 death",
      ],
    ],
  );
  const { algorithm, ...settings } = SEARCH;
  const plain = { algorithm, settings, recommended: false };
  const alone = await runEpisode({ scene: field(), ...plain, seed: 7, maxFrames: 180 });
  for (const key of ["hash", "frames", "reward", "contacts", "effort", "simulatorFrames"]) {
    assert.equal(report.results[1][key], alone[key], key);
  }
  const rates = ({ summary }) => summary.map(({ successRate }) => successRate);
  assert.deepEqual([report, ...report.perScene].map(rates), [
    [0.5, 0],
    [1, 0],
    [0, 0],
  ]);
});

test("a flat specification of iCEM against MPPI runs on a preset", async () => {
  const shared = { walkers: 64, horizon: 8, frames: 6, search_iterations: 3, recording: 0 };
  const variants = [
    { algorithm: "icem", ...shared, icem_beta: 2 },
    { algorithm: "mppi", ...shared, mppi_temperature: 1, mppi_sigma: 0.5 },
  ];
  const spec = { seeds: [7], maxFrames: 12, goal: { metric: "deliveries", target: 1 }, variants };
  const scene = readFileSync(inProject("scenarios/harvest.json"));
  const { results } = await runBenchmark({ scene, spec });
  assert.deepEqual(
    results.map(({ frames }) => frames),
    [12, 12],
  );
  assert.notEqual(results[1].simulatorFrames, results[0].simulatorFrames);
});

test("a report warns of unequal compute", async () => {
  const notesOf = async (variant) =>
    (await bench({ variants: [{ ...SEARCH, ...variant }], seeds: 1, maxFrames: 12 })).notes.join();
  assert.match(await notesOf({ walkers: [8, 16] }), /Compute is not equal.* 2 times as much/);
  assert.doesNotMatch(await notesOf({ cem_sigma: [0.3, 0.5] }), /Compute/);
});

test("there are ten seeds by default, and a goal for one scene outranks the others", async () => {
  const spec = { variants: [{ algorithm: "coast" }], maxFrames: 3 };
  const goalsOf = async (changes) => {
    const report = await bench({ ...spec, ...changes }, { scenes: [field(), cliff()], ids: ["f"] });
    assert.equal(report.results.length, 20);
    return report.scenes.map(({ goal, maxFrames }) => `${goal.metric} ${goal.target} ${maxFrames}`);
  };
  assert.deepEqual(await goalsOf({}), ["gates 1 3", "survival 3 3"]);
  const goal = { metric: "reward", target: 5 };
  const goals = { f: { metric: "pickups", target: 2 }, Cliff: { maxFrames: 4 } };
  assert.deepEqual(await goalsOf({ goal, goals }), ["pickups 2 3", "reward 5 4"]);
});

test("a budget binds every controller, and a plugin that ignores it", async () => {
  const variants = [{ algorithm: [...SEARCHERS, "glutton"], walkers: 32, horizon: 4, frames: 6 }];
  const spec = { variants, seeds: 1, maxFrames: 240, goal: SURVIVE };
  const [free, capped] = [await bench(spec), await bench({ ...spec, budget: 40 })];
  for (const [index, { algorithm, simulatorFrames, frames }] of capped.results.entries()) {
    const allowed = 40 * frames;
    assert.ok(free.results[index].simulatorFrames > allowed, `${algorithm} needs no cap`);
    assert.ok(simulatorFrames <= allowed && simulatorFrames > allowed / 2, algorithm);
    assert.equal(capped.summary[index].measures.spent.mean, simulatorFrames / frames);
  }
});

test("fit makes every controller spend the budget, and without it the report says so", async () => {
  const variants = [{ algorithm: SEARCHERS, walkers: 8, horizon: 4 }];
  const spec = { variants, seeds: 1, maxFrames: 240, goal: SURVIVE, budget: 300 };
  assert.match((await bench(spec)).notes.join(), /spent under 80% of the budget/);
  const fitted = await bench({ ...spec, fit: true });
  for (const { variant, measures } of fitted.summary) {
    assert.ok(Math.abs(measures.spent.mean / 300 - 1) < 0.15, `${variant}: ${measures.spent.mean}`);
  }
  assert.doesNotMatch(fitted.notes.join(), /budget/);
});

test("fit finds the budget when cost grows faster than walkers", async () => {
  const variants = [{ algorithm: "quadratic", walkers: [8, 60] }];
  const report = await bench({ variants, seeds: 1, maxFrames: 12, budget: 400, fit: true });
  for (const { controllers } of report.variants) {
    const { walkers } = controllers[0].settings;
    assert.ok(Math.abs(walkers - 20) <= 1, `${walkers} walkers`);
  }
});

test("a budget left unspent on one scene is not hidden by the others", async () => {
  const scenes = [32, 32, 32, 16].map((walkers) =>
    field({ name: `With ${walkers}`, controller_defaults: { cem: { ...SMALL, walkers } } }),
  );
  const variants = [{ algorithm: "cem", recommended: true }];
  const report = await bench({ variants, seeds: 1, maxFrames: 12, budget: 64 }, { scenes });
  assert.ok(report.summary[0].measures.spent.mean > 0.8 * 64);
  assert.match(report.notes.join("\n"), /^cem on With 16 spent under 80%/m);
});

test("a trial that ends on an advance is noted as over its budget", async () => {
  const goal = { metric: "survival", target: 3 };
  const spec = { variants: [{ algorithm: "glutton" }], seeds: 1, budget: 40, goal };
  const { summary, notes } = await bench(spec);
  assert.equal(summary[0].measures.spent.mean, 80);
  assert.match(notes.join("\n"), /^glutton spent over 125% of the budget/m);
});

test("lists expand to a grid, whose points are played as if each were written out", async () => {
  const swept = { ...SEARCH, horizon: [2, 3], mismatch: { mass: [1, 2] } };
  const spec = { seeds: 1, maxFrames: 30 };
  const report = await bench({ ...spec, variants: [swept] });
  assert.deepEqual(
    report.variants.map(({ name }) => name),
    [
      ...["cem horizon=2 mismatch.mass=1", "cem horizon=2 mismatch.mass=2"],
      ...["cem horizon=3 mismatch.mass=1", "cem horizon=3 mismatch.mass=2"],
    ],
  );
  const single = await bench({ ...spec, variants: [{ ...SEARCH, horizon: 3 }] });
  assert.equal(report.results[2].hash, single.results[0].hash);
  assert.notEqual(report.results[0].hash, single.results[0].hash);
  const twins = await bench({ ...spec, variants: [SEARCH, SEARCH] });
  assert.deepEqual(
    twins.summary.map(({ variant }) => variant),
    ["cem", "cem (2)"],
  );
});

test("a variant takes the scene's settings only when it asks", async () => {
  const scene = field({ controller_defaults: { algorithm: "cem", cem: { horizon: 3 } } });
  const variants = [{ algorithm: "cem" }, { recommended: true }, { recommended: true, horizon: 5 }];
  const report = await bench({ variants, seeds: 1, maxFrames: 1 }, { scene });
  assert.deepEqual(
    report.variants.map(({ controllers: [{ algorithm, settings }] }) => [
      algorithm,
      settings.horizon,
    ]),
    [
      ["cem", getController("cem").parameters.horizon.default],
      ["cem", 3],
      ["cem", 5],
    ],
  );
});

test("a report runs again as it was, with its stored settings and no other input", async () => {
  const report = await bench({ ...DUEL, budget: 60, fit: true, jitter: { position: 1 } });
  assert.deepEqual(report.scenes[0].document, field());
  assert.equal(report.physicsVersion, module.physicsVersion);
  assert.equal(report.packageVersion, JSON.parse(readFileSync(inProject("package.json"))).version);
  const again = await runBenchmark({ spec: JSON.stringify(report) });
  assert.deepEqual(timeless(again), timeless(report));

  report.variants[0].controllers[0].settings.horizon = 2;
  const pinned = await runBenchmark({ spec: report });
  assert.equal(pinned.variants[0].controllers[0].settings.horizon, 2);
  assert.notDeepEqual(hashesOf(pinned, "cem"), hashesOf(report, "cem"));
});

test("a trial that throws is an error, is timed at the limit, and stops no other", async () => {
  const report = await bench({ variants: [{ algorithm: "fickle" }], maxFrames: 180 });
  const [{ errors, successes, measures }] = report.summary;
  assert.ok(errors > 0 && successes > 0 && errors + successes === 10);
  const failed = report.results.find(({ outcome }) => outcome === "error");
  assert.deepEqual([failed.error, failed.success, failed.hash], ["An odd seed.", false, null]);
  const { seconds } = report.results.find(({ success }) => success);
  const limit = 180 * report.scenes[0].dt;
  assert.ok(
    Math.abs(measures.cappedSeconds.mean - (successes * seconds + errors * limit) / 10) < 1e-9,
  );
  assert.equal(measures.completionSeconds.count, successes);
  assert.match(report.notes.join(), /ended in an error.*An odd seed/);
});

test("an abort keeps the finished trials, which are in pairs", async () => {
  const stop = new AbortController();
  const onProgress = ({ done }) => done === 4 && stop.abort();
  const report = await bench(DUEL, { signal: stop.signal, onProgress });
  assert.deepEqual(
    report.results.map(({ index }) => index),
    [0, 1, 3, 4],
  );
  assert.equal(report.complete, false);
  assert.match(report.notes[0], /Only 4 of 6 trials finished/);
});

test("a fork starts from its world, and any trial is recorded as it was played", async () => {
  const engine = new Engine(module, field());
  engine.step([0, 1, 0], 40);
  const fork = { row: [...engine.getRow(0)], weights: { progress: 3 } };
  const report = await bench(DUEL, { fork });
  const { result, recording } = await recordTrial(module, report, 1);
  assert.deepEqual(timeless(result), timeless(report.results[1]));
  assert.deepEqual([...(await recording.frame(0)).row], fork.row);
  engine.setRows((await recording.frame(result.frames)).row);
  assert.equal(engine.hash(0), result.hash);
  assert.equal((await verifyRun(recording)).status, "verified");
  engine.dispose();
});

test("registered metrics are measured, and one that fails costs only its own figure", async () => {
  registerEvaluationMetric("east", ({ world }) => world.bodies[0][0]);
  registerEvaluationMetric("broken", () => undefined);
  const report = await bench({ variants: [{ algorithm: "coast" }], seeds: 2, maxFrames: 2 });
  assert.deepEqual(report.results[0].metrics, { east: 8, broken: null });
  assert.equal(report.summary[0].measures["metrics.east"].mean, 8);
  assert.equal(report.summary[0].errors, 0);
  assert.match(report.notes.join(), /"broken" was not measured/);
});
