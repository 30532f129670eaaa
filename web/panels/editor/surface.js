/**
 * The editor's hold on the view: it shows the draft there, and turns pointer events into the
 * world coordinates that tools take. Without WebGL a flat map stands in for the view's camera.
 * @import { Description } from "../../../wasm/description.js"
 * @import { Editor } from "../../editor/editor.js"
 * @import { Pointer } from "../../editor/tools/tool.js"
 * @import { Bounds, Point } from "../../scene/geometry.js"
 * @import { App } from "../panel.js"
 */
import { pick } from "../../editor/selection.js";
import { arenaOf } from "../../scene/entities.js";
import { boundsOf, distance, subtract } from "../../scene/geometry.js";

/** CSS pixels kept clear of the arena, for the tools around it. */
const INSETS = { top: 56, right: 12, bottom: 48, left: 60 };
const PHONE_INSETS = { top: 48, right: 0, bottom: 84, left: 0 };
/** Narrower than this many CSS pixels, overlay.css puts the tools under the world. */
const PHONE_WIDTH = 560;
/** How near a pointer must come to something, in CSS pixels. */
const MOUSE_REACH = 8;
const TOUCH_REACH = 16;
/** A scene that takes the view longer to build follows a drag by its outline alone. */
const SLOW_BUILD_MS = 40;

export class Surface {
  #app;
  #editor;
  #isSlowToBuild = false;
  /** @type {Description | null} */
  #drawn = null;
  /** @type {ReturnType<App["view"]>} */
  #drawnIn = null;
  /** @type {AbortController | null} */
  #listeners = null;
  /** @type {(() => void) | undefined} */
  #stopWatchingCamera;

  /**
   * @param {App} app
   * @param {Editor} editor
   */
  constructor(app, editor) {
    this.#app = app;
    this.#editor = editor;
  }

  get hasView() {
    return this.#app.view() !== null;
  }

  /** In CSS pixels. @returns {Point} */
  get size() {
    return [this.#app.viewHost.clientWidth, this.#app.viewHost.clientHeight];
  }

  get #insets() {
    return this.size[0] < PHONE_WIDTH ? PHONE_INSETS : INSETS;
  }

