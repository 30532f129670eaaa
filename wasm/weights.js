// An engine's weights and parameters, by name.

import { checkFinite } from "./arguments.js";
import { FgcError } from "./native.js";

/** @import { Engine } from "./engine.js" */

/**
 * The terms that every scene begins with, for programs that need them before any module has loaded.
 * A scene may add its own: `engine.termNames` has them all.
 */
export const REWARD_TERMS = Object.freeze([
  "progress",
  "distance_squared",
  "hooked_rock_distance",
  "collision",
  "wall_collision",
  "pickup",
  "delivery",
  "gate",
  "formation",
  "catch",
  "full_reward",
  "extension",
]);

/**
 * Some numbers of an engine that have names.
 * @typedef {object} Dials
 * @property {string} noun
 * @property {string} code Of the refusal of an unknown name.
 * @property {readonly string[]} names
 * @property {(index: number) => number} read
 * @property {(index: number, value: number) => void} write
 */

/**
 * @param {Engine} engine
 * @returns {Dials}
 */
export function termDials({ native, pointer, termNames }) {
  return {
    noun: "reward term",
    code: "unknown_term",
    names: termNames,
    read: (term) => native.api.fgc_weight(pointer, term),
    write: (term, weight) => native.check(native.api.fgc_set_weight(pointer, term, weight)),
  };
}

/**
 * @param {Engine} engine
 * @returns {Dials}
 */
export function hintDials({ native, pointer, description }) {
  return {
    noun: "hint",
    code: "unknown_hint",
    names: description.problem?.hints.map(({ name }) => name) ?? [],
    read: (hint) => native.api.fgc_hint_weight(pointer, hint),
    write: (hint, weight) => native.check(native.api.fgc_set_hint_weight(pointer, hint, weight)),
  };
}

/**
 * @param {Engine} engine
 * @param {number} world To write in all of them, and read the first, -1.
 * @returns {Dials}
 */
export function parameterDials({ native, pointer, description }, world) {
  const { fgc_parameter, fgc_set_parameter } = native.api;
  return {
    noun: "parameter",
    code: "unknown_parameter",
    names: description.problem?.parameters.map(({ name }) => name) ?? [],
    read: (index) => fgc_parameter(pointer, Math.max(world, 0), index),
    write: (index, value) => native.check(fgc_set_parameter(pointer, world, index, value)),
  };
}

/**
 * @param {Dials} dials
 * @returns {Record<string, number>}
 */
export function readDials({ names, read }) {
  return Object.fromEntries(names.map((name, index) => [name, read(index)]));
}

/**
 * @param {Dials} dials
 * @param {string} name
 * @param {number} value
 */
function checkSetting({ noun, code, names }, name, value) {
  if (!names.includes(name)) {
    const known = names.length
      ? `The ${noun.split(" ").at(-1)}s are ${names.join(", ")}.`
      : "This scene has none.";
    throw new FgcError(code, `There is no ${noun} "${name}". ${known}`);
  }
  if (!Number.isFinite(Math.fround(checkFinite(name, value)))) {
    throw new FgcError("bad_argument", `${name} is ${value}, which is too large.`);
  }
  return { index: names.indexOf(name), value };
}

/**
 * Sets all the given values or, if one is refused, none.
 * @param {Dials} dials
 * @param {Record<string, number>} values
 */
export function writeDials(dials, values) {
  const settings = Object.entries(values).map(([name, value]) => checkSetting(dials, name, value));
  const before = settings.map(({ index }) => ({ index, value: dials.read(index) }));
  try {
    for (const { index, value } of settings) dials.write(index, value);
  } catch (error) {
    for (const { index, value } of before) dials.write(index, value);
    throw error;
  }
}
