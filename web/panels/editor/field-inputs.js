/**
 * One input for one field of the field table, with its unit, range, help and origin.
 * @import { Field } from "../../../wasm/description.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Context } from "./context.js"
 * @typedef {Context & { roots: Path[] }} Form it shows the first root, and writes to them all
 * @typedef {{ id: string, label: string, unit?: string, help: string, error?: string }} Caption
 * @typedef {{ field: Field, caption: Caption, value: unknown, write: (value: unknown) => void }} Input
 */
import { html, nothing } from "lit-html";
import { listControllers } from "../../../controllers/registry.js";
import { ENVIRONMENT_NAMES, MODEL_NAMES } from "../../../visuals/names.js";
import { bodyChoices, readProperty, writeProperty } from "../../editor/properties.js";
import { listEvaluationMetrics } from "../../experiments/metrics.js";
import { BUILT_IN_TYPES } from "../../scene/agent-types.js";
import { getAt } from "../../scene/paths.js";
import { button, numberField, selectField, switchField, textField } from "../forms.js";

/** Labels for the keys that do not read well as they are. @type {Record<string, string>} */
const LABELS = {
  a: "From body",
  b: "To body",
  dt: "Time step",
  omega: "Spin",
  max_frames: "Frame limit",
};

/** @param {string | number} name */
export function labelOf(name) {
  if (Object.hasOwn(LABELS, name)) return LABELS[name];
  return String(name)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());
}

/** @param {Path} key */
export const idOf = (key) => `edit-${key.map((step) => encodeURIComponent(step)).join("-")}`;

/**
 * Sets a field on every root of the form, as one step.
 * @param {Form} form
 * @param {Path} key from a root to the field
 * @param {(earlier: unknown) => unknown} valueFor given each root's present value
 * @param {Field} field
 */
export function writeField({ editor: { draft }, table, roots }, key, valueFor, field) {
  /** @type {import("../../editor/draft.js").Change} */
  const change = (document) => ({
    document: roots.reduce((edited, root) => {
      const path = [...root, ...key];
      return writeProperty(table, edited, path, valueFor(readProperty(draft, field, path).value));
    }, document),
  });
  const name = key.findLast((step) => typeof step === "string") ?? "position";
  draft.edit(`Change ${labelOf(name).toLowerCase()}`, change, { field: idOf(key) });
}

/**
 * @param {Form} form
 * @param {Path} key
 */
export function problemAt({ editor }, key) {
  const { problem } = editor.draft;
  return problem?.field === idOf(key) ? problem.message : undefined;
}

/**
 * The names on offer for a text field whose values come from a registry or from the scene.
 * @param {Form} form
 * @param {Field} field
 * @param {Path} path
 */
function choicesOf({ editor }, field, path) {
  const types = Object.keys(editor.draft.document.agent_types ?? {});
  /** @type {[RegExp, string[]][]} */
  const registries = [
    [/^bodies\.\d+\.agent_type$/, [...new Set([...types, ...Object.keys(BUILT_IN_TYPES)])]],
    [/^agent_types\..*\.extends$/, types],
    [/\.visual\.model$/, MODEL_NAMES],
    [/^environment\.kind$/, ENVIRONMENT_NAMES],
    [/^evaluation\.metric$/, listEvaluationMetrics()],
    [/^controller_defaults\.algorithm$/, listControllers().map(({ id }) => id)],
  ];
  return registries.find(([pattern]) => pattern.test(path.join(".")))?.[1] ?? field.choices;
}

/** @param {Field} field */
function rangeOf({ type, low, high, aboveLow }) {
  if ((type !== "number" && type !== "integer") || low === undefined) return "";
  const text = (/** @type {number} */ value) =>
    Math.abs(value) > 1e7 ? value.toExponential(0).replace("+", "") : String(value);
  if (high === undefined || high > 1e30) return `${aboveLow ? "Above" : "At least"} ${text(low)}.`;
  return `${aboveLow ? "Above" : "From"} ${text(low)} ${aboveLow ? "and up to" : "to"} ${text(high)}.`;
}

/** @param {Field} field */
function helpOf(field) {
  const unbrokenRange = rangeOf(field).replaceAll(" ", "\u00a0");
  const derivation = field.derived && `Default: ${field.derived}.`;
  return [field.help, unbrokenRange, derivation].filter(Boolean).join(" ");
}

/**
 * @param {Form} form
 * @param {Field} field
 * @param {Path} key
 */
