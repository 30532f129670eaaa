// A world's state under the names that a program reads it and writes it by.

import { suggestion } from "../../../controllers/suggest.js";
import { termsInPlay } from "../../scene/reward-edits.js";

/** @import { Description } from "../../../wasm/description.js" */
/** @import { Engine } from "../../../wasm/engine.js" */
/** @import { World } from "../../../wasm/world.js" */

/** @type {WeakMap<Description, string[]>} */
const NAMES = new WeakMap();

/**
 * A body without a name goes by its index, as in "body3".
 * @param {Description} description
 */
export function bodyNames(description) {
  const known = NAMES.get(description);
  if (known) return known;
  const own = description.scene.bodies.map(({ name }) => name);
  /** @type {(name: string) => string} */
  const unused = (name) => (own.includes(name) ? unused(`${name}_`) : name);
  const names = own.map((name, index) => name || unused(`body${index}`));
  NAMES.set(description, names);
  return names;
}

/**
 * @param {string} noun
 * @param {readonly string[]} names
 * @param {string} name
 */
export function indexOfName(noun, names, name) {
  if (names.includes(name)) return names.indexOf(name);
  const hint = names.length > 0 ? suggestion(name, names) : "This scene has none.";
  throw new Error(`There is no ${noun} "${name.slice(0, 80)}". ${hint}`);
}

/**
 * @template T
 * @param {readonly string[]} names
 * @param {(index: number, name: string) => T} read
 */
export const named = (names, read) =>
  Object.fromEntries(names.map((name, index) => [name, read(index, name)]));

/**
 * Makes a function that names what each term earned. It leaves out those that have no part in the
 * scene under the present weights, unless they did earn.
 * @param {Engine} engine
 * @returns {(earned: number[]) => Record<string, number>}
 */
export function termNamer({ description, weights, termNames }) {
  const inPlay = new Set(termsInPlay(description, weights).map(({ name }) => name));
  return (earned) =>
    Object.fromEntries(
      termNames
        .map((name, index) => /** @type {const} */ ([name, earned[index] ?? 0]))
        .filter(([name, value]) => value !== 0 || inPlay.has(name)),
    );
}

/**
 * @param {Description} description
 * @param {World} world
 */
export function namedState(description, { tick, dead, death, counters, variables, ...world }) {
  const bodies = named(bodyNames(description), (index) => {
    const [x, y, vx, vy, angle, omega] = world.bodies[index];
    return { x, y, vx, vy, angle, omega };
  });
  const joints = named(
    description.joints.map(({ name }) => name),
    (index) => ({ q: world.joints[index][0], v: world.joints[index][1] }),
  );
  return { tick, dead, death, bodies, joints, variables, counters };
}
