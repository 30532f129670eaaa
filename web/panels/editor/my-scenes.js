/**
 * The list of the scenes that this browser keeps.
 * @import { StoredScene } from "../../editor/scene-library.js"
 * @import { Context } from "./context.js"
 * @import { Session } from "./session.js"
 */
import { html } from "lit-html";
import { button, buttonRow, section } from "../forms.js";
import { renderFields } from "./field-groups.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Context} context
 * @param {Session} session
 * @param {StoredScene} scene
 */
function renderScene({ app, editor }, session, scene) {
  const { key, name, began } = scene;
  const remove = async () => {
    const text = "This browser's copy is removed for good. Exported files are not affected.";
    if (await app.confirm({ title: `Delete ${name}?`, text, confirm: "Delete" })) {
      session.deleteStored(scene);
    }
  };
  return html`<li>
    <button
      type="button"
      class="button"
      aria-pressed=${key === editor.draft.origin.key}
      @click=${() => session.openStored(scene)}
    >
      <span>${name}</span><small>${began ? WHEN.format(began) : ""}</small>
    </button>
    ${button({ label: `Delete ${name}`, icon: "trash", iconOnly: true, kind: "quiet", onClick: remove })}
  </li>`;
}

/**
 * @param {Context} context
 * @param {Session} session
 */
export function renderMyScenes(context, session) {
  const scenes = session.library.list().map((scene) => renderScene(context, session, scene));
  const nameField = context.table.scene.filter(({ name }) => name === "name");
  return section("My scenes", [
    renderFields({ ...context, roots: [[]] }, nameField),
    html`<ul class="my-scenes" aria-label="My scenes" ?hidden=${scenes.length === 0}>${scenes}</ul>`,
    buttonRow(
      [button({ label: "Work on a copy", icon: "copy", onClick: () => session.copy() })],
      "Each scene that you edit is kept here, in this browser. Export those that must last.",
    ),
  ]);
}