export function renderInput(form, field, key) {
  const { draft } = form.editor;
  const paths = form.roots.map((root) => [...root, ...key]);
  const [{ value, source }, ...others] = paths.map((path) => readProperty(draft, field, path));
  const isMixed = others.some((other) => JSON.stringify(other.value) !== JSON.stringify(value));
  const authored = paths.some((path) => getAt(draft.shown, path) !== undefined);
  const label = labelOf(field.name ?? "");
  const origin = isMixed ? "varies" : source;
  const bodies = bodyChoices(draft, field, paths[0]);
  const caption = {
    id: idOf(key),
    label,
    unit: [field.unit, origin && `(${origin})`].filter(Boolean).join(" "),
    // The table's help speaks of indices, and a list of names needs none.
    help: bodies ? "" : helpOf(field),
    error: problemAt(form, key),
  };
  /** @param {unknown} next */
  const write = (next) => writeField(form, key, () => next, field);
  const reset = button({
    label: `Reset ${label.toLowerCase()}`,
    icon: "undo",
    iconOnly: true,
    kind: "quiet",
    onClick: () => write(undefined),
  });
  const choices = field.type === "text" ? choicesOf(form, field, paths[0]) : undefined;
  const input = { field: { ...field, choices }, caption, value, write };
  return html`<div class="property ${authored ? "" : "inherited"}">
    ${bodies ? bodyInput(input, bodies) : controlFor(form, key, input)}
    ${authored && !field.required ? reset : nothing}
  </div>`;
}

/**
 * @param {Form} form
 * @param {Path} key
 * @param {Input} input
 */
function controlFor(form, key, input) {
  const { field, caption, value, write } = input;
  if (field.type === "flag")
    return switchField({ ...caption, value: value === true, onChange: write });
  if (field.type === "point") return pointInput(form, key, input);
  if (field.choices) return choiceInput(input);
  if (field.type === "text") {
    return textField({
      ...caption,
      value: String(value ?? ""),
      onChange: (text) => write(text || undefined),
    });
  }
  if (field.type !== "number" && field.type !== "integer") return jsonInput(form, key, input);
  const limits = { min: field.low, max: field.high, integer: field.type === "integer" };
  // A number input shows nothing for a value that is not a number, which suits one that is not set.
  return numberField({
    ...caption,
    ...limits,
    value: /** @type {number} */ (value ?? ""),
    onChange: write,
  });
}

/**
 * @param {Input} input
 * @param {{ value: string, label: string }[]} options
 */
function bodyInput({ caption, value, write }, options) {
  return selectField({
    ...caption,
    value: String(value),
    options,
    onChange: (index) => write(Number(index)),
  });
}

/** @param {Input} input */
function choiceInput({ field, caption, value, write }) {
  const chosen = String(value ?? "");
  const mayBeUnset = field.default === undefined && !field.derived && !field.required;
  const names = new Set([...(mayBeUnset ? [""] : []), ...(field.choices ?? []), chosen]);
  const options = [...names].map((name) => ({ value: name, label: name || "(none)" }));
  return selectField({
    ...caption,
    value: chosen,
    options,
    onChange: (name) => write(name || undefined),
  });
}

/**
 * Changing one axis keeps each root's other one, which lines a selection up.
 * @param {Form} form
 * @param {Path} key
 * @param {Pick<Input, "field" | "caption" | "value">} input
 */
export function pointInput(form, key, { field, caption, value }) {
  /** @type {(point: unknown) => number[]} */
  const asPoint = (point) => (Array.isArray(point) ? point : [0, 0]);
  const axes = ["x", "y"].map((axis, index) =>
    numberField({
      id: `${caption.id}-${axis}`,
      label: axis,
      value: asPoint(value)[index],
      min: field.low,
      max: field.high,
      onChange: (next) =>
        writeField(form, key, (earlier) => asPoint(earlier).with(index, next), field),
    }),
  );
  return html`<div class="field point" role="group" aria-labelledby="${caption.id}-label">
    <span id="${caption.id}-label">${caption.label} <span class="unit">${caption.unit}</span></span>
    <div class="axes">${axes}</div>
    <p class=${caption.error ? "help error" : "help"}>${caption.error ?? caption.help}</p>
  </div>`;
}

/**
 * For what has no input of its own, such as a hull's vertices.
 * @param {Form} form
 * @param {Path} key
 * @param {Input} input
 */
function jsonInput(form, key, { field, caption, value }) {
  /** @param {string} text */
  const parse = (text) => {
    try {
      return text.trim() === "" ? undefined : JSON.parse(text);
    } catch {
      throw new Error(`${caption.label} is written as JSON, such as [1, 2] or {"name": 1}.`);
    }
  };
  return textField({
    ...caption,
    value: JSON.stringify(value) ?? "",
    placeholder: "JSON",
    onChange: (text) => writeField(form, key, () => parse(text), field),
  });
}
