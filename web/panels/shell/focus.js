/**
 * Decides, for the whole page, whether a key is the focused control's or a shortcut, and when a
 * field gives up the focus. A control that was clicked has done its job, so keys pass it by. One
 * that was reached with Tab keeps the keys that work it.
 */
import { clearComplaints, hasComplaint, restoreField } from "../typed-input.js";

/** @import { App } from "../panel.js" */

/** @typedef {keyof typeof CONTROLS} ControlKind */

/** The first selector that fits gives the kind. */
const CONTROLS = {
  text: "dialog, textarea, [contenteditable], input:not([type=checkbox], [type=range], [type=radio])",
  list: "select",
  slider: "[type=range], [type=radio]",
  tab: "[role=tab]",
  button: "button, summary, a, [type=checkbox]",
};
const ANY_CONTROL = Object.values(CONTROLS).join();
const TYPED_FIELD = `.field :is(${CONTROLS.text}):not(textarea)`;
const MOVES = /^(Arrow|Page|Home$|End$)/;

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 6;

/** The controls that the pointer has pressed since the last Tab. */
let clicked = new WeakSet();

/**
 * Whether a focused control keeps a key from the page's shortcuts.
 * @param {ControlKind | undefined} kind
 * @param {string} key
 * @param {{ wasClicked: boolean, isDriving: boolean }} situation
 */
export function keepsKey(kind, key, { wasClicked, isDriving }) {
  const moves = MOVES.test(key);
  const presses = key === "Enter" || (key === " " && !isDriving);
  if (kind === "text") return true;
  if (kind === undefined) return false;
  if (wasClicked) return moves && !isDriving && (kind === "slider" || kind === "tab");
  return (moves && kind !== "button") || (presses && kind !== "slider");
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
export function isForControl({ store }, { target, key }) {
  const kinds = /** @type {ControlKind[]} */ (Object.keys(CONTROLS));
  const element = target instanceof Element ? target : document.body;
  return keepsKey(
    kinds.find((kind) => element.closest(CONTROLS[kind])),
    key,
    { wasClicked: clicked.has(element), isDriving: store.get().status?.driving ?? false },
  );
}

/**
 * Keeps a key that was not the control's from working it all the same: a list would jump to the
 * entry with that initial, and a button would be pressed as Space is let go.
 * @param {KeyboardEvent} event
 */
export function keepFromControl(event) {
  const { target, key, ctrlKey, metaKey } = event;
  const isTyped = key.length === 1 && !ctrlKey && !metaKey;
  if (target instanceof HTMLSelectElement && isTyped) event.preventDefault();
  if (target instanceof HTMLElement && key === " " && clicked.has(target)) target.blur();
}

/** @param {Event} event */
function controlAt({ target }) {
  const element = target instanceof Element ? target : document.body;
  const control = element.closest("label")?.control ?? element.closest(ANY_CONTROL);
  return control instanceof HTMLElement ? control : null;
}

/** @param {HTMLInputElement} input */
function returnTo(input) {
  input.focus();
  if (!input.hasAttribute("aria-invalid")) input.select();
}

/** Enter commits a field and Esc restores it. Both then free the keys. @param {KeyboardEvent} event */
function leaveField({ target, key, isComposing }) {
  if (!(target instanceof HTMLInputElement && target.matches(TYPED_FIELD)) || isComposing) return;
  if (key !== "Enter" && key !== "Escape") return;
  if (key === "Escape") restoreField(target);
  target.blur();
  // The page is drawn in a microtask, and this one follows it.
  queueMicrotask(() => key === "Enter" && hasComplaint(target) && returnTo(target));
}

/**
 * Pressing a button commits the field that had the focus. Its message then comes or goes, which can
 * move the button from under the pointer, so the click is delivered by hand. A button that applies
 * the form waits instead while what was typed stands refused.
 */
function watchClicksAfterTyping() {
  /** @type {{ control: HTMLElement, x: number, y: number, committed?: HTMLInputElement } | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function begin(event) {
    const control = controlAt(event);
    const isButton = control?.matches(CONTROLS.button) && event.button === 0;
    press = control && isButton ? { control, x: event.clientX, y: event.clientY } : null;
  }

  /** @param {Event} event */
  function noteCommit({ target }) {
    if (press && target instanceof HTMLInputElement && target.matches(TYPED_FIELD)) {
      press.committed = target;
    }
  }

  /** @param {MouseEvent} event */
  function end({ clientX, clientY }) {
    const ended = press;
    const isStill = ended && Math.hypot(clientX - ended.x, clientY - ended.y) < CLICK_PIXELS;
    setTimeout(() => {
      if (press !== ended) return;
      if (isStill && ended.committed) ended.control.click();
      press = null;
    });
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const control = controlAt(event);
    const committed = press?.committed;
    if (control === press?.control) press = null;
    const form = control?.matches(".primary") ? control.closest(".side, .wide") : null;
    const justRefused = committed && form?.contains(committed) && hasComplaint(committed);
    const refused = justRefused ? committed : form?.querySelector("input[aria-invalid]");
    if (refused instanceof HTMLInputElement) {
      event.stopPropagation();
      returnTo(refused);
    }
  }

  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("change", noteCommit, { capture: true });
  addEventListener("mouseup", end, { capture: true });
  addEventListener("click", click, { capture: true });
}

/** @param {App} app */
export function settleFocus(app) {
  /** @param {PointerEvent} event */
  function notePress(event) {
    const control = controlAt(event);
    if (control) clicked.add(control);
    // A field commits to the selection that it was typed for, before this press changes that.
    const isInWorld = event.target instanceof Node && app.viewHost.contains(event.target);
    if (isInWorld && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  addEventListener("pointerdown", notePress, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = new WeakSet();
    leaveField(event);
  });
  watchClicksAfterTyping();
  app.on("started", clearComplaints);
}
