// The values that a variant gives to the parameters of a scene's problem.

import { suggestion } from "../../controllers/suggest.js";
import { checkNumber, checkRecord, FieldError, isComment } from "./fields.js";

/** @import { Description } from "../../wasm/description.js" */

const LARGEST_FLOAT = 3.4e38;

/**
 * @param {string} path
 * @param {unknown} given
 * @param {boolean} sweeps Whether a list may stand in place of a value.
 * @returns {{ parameters?: Record<string, number> }} Empty when there are none.
 */
export function checkParameterValues(path, given = {}, sweeps = false) {
  const entries = Object.entries(checkRecord(path, given)).filter(([name]) => !isComment(name));
  for (const [name, value] of entries) {
    for (const each of sweeps ? [value].flat() : [value]) {
      const number = checkNumber(`${path}.${name}`, each);
      if (Math.abs(number) <= LARGEST_FLOAT) continue;
      throw new FieldError(`${path}.${name}`, `${path}.${name} is too large: ${number}.`);
    }
  }
  return entries.length > 0 ? { parameters: Object(Object.fromEntries(entries)) } : {};
}

/** @param {Description} description */
export function parameterNames({ problem }) {
  return problem?.parameters.map(({ name }) => name) ?? [];
}

/**
 * Refuses a parameter that none of the scenes has.
 * @param {string} prefix Of the paths.
 * @param {{ parameters?: object, mismatch?: { parameters?: object } }} conditions
 * @param {Description[]} descriptions
 */
export function checkParametersExist(prefix, { parameters, mismatch }, descriptions) {
  const known = [...new Set(descriptions.flatMap(parameterNames))];
  const groups = { parameters, "mismatch.parameters": mismatch?.parameters };
  for (const [group, values] of Object.entries(groups)) {
    const stray = Object.keys(values ?? {}).find((key) => !known.includes(key) && !isComment(key));
    if (stray === undefined) continue;
    const path = `${prefix}${group}.${stray}`;
    const hint = known.length > 0 ? ` ${suggestion(stray, known)}` : "";
    throw new FieldError(path, `${path}: no scene has that parameter.${hint}`);
  }
}

/**
 * Those of some values that one scene has a parameter for.
 * @param {Description} description
 * @param {Record<string, number>} [values]
 */
export function parametersFor(description, values = {}) {
  const names = parameterNames(description);
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}
