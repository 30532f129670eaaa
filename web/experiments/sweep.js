// Expands the lists in a specification's variants into a grid, and names each point of it.

import { shownSetting } from "../../controllers/policy-setting.js";
import { formatPath, getAt, isObject, setAt } from "../scene/paths.js";
import {
  checkDistinct,
  checkList,
  checkName,
  checkRecord,
  checkSwitch,
  FieldError,
  isComment,
} from "./fields.js";
import { checkConditions, MOST_VARIANTS } from "./specification.js";

/** @import { Conditions, Specification } from "./types.js" */

/**
 * One variant, before it meets a scene.
 * @typedef {object} Point
 * @property {string} path Of the variant that it came from.
 * @property {string} name
 * @property {string | undefined} algorithm The scene's own, when undefined.
 * @property {boolean} recommended
 * @property {Record<string, unknown>} settings
 * @property {Conditions} conditions
 */

/** A variant's other keys are settings. One that shares a name with these goes under `settings`. */
export const VARIANT_OPTIONS = [
  ...["name", "algorithm", "recommended", "settings"],
  ...["budget", "fit", "blind", "mismatch", "parameters"],
];

/** The objects of a variant whose members are values in their own right. */
const GROUPS = ["settings", "mismatch", "parameters", "mismatch.parameters"];

/**
 * The place of every value.
 * @param {Record<string, unknown>} group A variant, or one of its groups.
 * @param {string[]} [within] The group's place.
 * @returns {string[][]}
 */
function placesIn(group, within = []) {
  return Object.entries(group).flatMap(([key, value]) => {
    const place = [...within, key];
    if (isComment(key) || place[0] === "name") return [];
    return isObject(value) && GROUPS.includes(place.join(".")) ? placesIn(value, place) : [place];
  });
}

/**
 * Gives a variant the specification's parameters and budgets, so that a list among them sweeps every variant.
 * @param {Record<string, unknown>} variant
 * @param {Specification} spec
 */
function withSharedValues(variant, spec) {
  const takesBudgets = Array.isArray(spec.budget) && variant.budget === undefined;
  let merged = takesBudgets ? { ...variant, budget: spec.budget } : variant;
  for (const place of [["parameters"], ["mismatch", "parameters"]]) {
    const shared = getAt(spec, place);
    const own = getAt(variant, place) ?? {};
    const isSound = isObject(own) && isObject(variant[place[0]] ?? {});
    if (isObject(shared) && isSound) merged = setAt(merged, place, { ...shared, ...own });
  }
  return merged;
}

/**
 * Every combination of a variant's lists. The last list varies fastest.
 * @param {Record<string, unknown>} variant
 * @param {string} path
 */
function combinations(variant, path) {
  let points = [variant];
  for (const place of placesIn(variant)) {
    const list = getAt(variant, place);
    if (!Array.isArray(list)) continue;
    const field = `${path}.${formatPath(place)}`;
    checkDistinct(field, checkList(field, list, 1, MOST_VARIANTS).map(shownSetting));
    if (points.length * list.length > MOST_VARIANTS) throw tooMany(path);
    points = points.flatMap((point) => list.map((value) => setAt(point, place, value)));
  }
  return points;
}

/** @param {string} path */
function tooMany(path) {
  return new FieldError(path, `${path} takes the sweep past ${MOST_VARIANTS} variants, the limit.`);
}

/**
 * @param {Record<string, unknown>} variant
 * @param {string} path
 */
function readSettings({ settings = {}, ...variant }, path) {
  const grouped = checkRecord(`${path}.settings`, settings);
  const loose = Object.entries(variant).filter(([key]) => !VARIANT_OPTIONS.includes(key));
  const [twice] = loose.find(([key]) => Object.hasOwn(grouped, key) && !isComment(key)) ?? [];
  if (twice !== undefined) {
    throw new FieldError(`${path}.${twice}`, `${path}.${twice} is also given under settings.`);
  }
  const entries = [...loose, ...Object.entries(grouped)];
  return Object.fromEntries(entries.filter(([key]) => !isComment(key)));
}

/**
 * @param {Record<string, unknown>} variant With no lists left.
 * @param {string} path
 * @param {Specification} spec
 * @returns {Point}
 */
function readPoint(variant, path, spec) {
  const { name, algorithm, recommended = false, mismatch = {} } = variant;
  const asksScene = checkSwitch(`${path}.recommended`, recommended);
  const id =
    asksScene && algorithm === undefined ? undefined : checkName(`${path}.algorithm`, algorithm);
  const factors = { ...spec.mismatch, ...checkRecord(`${path}.mismatch`, mismatch) };
  const conditions = checkConditions(`${path}.`, { ...spec, ...variant, mismatch: factors });
  if (conditions.fit && conditions.budget === null) {
    throw new FieldError("budget", `fit scales ${path} to a budget, and it has none.`);
  }
  return {
    path,
    name: name === undefined ? (id ?? "recommended") : checkName(`${path}.name`, name),
    algorithm: id,
    recommended: asksScene,
    settings: readSettings(variant, path),
    conditions,
  };
}

/**
 * What sets a variant apart from the others of its name, as in "horizon=8".
 * @param {Record<string, unknown>} variant
 * @param {Record<string, unknown>[]} namesakes
 */
function distinctions(variant, namesakes) {
  const textAt = (/** @type {unknown} */ each, /** @type {string[]} */ place) =>
    JSON.stringify(shownSetting(getAt(each, place)))?.replaceAll('"', "");
  return placesIn(variant)
    .filter((place) => namesakes.some((other) => textAt(other, place) !== textAt(variant, place)))
    .map(
      (place) =>
        `${place.join(".").replace(/^(settings|parameters)\.|(?<=^mismatch\.)parameters\./, "")}=${textAt(variant, place)}`,
    );
}

/**
 * Numbers the repeats of a name, as in "cem", "cem (2)".
 * @param {string[]} names
 */
export function madeDistinct(names) {
  /** @type {Set<string>} */
  const taken = new Set();
  for (const name of names) {
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
    taken.add(free);
  }
  return [...taken];
}

/**
 * @param {Specification} spec
 * @returns {Point[]}
 */
export function expandVariants(spec) {
  /** @type {{ variant: Record<string, unknown>, point: Point }[]} */
  const grid = [];
  for (const [index, given] of spec.variants.entries()) {
    const path = `variants[${index}]`;
    for (const variant of combinations(withSharedValues(given, spec), path)) {
      grid.push({ variant, point: readPoint(variant, path, spec) });
    }
    if (grid.length > MOST_VARIANTS) throw tooMany(path);
  }
  const names = grid.map(({ variant, point }) => {
    const namesakes = grid.filter((other) => other.point.name === point.name);
    const others = namesakes.map((other) => other.variant);
    return [point.name, ...distinctions(variant, others)].join(" ");
  });
  return madeDistinct(names).map((name, index) => ({ ...grid[index].point, name }));
}
