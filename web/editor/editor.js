/**
 * A draft with the hands that work on it: the chosen tool, the gesture under way and snapping.
 * It has no DOM; the panel feeds it pointers and draws its state.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Shape } from "../scene/shapes.js"
 * @import { Check } from "./draft.js"
 * @import { Gesture, Pointer, Tool } from "./tools/tool.js"
 * @typedef {{ kind: "box" | "line" | "circle", from: Point, to: Point }
 *   | { kind: "shape", shape: Shape }} Guide drawn during a drag
 */
import { BUILT_IN_TYPES } from "../scene/agent-types.js";
import { distance, fine, finePoint } from "../scene/geometry.js";
import { Draft } from "./draft.js";
import { landmarksOf } from "./parts.js";
import { bodiesAt, pick } from "./selection.js";
import { TOOLS } from "./tools/index.js";

/** With snapping on, angles keep to multiples of 15°. */
export const ANGLE_STEP = Math.PI / 12;
/** The editor's fine step, in metres, for ever closer views. */
const FINE_STEPS = [0.1, 0.01, 0.001, 0.0001];

/** @type {(value: number, step: number) => number} */
const roundTo = (value, step) => Math.round(value / step) * step;

export class Editor {
  tool = TOOLS[0];
  /** The grid's pitch in metres; 0 turns snapping off. */
  grid = 0;
  /** The agent type that the user last picked for the vehicle tool. */
  chosenType = "";
  /** Metres that a pointer reaches at the present zoom, which sizes steps and marks. */
  reach = 1;
  /** The body that the shape tools add to; -1 makes a new one. */
  shapeOwner = -1;
  /** Of the road that the circuit tool builds, in metres. */
  roadWidth = 8;
  /** The corners clicked so far. @type {Point[]} */
  sketch = [];
  /** The unfinished outlines of other tools, which wait for their return. @type {Map<Tool, Point[]>} */
  waitingSketches = new Map();
  /** @type {Guide | null} */
  guide = null;
  /** Where the pointer is, while it is over the world. @type {Point | null} */
  cursor = null;
  /** What a click would select. @type {Path | undefined} */
  hovered;
  /** @type {{ gesture: Gesture, start: Pointer, dragging: boolean } | null} */
  #press = null;

  /**
   * @param {SceneDocument} document valid
   * @param {Check} check
   * @param {() => void} [onChange]
   */
  constructor(document, check, onChange = () => {}) {
    this.draft = new Draft(document, check, onChange);
    this.onChange = onChange;
  }

  /** What the vehicle tool places: the chosen type while it exists, or else the scene's own. */
  get agentType() {
    const { bodies, agent_types: types } = this.draft.document;
    if (Object.hasOwn({ ...BUILT_IN_TYPES, ...types }, this.chosenType)) return this.chosenType;
    return bodies.find((body) => body.agent_type)?.agent_type ?? "rocket";
  }

  /** The metres of a nudge, and of a step in a radius: a few pixels, or 0.1 m from afar. */
  get fineStep() {
    return FINE_STEPS.find((step) => 1.5 * step <= this.reach) ?? Math.min(...FINE_STEPS);
  }

  /** A round length that is easy to see: 1 m from afar. */
  get length() {
    return fine(10 * this.fineStep);
  }

  get isPressed() {
    return this.#press !== null;
  }

  /** @param {string} id */
  chooseTool(id) {
    if (this.sketch.length > 0) this.waitingSketches.set(this.tool, this.sketch);
    const tool = TOOLS.find((each) => each.id === id) ?? TOOLS[0];
    if (tool.family !== this.tool.family) this.shapeOwner = -1;
    this.tool = tool;
    this.sketch = this.waitingSketches.get(this.tool) ?? [];
    this.waitingSketches.delete(this.tool);
    this.abortGesture();
  }

  /** @param {Partial<Pick<Editor, "grid" | "chosenType" | "roadWidth" | "shapeOwner">>} options */
  setOptions(options) {
    Object.assign(this, options);
    this.onChange();
  }

  /** @param {Point[]} sketch */
  setSketch(sketch) {
    this.sketch = sketch;
    this.draft.settle();
  }

  /** @param {Guide} guide */
  showGuide(guide) {
    this.guide = guide;
  }

  /** @param {Pointer} pointer */
  press(pointer) {
    this.abortGesture();
    this.reach = pointer.reach;
    this.#press = { gesture: this.tool.press(this, pointer), start: pointer, dragging: false };
  }

  /** @param {Pointer | null} pointer null when it leaves the world */
  move(pointer) {
    const press = this.#press;
    this.cursor = pointer?.point ?? null;
    const isBrowsing = pointer && !press && this.tool === TOOLS[0];
    this.hovered = isBrowsing ? pick(this.draft, pointer.point, pointer.reach) : undefined;
    if (pointer && press) {
      press.dragging ||= distance(pointer.point, press.start.point) > pointer.reach / 2;
      if (press.dragging) press.gesture.drag?.(pointer);
    }
    this.onChange();
  }

  /** @param {Pointer} pointer */
  release(pointer) {
    const press = this.#press;
    this.#press = null;
    this.guide = null;
    if (press?.dragging) press.gesture.drop?.(pointer);
    else press?.gesture.click?.();
    this.onChange();
  }

  /** Ends a drag as if it had never begun. */
  abortGesture() {
    this.#press = null;
    this.guide = null;
    this.hovered = undefined;
    this.draft.settle();
  }

  /**
   * With snapping off, points still round to less than a pixel, which keeps files readable.
   * @type {(point: Point) => Point}
   */
  snap = ([x, y]) => {
    const pitch = this.grid || this.fineStep / 10;
    return finePoint([roundTo(x, pitch), roundTo(y, pitch)]);
  };

  /** As `snap`, but a body's centre or a rod's end draws the pointer to it. @param {Pointer} pointer */
  snapToBodies({ point, reach }) {
    const [landmark] = bodiesAt(this.draft, point, reach)
      .flatMap(([, body]) => landmarksOf(this.draft.shown, Number(body)))
      .sort((a, b) => distance(a, point) - distance(b, point));
    return landmark && distance(landmark, point) <= reach ? landmark : this.snap(point);
  }

  /** @param {number} angle radians */
  snapAngle(angle) {
    return this.grid ? roundTo(angle, ANGLE_STEP) : angle;
  }

  /** @param {number} radius metres */
  snapRadius(radius) {
    const step = this.grid / 2 || this.fineStep;
    return fine(Math.max(step, roundTo(radius, step)));
  }
}
