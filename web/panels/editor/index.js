/**
 * The scene editor's panel.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { App, Panel } from "../panel.js"
 * @import { Context, Layout } from "./context.js"
 */
import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { pressKey } from "../../editor/commands.js";
import { listEvaluationMetrics } from "../../experiments/metrics.js";
import { checkScene } from "../../scene/checks.js";
import { importFile } from "./file-tab.js";
import { renderMarks } from "./marks.js";
import { Session } from "./session.js";
import { renderSide, showTab } from "./side.js";
import { Surface } from "./surface.js";
import { renderToolbar } from "./toolbar.js";
import "./overlay.css";
import "./side.css";

/** @type {Layout} */
const FIRST_LAYOUT = {
  tab: "selection",
  folds: {},
  typeName: "",
  generator: "circuit",
  seed: 1,
  trackScale: 1,
  trackVehicle: "kart",
};

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const layout = app.store.slice(FIRST_LAYOUT);
  /** The page runs a scene whatever its goal, so it must open here. @param {SceneDocument | string} source */
  const check = (source) =>
    checkScene(app.module, source, {
      goalMetrics: listEvaluationMetrics(),
      unknownGoal: "warning",
    });
  const session = new Session(app, check, redraw);
  const { editor } = session;
  const { draft } = editor;
  const surface = new Surface(app, editor);
  let lastSelection = draft.selection;

  /** @type {Context} */
  const context = {
    app,
    editor,
    layout,
    table: app.module.fieldTable(),
    editJson: (path, at) =>
      app.attempt(async () => {
        const { JsonDialog } = await import("./json-dialog.js");
        const dialog = new JsonDialog(context, path);
        if (at) dialog.reveal(at);
      }),
  };

  /** Selecting something brings up its properties. */
  function redraw() {
    const isNewSelection =
      draft.selection.length > 0 && String(draft.selection) !== String(lastSelection);
    lastSelection = draft.selection;
    if (isNewSelection) showTab({ layout }, "selection");
    else app.store.set({});
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey) return false;
    return pressKey(editor, {
      key: event.key,
      shift: event.shiftKey,
      command: event.ctrlKey || event.metaKey,
    });
  }

  // Another tab may have changed the library.
  addEventListener("storage", () => layout.set({}));

  return {
    show() {
      session.open();
      surface.attach();
    },

    hide: () => surface.detach(),
    openFile: (file, includes) => importFile(context, file, includes),

    // A pointer that only moves, and a camera that only glides, leave the side panel alone.
    render: (state) =>
      html`${guard([draft.shown, draft.selection, draft.problem, layout.get(), session.isResumed, session.deletions, state.document], () => renderSide(context, session))}`,

    renderOverlay() {
      surface.draw();
      return html`<div class="editor-overlay">${renderMarks(editor, surface)} ${renderToolbar(context, surface)}</div>`;
    },

    onKey,
  };
}
