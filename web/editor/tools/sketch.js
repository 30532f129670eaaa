/**
 * The tools that collect a closed outline, one click a corner.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Edited } from "../../scene/edits/edit.js"
 * @import { Point } from "../../scene/geometry.js"
 * @import { Editor } from "../editor.js"
 * @import { Pointer, Tool } from "./tool.js"
 */
import { buildCircuit } from "../../scene/circuit/builder.js";
import { roundCorners } from "../../scene/circuit/centerline.js";
import { addHole, setBoundary } from "../../scene/edits/place.js";
import { arenaOf } from "../../scene/entities.js";
import { around, distance } from "../../scene/geometry.js";

const HOW_TO_CLOSE = "Enter or the first corner closes it; Backspace takes one back.";

/**
 * A refused outline stays on show, so that it can be mended rather than drawn again.
 * @param {Pick<Tool, "id" | "label" | "key" | "hint" | "family">} words
 * @param {(document: SceneDocument, corners: Point[], editor: Editor) => Edited} build
 * @param {{ makesScene?: boolean }} [options] whether what it builds is another scene
 * @returns {Tool}
 */
export function sketchTool(words, build, { makesScene = false } = {}) {
  /** @param {Editor} editor */
  function finish(editor) {
    const corners = editor.sketch;
    if (corners.length === 0) return;
    /** @param {SceneDocument} document */
    const change = (document) => {
      if (corners.length < 3) throw new Error("An outline needs at least 3 corners.");
      return build(document, corners, editor);
    };
    const label = `Draw ${words.label.toLowerCase()}`;
    const origin = makesScene ? {} : undefined;
    if (!editor.draft.edit(label, change, { at: around(corners, -1), origin })) return;
    editor.setSketch([]);
    editor.chooseTool("select");
  }

  /**
   * @param {Editor} editor
   * @param {Pointer} pointer
   */
  function addCorner(editor, { point, reach }) {
    const { sketch } = editor;
    const corner = editor.snap(point);
    const isOn = (/** @type {Point} */ other) =>
      Math.min(distance(other, point), distance(other, corner)) <= reach;
    if (sketch.length >= 3 && isOn(sketch[0])) finish(editor);
    else if (sketch.length === 0 || !isOn(around(sketch, -1)))
      editor.setSketch([...sketch, corner]);
  }

  return {
    ...words,
    hint: `${words.hint} ${HOW_TO_CLOSE}`,
    press: (editor, start) => ({
      click: () => addCorner(editor, start),
      drop: (end) => addCorner(editor, end),
    }),
    doubleClick: finish,
    finish,
  };
}

export const holeTool = sketchTool(
  { id: "hole", label: "Hole", key: "h", hint: "Click the corners of a solid obstacle." },
  addHole,
);

export const boundaryTool = sketchTool(
  { id: "boundary", label: "Boundary", key: "o", hint: "Click the corners of a new outer wall." },
  // An arena begins at its origin, so a corner beyond that edge lands on it.
  (document, corners) => {
    const [left, bottom] = arenaOf(document).min;
    return setBoundary(
      document,
      corners.map(([x, y]) => [Math.max(left, x), Math.max(bottom, y)]),
    );
  },
);

/**
 * The road that the circuit tool makes of some corners.
 * @param {Point[]} corners at least 3
 * @param {number} width
 */
export const roadThrough = (corners, width) =>
  roundCorners(corners.map((point) => ({ point, width, radius: 2.5 * width })));

export const circuitTool = sketchTool(
  {
    id: "circuit",
    label: "Circuit",
    key: "c",
    hint: "Click the corners of a lap, to begin a new scene with a circuit.",
  },
  (_, corners, { roadWidth }) => ({
    document: buildCircuit(roadThrough(corners, roadWidth)),
    selection: [],
  }),
  { makesScene: true },
);
