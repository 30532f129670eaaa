/**
 * The properties of what is selected.
 * @import { Field } from "../../../wasm/types/fields.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Context } from "./context.js"
 * @import { Form } from "./field-inputs.js"
 */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import {
  canDuplicate,
  deleteSelection,
  duplicateSelection,
  shiftGate,
} from "../../editor/commands.js";
import { describeEntity, mattersTo } from "../../editor/properties.js";
import { saveAgentType } from "../../scene/edits/values.js";
import { entitiesOf, isRing, isShape, isVertex, pointsOf } from "../../scene/entities.js";
import { formatPath, getAt, parsePath } from "../../scene/paths.js";
import { button, buttonRow, numberField, selectField, textField } from "../forms.js";
import { fold, isGroup, renderFields } from "./field-groups.js";
import { idOf, pointInput, problemAt } from "./field-inputs.js";
import { renderJoint, renderParts, renderShape } from "./part-forms.js";

/** A body's most used fields; the rest fold away. */
const MAIN_BODY_FIELDS = [
  "name",
  "agent_type",
  "position",
  "angle",
  "radius",
  "mass",
  "thrust",
  "drag",
];
/** Things cannot share these, so a selection of several does not offer them. */
const NAMING_FIELDS = ["name", "points"];
const TYPE_NAME_KEY = ["type-name"];

const SHORTCUTS = [
  ["Move a little, or ten times as far", ["←↑→↓", "Shift"]],
  ["Rotate 15°, or back", ["R", "Shift R"]],
  ["Duplicate", ["Ctrl D"]],
  ["Delete", ["Del"]],
  ["Select all", ["Ctrl A"]],
  ["Gate earlier or later", ["[", "]"]],
  ["Undo and redo", ["Ctrl Z", "Ctrl Y"]],
  ["Snap to the grid", ["S"]],
  ["Back out", ["Esc"]],
];

/** @param {Context} context */
export function renderSelectionTab(context) {
  const { selection } = context.editor.draft;
  const content =
    selection.length > 0 ? renderProperties({ ...context, roots: selection }) : renderWelcome();
  return html`<section class="section">${renderPicker(context)} ${selection.length > 0 ? renderActions(context) : nothing}</section>
    ${keyed(selection.join(), content)}`;
}

/** Reaches every entity without a pointer. @param {Context} context */
function renderPicker(context) {
  const { draft } = context.editor;
  const { selection } = draft;
  const isListedApart = (/** @type {Path} */ path) => isVertex(path) || isShape(path);
  const paths = [...entitiesOf(draft.document), ...selection.slice(0, 1).filter(isListedApart)];
  const options = paths.map((path) => ({
    value: formatPath(path),
    label: describeEntity(draft, path),
  }));
  return selectField({
    id: "edit-entity",
    label: "Selected",
    value: selection.length === 1 ? formatPath(selection[0]) : "",
    options: [
      { value: "", label: selection.length > 1 ? `${selection.length} things` : "Nothing" },
      ...options,
    ],
    onChange: (value) => draft.select(value ? [parsePath(value)] : []),
  });
}

/** @param {Context} context */
function renderActions({ editor, editJson }) {
  const [first, ...others] = editor.draft.selection;
  const hasJson = others.length === 0 && getAt(editor.draft.document, first) !== undefined;
  return buttonRow([
    button({
      label: "Duplicate",
      icon: "copy",
      disabled: !canDuplicate(editor),
      onClick: () => duplicateSelection(editor),
    }),
    button({ label: "Delete", icon: "trash", onClick: () => deleteSelection(editor) }),
    button({
      label: "Entity JSON",
      icon: "braces",
      disabled: !hasJson,
      onClick: () => editJson(first),
    }),
  ]);
}

function renderWelcome() {
  const advice =
    "Click something in the world to edit it, or choose a tool to add to it. " +
    "File has an empty arena, generated worlds and four short exercises.";
  return [note(advice), renderShortcuts()];
}

