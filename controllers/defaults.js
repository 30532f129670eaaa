// Which controller plays a scene, and with which settings, when the user has not said.

import { withPolicyFrames } from "./policy-setting.js";
import { getController, hasController, resolveSettings, SettingError } from "./registry.js";

/**
 * @import { Description } from "../wasm/description.js"
 * @import { Settings } from "./types.js"
 */

/** The controller to show when there is no scene, and when a plugin has taken a default's id. */
export const DEFAULT_CONTROLLER = "predictive";

/**
 * @param {Description} description
 * @param {string} algorithm
 * @returns {Record<string, unknown>}
 */
function advisedSettings({ scene }, algorithm) {
  const advice = scene.controller_defaults ?? {};
  return Object.hasOwn(advice, algorithm) ? Object(advice[algorithm]) : {};
}

/**
 * What the scene's structure and its `controller_defaults` suggest for one controller.
 * @param {Description} description
 * @param {string} algorithm
 * @returns {Record<string, unknown>}
 */
export function recommendedSettings(description, algorithm) {
  const sized = isBuiltIn(algorithm) && description.sized[algorithm];
  return { ...sized, ...withPolicyFrames(advisedSettings(description, algorithm)) };
}

/** @param {Record<string, unknown>} values */
function withoutUndefined(values) {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** @param {string} id */
const isBuiltIn = (id) => hasController(id) && getController(id).since !== undefined;

/**
 * The controller that the scene names, registered or not; or else the one that suits it.
 * @param {Description} description
 */
export function preferredController({ scene, defaultController }) {
  const suited = isBuiltIn(defaultController) ? defaultController : DEFAULT_CONTROLLER;
  return scene.controller_defaults?.algorithm ?? suited;
}

/** @param {Description} description */
function recommendedController(description) {
  const algorithm = preferredController(description);
  if (hasController(algorithm)) return algorithm;
  throw new SettingError(
    "algorithm",
    `controller_defaults.algorithm names "${algorithm}", which is not a registered controller. ` +
      "Load its plugin, or choose another controller.",
  );
}

/**
 * The controller and complete settings for a scene. Later sources win: the controller's own
 * defaults, the scene's structure, its `controller_defaults`, and `overrides`. The answer never
 * depends on the scene's name, the machine or the thread count.
 * @param {Description} description
 * @param {{ algorithm?: string, [setting: string]: unknown }} [overrides]
 * @returns {{ algorithm: string, settings: Settings }}
 */
export function resolveController(description, { algorithm, ...overrides } = {}) {
  const { id } = getController(algorithm ?? recommendedController(description));
  const given = withPolicyFrames(withoutUndefined(overrides));
  const recommended = recommendedSettings(description, id);
  try {
    return { algorithm: id, settings: resolveSettings(id, { ...recommended, ...given }) };
  } catch (error) {
    if (
      error instanceof SettingError &&
      error.setting in recommended &&
      !(error.setting in given)
    ) {
      const advice = {
        ...description.scene.controller_defaults,
        ...advisedSettings(description, id),
      };
      const source = error.setting in advice ? "controller_defaults" : "structure";
      error.message += ` The value comes from the scene's ${source}.`;
    }
    throw error;
  }
}
