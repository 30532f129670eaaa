/**
 * The forms of a shape and of a joint, and the ways between them and their bodies.
 * @import { Field } from "../../../wasm/types/fields.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Form } from "./field-inputs.js"
 */
import { html, nothing } from "lit-html";
import { describeEntity } from "../../editor/properties.js";
import { jointAt, pathsIn, shapePathsOf } from "../../scene/entities.js";
import { getAt } from "../../scene/paths.js";
import { button, buttonRow } from "../forms.js";
import { fold, renderFields } from "./field-groups.js";

/** A joint's most used fields, and a shape's least used. */
const MAIN_JOINT_FIELDS = ["name", "kind", "body", "parent", "anchor", "axis", "limits", "q"];
const CONTACT_FIELDS = ["friction", "solid", "touches_walls", "layers", "touches"];

/**
 * @param {Form} form
 * @param {Path} path
 * @param {{ label: string, icon?: string }} face
 */
const goTo = ({ editor }, path, face) =>
  button({ ...face, onClick: () => editor.draft.select([path]) });

/**
 * @param {Field[]} fields
 * @param {string[]} names
 * @returns {Field[][]} those with these names, and the others
 */
const parted = (fields, names) =>
  [true, false].map((wanted) => fields.filter(({ name = "" }) => names.includes(name) === wanted));

/** A button for each shape of a lone body, and for each joint that carries it. @param {Form} form */
export function renderParts(form) {
  const { draft } = form.editor;
  const [[, body], ...others] = form.roots;
  const joints = pathsIn(draft.shown, "joints").filter(
    (path) => jointAt(draft.shown, path).body === body,
  );
  const parts = [...shapePathsOf(draft.shown, Number(body)), ...joints];
  if (others.length > 0 || parts.length === 0) return nothing;
  const buttons = parts.map((path) => {
    const { kind, name = `Shape ${path.at(-1)}` } = Object(getAt(draft.description.scene, path));
    return goTo(form, path, { label: name, icon: kind });
  });
  return fold(form, { id: "parts", title: "Shapes and joints", open: true }, () =>
    buttonRow(buttons),
  );
}

/**
 * @param {Form} form
 * @param {Field[]} bodyFields
 */
export function renderShape(form, bodyFields) {
  const fields = bodyFields.find(({ name }) => name === "shapes")?.item?.fields ?? [];
  const [contacts, main] = parted(fields, CONTACT_FIELDS);
  const body = form.roots[0].slice(0, 2);
  const owner = goTo(form, body, {
    label: describeEntity(form.editor.draft, body),
    icon: "select",
  });
  return [
    html`<section class="section">
      ${form.roots.length === 1 ? buttonRow([owner]) : nothing} ${renderFields(form, main)}
    </section>`,
    fold(form, { id: "contacts", title: "Contacts" }, () => renderFields(form, contacts)),
  ];
}

/**
 * @param {Form} form
 * @param {Field[]} fields
 */
export function renderJoint(form, fields) {
  const [main, others] = parted(fields, MAIN_JOINT_FIELDS);
  const [motor, rest] = parted(others, ["motor"]);
  const { shown } = form.editor.draft;
  const moves = form.roots.some((path) => jointAt(shown, path).joint.kind !== "weld");
  const more = { id: "more-joint", title: "Spring, friction and more" };
  return [
    html`<section class="section">${renderFields(form, main)}</section>`,
    renderFields(form, motor),
    moves ? fold(form, more, () => renderFields(form, rest)) : nothing,
  ];
}
