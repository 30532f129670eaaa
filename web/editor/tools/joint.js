/**
 * The tools that join a body to another, or to the world. They act like a pin pushed through
 * whatever lies under the pointer.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { JointFields } from "../../../wasm/types/mechanism.js"
 * @import { Point } from "../../scene/geometry.js"
 * @import { Editor } from "../editor.js"
 * @import { Pointer, Tool } from "./tool.js"
 */
import { addJoint } from "../../scene/edits/mechanism.js";
import { angleOf, directionOf, distance, subtract } from "../../scene/geometry.js";
import { bodyNamed, jointsOf, withDescendants } from "../../scene/linkage.js";
import { bodiesAt, includes } from "../selection.js";

const FAMILY = { family: "Joint", key: "j" };
const PARENT = "It hangs from the other body there, or else from the world.";

/**
 * Whom a joint at a pointer joins. It carries the selected body if that is there, or else the
 * newest one, and sooner one that has no joint yet.
 * @param {Editor} editor
 * @param {Pointer} start
 * @param {Pointer} [end] where a drag has pointed out the parent
 */
function partiesAt({ draft }, start, end) {
  const { document, description, selection } = draft;
  /** @param {Pointer} pointer */
  const under = ({ point, reach }) =>
    bodiesAt(draft, point, reach)
      .map((path) => Number(path[1]))
      .sort((a, b) => b - a);
  const movable = under(start).filter((body) => !description.scene.bodies[body].fixed);
  const body =
    movable.find((each) => includes(selection, ["bodies", each])) ??
    movable.find((each) => jointsOf(document, each).length === 0) ??
    movable.at(0);
  if (body === undefined) throw new Error("Put a joint on a body that can move.");
  const [earlier] = jointsOf(document, body);
  if (earlier && !end) return { body, parent: bodyNamed(document, earlier.parent) };
  const carried = withDescendants(document, [body]);
  return { body, parent: under(end ?? start).find((other) => !carried.includes(other)) ?? -1 };
}

/**
 * @param {JointFields["kind"]} kind
 * @param {Pick<Tool, "label" | "hint">} words
 * @param {(editor: Editor, start: Pointer, end?: Pointer) => Parameters<typeof addJoint>[2]} placeOf
 * @returns {Tool}
 */
function jointTool(kind, words, placeOf) {
  return {
    ...FAMILY,
    ...words,
    id: kind,
    placesByClick: true,
    press(editor, start) {
      /** @param {Pointer} [end] */
      const join = (end) => {
        /** @param {SceneDocument} document */
        const change = (document) => addJoint(document, kind, placeOf(editor, start, end));
        editor.draft.edit(`Add ${kind}`, change, { at: start.point });
      };
      const from = editor.snapToBodies(start);
      return {
        click: () => join(),
        drag: ({ point }) => editor.showGuide({ kind: "line", from, to: point }),
        drop: join,
      };
    },
  };
}

/**
 * A drag gives a slider its direction, and as much travel to either side as the drag is long.
 * @param {Editor} editor
 * @param {Pointer} start
 * @param {Pointer} end
 * @returns {{ axis: Point, limits: Point }}
 */
function railBetween(editor, start, end) {
  const [from, to] = [editor.snapToBodies(start), editor.snap(end.point)];
  const [travel] = editor.snap([distance(from, to), 0]);
  const isLevel = (/** @type {number} */ axis) => Math.abs(to[axis] - from[axis]) < end.reach;
  const angle = angleOf(subtract(to, from));
  // No hand drags exactly along an axis, and a rail that slopes by a hair lets its cart roll away.
  const quarter = Math.PI / 2;
  const squared = isLevel(0) || isLevel(1) ? Math.round(angle / quarter) * quarter : angle;
  return { axis: directionOf(editor.snapAngle(squared)), limits: [-travel, travel] };
}

export const JOINT_TOOLS = [
  jointTool(
    "hinge",
    { label: "Hinge", hint: `Click a body at its pivot. ${PARENT} Drag on to any other parent.` },
    (editor, start, end) => ({
      ...partiesAt(editor, start, end),
      anchor: editor.snapToBodies(start),
    }),
  ),
  jointTool(
    "slider",
    { label: "Slider", hint: `Click a body, or drag from it to the end of its travel. ${PARENT}` },
    (editor, start, end) => ({
      ...partiesAt(editor, start),
      ...(end && railBetween(editor, start, end)),
    }),
  ),
  jointTool(
    "weld",
    { label: "Weld", hint: `Click a body. ${PARENT} Drag on to any other parent.` },
    partiesAt,
  ),
];
