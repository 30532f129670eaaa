/** Keyboard shortcuts, and the card that lists them. */
import { html } from "lit-html";
import { showWholeArena, toggleCameraMode, toggleFollow } from "./camera-bar.js";
import { isForControl, keepFromControl } from "./focus.js";
import { toggleRunning } from "./transport.js";

/** @import { Shell } from "./app.js" */

const ZOOM_STEP = 1.25;

/** @type {{ keys: string[], does: string, run: (app: Shell) => unknown }[]} */
const SHORTCUTS = [
  { keys: ["Space", "P"], does: "Run or pause", run: toggleRunning },
  { keys: ["N"], does: "Step one decision", run: (app) => app.command({ type: "step" }) },
  {
    keys: ["I"],
    does: "Advance the search one round",
    run: (app) => app.command({ type: "advance-search" }),
  },
  { keys: ["R"], does: "Restart", run: (app) => app.restart() },
  { keys: ["V"], does: "Switch between 2D and 3D", run: toggleCameraMode },
  { keys: ["F"], does: "Follow agent", run: toggleFollow },
  { keys: ["H"], does: "Whole arena", run: showWholeArena },
  { keys: ["+", "="], does: "Zoom in", run: (app) => app.view()?.zoomBy(ZOOM_STEP) },
  { keys: ["-"], does: "Zoom out", run: (app) => app.view()?.zoomBy(1 / ZOOM_STEP) },
  { keys: ["?"], does: "Show this list", run: showShortcuts },
];

/** The timeline answers these itself. */
const REPLAY_KEYS = [
  { keys: ["K"], does: "Play the recording" },
  { keys: [",", "."], does: "One frame back or on" },
  { keys: ["M"], does: "Add a marker" },
  { keys: ["L"], does: "Back to live" },
];

const GESTURES = [
  ["Click it", "Select a body"],
  ["Drag it", "Shove a body"],
  ["Right-drag", "Orbit"],
  ["Middle-drag or Alt-drag", "Pan"],
  ["Wheel or pinch", "Zoom"],
];

export function showShortcuts() {
  /** @type {HTMLDialogElement} */ (document.getElementById("shortcut-list")).showModal();
}

export function renderShortcuts() {
  const rows = [
    ...[...SHORTCUTS, ...REPLAY_KEYS].map(({ keys, does }) => [
      keys.map((key) => html`<kbd>${key}</kbd> `),
      does,
    ]),
    ...GESTURES,
  ];
  return html`<dialog id="shortcut-list" aria-labelledby="shortcut-title">
    <h2 id="shortcut-title">Keys and gestures</h2>
    <table class="data">
      ${rows.map(([how, does]) => html`<tr><td>${does}</td><td>${how}</td></tr>`)}
    </table>
    <form method="dialog" class="buttons"><button class="button primary">Close</button></form>
  </dialog>`;
}

/**
 * @param {Shell} app
 * @param {KeyboardEvent} event
 */
function runShortcut(app, event) {
  const key = event.key === " " ? "Space" : event.key.toUpperCase();
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  if (!shortcut || modified || app.store.get().mode !== "lab") {
    return false;
  }
  shortcut.run(app);
  return true;
}

/** @param {Shell} app */
export function listenForKeys(app) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isForControl(app, event)) {
      return;
    }
    if (app.panels.offerKey(event) || runShortcut(app, event)) {
      event.preventDefault();
    }
    keepFromControl(event);
  });
}
