/**
 * The tools that draw a shape, as a new body or on one that is there.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../../scene/geometry.js"
 * @import { Shape } from "../../scene/shapes.js"
 * @import { Editor } from "../editor.js"
 * @import { Tool } from "./tool.js"
 */
import { addShape, placeShape } from "../../scene/edits/mechanism.js";
import { add, between, distance, fine, subtract } from "../../scene/geometry.js";
import { sketchTool } from "./sketch.js";

const FAMILY = { family: "Shape", key: "x" };
/** A drawn capsule is this many times as long as its radius. */
const SLENDERNESS = 20;

/**
 * @param {SceneDocument} document
 * @param {Shape} shape
 * @param {Editor} editor
 */
const put = (document, shape, { shapeOwner }) =>
  document.bodies[shapeOwner] ? addShape(document, shapeOwner, shape) : placeShape(document, shape);

/**
 * A click stands for a short drag, whose length suits the zoom.
 * @param {Pick<Tool, "id" | "label" | "hint">} words
 * @param {(from: Point, to: Point, editor: Editor) => Shape} shapeBetween
 * @param {Point} click that drag, in the editor's round lengths
 * @returns {Tool}
 */
function dragTool(words, shapeBetween, click) {
  return {
    ...FAMILY,
    ...words,
    placesByClick: true,
    press(editor, start) {
      const from = editor.snap(start.point);
      /** @param {Point} to */
      const draw = (to) => {
        /** @param {SceneDocument} document */
        const change = (document) => put(document, shapeBetween(from, to, editor), editor);
        editor.draft.edit(`Draw ${words.id}`, change, { at: to });
      };
      return {
        click: () => draw(add(from, [click[0] * editor.length, click[1] * editor.length])),
        drag: ({ point }) =>
          editor.showGuide({
            kind: "shape",
            shape: shapeBetween(from, editor.snap(point), editor),
          }),
        drop: ({ point }) => draw(editor.snap(point)),
      };
    },
  };
}

export const SHAPE_TOOLS = [
  dragTool(
    { id: "box", label: "Box", hint: "Drag from one corner to the opposite one." },
    (from, to, { fineStep }) => ({
      kind: "box",
      position: between(from, to, 0.5),
      size: /** @type {Point} */ (
        subtract(to, from).map((side) => fine(Math.abs(side)) || fineStep)
      ),
    }),
    [2, 1],
  ),
  dragTool(
    { id: "capsule", label: "Capsule", hint: "Drag from one end of a rod to the other." },
    (from, to, { fineStep }) => ({
      kind: "capsule",
      from,
      to,
      radius: Number((distance(from, to) / SLENDERNESS || fineStep).toPrecision(1)),
    }),
    [2, 0],
  ),
  dragTool(
    { id: "circle", label: "Circle", hint: "Drag from the centre to the rim." },
    (from, to, editor) => ({
      kind: "circle",
      position: from,
      radius: editor.snapRadius(distance(from, to)),
    }),
    [0.5, 0],
  ),
  sketchTool(
    { ...FAMILY, id: "polygon", label: "Polygon", hint: "Click its corners; it may be concave." },
    (document, vertices, editor) => put(document, { kind: "polygon", vertices }, editor),
  ),
];
