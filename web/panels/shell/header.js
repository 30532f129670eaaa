import { html } from "lit-html";
import { button } from "../forms.js";
import { icon } from "../icons.js";
import { PANELS } from "../list.js";
import { showShortcuts } from "./keys.js";
import { copyRunLink } from "./share.js";
import { chooseStyle } from "./style.js";

/** @import { Mode, State } from "../store.js" */
/** @import { Shell } from "./app.js" */

/** @type {{ mode: Mode, label: string, icon: string, help: string }[]} */
const MODES = [
  { mode: "lab", label: "Lab", icon: "eye", help: "Watch a controller play the scene." },
  { mode: "editor", label: "Edit scene", icon: "pencil", help: "Change the scene, or draw one." },
  { mode: "experiments", label: "Experiments", icon: "flask", help: "Compare controllers." },
];

/**
 * @param {Shell} app
 * @param {State} state
 */
export function renderHeader(app, state) {
  const { store } = app;
  const modes = MODES.filter(({ mode }) => mode === "lab" || PANELS.some((p) => p.slot === mode));
  const otherStyle = state.style === "dark" ? "light" : "dark";
  return html`<header class="header">
    <h1><img src="./favicon.svg" alt="" width="26" height="26" /><span>FGC Lab</span></h1>
    <nav class="segmented" aria-label="Mode">
      ${modes.map(({ mode, ...look }) =>
        button({
          ...look,
          id: `mode-${mode}`,
          pressed: mode === state.mode,
          onClick: () => store.set({ mode }),
        }),
      )}
    </nav>
    <div class="header-tools">
      ${button({
        id: "copy-link",
        label: "Copy link",
        icon: "link",
        kind: "quiet",
        help: "Copy an address that opens this scene, controller and seed.",
        disabled: !state.status || state.mode !== "lab",
        onClick: () => app.attempt(() => copyRunLink(app)),
      })}
      <a class="button quiet" href="./manual/" target="_blank" title="Open the manual in a new tab.">
        ${icon("book")}<span class="button-label">Manual</span>
      </a>
      ${button({
        id: "shortcuts",
        label: "Keyboard shortcuts",
        icon: "keyboard",
        kind: "quiet",
        iconOnly: true,
        onClick: showShortcuts,
      })}
      ${button({
        id: "style",
        label: `Switch to the ${otherStyle} style`,
        icon: otherStyle === "light" ? "sun" : "moon",
        kind: "quiet",
        iconOnly: true,
        onClick: () => chooseStyle(store, otherStyle),
      })}
    </div>
  </header>`;
}
