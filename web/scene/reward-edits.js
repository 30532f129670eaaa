/** Reward weights by term, as the engine names them, read from and written to a scene. */
import { getAt, setAt } from "./paths.js";

/** @import { ResolvedScene, SceneDocument } from "../../wasm/description.js" */

/** @typedef {Record<string, number>} Weights */

/** @param {ResolvedScene} scene */
function hasHooks({ tethers }) {
  return tethers.length > 0;
}

/** @param {ResolvedScene} scene */
function delivers({ bases, refineries }) {
  return bases.length + refineries.length > 0;
}

/** Whether each term can pay in a scene. @type {Record<string, (scene: ResolvedScene) => boolean>} */
const CAN_PAY = {
  progress: () => true,
  distance_squared: () => true,
  hooked_rock_distance: hasHooks,
  catch: ({ task }) => task === "harvest",
  gate: ({ gates }) => gates.length > 0,
  formation: ({ task }) => task === "tandem",
  pickup: ({ pickups }) => pickups.length > 0,
  full_reward: ({ cargo }) => cargo !== undefined,
  delivery: delivers,
  collision: ({ bodies }) => bodies.length > 1,
  wall_collision: () => true,
};

const HARVEST_TERMS = ["progress", "distance_squared", "catch", "delivery", "wall_collision"];

/**
 * The terms whose weight makes a difference in a scene: rewards first, then penalties.
 * @param {ResolvedScene} scene
 */
export function activeTerms(scene) {
  const terms = scene.task === "harvest" ? HARVEST_TERMS : Object.keys(CAN_PAY);
  return terms.filter((term) => CAN_PAY[term](scene));
}

/**
 * Where a scene keeps a term's weight.
 * @param {{ task?: string }} scene
 * @param {string} term
 */
export function weightPath({ task }, term) {
  if (term === "full_reward") {
    return ["cargo", term];
  }
  return ["rewards", task === "harvest" && term === "delivery" ? "harvest_delivery" : term];
}

/**
 * @param {ResolvedScene} scene
 * @returns {Weights} Of its active terms.
 */
export function readWeights(scene) {
  const entries = activeTerms(scene).map((term) => [term, getAt(scene, weightPath(scene, term))]);
  return Object.fromEntries(entries);
}

/**
 * @param {SceneDocument} document
 * @param {Weights} weights
 */
export function withWeights(document, weights) {
  return Object.entries(weights).reduce(
    (edited, [term, weight]) => setAt(edited, weightPath(document, term), weight),
    document,
  );
}

/**
 * The scene with no weights of its own, so that its task's defaults apply.
 * @param {SceneDocument} document
 */
export function withoutWeights(document) {
  return setAt(setAt(document, ["rewards"], undefined), ["cargo", "full_reward"], undefined);
}
