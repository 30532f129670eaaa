/**
 * Everything that can be wrong with a scene: what the compiler finds, and then the names that
 * only JavaScript's registries know. The command, the page and the editor all check with this.
 * @import { Description, Diagnostic, SceneDocument } from "../../wasm/description.js"
 * @import { FgcModule } from "../../wasm/module.js"
 * @import { SceneInput } from "../../wasm/scene-input.js"
 *
 * @typedef {{ valid: true, diagnostics: Diagnostic[], document: SceneDocument,
 *   description: Description }} Accepted
 * @typedef {{ valid: false, diagnostics: Diagnostic[] }} Refused
 */
import "../../controllers/index.js";
import { recommendedSettings } from "../../controllers/defaults.js";
import { listControllers, resolveSettings, SettingError } from "../../controllers/registry.js";
import { suggestion } from "../../controllers/suggest.js";
import { ENVIRONMENT_NAMES, MODEL_NAMES } from "../../visuals/names.js";
import { checkColors } from "./color-checks.js";
import { parseScene } from "./document.js";
import { ownMetrics } from "./own-metrics.js";
import { formatPath, isObject } from "./paths.js";
import { listSceneMetrics } from "./presentation.js";

/** The keys of `controller_defaults` that are not controller ids. */
const GENERAL_ADVICE = ["algorithm", "horizon", "frames", "elites"];

/** The compiler keeps as many diagnostics. Past it, a flood of keys would only cost time. */
const MOST_ADVICE_CHECKED = 50;

/**
 * @param {FgcModule} module
 * @param {SceneInput} source a document, its text, or the bytes of its file
 * @param {object} [options]
 * @param {string[]} [options.goalMetrics] the goal's metric is checked if these are given
 * @param {Diagnostic["severity"]} [options.unknownGoal] what any other metric is; an error by default
 * @returns {Accepted | Refused} diagnostics list errors before warnings
 */
export function checkScene(module, source, { goalMetrics, unknownGoal } = {}) {
  const description = module.describe(source);
  if (!description.valid) {
    return { valid: false, diagnostics: errorsFirst(description.diagnostics) };
  }
  const document = toDocument(source);
  const { environment, evaluation } = description.scene;
  const diagnostics = errorsFirst([
    ...description.diagnostics,
    ...checkModels(description),
    ...checkName("environment", "environment.kind", environment.kind, ENVIRONMENT_NAMES),
    ...(goalMetrics
      ? checkName(
          "metric",
          "evaluation.metric",
          evaluation?.metric,
          [...goalMetrics, ...ownMetrics(description).keys()],
          unknownGoal,
        )
      : []),
    ...checkColors(document),
    ...checkGoalCanBeMet(description),
    ...checkReadouts(description),
    ...checkControllerDefaults(description),
  ]);
  if (diagnostics.some(isError)) return { valid: false, diagnostics };
  return { valid: true, diagnostics, document, description };
}

/**
 * As `checkScene`, but throws the first error, with its `code` and `path`.
 * @param {Parameters<typeof checkScene>} given
 */
export function requireScene(...given) {
  const checked = checkScene(...given);
  if (checked.valid) return checked;
  const [{ message, code, path }] = checked.diagnostics;
  throw Object.assign(new Error(message), { code, path });
}

/** @param {Diagnostic} diagnostic */
export const isError = ({ severity }) => severity === "error";

/** @param {Diagnostic[]} diagnostics */
const errorsFirst = (diagnostics) =>
  diagnostics.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));

/** @param {SceneInput} source */
function toDocument(source) {
  if (source instanceof ArrayBuffer) return parseScene(new Uint8Array(source));
  if (typeof source === "string" || source instanceof Uint8Array) return parseScene(source);
  return /** @type {SceneDocument} */ (source);
}

/**
 * @param {string} kind such as "model"
 * @param {string} path
 * @param {string | undefined} name
 * @param {string[]} names
 * @param {Diagnostic["severity"]} [severity]
 * @returns {Diagnostic[]}
 */
function checkName(kind, path, name, names, severity = "error") {
  if (name === undefined || names.includes(name)) return [];
  const message = `${path}: no ${kind} called ${JSON.stringify(name)} is registered. ${suggestion(name, names)}`;
  return [{ severity, path, code: `unknown_${kind}`, message }];
}

