/**
 * One input for one field of the field table, with its unit, range, help and origin.
 * @import { Field } from "../../../wasm/types/fields.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Context } from "./context.js"
 * @typedef {Context & { roots: Path[] }} Form it shows what its roots share, and writes to them all
 * @typedef {{ id: string, label: string, unit?: string, help: string, error?: string,
 *   mixed?: boolean }} Caption
 * @typedef {{ field: Field, caption: Caption, values: unknown[], write: (value: unknown) => void }} Input
 *   `values` has one for each root
 */
import { html, nothing } from "lit-html";
import { listControllers } from "../../../controllers/registry.js";
import { ENVIRONMENT_NAMES, MODEL_NAMES } from "../../../visuals/names.js";
import { syntaxError } from "../../editor/json-text.js";
import {
  bodyChoices,
  chosenBody,
  readProperty,
  sharedValue,
  writeProperty,
} from "../../editor/properties.js";
import { listEvaluationMetrics } from "../../experiments/metrics.js";
import { BUILT_IN_TYPES } from "../../scene/agent-types.js";
import { parseScene, sceneText } from "../../scene/document.js";
import {
  isNameOfSensor,
  isNameOfThing,
  renameSensor,
  renameThing,
} from "../../scene/edits/names.js";
import { getAt } from "../../scene/paths.js";
import { button, numberField, selectField, switchField, textField } from "../forms.js";

/** Labels for the keys that do not read well as they are. @type {Record<string, string>} */
const LABELS = {
  a: "From body",
  b: "To body",
  dt: "Time step",
  omega: "Spin",
  max_frames: "Frame limit",
  q: "Starting q",
  v: "Starting v",
};

/** The pairs of numbers that are no place. @type {Record<string, string[] | undefined>} */
const AXIS_LABELS = { limits: ["low", "high"], range: ["low", "high"] };

/** @param {string | number} name */
export function labelOf(name) {
  if (Object.hasOwn(LABELS, name)) return LABELS[name];
  return String(name)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());
}

/** @param {Path} key */
export const idOf = (key) => `edit-${key.map((step) => encodeURIComponent(step)).join("-")}`;

/** The names that the draft's formulas can use. @param {Context} context */
export const vocabularyOf = ({ editor, table }) => ({
  names: editor.draft.description.names,
  sensors: editor.draft.description.sensors,
  language: table.formulas,
});

/**
 * Sets a field on every root of the form, as one step.
 * @param {Form} form
 * @param {Path} key from a root to the field
 * @param {(earlier: unknown) => unknown} valueFor given each root's present value
 * @param {Field} field
 */
