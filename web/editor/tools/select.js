/**
 * @import { Path } from "../../scene/paths.js"
 * @import { Change } from "../draft.js"
 * @import { Editor } from "../editor.js"
 * @import { Grip } from "../grips.js"
 * @import { Handle } from "../selection.js"
 * @import { Gesture, Pointer, Tool } from "./tool.js"
 */
import { insertVertex } from "../../scene/edits/place.js";
import { move, turn } from "../../scene/edits/transform.js";
import { setValue } from "../../scene/edits/values.js";
import {
  authoredValue,
  isRing,
  isShape,
  isVertex,
  pointsOf,
  shapeAt,
} from "../../scene/entities.js";
import {
  add,
  angleOf,
  around,
  distance,
  nearestOnSegment,
  subtract,
  tidyPoint,
} from "../../scene/geometry.js";
import { getAt, samePath } from "../../scene/paths.js";
import { gripsOf } from "../grips.js";
import {
  handleOf,
  includes,
  isStacked,
  pick,
  pickAll,
  pickBox,
  pickEdge,
  toggle,
} from "../selection.js";

/** @type {Tool} */
export const selectTool = {
  id: "select",
  label: "Select",
  key: "v",
  hint: "Click or box to select, Shift to add, drag to move. Click again for what lies beneath.",

  press(editor, pointer) {
    const { draft } = editor;
    const handle = handleOf(draft, pointer.reach);
    if (handle && distance(handle.point, pointer.point) <= pointer.reach) {
      return handle.kind === "turn" ? turnGesture(editor, handle) : radiusGesture(editor, handle);
    }
    const hit = pick(draft, pointer.point, pointer.reach);
    if (pointer.shift) {
      const click = () => draft.select(hit ? toggle(draft.selection, hit) : draft.selection);
      return { ...boxGesture(editor, pointer, draft.selection), click };
    }
    const clicked = hit ? [afterClick(editor, pointer, hit)] : [];
    const click = () => draft.select(clicked);
    const grip = gripAt(editor, pointer);
    if (grip) return { ...gripGesture(editor, grip), click };
    if (!hit) return { ...boxGesture(editor, pointer, []), click };
    if (!includes(draft.selection, hit)) draft.select([hit]);
    return { ...moveGesture(editor, pointer, hit), click };
  },

  doubleClick({ draft }, { point, reach }) {
    const edge = pickEdge(draft, point, reach);
    if (!edge || !isRing(pick(draft, point, reach) ?? [])) return;
    const vertex = tidyPoint(nearestOnSegment(point, ...edge.ends));
    draft.edit(
      "Add vertex",
      (document) => insertVertex(document, edge.ring, edge.index + 1, vertex),
      { at: vertex },
    );
  },
};

/**
 * Clicking the lone selected body or part again goes on to the next one there.
 * @param {Editor} editor
 * @param {Pointer} pointer
 * @param {Path} hit
 */
function afterClick({ draft }, { point, reach }, hit) {
  if (draft.selection.length !== 1 || !includes(draft.selection, hit) || !isStacked(hit))
    return hit;
  const stack = pickAll(draft, point, reach).filter(isStacked);
  return around(stack, stack.findIndex((path) => samePath(path, hit)) + 1);
}

/**
 * @param {Editor} editor
 * @param {Pointer} pointer
 * @returns {Grip | undefined}
 */
function gripAt(editor, { point, reach }) {
  return gripsOf(editor, reach)
    .filter((grip) => distance(grip.point, point) <= reach)
    .sort((a, b) => distance(a.point, point) - distance(b.point, point))[0];
}

/**
 * @param {Editor} editor
 * @param {Grip} grip
 */
function gripGesture(editor, grip) {
  const [path] = editor.draft.selection;
  return editGesture(editor, "Reshape", ({ point }) => (document) => {
    const earlier = isShape(path) ? shapeAt(document, path) : Object(getAt(document, path));
    return { document: setValue(document, path, { ...earlier, ...grip.fieldsAt(point) }) };
  });
}

/**
 * A drag previews a change of the document as it was at the press, and makes it once, at the drop.
 * @param {Editor} editor
 * @param {string} label
 * @param {(pointer: Pointer) => Change} changeAt
 * @returns {Gesture}
 */
function editGesture({ draft }, label, changeAt) {
  return {
    drag: (pointer) => draft.preview(changeAt(pointer), { at: pointer.point }),
    drop: (pointer) => draft.edit(label, changeAt(pointer), { at: pointer.point }),
  };
}

/**
 * The grabbed entity lands on the grid, and the rest of the selection keeps its distance from it.
 * @param {Editor} editor
 * @param {Pointer} start
 * @param {Path} grabbed
 */
function moveGesture(editor, start, grabbed) {
  const { document: before, selection } = editor.draft;
  const [anchor] = pointsOf(before, grabbed).slice(grabbed[0] === "tethers" ? -1 : 0);
  const neighbours = isVertex(grabbed) ? neighboursOf(editor, grabbed) : [];
  return editGesture(editor, "Move", ({ point, reach }) => {
    const free = add(anchor, subtract(point, start.point));
    // No hand lands exactly on a vertex. Coming this close is meant as that, and is refused as that.
    const target =
      neighbours.find((other) => distance(other, free) < reach / 2) ?? editor.snap(free);
    return (document) => move(document, selection, subtract(target, anchor));
  });
}

/**
 * @param {Editor} editor
 * @param {Path} vertex
 */
function neighboursOf({ draft }, vertex) {
  return [-1, 1].flatMap((side) =>
    pointsOf(draft.document, vertex.with(-1, Number(vertex.at(-1)) + side)),
  );
}

/**
 * A lone body snaps to a round heading; a group snaps to a round turn.
 * @param {Editor} editor
 * @param {Handle} handle
 */
function turnGesture(editor, { point: grip, pivot }) {
  const { document: before, selection } = editor.draft;
  const heading =
    selection.length === 1 ? Number(authoredValue(before, selection[0], "angle") ?? 0) : 0;
  return editGesture(editor, "Rotate", ({ point }) => {
    const swing = angleOf(subtract(point, pivot)) - angleOf(subtract(grip, pivot));
    return (document) =>
      turn(document, selection, editor.snapAngle(heading + swing) - heading, pivot);
  });
}

/**
 * @param {Editor} editor
 * @param {Handle} handle
 */
function radiusGesture(editor, { pivot }) {
  const zone = editor.draft.selection.filter((path) => path[0] !== "tethers")[0];
  return editGesture(editor, "Resize", ({ point }) => (document) => ({
    document: setValue(document, [...zone, "radius"], editor.snapRadius(distance(point, pivot))),
  }));
}

/**
 * @param {Editor} editor
 * @param {Pointer} start
 * @param {Path[]} kept
 * @returns {Gesture}
 */
function boxGesture(editor, start, kept) {
  return {
    drag: ({ point }) => editor.showGuide({ kind: "box", from: start.point, to: point }),
    drop({ point }) {
      const boxed = pickBox(editor.draft, [start.point, point]);
      editor.draft.select([...kept, ...boxed.filter((path) => !includes(kept, path))]);
    },
  };
}