function renderShortcuts() {
  const rows = SHORTCUTS.map(
    ([action, keys]) =>
      html`<div><dt>${action}</dt><dd>${[keys].flat().map((key) => html`<kbd>${key}</kbd> `)}</dd></div>`,
  );
  return html`<section class="section editor-keys">
    <h2>Keys</h2>
    <dl class="readout">${rows}</dl>
    <p class="help">Scroll to zoom. Middle-drag or Alt-drag pans. On a Mac, ⌘ stands for Ctrl.</p>
  </section>`;
}

/** @param {string} text */
const note = (text) => html`<p class="section help">${text}</p>`;

/** @param {Form} form */
function renderProperties(form) {
  const { roots, table } = form;
  const [[list]] = roots;
  if (roots.length === 1 && isVertex(roots[0])) return renderVertex(form);
  if (roots.every(isRing))
    return note("Drag a vertex to reshape it, or double-click an edge to add one.");
  if (roots.some((path) => path[0] !== list || path.length !== roots[0].length || isVertex(path))) {
    return note("Drag to move these together, or drag the round handle to rotate them.");
  }
  const all = table.scene.find(({ name }) => name === list)?.item?.fields ?? [];
  const fields = all.filter(({ name = "" }) => roots.length === 1 || !NAMING_FIELDS.includes(name));
  if (isShape(roots[0])) return renderShape(form, all);
  if (list === "bodies") return renderBody(form, fields);
  if (list === "joints") return renderJoint(form, fields);
  const order = list === "gates" && roots.length === 1 ? renderGateOrder(form) : nothing;
  return html`<section class="section">${order} ${renderFields(form, fields)}</section>`;
}

/** @param {Form} form */
function renderVertex(form) {
  const values = pointsOf(form.editor.draft.shown, form.roots[0]);
  const caption = {
    id: "edit-vertex",
    label: "Position",
    unit: "m",
    help: "A corner of the wall.",
    error: problemAt(form, []),
  };
  return html`<section class="section">${pointInput(form, [], { field: { type: "point" }, caption, values })}</section>`;
}

/** @param {Form} form */
function renderGateOrder({ editor, roots }) {
  const place = Number(roots[0][1]) + 1;
  const count = editor.draft.document.gates?.length ?? 1;
  return html`<div class="property">${numberField({
    id: "edit-gate-order",
    label: "Order",
    unit: `of ${count}`,
    help: "Its place in the lap. The [ and ] keys move it too.",
    value: place,
    min: 1,
    max: count,
    integer: true,
    onChange: (next) => shiftGate(editor, next - place),
  })}</div>`;
}

/**
 * @param {Form} form
 * @param {Field[]} fields
 */
function renderBody(form, fields) {
  const { document } = form.editor.draft;
  const useful = fields.filter(
    ({ name = "" }) =>
      name !== "shapes" && form.roots.some((body) => mattersTo(document, body, name)),
  );
  const main = MAIN_BODY_FIELDS.flatMap((wanted) => useful.filter(({ name }) => name === wanted));
  const rest = useful.filter((field) => !main.includes(field) && !isGroup(field));
  return [
    html`<section class="section">${renderFields(form, main)}</section>`,
    renderParts(form),
    fold(form, { id: "more-physics", title: "More physics" }, () => renderFields(form, rest)),
    renderFields(form, useful.filter(isGroup)),
    form.roots.length === 1
      ? fold(form, { id: "save-type", title: "Save as agent type" }, () => renderSaveType(form))
      : nothing,
  ];
}

/** @param {Form} form */
function renderSaveType(form) {
  const { editor, layout, roots } = form;
  const id = idOf(TYPE_NAME_KEY);
  const save = () => {
    const name = layout.get().typeName;
    const saved = editor.draft.edit(
      "Save agent type",
      (document) => saveAgentType(document, Number(roots[0][1]), name),
      { field: id },
    );
    if (!saved) return;
    editor.setOptions({ chosenType: name.trim() });
    layout.set({ typeName: "" });
  };
  return [
    textField({
      id,
      label: "Type name",
      help: "The body's own fields become a type of this scene, which the Vehicle tool then places.",
      error: problemAt(form, TYPE_NAME_KEY),
      value: layout.get().typeName,
      onChange: (typeName) => layout.set({ typeName }),
    }),
    button({ label: "Save type", onClick: save }),
  ];
}