  attach() {
    this.#listeners = new AbortController();
    const options = { capture: true, signal: this.#listeners.signal };
    const host = this.#app.viewHost;
    host.addEventListener("pointerdown", (event) => this.#press(event), options);
    host.addEventListener("pointermove", (event) => this.#move(event), options);
    host.addEventListener("pointerup", (event) => this.#release(event), options);
    host.addEventListener("pointercancel", () => this.#abort(), options);
    host.addEventListener("pointerleave", () => this.#editor.move(null), options);
    host.addEventListener("dblclick", (event) => this.#doubleClick(event), options);
    addEventListener("resize", () => this.#editor.onChange(), options);
  }

  detach() {
    this.#listeners?.abort();
    this.#stopWatchingCamera?.();
    this.#abort();
    this.#drawnIn = null;
    this.#app.viewHost.style.cursor = "";
  }

  /** Brings the view up to date with the draft. */
  draw() {
    const view = this.#app.view();
    const { description } = this.#editor.draft;
    const { tool, hovered } = this.#editor;
    this.#app.viewHost.style.cursor = tool.id !== "select" ? "crosshair" : hovered ? "move" : "";
    view?.setInsets(this.#insets);
    this.#editor.reach = this.middle()?.reach || this.#editor.reach;
    if (!view || (view === this.#drawnIn && description === this.#drawn)) return;
    if (this.#isSlowToBuild && this.#editor.isPressed) return;
    const isNewView = view !== this.#drawnIn;
    if (isNewView) {
      this.#stopWatchingCamera?.();
      this.#stopWatchingCamera = view.onCameraChange(() => this.#editor.onChange());
      view.follow(null);
      view.setCameraMode("2d");
    }
    // A drag that grows the arena must not move the ground under the pointer.
    const sameSize = /** @type {const} */ (["origin", "size"]).every(
      (key) => String(description.scene[key]) === String(this.#drawn?.scene[key]),
    );
    const keepCamera = !isNewView && (sameSize || this.#editor.draft.selection.length > 0);
    this.#drawnIn = view;
    this.#drawn = description;
    const began = performance.now();
    this.#app.attempt(() => view.setScene(description.scene, { ...description, keepCamera }));
    this.#isSlowToBuild = performance.now() - began > SLOW_BUILD_MS;
  }

  /**
   * @param {Point} point
   * @returns {Point} CSS pixels from the view's top left corner
   */
  toScreen(point) {
    const view = this.#app.view();
    if (view) return view.worldToScreen(point);
    const { zoom, left, bottom } = this.#flatMap();
    return [left + point[0] * zoom, bottom - point[1] * zoom];
  }

  /**
   * @param {Point} pixel from the view's top left corner
   * @returns {Point | null}
   */
  toWorld([x, y]) {
    const view = this.#app.view();
    const corner = this.#app.viewHost.getBoundingClientRect();
    if (view) return view.screenToWorld(x + corner.left, y + corner.top);
    const { zoom, left, bottom } = this.#flatMap();
    return [(x - left) / zoom, (bottom - y) / zoom];
  }

  /**
   * @param {Point} pixel
   * @param {number} [slack] CSS pixels
   * @returns {Pointer | null}
   */
  pointerAt(pixel, slack = MOUSE_REACH) {
    const point = this.toWorld(pixel);
    const beside = this.toWorld([pixel[0] + slack, pixel[1]]);
    return point && beside && { point, reach: distance(point, beside) };
  }

  /** A pointer at the middle of the view. */
  middle() {
    return this.pointerAt([this.size[0] / 2, this.size[1] / 2]);
  }

  /**
   * The part of a box in the world that the view shows; all of it, if the view sees the horizon.
   * @param {Bounds} box
   * @returns {Bounds}
   */
  inSight({ min, max }) {
    const [width, height] = this.size;
    const corners = [0, width].flatMap((x) => [0, height].map((y) => this.toWorld([x, y])));
    if (!corners.every((corner) => corner !== null)) return { min, max };
    const seen = boundsOf(corners);
    return {
      min: [Math.max(min[0], seen.min[0]), Math.max(min[1], seen.min[1])],
      max: [Math.min(max[0], seen.max[0]), Math.min(max[1], seen.max[1])],
    };
  }

  /** `left` and `bottom` are the pixels of the world's (0, 0). */
  #flatMap() {
    const { min, max } = arenaOf(this.#editor.draft.description.scene);
    const [width, height] = subtract(max, min);
    const { top, right, bottom, left } = this.#insets;
    const room = [this.size[0] - left - right, this.size[1] - top - bottom];
    const zoom = Math.min(room[0] / width, room[1] / height);
    return {
      zoom,
      left: left + (room[0] - zoom * width) / 2 - zoom * min[0],
      bottom: top + (room[1] + zoom * height) / 2 + zoom * min[1],
    };
  }

  /** @param {MouseEvent & { pointerType?: string }} event */
  #pointerOf({ clientX, clientY, shiftKey, pointerType }) {
    const { left, top } = this.#app.viewHost.getBoundingClientRect();
    const pointer = this.pointerAt(
      [clientX - left, clientY - top],
      pointerType === "touch" ? TOUCH_REACH : MOUSE_REACH,
    );
    return pointer && { ...pointer, shift: shiftKey };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const editor = this.#editor;
    if (!event.isPrimary) return this.#abort();
    const pointer = this.#pointerOf(event);
    if (!pointer || event.button !== 0 || event.altKey) return;
    editor.press(pointer);
    // A finger that has hold of nothing leaves the camera listening, in case a second one pinches.
    const isHolding =
      editor.tool.id === "select" && pick(editor.draft, pointer.point, pointer.reach);
    if (event.pointerType !== "touch" || isHolding) this.#app.view()?.setGestures(false);
    if (event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.isPrimary) this.#editor.move(this.#pointerOf(event));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const pointer = this.#pointerOf(event);
    if (!pointer) return this.#abort();
    this.#app.view()?.setGestures(true);
    this.#editor.release(pointer);
  }

  #abort() {
    this.#app.view()?.setGestures(true);
    this.#editor.abortGesture();
  }

  /** @param {MouseEvent} event */
  #doubleClick(event) {
    const pointer = this.#pointerOf(event);
    if (pointer) this.#editor.tool.doubleClick?.(this.#editor, pointer);
  }
}
