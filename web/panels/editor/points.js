/**
 * The named points of the arena, of a body, or of a type of body.
 * @import { Field } from "../../../wasm/types/fields.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Form } from "./field-inputs.js"
 */
import { html } from "lit-html";
import { freeName, keysAt, renamePoint } from "../../scene/edits/names.js";
import { getAt, setAt } from "../../scene/paths.js";
import { button, textField } from "../forms.js";
import { idOf, pointInput, problemAt, vocabularyOf } from "./field-inputs.js";

/**
 * @param {Form} form It has one root.
 * @param {Field} field
 * @param {Path} key
 */
export function renderPoints(form, field, key) {
  const { draft } = form.editor;
  const path = [...form.roots[0], ...key];
  // A body's own points replace its type's whole, so an edit must copy the rest.
  const points = getAt(draft.document, path) ?? getAt(draft.description.scene, path);
  const document = setAt(draft.document, path, points);
  const names = keysAt(document, path);

  /** @type {(label: string, site: Path, change: () => typeof document) => void} */
  const edit = (label, site, change) =>
    void draft.edit(label, () => ({ document: change() }), { field: idOf(site) });

  /** @type {(name: string, place: number) => unknown} */
  function renderPoint(name, place) {
    const point = [...path, name];
    const site = [...key, place];
    const caption = { id: idOf([...site, "at"]), label: "Position", unit: field.unit, help: "" };
    const remove = () => setAt(document, names.length > 1 ? point : path, undefined);
    const nameInput = textField({
      id: idOf(site),
      label: "Name",
      value: name,
      error: problemAt(form, site),
      onChange: (to) =>
        edit("Rename point", site, () =>
          renamePoint(document, vocabularyOf(form), point, to.trim()),
        ),
    });
    const values = [getAt(document, point)];
    return html`<div class="card" role="group" aria-label="Point ${name}">
      <div class="property">${nameInput}</div>
      <div class="property">${pointInput(form, [...key, name], { field: field.item ?? field, caption, values })}</div>
      ${button({ label: "Remove", icon: "trash", kind: "quiet", onClick: () => edit("Remove point", site, remove) })}
    </div>`;
  }

  const taken = draft.description.names.map(({ name }) => name);
  const add = () => setAt(document, [...path, freeName("point", taken)], [0, 0]);
  return [
    names.map(renderPoint),
    button({ label: "Add point", icon: "plus", onClick: () => edit("Add point", key, add) }),
    html`<p class="help">${problemAt(form, key) ?? field.help}</p>`,
  ];
}
