/** A click on a body selects it, and a drag from one shoves it. */
import { shoveAlong } from "../live/shove.js";

/** @import { Point } from "../../../visuals/types.js" */
/** @import { Shell } from "./app.js" */

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 6;
const ORIGIN = /** @type {Point} */ ([0, 0]);

/** @param {Shell} app */
export function listenToPointer(app) {
  const { viewHost, store } = app;
  /** @type {{ x: number, y: number, body: number | null, grip: Point } | null} */
  let press = null;

  /** @param {PointerEvent} event */
  const isDrag = ({ clientX, clientY }) =>
    press !== null && Math.hypot(clientX - press.x, clientY - press.y) >= CLICK_PIXELS;

  const showsRun = () => store.get().mode === "lab" && !store.get().guest;

  function release() {
    press = null;
    app.view()?.setGestures(true);
    app.viewport.showFocus();
  }

  /** @param {PointerEvent} event */
  function down(event) {
    const view = app.view();
    if (!view || event.button !== 0 || event.altKey || !showsRun()) {
      return;
    }
    const body = view.pickBody(event.clientX, event.clientY);
    const grip = body === null ? ORIGIN : view.gripOn(body, event.clientX, event.clientY);
    press = { x: event.clientX, y: event.clientY, body, grip };
    if (body !== null) {
      view.setGestures(false);
      view.canvas.setPointerCapture(event.pointerId);
    }
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const view = app.view();
    if (!view || !showsRun()) {
      return;
    }
    const body = press ? press.body : view.pickBody(event.clientX, event.clientY);
    viewHost.dataset.over = body === null ? "" : "body";
    const to = view.screenToWorld(event.clientX, event.clientY);
    if (body !== null && to && isDrag(event)) {
      view.setMarks({ selection: [body], arrow: { body, grip: press?.grip, to } });
    }
  }

  /** @param {PointerEvent} event */
  function up(event) {
    if (!press) {
      return;
    }
    const { body, grip } = press;
    const to = app.view()?.screenToWorld(event.clientX, event.clientY);
    if (!isDrag(event)) {
      store.set({ selectedBody: body });
    } else if (body !== null && to) {
      const from = app.view()?.placeOf({ body, point: grip }) ?? to;
      shoveAlong(app, body, [to[0] - from[0], to[1] - from[1]]);
    }
    if (body === null) {
      press = null;
    } else {
      release();
    }
  }

  // Capturing, so that the camera's own listener finds its gestures already switched off.
  viewHost.addEventListener("pointerdown", down, { capture: true });
  viewHost.addEventListener("pointermove", move);
  viewHost.addEventListener("pointerup", up);
  viewHost.addEventListener("pointercancel", () => press && release());
}
