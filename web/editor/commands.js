/**
 * What the editor's keys and buttons do.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Edited } from "../scene/edits/edit.js"
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Editor } from "./editor.js"
 * @typedef {{ key: string, shift?: boolean, command?: boolean }} Key `command` is Ctrl or ⌘
 */
import { duplicate, remove } from "../scene/edits/copy-remove.js";
import { centreOf, move, reorderGate, turn, withCarried } from "../scene/edits/transform.js";
import { entitiesOf, isVertex, pointsOf } from "../scene/entities.js";
import { around, boundsOf, fine, scale, subtract } from "../scene/geometry.js";
import { ANGLE_STEP } from "./editor.js";
import { radiusOf, worldTethersOf } from "./selection.js";
import { TOOLS } from "./tools/index.js";

/** @type {Record<string, Point>} */
const ARROWS = { arrowright: [1, 0], arrowup: [0, 1], arrowleft: [-1, 0], arrowdown: [0, -1] };

/**
 * @param {Editor} editor
 * @param {string} label
 * @param {(document: SceneDocument, selection: Path[]) => Edited} change
 * @param {string} [mergeKey]
 */
function editSelection(editor, label, change, mergeKey) {
  const { draft } = editor;
  const { selection } = draft;
  editor.abortGesture();
  if (selection.length === 0) return false;
  const at = centreOf(draft.document, selection);
  return draft.edit(label, (document) => change(document, selection), { at, mergeKey });
}

/** @param {Editor} editor */
export const deleteSelection = (editor) => editSelection(editor, "Delete", remove);

/** @param {Editor} editor */
export const canDuplicate = ({ draft }) =>
  draft.selection.some(
    (path) => !isVertex(path) && path[0] !== "boundary" && path[0] !== "tethers",
  );

/** Puts the copy on the first side of the original that has room for it. @param {Editor} editor */
export function duplicateSelection(editor) {
  const { draft } = editor;
  if (!canDuplicate(editor)) return;
  const copied = withCarried(draft.document, draft.selection);
  const { min, max } = boundsOf(copied.flatMap((path) => pointsOf(draft.document, path)));
  const gap = editor.length / 2;
  const margin = 2 * Math.max(...copied.map((path) => radiusOf(draft, path))) + gap;
  const [width, height] = subtract(max, min).map((side) =>
    fine(Math.ceil((side + margin) / editor.length) * editor.length),
  );
  /** @type {Point[]} */
  const offsets = [
    [width, 0],
    [0, height],
    [-width, 0],
    [0, -height],
    [gap, gap],
    [-gap, -gap],
  ];
  for (const offset of offsets) {
    if (
      editSelection(editor, "Duplicate", (document, chosen) => duplicate(document, chosen, offset))
    )
      return;
  }
}

/**
 * @param {Editor} editor
 * @param {number} steps of 15°, counterclockwise
 */
const turnSelection = (editor, steps) =>
  editSelection(
    editor,
    "Rotate",
    (document, selection) => turn(document, selection, steps * ANGLE_STEP),
    "turn",
  );

/**
 * @param {Editor} editor
 * @param {number} by places; negative is earlier
 */
export function shiftGate(editor, by) {
  const [[list, index] = [], ...others] = editor.draft.selection;
  if (list !== "gates" || others.length > 0) return;
  editSelection(editor, "Reorder gate", (document) =>
    reorderGate(document, Number(index), Number(index) + by),
  );
}

/** While sketching, undo takes back a corner. @param {Editor} editor */
export function undo(editor) {
  const wasPressed = editor.isPressed;
  editor.abortGesture();
  if (editor.sketch.length > 0) editor.setSketch(editor.sketch.slice(0, -1));
  else if (!wasPressed) editor.draft.undo();
}

/** @param {Editor} editor */
export function redo(editor) {
  editor.abortGesture();
  editor.draft.redo();
}

/** Backs out of one thing: the drag, the sketch, the tool, and last the selection. @param {Editor} editor */
function backOut(editor) {
  if (editor.isPressed) editor.abortGesture();
  else if (editor.sketch.length > 0) editor.setSketch([]);
  else if (editor.tool !== TOOLS[0]) editor.chooseTool(TOOLS[0].id);
  else editor.draft.select([]);
}

/** @param {Editor} editor */
function selectAll(editor) {
  editor.abortGesture();
  const { draft } = editor;
  // Joints and most tethers follow their bodies.
  const left = ["boundary", "joints", "tethers"];
  const placed = entitiesOf(draft.document).filter(([list]) => !left.includes(String(list)));
  draft.select([...placed, ...worldTethersOf(draft.document)]);
}

/** @param {Editor} editor */
const erase = (editor) => (editor.sketch.length > 0 ? undo(editor) : deleteSelection(editor));

/** @type {Record<string, (editor: Editor, shift: boolean) => unknown>} */
const KEYS = {
  "command+z": (editor, shift) => (shift ? redo(editor) : undo(editor)),
  "command+y": redo,
  "command+d": duplicateSelection,
  "command+a": selectAll,
  delete: erase,
  backspace: erase,
  escape: backOut,
  enter: (editor) => editor.tool.finish?.(editor),
  r: (editor, shift) => turnSelection(editor, shift ? -1 : 1),
  s: (editor) => editor.setOptions({ grid: editor.grid ? 0 : editor.length }),
  "[": (editor) => shiftGate(editor, -1),
  "]": (editor) => shiftGate(editor, 1),
};

/**
 * A key that a family of tools shares steps through them, from one that has an outline waiting.
 * @param {Editor} editor
 * @param {string} key
 */
export function toolFor({ tool, waitingSketches }, key) {
  const family = TOOLS.filter((each) => each.key === key);
  if (family.includes(tool)) return around(family, family.indexOf(tool) + 1);
  return family.find((each) => waitingSketches.has(each)) ?? family.at(0);
}

/**
 * @param {Editor} editor
 * @param {Key} pressed
 * @returns {boolean} whether the key means anything
 */
export function pressKey(editor, { key, shift = false, command = false }) {
  const name = `${command ? "command+" : ""}${key.toLowerCase()}`;
  const tool = toolFor(editor, name);
  if (tool) {
    editor.chooseTool(tool.id);
  } else if (Object.hasOwn(ARROWS, name)) {
    const offset = scale(ARROWS[name], (editor.grid || editor.fineStep) * (shift ? 10 : 1));
    editSelection(
      editor,
      "Move",
      (document, selection) => move(document, selection, offset),
      "nudge",
    );
  } else if (Object.hasOwn(KEYS, name)) {
    KEYS[name](editor, shift);
  } else {
    return false;
  }
  return true;
}
