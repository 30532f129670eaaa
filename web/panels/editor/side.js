/**
 * The editor's side panel.
 * @import { Diagnostic } from "../../../wasm/description.js"
 * @import { Context, Layout } from "./context.js"
 * @import { Session } from "./session.js"
 */
import { html, nothing } from "lit-html";
import { adviceFor } from "../../editor/advice.js";
import { entityAt, inEditorWords } from "../../scene/entities.js";
import { parsePath } from "../../scene/paths.js";
import { button } from "../forms.js";
import { labelOf } from "./field-inputs.js";
import { renderFileTab } from "./file-tab.js";
import { renderSceneTab } from "./scene-tab.js";
import { renderSelectionTab } from "./selection-tab.js";

/** @type {Record<Layout["tab"], (context: Context, session: Session) => unknown>} */
const TABS = { selection: renderSelectionTab, scene: renderSceneTab, file: renderFileTab };
const MOST_WARNINGS = 4;

/**
 * @param {Context} context
 * @param {Session} session
 */
export function renderSide(context, session) {
  const { editor, layout } = context;
  const { tab } = layout.get();
  const tabs = /** @type {Layout["tab"][]} */ (Object.keys(TABS)).map((id) =>
    button({ label: labelOf(id), pressed: id === tab, onClick: () => showTab(context, id) }),
  );
  return html`<div class="editor-side">
    <div class="editor-head">
      <div class="editor-title">
        <h2>${editor.draft.description.scene.name}</h2>
        <span class="badge" id="edit-status">${session.isApplied ? "Applied" : "Not applied"}</span>
      </div>
      <div class="buttons">
        ${button({ label: "Apply and run", icon: "play", kind: "primary", help: "Restart the world from this draft, and run it", onClick: () => session.apply(true) })}
        ${button({ label: "Apply", help: "Restart the world from this draft, paused", onClick: () => session.apply(false) })}
        ${button({ label: "Close", kind: "quiet", help: "Go back to the run; the draft is kept", onClick: () => session.close() })}
      </div>
      <div class="segmented" role="group" aria-label="Editor panels">${tabs}</div>
    </div>
    ${TABS[tab](context, session)} ${renderRemarks(context, session)}
  </div>`;
}

/**
 * @param {Pick<Context, "layout">} context
 * @param {Layout["tab"]} tab
 */
export function showTab({ layout }, tab) {
  if (tab !== layout.get().tab)
    document.querySelector(".editor-side")?.parentElement?.scrollTo(0, 0);
  layout.set({ tab });
}

/**
 * They sit at the foot of the panel, so that fields do not jump as remarks come and go.
 * @param {Context} context
 * @param {Session} session
 */
function renderRemarks(context, session) {
  const { draft } = context.editor;
  const advice = adviceFor(draft.description.scene);
  // The advice says that one too, with its remedy.
  const warnings = draft.warnings.filter(({ code }) => code !== "no_vehicle");
  const more = warnings.length - MOST_WARNINGS;
  const remarks = [
    ...(session.isResumed ? [renderResumed(session)] : []),
    ...warnings.slice(0, MOST_WARNINGS).map((warning) => renderWarning(context, warning)),
    ...(more > 0
      ? [html`<li class="warning">And ${more} more, marked in the scene's JSON.</li>`]
      : []),
    ...(advice ? [html`<li>${advice}</li>`] : []),
  ];
  return remarks.length > 0
    ? html`<ul class="editor-remarks" aria-label="Remarks">${remarks}</ul>`
    : nothing;
}

/** @param {Session} session */
function renderResumed(session) {
  return html`<li>
    <span>This is the draft that you left, not the running scene.</span>
    ${button({ label: "Edit the running scene", help: "This draft stays under File, in My scenes", onClick: () => session.takeRunningScene() })}
  </li>`;
}

/**
 * @param {Context} context
 * @param {Diagnostic} warning
 */
function renderWarning({ editor: { draft }, editJson }, warning) {
  const { message, path } = warning;
  const entity = entityAt(draft.document, parsePath(path));
  const show = () => (entity ? draft.select([entity]) : editJson([], warning));
  return html`<li class="warning"><span>${inEditorWords(message)}</span>${button({ label: "Show", kind: "quiet", onClick: show })}</li>`;
}
