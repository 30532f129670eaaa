// The formulas of an engine's scene: csrc/api/problem.h.

import { FgcError } from "./native.js";

/** @import { Engine } from "./engine.js" */

/**
 * @typedef {object} ProblemDocument Each formula is text, or a number.
 * @property {number} [look_ahead]
 * @property {Record<string, { value: number, range?: number[] }>} [parameters]
 * @property {Record<string, Formula>} [start]
 * @property {Record<string, Formula>} [let]
 * @property {Record<string, { start?: Formula, next?: Formula }>} [variables]
 * @property {Record<string, Payment>} [terms]
 * @property {Record<string, Payment & { final?: boolean }>} [hints]
 * @property {Record<string, Formula>} [fail]
 * @property {{ when: Formula, hold?: number }} [goal]
 * @property {Record<string, Formula>} [observe]
 */

/** @typedef {string | number} Formula */
/** @typedef {{ reward?: Formula, cost?: Formula, weight?: number }} Payment */

/**
 * What `describe` says of a problem. Its terms are among the description's.
 * @typedef {object} Problem
 * @property {number | null} lookAhead In seconds.
 * @property {{ name: string, value: number, low: number, high: number }[]} parameters
 * @property {string[]} variables
 * @property {{ name: string, sign: 1 | -1, weight: number, final: boolean }[]} hints
 * @property {string[]} fails
 * @property {string[]} observations
 * @property {{ frames: number } | null} goal The frames on end for which its condition must hold.
 */

/** @typedef {"let" | "variables" | "terms" | "hints" | "fail" | "goal" | "observe"} ReadPart */
/** @typedef {{ part: ReadPart | "start" | "path" | "actuator", name: string, path: string }} NamedFormula */
/** @typedef {"parameter" | "let" | "variable" | "body" | "joint" | "point" | "zone" | "sensor"} NameKind */
/** @typedef {Record<ReadPart, Record<string, number>>} Readouts The goal's one entry is `when`. */

/**
 * The words of the language, for completion and for the manual.
 * @typedef {object} Language
 * @property {{ name: string, help: string }[]} constants
 * @property {{ name: string, inputs: string, help: string }[]} functions
 * @property {Record<"body" | "joint" | "point" | "zone", { name: string, help: string }[]>} properties
 */

const READ_PARTS = ["let", "variables", "terms", "hints", "fail", "goal", "observe"];

/**
 * @param {Engine} engine
 * @param {number} world
 */
export function readFormulas({ native, pointer, description: { formulas } }, world) {
  const at = native.scratch(4 * formulas.length);
  native.check(native.api.fgc_read_formulas(pointer, world, at));
  const values = native.read(Float32Array, at, formulas.length);
  /** @param {string} wanted */
  const entriesOf = (wanted) =>
    formulas.flatMap(({ part, name }, i) =>
      part === wanted ? [[part === "goal" ? "when" : name, values[i]]] : [],
    );
  const parts = READ_PARTS.map((part) => [part, Object.fromEntries(entriesOf(part))]);
  return /** @type {Readouts} */ (Object.fromEntries(parts));
}

/**
 * @param {Engine} engine
 * @param {unknown} formula
 * @param {number} world
 */
export function evaluateFormula({ native, pointer }, formula, world) {
  const text = typeof formula === "number" ? String(formula) : formula;
  if (typeof text !== "string" || text.includes("\0")) {
    throw new FgcError("bad_argument", "A formula must be a number, or text without a NUL.");
  }
  const at = native.scratch(4);
  native.withText(text, (textAt) =>
    native.check(native.api.fgc_evaluate(pointer, world, textAt, at)),
  );
  return native.f32[at >> 2];
}

/**
 * @param {Engine} engine
 * @param {number} world
 * @param {Engine} source
 * @param {number} sourceWorld
 */
export function carryWorld({ native, pointer }, world, source, sourceWorld) {
  if (source.native !== native) {
    throw new FgcError("bad_argument", "A world can be carried only within one module.");
  }
  native.check(native.api.fgc_carry_world(pointer, world, source.pointer, sourceWorld));
}
