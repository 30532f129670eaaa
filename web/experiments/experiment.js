// Turns scenes and a specification into an experiment, and refuses now whatever would fail later.

import {
  createController,
  PLANNER_VERSION,
  resolveController,
  resolveSettings,
  SettingError,
} from "../../controllers/index.js";
import { suggestion } from "../../controllers/suggest.js";
import manifest from "../../package.json" with { type: "json" };
import { sceneBytes } from "../../wasm/scene-input.js";
import { readTuning } from "../../wasm/tuning.js";
import { messageOf } from "../live/protocol.js";
import { requireScene } from "../scene/checks.js";
import { sceneText } from "../scene/document.js";
import { sceneGoal } from "../scene/own-metrics.js";
import { withMismatch } from "./conditions.js";
import { Episode } from "./episode.js";
import { DEFAULT_MAX_FRAMES } from "./episode-setup.js";
import { checkList, FieldError, isComment, readJson } from "./fields.js";
import { fitToBudget } from "./fit.js";
import { checkGoal, findMetric, listAddedMetrics, listOwnMetrics } from "./metrics.js";
import { checkParametersExist } from "./parameters.js";
import { checkShard, isReport, MOST_SCENES, readExperiment } from "./report/file.js";
import { checkSpecification, MOST_METRICS, MOST_TRIALS } from "./specification.js";
import { expandVariants, madeDistinct } from "./sweep.js";

/**
 * @import { Description, SceneDocument } from "../../wasm/description.js"
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { SceneInput } from "../../wasm/scene-input.js"
 * @import { Point } from "./sweep.js"
 * @import { ControllerChoice, Experiment, Fork, PluginStamp } from "./types.js"
 * @import { Shard, Specification, Task } from "./types.js"
 */

/**
 * @typedef {object} ExperimentOptions
 * @property {unknown} spec A specification, or a report to run again: an object, text or bytes.
 * @property {SceneInput} [scene]
 * @property {SceneInput[]} [scenes] With neither, a report's own.
 * @property {(string | null)[]} [ids] What `spec.goals` may call each scene, beside its name.
 * @property {Fork | null} [fork] A world of `scene` for every trial to start from.
 * @property {number} [physics] Its version: else the newest. A report keeps its own.
 * @property {Shard | null} [shard]
 * @property {PluginStamp[]} [plugins] Noted in the report.
 */

/** @typedef {{ source: SceneInput, id: string | null, fork: Fork | null }} Source */
/** @typedef {{ task: Task, description: Description }} OpenTask */

/**
 * @template T
 * @param {string} path
 * @param {() => T} check
 */
function within(path, check) {
  try {
    return check();
  } catch (error) {
    const field = error instanceof SettingError ? `${path}.${error.setting}` : path;
    throw new FieldError(field, `${field}: ${messageOf(error)}`);
  }
}

/**
 * @param {ExperimentOptions} options
 * @param {Experiment | null} earlier
 * @returns {Source[]}
 */
function listSources({ scene, scenes, ids = [], fork = null }, earlier) {
  if (scene !== undefined && scenes !== undefined) {
    throw new FieldError("scenes", "Give either scene or scenes, not both.");
  }
  if (scene === undefined && scenes === undefined && earlier) {
    return earlier.scenes.map(({ document, id, fork }) => ({
      source: sceneText(document),
      id,
      fork,
    }));
  }
  const list = checkList("scenes", scene === undefined ? scenes : [scene], 1, MOST_SCENES);
  const sources = /** @type {SceneInput[]} */ (list);
  return sources.map((source, index) => ({ source, id: ids[index] ?? null, fork }));
}

/**
 * The scene's entry in `goals` wins, then the specification, then the scene itself.
 * @param {Specification} spec
 * @param {Description} description
 * @param {(string | null)[]} names
 */
function chooseGoal(spec, description, names) {
  const { scene } = description;
  const [key, own] = Object.entries(spec.goals ?? {}).find(([each]) => names.includes(each)) ?? [];
  const limit = own?.maxFrames ?? spec.maxFrames ?? scene.evaluation?.max_frames;
  const maxFrames = limit ?? DEFAULT_MAX_FRAMES;
  const offers = [
    { path: `goals.${key}`, ...own },
    { path: "goal", ...spec.goal },
    { path: `${scene.name}: evaluation`, ...sceneGoal(description) },
  ];
  const { path, metric = "survival", target = maxFrames } = offers.find((o) => o.metric) ?? {};
  const goal = { metric, target };
  checkGoal(goal, path ?? "goal", description);
  return { goal, maxFrames };
}

/**
 * Refuses a world in which every trial would be over before its first frame.
 * @param {FgcModule} module
 * @param {SceneDocument} scene
 * @param {Fork} fork
 * @param {Pick<Task, "goal" | "maxFrames">} aim
 */
function checkFork(module, scene, { row, ...tuning }, aim) {
  const idle = { algorithm: "random", recommended: false };
  const episode = new Episode(module, {
    scene,
    root: Uint32Array.from(row),
    ...readTuning(tuning),
    ...aim,
    ...idle,
  });
  const { outcome, score, goal } = episode;
  episode.dispose();
  if (outcome === "death") throw new Error("this world has ended. Fork an earlier frame.");
  if (outcome !== "goal") return;
  const standing = `${goal.metric} ${score} of ${goal.target}`;
  throw new Error(
    `this world has already met the goal (${standing}). Fork an earlier frame, or raise the target.`,
  );
}

/**
 * @param {FgcModule} module
 * @param {Source[]} sources
 * @param {Specification} spec
 * @returns {OpenTask[]}
 */
