/** A specification's values as they are typed into the form, and the fields that take them. */
import { parseSetting } from "../../../controllers/index.js";
import { MOST_TRIALS } from "../../experiments/specification.js";
import { formatPath, getAt } from "../../scene/paths.js";
import { switchField, textField } from "../forms.js";
import { faultText, labelAt } from "./labels.js";

/**
 * @import { Path } from "../../scene/paths.js"
 * @import { Draft } from "./draft.js"
 * @typedef {{ label?: string, help?: string, error?: string, unit?: string, disabled?: boolean }} Look
 */

/** A comma alone parts nothing, so that "1,000" and "0,5" are refused and never read as lists. */
const BETWEEN_VALUES = /\s*;\s*|,?\s+/;

/** @param {unknown} value */
export function valueText(value) {
  const textOf = (/** @type {unknown} */ each) =>
    typeof each === "object" ? JSON.stringify(each) : String(each);
  return [value ?? []].flat().map(textOf).join(" ");
}

/** Nothing, one value, or a list to sweep. @param {string} text */
export function readValue(text) {
  const words = text.split(BETWEEN_VALUES).filter(Boolean);
  const values = words.map((word) => parseSetting(word));
  return values.length > 1 ? values : values[0];
}

/** Such as "1-10" or "7 11 19". A lone seed is a range, as a lone number is a count. @param {unknown} seeds */
export function seedsText(seeds) {
  if (typeof seeds === "number") return seeds >= 1 ? `1-${seeds}` : String(seeds);
  if (Array.isArray(seeds) && seeds.length === 1 && typeof seeds[0] === "number") {
    return `${seeds[0]}-${seeds[0]}`;
  }
  const isRun =
    Array.isArray(seeds) && seeds.length > 2 && seeds.every((seed, at) => seed === seeds[0] + at);
  return isRun ? `${seeds[0]}-${seeds.at(-1)}` : valueText(seeds);
}

/** What is neither a seed nor a range stays text, to be refused by name. @param {string} text */
export function readSeeds(text) {
  if (/^\d+$/.test(text.trim())) return Number(text);
  const words = text.replace(/\s*[-–]\s*/g, "-").split(/[\s,;]+/);
  const seeds = words.filter(Boolean).flatMap((word) => {
    const [first, last] =
      word
        .match(/^(\d+)-(\d+)$/)
        ?.slice(1)
        .map(Number) ?? [];
    const length = last - first + 1;
    const isRange = length >= 1 && length <= MOST_TRIALS;
    return isRange ? Array.from({ length }, (_, at) => first + at) : parseSetting(word);
  });
  return seeds.length > 0 ? seeds : undefined;
}

/**
 * The id and label of the field for a path, and the draft's refusal if it lies there.
 * @param {Draft} draft
 * @param {Path} path
 */
export function fieldAt(draft, path) {
  const { problem } = draft.check();
  const isHere = problem?.path.replace(/\[\d+\]$/, "") === formatPath(path);
  return {
    id: `experiment-${path.join("-")}`,
    label: labelAt(draft.spec, path) ?? formatPath(path),
    error: problem && isHere ? faultText(draft.spec, problem) : undefined,
  };
}

/**
 * A field that may be left empty.
 * @param {Draft} draft
 * @param {Path} path
 * @param {Look & { placeholder: string, onChange?: (text: string) => void }} look
 */
export function valueField(draft, path, look) {
  return textField({
    ...fieldAt(draft, path),
    value: valueText(getAt(draft.spec, path)),
    onChange: (text) => draft.edit([path, readValue(text)]),
    ...look,
  });
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {Look} [look]
 */
export function flagField(draft, path, look) {
  return switchField({
    ...fieldAt(draft, path),
    ...look,
    value: getAt(draft.spec, path) === true,
    onChange: (on) => draft.edit([path, on || undefined]),
  });
}
