// Checks settings against a controller's parameters, and says in words what each one accepts.

import table from "./built-in.json" with { type: "json" };
import { describePolicy } from "./policy-setting.js";

/** @import { NumberParameter, Parameter, Parameters, SettingValue } from "./types.js" */

const LONGEST_QUOTE = 80;

/** A refused setting. `setting` is its key, so that a form can point at the field. */
export class SettingError extends Error {
  /**
   * @param {string} setting
   * @param {string} message
   */
  constructor(setting, message) {
    super(message);
    this.name = "SettingError";
    this.code = "bad_setting";
    this.setting = setting;
  }
}

/**
 * Settings that every controller accepts, so that one specification can serve several of them.
 * A controller lists those it uses among its own parameters, with other defaults if it likes.
 */
export const SHARED_PARAMETERS =
  /** @type {Parameters & { walkers: NumberParameter & { max: number } }} */ (table.shared);

/**
 * What a parameter accepts, as in "a whole number from 1 to 8192".
 * @param {Parameter} parameter
 */
export function describeParameter(parameter) {
  if (parameter.type === "boolean") return "true or false";
  if (parameter.type === "text") return "a text";
  if (parameter.type === "policy") return "the contents of a policy file";
  if (parameter.type === "choice") {
    const names = parameter.choices.map(({ value, label }) =>
      typeof value === "string" ? value : `${value} (${label.toLowerCase()})`,
    );
    return `one of ${names.join(", ")}`;
  }
  const { type, min, max } = parameter;
  const kind = type === "integer" ? "a whole number" : "a number";
  if (min !== undefined && max !== undefined) return `${kind} from ${min} to ${max}`;
  if (min !== undefined) return `${kind} of at least ${min}`;
  return max === undefined ? kind : `${kind} of at most ${max}`;
}

/**
 * @param {Parameter} parameter
 * @param {unknown} value
 */
function accepts(parameter, value) {
  if (parameter.type === "boolean") return typeof value === "boolean";
  if (parameter.type === "text") return typeof value === "string";
  if (parameter.type === "policy") return value === "" || describePolicy(value) !== null;
  if (parameter.type === "choice") return parameter.choices.some((each) => each.value === value);
  if (typeof value !== "number" || !Number.isFinite(value)) return false;
  if (parameter.type === "integer" && !Number.isInteger(value)) return false;
  return value >= (parameter.min ?? -Infinity) && value <= (parameter.max ?? Infinity);
}

/**
 * Returns the value, or throws a SettingError that names the key.
 * @param {string} key
 * @param {Parameter} parameter
 * @param {unknown} value
 */
export function checkSetting(key, parameter, value) {
  if (accepts(parameter, value)) return /** @type {SettingValue} */ (value);
  const text = typeof value === "number" ? String(value) : String(JSON.stringify(value));
  const given = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  throw new SettingError(key, `${key} must be ${describeParameter(parameter)}, not ${given}.`);
}

/**
 * Reads a setting typed as text. Text that is neither a number nor a switch stays text, for
 * `checkSetting` to accept or refuse.
 * @param {string} text
 * @param {Parameter} [parameter]
 * @returns {SettingValue}
 */
export function parseSetting(text, parameter) {
  if (parameter?.type === "text" || parameter?.type === "policy") return text;
  const word = text.trim().toLowerCase();
  if (parameter?.type === "choice") {
    const choice = parameter.choices.find(({ value, label }) =>
      [String(value).toLowerCase(), label.toLowerCase()].includes(word),
    );
    return choice ? choice.value : text;
  }
  if (parameter?.type === "boolean") {
    if (["1", "on", "yes"].includes(word)) return true;
    if (["0", "off", "no"].includes(word)) return false;
  }
  if (word === "true" || word === "false") return word === "true";
  return word !== "" && Number.isFinite(Number(word)) ? Number(word) : text;
}
