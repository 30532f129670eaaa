// The controllers known to this JavaScript context, and the checking of their settings.

import { checkSetting, SettingError, SHARED_PARAMETERS } from "./parameters.js";
import { withPolicyFrames } from "./policy-setting.js";
import { suggestion } from "./suggest.js";

/** @import { ControllerDefinition, Parameters, RegisteredController, Settings } from "./types.js" */

export { SettingError, SHARED_PARAMETERS };

/** @type {Parameters} */
const shared = SHARED_PARAMETERS;

/** @type {Map<string, RegisteredController>} */
const registry = new Map();

/**
 * Adds a controller to the selector, the command and the experiment runner.
 * @param {string} id Letters, digits, "-" and "_".
 * @param {ControllerDefinition} definition
 */
export function registerController(id, definition) {
  if (typeof id !== "string" || !/^[A-Za-z][\w-]*$/.test(id)) {
    throw new Error(`A controller's id is a word such as "coast", not ${JSON.stringify(id)}.`);
  }
  // A plugin may be older than the built-in controller whose id it has, and then takes its place.
  const yields = (registry.get(id)?.since ?? 1) > 1;
  if (registry.has(id) && !yields)
    throw new Error(`A controller called "${id}" is already registered.`);
  if (typeof definition?.create !== "function") {
    throw new Error(`The controller "${id}" needs a create function.`);
  }
  /** @type {Parameters} */
  const parameters = { ...definition.parameters };
  parameters.frames ??= shared.frames;
  for (const [key, parameter] of Object.entries(parameters)) {
    checkSetting(`The default of ${key} in "${id}"`, parameter, parameter.default);
  }
  const label = definition.label ?? id;
  registry.set(id, {
    ...definition,
    id,
    label,
    parameters,
    open: !definition.parameters,
    since: undefined,
  });
}

/**
 * @param {string} id
 * @param {number} since The planner version that brought it.
 * @param {ControllerDefinition} definition
 */
export function registerBuiltIn(id, since, definition) {
  registerController(id, definition);
  getController(id).since = since;
}

/** Every registered controller, in the order of registration. */
export function listControllers() {
  return [...registry.values()];
}

/** @param {string} id */
export function hasController(id) {
  return registry.has(id);
}

/**
 * The registration of `id`. Throws a SettingError, with a suggestion, when there is none.
 * @param {string} id
 */
export function getController(id) {
  const definition = registry.get(id);
  if (definition) return definition;
  const hint = suggestion(String(id), registry.keys());
  throw new SettingError("algorithm", `There is no controller "${id}". ${hint}`);
}

/** Whether a controller cannot be made without a policy file. @param {string} id */
export function needsPolicy(id) {
  const { policy } = getController(id).parameters;
  return policy?.type === "policy" && Boolean(policy.required);
}

/**
 * A plugin may read the shared settings without declaring them.
 * @param {Settings} settings
 * @returns {Settings}
 */
export function withSharedDefaults(settings) {
  const defaults = Object.entries(shared).map(([key, parameter]) => [key, parameter.default]);
  return { ...Object.fromEntries(defaults), ...settings };
}

/**
 * @param {Parameters} parameters
 * @param {Settings} settings
 */
function checkCeilings(parameters, settings) {
  for (const [key, parameter] of Object.entries(parameters)) {
    const ceiling = "notAbove" in parameter && parameter.notAbove;
    if (!ceiling || !(settings[key] > settings[ceiling])) continue;
    const message = `${key} (${settings[key]}) must not exceed ${ceiling} (${settings[ceiling]}).`;
    throw new SettingError(key, message);
  }
}

/**
 * Fills in a controller's defaults and checks every value. A wrong value or an unknown key is
 * refused with a SettingError. A controller that declares no `parameters` is given any key.
 * @param {string} id
 * @param {Record<string, unknown>} [given] An `algorithm` key is ignored.
 * @returns {Settings}
 */
export function resolveSettings(id, given = {}) {
  const { parameters, open, validate } = getController(id);
  /** @type {Map<string, unknown>} */
  const values = new Map(Object.entries(parameters).map(([key, each]) => [key, each.default]));
  const accepted = new Map(Object.entries({ ...shared, ...parameters }));
  for (const [key, value] of Object.entries(withPolicyFrames(given))) {
    if (key === "algorithm" || value === undefined) continue;
    const parameter = accepted.get(key);
    if (!parameter && !open) {
      const hint = suggestion(key, Object.keys(parameters));
      throw new SettingError(key, `The controller "${id}" has no setting "${key}". ${hint}`);
    }
    values.set(key, parameter ? checkSetting(key, parameter, value) : value);
  }
  const settings = /** @type {Settings} */ (Object.fromEntries(values));
  checkCeilings(parameters, settings);
  validate?.(withSharedDefaults(settings));
  return settings;
}