function openTasks(module, sources, spec) {
  const checked = sources.map(({ source }, index) =>
    within(`scenes[${index}]`, () => requireScene(module, sceneBytes(source))),
  );
  const names = madeDistinct(checked.map(({ description }) => description.scene.name || "Scene"));
  const known = [...sources.flatMap(({ id }) => id ?? []), ...names];
  for (const key of Object.keys(spec.goals ?? {})) {
    if (known.includes(key) || isComment(key)) continue;
    const message = `goals.${key}: no scene has that name or id. ${suggestion(key, known)}`;
    throw new FieldError(`goals.${key}`, message);
  }
  return checked.map(({ document, description }, index) => {
    const { id, fork } = sources[index];
    const name = names[index];
    const { dt } = description.scene.physics;
    const aim = chooseGoal(spec, description, [id, name]);
    if (fork) within("fork", () => checkFork(module, document, fork, aim));
    return { task: { name, id, ...aim, dt, fork, document }, description };
  });
}

/**
 * @param {FgcModule} module
 * @param {Point} point
 * @param {OpenTask} open
 * @param {ControllerChoice} [pinned] What an earlier report played, which outranks today's defaults.
 * @returns {ControllerChoice}
 */
function chooseController(module, point, { task, description }, pinned) {
  const model = withMismatch(task.document, description.scene, point.conditions.mismatch);
  if (model !== task.document) within(`${point.path}.mismatch`, () => requireScene(module, model));
  return within(point.path, () => {
    const { algorithm = "", settings } = pinned ?? point;
    if (point.recommended && !pinned) {
      return resolveController(description, { ...settings, algorithm: point.algorithm });
    }
    return { algorithm, settings: resolveSettings(algorithm, settings) };
  });
}

/**
 * Checks the specification, and runs no controller. `paths` are the variants' fields, and `pinned`
 * marks the scenes whose settings a report gave.
 * @param {FgcModule} module
 * @param {ExperimentOptions} options
 * @returns {{ experiment: Experiment, paths: string[], pinned: boolean[] }}
 */
export function draftExperiment(module, options) {
  const { spec: input, shard = null, plugins = [] } = options;
  const given = readJson(input);
  const earlier = isReport(given) ? readExperiment(given) : null;
  const spec = earlier?.spec ?? checkSpecification(given);
  const points = expandVariants(spec);
  const sources = listSources(options, earlier);
  checkSize(sources.length * points.length * spec.seeds.length);
  const tasks = openTasks(module, sources, spec);
  const descriptions = tasks.map(({ description }) => description);
  if (!earlier && Object(given).metrics === undefined) spec.metrics = usualMetrics(descriptions);
  checkNames(spec, points, descriptions);
  const earlierTexts = earlier?.scenes.map(({ document }) => JSON.stringify(document)) ?? [];
  const twins = tasks.map(({ task }) => earlierTexts.indexOf(JSON.stringify(task.document)));
  const variants = points.map((point, variant) => ({
    name: point.name,
    ...point.conditions,
    controllers: tasks.map((open, scene) =>
      chooseController(module, point, open, earlier?.variants[variant]?.controllers[twins[scene]]),
    ),
  }));
  const experiment = {
    packageVersion: manifest.version,
    physicsVersion: module.physicsFor(earlier?.physicsVersion ?? options.physics),
    plannerVersion: PLANNER_VERSION,
    plugins,
    spec,
    scenes: tasks.map(({ task }) => task),
    variants,
    shard: checkShard(shard),
  };
  const paths = points.map(({ path }) => path);
  return { experiment, paths, pinned: twins.map((twin) => twin >= 0) };
}

/**
 * What is measured unless the specification says otherwise: plugins' metrics, and every variable.
 * @param {Description[]} descriptions
 */
function usualMetrics(descriptions) {
  const variables = descriptions.flatMap((description) =>
    listOwnMetrics(description).filter((name) => description.problem?.variables.includes(name)),
  );
  return [...new Set([...listAddedMetrics(), ...variables])].slice(0, MOST_METRICS);
}

/**
 * Refuses a metric or a parameter that none of the scenes has.
 * @param {Experiment["spec"]} spec
 * @param {Point[]} points
 * @param {Description[]} descriptions
 */
function checkNames(spec, points, descriptions) {
  for (const [index, name] of spec.metrics.entries()) {
    findMetric(name, `metrics[${index}]`, descriptions);
  }
  checkParametersExist("", spec, descriptions);
  for (const { path, conditions } of points) {
    checkParametersExist(`${path}.`, conditions, descriptions);
  }
}

/** @param {number} trials */
function checkSize(trials) {
  if (trials <= MOST_TRIALS) return;
  const message = `seeds × variants × scenes is ${trials} trials, and the limit is ${MOST_TRIALS}.`;
  throw new FieldError("seeds", message);
}

/**
 * Refuses a search that is too large for its scene. Any other fault is its trials' to record.
 * @param {FgcModule} module
 * @param {Task} task
 * @param {ControllerChoice} choice
 */
function checkCreates(module, { document }, { algorithm, settings }) {
  try {
    createController(module, document, algorithm, settings).dispose();
  } catch (error) {
    if (error instanceof SettingError) throw error;
  }
}

/**
 * @param {FgcModule} module
 * @param {ExperimentOptions} options
 * @returns {Experiment}
 */
export function planExperiment(module, options) {
  const { experiment, paths, pinned } = draftExperiment(module, options);
  const { scenes, variants } = experiment;
  for (const [scene, task] of scenes.entries()) {
    for (const [index, { controllers, budget, fit }] of variants.entries()) {
      if (fit && budget !== null && !pinned[scene]) {
        controllers[scene] = fitToBudget(module, task, controllers[scene], budget);
      }
      within(paths[index], () => checkCreates(module, task, controllers[scene]));
    }
  }
  return experiment;
}
