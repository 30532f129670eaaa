/** Reward weights by term, as the engine names them, read from and written to a scene. */
import { shortest } from "../../wasm/numbers.js";
import { getAt, setAt } from "./paths.js";

/** @import { Description, SceneDocument } from "../../wasm/description.js" */
/** @import { Tuning } from "../../wasm/tuning.js" */

/** @typedef {Record<string, number>} Weights */

/**
 * The terms that can pay in a scene, rewards before penalties, each with its place among all terms.
 * @param {Description} description
 */
function payingTerms({ terms }) {
  const paying = terms.map((term, index) => ({ ...term, index })).filter(({ pays }) => pays);
  return paying.sort((a, b) => b.sign - a.sign);
}

/** Whether a term is one of the scene's formulas. @param {Description["terms"][number]} term */
export const isOwnTerm = ({ path }) => path?.[0] === "problem";

/**
 * The paying terms, less the built-in ones that a scene with a problem leaves at no weight.
 * @param {Description} description
 * @param {Weights} weights Those in force.
 */
export function termsInPlay(description, weights) {
  return payingTerms(description).filter(
    (term) => !description.problem || isOwnTerm(term) || weights[term.name] !== 0,
  );
}

/**
 * The terms whose weight a scene can set, and which it makes a difference to.
 * @param {Description} description
 */
export function adjustableTerms(description) {
  return payingTerms(description).filter(({ path }) => path !== null);
}

/**
 * @param {Description} description
 * @returns {Weights} Of its adjustable terms.
 */
export function readWeights(description) {
  return Object.fromEntries(adjustableTerms(description).map(({ name, weight }) => [name, weight]));
}

/**
 * @param {SceneDocument} document
 * @param {Description} description Of that document.
 * @param {Record<string, number | undefined>} weights Undefined puts back a term's default.
 */
export function withWeights(document, { terms }, weights) {
  let edited = document;
  for (const { name, path } of terms) {
    if (path && Object.hasOwn(weights, name)) edited = setAt(edited, path, weights[name]);
  }
  return edited;
}

/**
 * The scene that starts with a running world's weights and parameters.
 * @param {SceneDocument} document
 * @param {Description} description Of that document, or of it before a slider was moved.
 * @param {Tuning} tuning
 */
export function withTuning(document, description, { weights, parameters = {}, hintWeights = {} }) {
  const { hints = [], parameters: declared = [] } = description.problem ?? {};
  const places = [
    ...adjustableTerms(description).map(({ name, path, weight }) => ({
      path,
      written: weight,
      now: weights[name],
    })),
    ...hints.map(({ name, weight }) => ({
      path: ["problem", "hints", name, "weight"],
      written: weight,
      now: hintWeights[name],
    })),
    ...declared.map(({ name, value }) => ({
      path: ["problem", "parameters", name, "value"],
      written: value,
      now: parameters[name],
    })),
  ];
  let edited = document;
  for (const { path, written, now = written } of places) {
    if (!path) continue;
    const isChanged = Math.fround(now) !== Math.fround(Number(getAt(document, path) ?? written));
    if (isChanged) edited = setAt(edited, path, shortest(Math.fround(now)));
  }
  return edited;
}

/**
 * The scene with no weights of its own, so that the defaults apply.
 * @param {SceneDocument} document
 * @param {Description} description Of that document.
 */
export function withoutWeights(document, description) {
  const none = Object.fromEntries(description.terms.map(({ name }) => [name, undefined]));
  return withWeights(document, description, none);
}
