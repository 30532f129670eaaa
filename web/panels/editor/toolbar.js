/**
 * The controls that lie over the view: the tools, their options, history and the camera.
 * @import { Context } from "./context.js"
 * @import { Surface } from "./surface.js"
 */
import { html, nothing } from "lit-html";
import { redo, toolFor, undo } from "../../editor/commands.js";
import { describeEntity } from "../../editor/properties.js";
import { TOOLS } from "../../editor/tools/index.js";
import { BUILT_IN_TYPES } from "../../scene/agent-types.js";
import { pathsIn } from "../../scene/entities.js";
import { button, numberField, selectField } from "../forms.js";
import { icon } from "../icons.js";

const GRIDS = [0, 0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5];
const ZOOM_STEP = 1.5;

/**
 * @param {Context} context
 * @param {Surface} surface
 */
export function renderToolbar(context, surface) {
  const { editor } = context;
  // A family has one button, which shows the member in hand.
  const shown = [...new Set(TOOLS.map(({ key }) => key))].flatMap((key) =>
    key === editor.tool.key ? editor.tool : (toolFor(editor, key) ?? []),
  );
  const tools = shown.map(
    ({ id, label: own, family: label = own, key }) => html`<button
      type="button"
      class="button"
      aria-label=${label}
      aria-keyshortcuts=${key}
      aria-pressed=${id === editor.tool.id}
      @click=${() => editor.chooseTool(id)}
    >
      ${icon(id)}<span class="tool-name">${label}<kbd>${key.toUpperCase()}</kbd></span>
    </button>`,
  );
  const place =
    editor.cursor &&
    editor
      .snap(editor.cursor)
      .map((metres) => metres.toFixed(Math.round(-Math.log10(editor.fineStep / 10))))
      .join(", ");
  const waiting = [...editor.waitingSketches.keys()].map(
    ({ key, label }) => ` ${key.toUpperCase()} resumes your unfinished ${label.toLowerCase()}.`,
  );
  return html`<div class="editor-tools segmented" role="group" aria-label="Tools">${tools}</div>
    <div class="editor-bar">
      ${renderHistory(context)} ${renderToolOptions(context, surface)} ${renderCamera(context)}
    </div>
    <p class="editor-hint">
      <span><strong>${editor.tool.label}.</strong> ${editor.tool.hint}${waiting}</span>
      <span class="editor-place">${place}</span>
    </p>`;
}

/** @param {Context} context */
function renderHistory({ editor }) {
  const { undoLabel, redoLabel } = editor.draft;
  /** @type {(label: string, step: string | undefined, onClick: () => void) => unknown} */
  const travel = (label, step, onClick) =>
    button({
      label,
      help: step && `${label}: ${step}`,
      icon: label.toLowerCase(),
      iconOnly: true,
      disabled: !step,
      onClick,
    });
  return html`<div class="segmented" role="group" aria-label="History and snapping">
    ${travel("Undo", editor.sketch.length > 0 ? "Last corner" : undoLabel, () => undo(editor))}
    ${travel("Redo", redoLabel, () => redo(editor))}
    ${selectField({
      id: "edit-grid",
      label: "Snap",
      value: String(editor.grid),
      options: GRIDS.map((grid) => ({ value: String(grid), label: grid ? `${grid} m` : "Off" })),
      onChange: (grid) => editor.setOptions({ grid: Number(grid) }),
    })}
  </div>`;
}

/**
 * @param {Context} context
 * @param {Surface} surface
 */
function renderToolOptions({ editor }, surface) {
  const { tool } = editor;
  const clickMiddle = () => {
    const pointer = surface.middle();
    if (pointer) tool.press(editor, pointer).click?.();
  };
  const options = [
    tool.family && renderFamily(editor),
    tool.family === "Shape" && renderOwnerPicker(editor),
    tool.id === "vehicle" && renderTypePicker(editor),
    tool.id === "circuit" && renderRoadWidth(editor),
    (tool.radius || tool.placesByClick) &&
      button({
        label: "Place in the middle",
        help: "The arrow keys then move it",
        onClick: clickMiddle,
      }),
    tool.finish &&
      button({
        label: "Finish",
        icon: "check",
        disabled: editor.sketch.length < 3,
        onClick: () => tool.finish?.(editor),
      }),
  ].filter(Boolean);
  return options.length > 0
    ? html`<div class="segmented" role="group" aria-label="Tool options">${options}</div>`
    : nothing;
}

/** @param {Context["editor"]} editor */
function renderFamily(editor) {
  return TOOLS.filter(({ family }) => family === editor.tool.family).map(({ id, label }) =>
    button({
      label,
      icon: id,
      iconOnly: true,
      pressed: id === editor.tool.id,
      onClick: () => editor.chooseTool(id),
    }),
  );
}

/** @param {Context["editor"]} editor */
function renderOwnerPicker(editor) {
  const { draft } = editor;
  const bodies = pathsIn(draft.document, "bodies").map((path) => ({
    value: String(path[1]),
    label: describeEntity(draft, path),
  }));
  return selectField({
    id: "edit-shape-owner",
    label: "Add to",
    value: String(editor.shapeOwner < bodies.length ? editor.shapeOwner : -1),
    options: [{ value: "-1", label: "A new body" }, ...bodies],
    onChange: (body) => editor.setOptions({ shapeOwner: Number(body) }),
  });
}

/** @param {Context["editor"]} editor */
function renderTypePicker(editor) {
  const types = { ...BUILT_IN_TYPES, ...editor.draft.description.scene.agent_types };
  return selectField({
    id: "edit-new-type",
    label: "Type",
    value: editor.agentType,
    options: Object.entries(types).map(([value, { label = value }]) => ({ value, label })),
    onChange: (agentType) => editor.setOptions({ chosenType: agentType }),
  });
}

/** @param {Context["editor"]} editor */
function renderRoadWidth(editor) {
  return numberField({
    id: "edit-road-width",
    label: "Road width",
    unit: "m",
    value: editor.roadWidth,
    min: 1,
    max: 100,
    onChange: (roadWidth) => editor.setOptions({ roadWidth }),
  });
}

/** @param {Context} context */
function renderCamera({ app, editor }) {
  const view = app.view();
  if (!view) return nothing;
  const isFlat = view.cameraMode === "2d";
  const tilt = () => {
    view.setCameraMode(isFlat ? "3d" : "2d");
    editor.onChange();
  };
  return html`<div class="segmented editor-camera" role="group" aria-label="Camera">
    ${button({ label: "Zoom out", icon: "minus", iconOnly: true, onClick: () => view.zoomBy(1 / ZOOM_STEP) })}
    ${button({ label: "Zoom in", icon: "plus", iconOnly: true, onClick: () => view.zoomBy(ZOOM_STEP) })}
    ${button({ label: "Whole arena", icon: "frame", iconOnly: true, onClick: () => view.showWholeArena() })}
    ${button({ label: "3D", icon: "cube", iconOnly: true, pressed: !isFlat, onClick: tilt })}
  </div>`;
}
