/** The page's frame: the header, the world with its controls, and the side tabs. */
import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { renderCameraBar } from "./camera-bar.js";
import { acceptDrops } from "./drop.js";
import { settleFocus } from "./focus.js";
import { renderHeader } from "./header.js";
import { renderLegend, renderScore, renderViewProblem } from "./hud.js";
import { listenForKeys, renderShortcuts } from "./keys.js";
import { renderMessages } from "./messages.js";
import { openEntry } from "./panel-host.js";
import { listenToPointer } from "./pointer.js";
import { openFirstScene } from "./share.js";
import { renderTabs } from "./tabs.js";
import { renderTransport } from "./transport.js";
import { watchOverRun } from "./watch.js";

/** @import { State } from "../store.js" */
/** @import { Shell } from "./app.js" */

/**
 * @param {Shell} app
 * @param {State} state
 */
function renderSide(app, state) {
  const content = app.panels.render(state);
  if (state.mode === "editor") {
    return html`<aside class="side" aria-label="Scene editor">
      <div class="side-panel">${content}</div>
    </aside>`;
  }
  // Keyed, so that each tab opens scrolled to its top.
  const panel = html`<div
    class="side-panel"
    id="side-panel"
    role="tabpanel"
    tabindex="0"
    aria-labelledby="tab-${state.tab}"
  >
    ${content}
  </div>`;
  return html`<aside class="side" aria-label="Settings">
    ${renderTabs(app, state)} ${keyed(state.tab, panel)}
  </aside>`;
}

/**
 * @param {Shell} app
 * @param {State} state
 */
function renderStage(app, state) {
  const inLab = state.mode === "lab";
  const showsRun = inLab && !state.guest;
  return html`<div class="stage" ?hidden=${state.mode === "experiments"}>
    <section class="viewport" aria-label="World">
      ${app.viewHost}
      <div class="overlay">
        ${showsRun ? [renderScore(state), renderLegend(state)] : nothing}
        ${inLab ? renderCameraBar(app, state) : nothing}
      </div>
      <div class="overlay">${app.panels.shown?.renderOverlay?.(state)}</div>
      ${renderViewProblem(app)}
    </section>
    <div class="dock" ?hidden=${!showsRun}>
      ${renderTransport(app, state)} ${app.panels.renderDocks(state)}
    </div>
  </div>`;
}

/**
 * @param {Shell} app
 * @param {State} state
 */
function renderPage(app, state) {
  const wide = () => html`<section class="wide" aria-label=${openEntry(state)?.label}>
    ${app.panels.render(state)}
  </section>`;
  return html`${renderHeader(app, state)}
    <main class="workspace" data-mode=${state.mode}>
      ${renderStage(app, state)} ${state.mode === "experiments" ? wide() : renderSide(app, state)}
    </main>
    ${renderMessages(app.store, state)} ${renderShortcuts()}`;
}

/**
 * Draws the page, keeps it drawn, and opens the first scene.
 * @param {Shell} app
 */
export async function mountShell(app) {
  const root = document.createElement("div");
  root.className = "page";
  let due = false;
  const draw = () => {
    due = false;
    render(renderPage(app, app.store.get()), root);
  };
  // A microtask, not an animation frame: the panels must not wait for a slow renderer.
  app.store.subscribe(() => {
    if (!due) {
      due = true;
      queueMicrotask(draw);
    }
  });
  await app.panels.start();
  document.body.replaceChildren(root);
  draw();
  watchOverRun(app);
  settleFocus(app);
  listenForKeys(app);
  listenToPointer(app);
  acceptDrops(app);
  await Promise.all([app.viewport.open(), openFirstScene(app)]);
}