export function writeField(form, key, valueFor, field) {
  const { editor, table, roots } = form;
  const { draft } = editor;
  /** @type {import("../../editor/draft.js").Change} */
  const change = (document) => ({
    document: roots.reduce((edited, root) => {
      const path = [...root, ...key];
      const from = readProperty(draft, field, path).value;
      const value = valueFor(from);
      if (isNameOfSensor(path)) {
        return renameSensor(
          edited,
          vocabularyOf(form),
          path.slice(0, -1),
          String(value ?? "").trim(),
        );
      }
      if (!isNameOfThing(path)) return writeProperty(table, edited, path, value);
      const to = String(value ?? "").trim() || undefined;
      return renameThing(edited, vocabularyOf(form), path.slice(0, -1), { from, to });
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
  const properties = paths.map((path) => readProperty(draft, field, path));
  const values = properties.map(({ value }) => value);
  const { mixed } = sharedValue(values);
  const authored = paths.some((path) => getAt(draft.shown, path) !== undefined);
  const label = labelOf(field.name ?? "");
  // A switch has no room to say so itself.
  const mixedNote = field.type === "flag" ? "varies" : "";
  const origin = mixed ? mixedNote : properties[0].source;
  const bodies = bodyChoices(draft, field, paths[0]);
  const caption = {
    id: idOf(key),
    label,
    unit: [field.unit, origin && `(${origin})`].filter(Boolean).join(" "),
    // The table's help speaks of indices, and a list of names needs none.
    help: bodies ? "" : helpOf(field),
    error: problemAt(form, key),
    mixed,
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
  const input = { field: { ...field, choices }, caption, values, write };
  return html`<div class="property ${authored ? "" : "inherited"}">
    ${bodies ? bodyInput(input, bodies, chosenBody(draft, values[0])) : controlFor(form, key, input)}
    ${authored && !field.required ? reset : nothing}
  </div>`;
}

/**
 * @param {Form} form
 * @param {Path} key
 * @param {Input} input
 */
function controlFor(form, key, input) {
  const { field, caption, values, write } = input;
  const { value } = sharedValue(values);
  if (field.type === "flag")
    return switchField({ ...caption, value: value === true, onChange: write });
  if (field.type === "point") return pointInput(form, key, input);
  if (field.choices) return choiceInput(input);
  if (field.type === "text") {
    return textField({
      ...caption,
      value: String(value ?? ""),
      onChange(text, refuse) {
        write(text || undefined);
        if (field.formula) keepIfRefused(form, key, refuse);
      },
    });
  }
  if (field.type !== "number" && field.type !== "integer") return jsonInput(form, key, input);
  const limits = { min: field.low, max: field.high, integer: field.type === "integer" };
  return numberField({
    ...caption,
    ...limits,
    value: /** @type {number | undefined} */ (value),
    onChange: write,
  });
}

/**
 * @param {Input} input
 * @param {{ value: string, label: string }[]} options
 * @param {string} chosen
 */
function bodyInput({ caption, write }, options, chosen) {
  return selectField({
    ...caption,
    value: chosen,
    options,
    onChange: (index) => write(Number(index)),
  });
}

/** @param {Input} input */
function choiceInput({ field, caption, values, write }) {
  const chosen = String(values[0] ?? "");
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
 * @param {Pick<Input, "field" | "caption" | "values">} input
 */
export function pointInput(form, key, { field, caption, values }) {
  const labels = AXIS_LABELS[field.name ?? ""];
  /** Limits that were not set begin even on both sides. @type {(point: unknown, typed: number) => number[]} */
  const asPoint = (point, typed) => {
    if (Array.isArray(point)) return point;
    return labels ? [-Math.abs(typed), Math.abs(typed)] : [0, 0];
  };
  const axes = ["x", "y"].map((axis, index) =>
    numberField({
      id: `${caption.id}-${axis}`,
      label: labels?.[index] ?? axis,
      ...sharedValue(
        values.map((point) => /** @type {number | undefined} */ (getAt(point, [index]))),
      ),
      min: field.low,
      max: field.high,
      onChange: (next) =>
        writeField(form, key, (earlier) => asPoint(earlier, next).with(index, next), field),
    }),
  );
  return html`<div class="field point" role="group" aria-labelledby="${caption.id}-label">
    <span id="${caption.id}-label">${caption.label} <span class="unit">${caption.unit}</span></span>
    <div class="axes">${axes}</div>
    <p class=${caption.error ? "help error" : "help"}>${caption.error ?? caption.help}</p>
  </div>`;
}

/**
 * Leaves text that would be costly to type again in its field, with the draft's complaint.
 * @param {Form} form
 * @param {Path} key
 * @param {(complaint: string) => void} refuse
 */
function keepIfRefused(form, key, refuse) {
  const problem = problemAt(form, key);
  if (!problem) return;
  form.editor.draft.settle();
  refuse(problem);
}

/**
 * For what has no input of its own, such as a hull's vertices.
 * @param {Form} form
 * @param {Path} key
 * @param {Input} input
 */
function jsonInput(form, key, { field, caption, values }) {
  const { draft } = form.editor;
  const { value } = sharedValue(values);
  /** @type {(text: string, refuse: (complaint: string) => void) => void} */
  const commit = (text, refuse) => {
    const isEmpty = text.trim() === "";
    const error = isEmpty ? undefined : syntaxError(draft.check, text);
    if (error) return refuse(error.message.replace("line 1, column", "At character"));
    writeField(form, key, () => (isEmpty ? undefined : parseScene(text)), field);
    keepIfRefused(form, key, refuse);
  };
  return textField({
    ...caption,
    value: value === undefined ? "" : sceneText(value),
    placeholder: "JSON",
    onChange: commit,
  });
}
