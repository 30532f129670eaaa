// Which controller and settings a scene gets, and that the manual lists the real ones.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import table from "../../../controllers/built-in.json" with { type: "json" };
import {
  createController,
  getController,
  loadModule,
  resolveController,
  runEpisode,
} from "../../../index.js";
import { inProject } from "../../paths.js";
import { field } from "../small-scenes.js";

const module = await loadModule();
const resolve = (scene, overrides) => resolveController(module.describe(scene), overrides);

function crowd(count, changes) {
  const bodies = Array.from({ length: count }, (_, i) => ({
    controlled: true,
    position: [3 + 2 * (i % 16), 3 + 3 * Math.floor(i / 16)],
    actuator: { kind: "holonomic" },
  }));
  return field({ bodies, ...changes });
}

test("a scene that recommends nothing is solved, and its name changes nothing", async () => {
  const goal = { metric: "gates", target: 4 };
  const plain = await runEpisode({ module, scene: field(), goal });
  const named = await runEpisode({ module, scene: field({ name: "Heavy lift" }), goal });
  assert.deepEqual([plain.algorithm, plain.outcome], ["predictive", "goal"]);
  assert.deepEqual(named.actions, plain.actions);
});

test("the caller overrides the scene's advice, which overrides its structure", () => {
  const sized = resolve(field()).settings;
  const advised = field({ controller_defaults: { predictive: { walkers: 11, horizon: 5 } } });
  assert.deepEqual(resolve(advised, { horizon: 9 }).settings, {
    ...sized,
    walkers: 11,
    horizon: 9,
  });
});

test("createController takes the scene's settings, unless told not to", () => {
  const scene = field({ controller_defaults: { icem: { walkers: 11 } } });
  const settingsOf = (options) => {
    const planner = createController(module, scene, "icem", { horizon: 3 }, options);
    planner.dispose();
    return planner.settings;
  };
  assert.deepEqual(settingsOf(), resolve(scene, { algorithm: "icem", horizon: 3 }).settings);
  assert.deepEqual([settingsOf().walkers, settingsOf({ recommended: false }).walkers], [11, 128]);
});

test("the registry's table is the engine's; `make scene-reference` renews it", () => {
  assert.deepEqual(table, module.plannerTable());
});

test("a bare horizon is advice for the Wave controllers alone", () => {
  const scene = field({ controller_defaults: { algorithm: "fmc", horizon: 40 } });
  assert.equal(resolve(scene).algorithm, "fmc");
  const horizonOf = (algorithm) => resolve(scene, { algorithm }).settings.horizon;
  assert.deepEqual(["fmc", "wave-jump", "cem"].map(horizonOf), [40, 40, 16]);
});

test("bad advice is traced to the scene, and can be overridden", () => {
  const scene = field({ controller_defaults: { predictive: { walkers: 0 } } });
  assert.throws(() => resolve(scene), { setting: "walkers", message: /controller_defaults/ });
  assert.equal(resolve(scene, { walkers: 8 }).settings.walkers, 8);
  const unknown = field({ controller_defaults: { algorithm: "absent" } });
  assert.throws(() => resolve(unknown), { setting: "algorithm", message: /"absent"/ });
});

test("vehicles that cooperate are judged by the team's score, and others by their own", () => {
  const search = (count, task) => resolve(crowd(count, { task })).settings.team_search;
  assert.deepEqual(
    [search(1), search(2), search(2, "tandem"), search(4, "tandem")],
    ["joint", "parallel", "joint", "turns"],
  );
});

test("by the cost model, the search for 1 to 128 vehicles fits in real time", () => {
  for (const count of [1, 2, 5, 16, 48, 128]) {
    const description = module.describe(crowd(count));
    const { walkers, horizon, search_iterations } = resolveController(description).settings;
    const nanoseconds = walkers * horizon * search_iterations * description.frameCost;
    assert.ok(nanoseconds < 1e9 * description.scene.physics.dt, `${count} vehicles`);
  }
});

test("every search is sized from a problem's look ahead, within real time", () => {
  for (const look_ahead of [0.2, 1, 3, 30]) {
    const problem = { look_ahead, terms: { east: { reward: "bodies[0].x" } } };
    const description = module.describe({ bodies: field().bodies, problem });
    const { dt } = description.scene.physics;
    for (const algorithm of ["cem", "icem", "mppi", "dial", "cma", "predictive"]) {
      const { settings } = resolveController(description, { algorithm });
      const { walkers, horizon, frames, search_iterations } = settings;
      assert.ok(Math.abs((horizon * frames * dt) / look_ahead - 1) < 0.1, algorithm);
      assert.ok(walkers * horizon * search_iterations * description.frameCost < 1e9 * dt);
    }
  }
});

test("only a hinted mechanism that swings gets a peak bonus", () => {
  const gallery = (id) => JSON.parse(readFileSync(inProject(`scenarios/gallery/${id}.json`)));
  const bonusOf = (scene) => resolve(scene).settings.peak_bonus;
  const pendulum = gallery("pendulum");
  const unhinted = { ...pendulum, problem: { ...pendulum.problem, hints: {} } };
  assert.equal(bonusOf(pendulum), pendulum.problem.look_ahead);
  assert.deepEqual([unhinted, gallery("slung-load"), gallery("walker")].map(bonusOf), [0, 0, 0]);
});

test("the manual gives every setting of every search, with its default", () => {
  const pages = {
    "controllers.md": ["cem", "icem", "mppi", "dial", "cma", "predictive"],
    "wave.md": ["fmc", "wave-jump"],
  };
  // `policy` is both a setting and a controller's id.
  const TABLE_OF_IDS = /^\| Id \|.*?\n\n/ms;
  const read = (name) =>
    readFileSync(inProject("docs/learn", name), "utf8").replace(TABLE_OF_IDS, "").split("\n");
  for (const [page, ids] of Object.entries(pages)) {
    const lines = ["score.md", page].flatMap(read);
    const rows = lines.map((line) => line.replaceAll("`", "").split(/\s*\|\s*/));
    for (const id of ids) {
      for (const [key, parameter] of Object.entries(getController(id).parameters)) {
        const row = rows.find(([, names]) => names?.split(", ").includes(key));
        assert.equal(row?.[2], String(parameter.default), `${key} in ${page}`);
      }
    }
  }
});

test("the manual's command for the published Wave undoes every recommendation", () => {
  const page = readFileSync(inProject("docs/learn/wave.md"), "utf8");
  const changes = [...page.matchAll(/--set (\w+)=(\S+)/g)].map(([, key, value]) => [key, value]);
  const racing = readFileSync(inProject("scenarios/racing.json"), "utf8");
  const { settings } = resolve(racing, { algorithm: "fmc" });
  const played = { ...settings, ...Object.fromEntries(changes) };
  const { momentum_bonus: _idleWithoutGuidance, ...parameters } = getController("fmc").parameters;
  for (const [key, parameter] of Object.entries(parameters)) {
    assert.equal(String(played[key]), String(parameter.default), key);
  }
});
