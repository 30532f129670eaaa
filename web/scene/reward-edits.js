/** Reward weights by term, as the engine names them, read from and written to a scene. */
import { setAt } from "./paths.js";

/** @import { Description, SceneDocument } from "../../wasm/description.js" */

/** @typedef {Record<string, number>} Weights */

/**
 * The terms that can pay in a scene, rewards before penalties, each with its place among all terms.
 * @param {Description} description
 */
export function payingTerms({ terms }) {
  const paying = terms.map((term, index) => ({ ...term, index })).filter(({ pays }) => pays);
  return paying.sort((a, b) => b.sign - a.sign);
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
 * The scene with no weights of its own, so that the defaults apply.
 * @param {SceneDocument} document
 * @param {Description} description Of that document.
 */
export function withoutWeights(document, description) {
  const none = Object.fromEntries(description.terms.map(({ name }) => [name, undefined]));
  return withWeights(document, description, none);
}