/** An inherited model is reported once, at the type that names it. @param {Description} description */
function checkModels({ scene, origins }) {
  /** @type {Map<string, string>} */
  const models = new Map();
  for (const [index, { controlled, shapes, visual }] of scene.bodies.entries()) {
    const own = `bodies[${index}].visual.model`;
    const type = origins[own]?.match(/^type:(.*)$/s)?.[1];
    const path = type ? formatPath(["agent_types", type, "visual", "model"]) : own;
    const isDrawn = visual.look ? visual.look === "model" : controlled || shapes;
    if (isDrawn && visual.model) models.set(path, visual.model);
  }
  return [...models].flatMap(([path, model]) => checkName("model", path, model, MODEL_NAMES));
}

/**
 * What a scene lacks for its goal's metric ever to rise, if anything.
 * @param {Description["scene"]} scene
 */
function lackedByGoal({ evaluation, gates, pickups, bases, bodies, joints, cargo }) {
  const hauls = bases.length > 0 && bodies.some((body) => body.cargo);
  const unloads = cargo !== undefined && pickups.length > 0;
  const metric = evaluation?.metric;
  if (metric === "gates" && gates.length === 0) return "no gates";
  if (metric === "pickups" && pickups.length === 0) return "no pickups";
  const needsVehicle = metric === "gates" || metric === "pickups";
  if (needsVehicle && joints.length > 0 && !bodies.some((body) => body.controlled)) {
    return 'no vehicle (a link becomes one with "controlled": true)';
  }
  if (metric === "deliveries" && !hauls && !unloads) {
    return "neither a cargo body and a base, nor pickups and storage";
  }
  return undefined;
}

/**
 * @param {Description} description
 * @returns {Diagnostic[]}
 */
function checkGoalCanBeMet({ scene }) {
  const lacked = lackedByGoal(scene);
  if (!lacked) return [];
  const path = "evaluation.metric";
  const goal = `${path} is "${scene.evaluation?.metric}"`;
  const message = `${goal}, but the scene has ${lacked}, so the goal cannot be met`;
  return [{ severity: "warning", path, code: "unreachable_goal", message }];
}

/** An unknown metric reads as zero, so it only warns. @param {Description} description */
function checkReadouts({ scene: { presentation }, problem }) {
  return /** @type {const} */ (["score", "progress"]).flatMap((readout) =>
    checkName(
      "metric",
      `presentation.${readout}.metric`,
      presentation?.[readout]?.metric,
      [...listSceneMetrics(), ...(problem?.variables ?? [])],
      "warning",
    ),
  );
}

/** Settings for a controller that is not loaded do no harm, so they only warn. @param {Description} description */
function checkControllerDefaults(description) {
  const advice = description.scene.controller_defaults ?? {};
  const ids = listControllers().map(({ id }) => id);
  const named = Object.keys(advice).filter((key) => !GENERAL_ADVICE.includes(key));
  const advised = ids.filter((id) => id === advice.algorithm || id === "fmc" || named.includes(id));
  return [
    ...checkName("controller", "controller_defaults.algorithm", advice.algorithm, ids),
    ...named.slice(0, MOST_ADVICE_CHECKED).flatMap((key) => checkAdvice(key, advice[key], ids)),
    ...advised
      .filter((id) => isObject(advice[id] ?? {}))
      .flatMap((id) => checkSettings(description, id)),
  ];
}

/**
 * A key that is not general advice should be a controller's id, over an object of its settings.
 * @param {string} key
 * @param {unknown} value
 * @param {string[]} ids
 * @returns {Diagnostic[]}
 */
function checkAdvice(key, value, ids) {
  const path = formatPath(["controller_defaults", key]);
  if (isObject(value)) return checkName("controller", path, key, ids, "warning");
  if (ids.includes(key)) {
    const message = `${path} must be an object of that controller's settings`;
    return [{ severity: "error", path, code: "wrong_type", message }];
  }
  const example = formatPath(["controller_defaults", "fmc", key]);
  const message = `${path} has no effect; a setting goes under its controller, as in ${example}`;
  return [{ severity: "warning", path, code: "unknown_key", message }];
}

/**
 * @param {Description} description
 * @param {string} algorithm
 * @returns {Diagnostic[]}
 */
function checkSettings(description, algorithm) {
  try {
    resolveSettings(algorithm, recommendedSettings(description, algorithm));
    return [];
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    const advice = description.scene.controller_defaults ?? {};
    const isGeneral = error.setting in advice && !(error.setting in Object(advice[algorithm]));
    const path = formatPath([
      "controller_defaults",
      ...(isGeneral ? [] : [algorithm]),
      error.setting,
    ]);
    return [{ severity: "error", path, code: error.code, message: `${path}: ${error.message}` }];
  }
}
