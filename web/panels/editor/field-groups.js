/**
 * Forms generated from the field table: objects become folding sections, and lists become cards.
 * @import { Field } from "../../../wasm/types/fields.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Context } from "./context.js"
 * @import { Form } from "./field-inputs.js"
 */
import { html, nothing } from "lit-html";
import { isIdle } from "../../editor/part-fields.js";
import { fieldsOf, newItem, readProperty, startingValue } from "../../editor/properties.js";
import { getAt } from "../../scene/paths.js";
import { button, switchField } from "../forms.js";
import { idOf, labelOf, problemAt, renderInput, writeField } from "./field-inputs.js";
import { renderPoints } from "./points.js";

/** The sections whose key would mislead as a title. @type {Record<string, string>} */
const TITLES = {
  points: "Named points",
  evaluation: "Goal",
  cargo: "Storage",
  no_contact: "Pairs that never touch",
  controller_defaults: "Recommended controller",
};

/** A longer list is quicker to edit as JSON than as cards. */
const MOST_CARDS = 64;

/** @param {Field | undefined} field */
const hasFields = (field) => Boolean(field?.fields?.length);

/** @param {Field} field */
const isPoints = (field) => field.type === "map" && field.item?.type === "point";

/** @param {Field} field */
export const isGroup = (field) => hasFields(field) || hasFields(field.item) || isPoints(field);

/**
 * A section whose content is made only while it is open.
 * @param {Context} context
 * @param {{ id: string, title: string, open?: boolean }} section
 * @param {() => unknown} content
 */
export function fold({ layout }, { id, title, open: startsOpen = false }, content) {
  const { folds } = layout.get();
  const open = folds[id] ?? startsOpen;
  /** @param {Event} event */
  const toggle = (event) => {
    event.preventDefault();
    layout.set({ folds: { ...folds, [id]: !open } });
  };
  return html`<details class="section" ?open=${open}>
    <summary @click=${toggle}>${title}</summary>
    ${open ? content() : nothing}
  </details>`;
}

/**
 * @param {Form} form
 * @param {Field[]} all
 * @param {Path} [parent] from a root to the object that holds them
 * @returns {unknown[]}
 */
export function renderFields(form, all, parent = []) {
  const fields = all.filter(({ name = "" }) => isOffered(form, parent, name));
  return [...fields.filter((field) => !isGroup(field)), ...fields.filter(isGroup)].map((field) => {
    const name = field.name ?? "";
    const key = [...parent, name];
    if (!isGroup(field)) return renderInput(form, field, key);
    const title = Object.hasOwn(TITLES, name) ? TITLES[name] : labelOf(name);
    return fold(form, { id: idOf(key), title, open: name === "motor" }, () =>
      renderGroup(form, field, key, title),
    );
  });
}

/**
 * A field that does nothing is left out, unless it is set and so may need resetting.
 * @param {Form} form
 * @param {Path} parent
 * @param {string} name
 */
function isOffered({ editor: { draft }, roots }, parent, name) {
  return roots.some((root) => {
    const path = [...root, ...parent];
    const owner = getAt(draft.shown, path) ?? getAt(draft.description.scene, path);
    return getAt(draft.shown, [...path, name]) !== undefined || !isIdle(path, owner, name);
  });
}

/**
 * @param {Form} form
 * @param {Field} field
 * @param {Path} key
 * @param {string} title
 */
function renderGroup(form, field, key, title) {
  const { value, authored } = readProperty(form.editor.draft, field, [...form.roots[0], ...key]);
  if (field.type === "list") return renderList(form, field, key, Array.isArray(value) ? value : []);
  if (isPoints(field)) return renderPoints(form, field, key);
  if (field.type === "map")
    return renderMap(form, field.item ?? field, key, Object.keys(value ?? {}));
  const fields = fieldsOf(form.table, field, value)
    .filter(({ name }) => name !== "agent_type")
    .map((each) => withChannels(form, each));
  // These objects mean something by being there at all, so they have a switch.
  const isOptional =
    field.type === "object" &&
    (["cargo", "motor"].includes(field.name ?? "") || fields.some((each) => each.required));
  if (!isOptional) {
    const inherit = () => writeField(form, key, () => undefined, field);
    const reset = button({ label: "Reset actuator", icon: "undo", onClick: inherit });
    return [
      renderHelp(form, field, key),
      renderFields(form, fields, key),
      field.type === "actuator" && authored ? reset : nothing,
    ];
  }
  const toggle = switchField({
    id: idOf(key),
    label: `Use ${title.toLowerCase()}`,
    help: field.help,
    error: problemAt(form, key),
    value: value !== undefined,
    onChange: (on) => writeField(form, key, () => (on ? startingValue(field) : undefined), field),
  });
  return [
    html`<div class="property">${toggle}</div>`,
    value === undefined ? nothing : renderFields(form, fields, key),
  ];
}

/**
 * The table gives `action_multipliers` as a map of any names. A vehicle's channels say which.
 * @param {Form} form
 * @param {Field} field
 * @returns {Field}
 */
function withChannels({ editor, roots: [[list, index]] }, field) {
  const { item } = field;
  if (field.name !== "action_multipliers" || list !== "bodies" || !item) return field;
  const channels = editor.draft.description.channels.filter(({ body }) => body === index);
  return {
    ...field,
    type: "object",
    fields: channels.map(({ name }) => ({ ...item, name, default: 1 })),
  };
}

/**
 * @param {Form} form
 * @param {Field} field
 * @param {Path} key
 */
function renderHelp(form, field, key) {
  const problem = problemAt(form, key);
  return html`<p class=${problem ? "help error" : "help"}>${problem ?? field.help ?? nothing}</p>`;
}

/**
 * @param {Form} form
 * @param {Field} field
 * @param {Path} key
 * @param {unknown[]} items
 */
function renderList(form, field, key, items) {
  const { item = field } = field;
  if (items.length > MOST_CARDS) return renderInput(form, field, key);
  const path = [...form.roots[0], ...key];
  const add = () =>
    writeField(form, key, () => [...items, newItem(form.editor.draft, field, path)], field);
  const cards = items.map((value, index) => {
    const drop = () => writeField(form, key, () => items.toSpliced(index, 1), field);
    return html`<div class="card" role="group" aria-label="Entry ${index}">
      ${renderFields(form, fieldsOf(form.table, item, value), [...key, index])}
      ${button({ label: "Remove", icon: "trash", kind: "quiet", onClick: drop })}
    </div>`;
  });
  return [
    cards,
    button({ id: idOf(key), label: "Add", icon: "plus", onClick: add }),
    renderHelp(form, field, key),
  ];
}

/**
 * @param {Form} form
 * @param {Field} item
 * @param {Path} key
 * @param {string[]} names
 */
function renderMap(form, item, key, names) {
  if (names.length === 0) return html`<p class="help">None yet.</p>`;
  return names.map((name) => {
    const entry = [...key, name];
    const drop = () => writeField(form, entry, () => undefined, item);
    return fold(form, { id: idOf(entry), title: name }, () => [
      renderFields(form, item.fields ?? [], entry),
      button({ label: "Remove", icon: "trash", kind: "quiet", onClick: drop }),
      renderHelp(form, item, entry),
    ]);
  });
}
