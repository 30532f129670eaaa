/** The side tabs that matter to the open scene, and More, which lists the others. */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { icon } from "../icons.js";
import { splitTabs } from "../list.js";
import { isForControl } from "./focus.js";
import { hangFromButton } from "./hanging.js";

/** @import { App, PanelEntry } from "../panel.js" */
/** @import { State } from "../store.js" */

/**
 * @param {App} app
 * @param {string} id
 */
function openAndFocus({ store }, id) {
  store.set({ tab: id });
  // The page is drawn in a microtask, and this one follows it.
  queueMicrotask(() => document.getElementById(`tab-${id}`)?.focus());
}

/**
 * @param {App} app
 * @param {PanelEntry[]} others
 */
function renderMore(app, others) {
  /** @param {PanelEntry} entry */
  const renderEntry = (entry) => html`<button
    type="button"
    id="open-${entry.id}"
    @click=${() => {
      document.getElementById("other-tabs")?.hidePopover();
      openAndFocus(app, entry.id);
    }}
  >
    ${icon(entry.icon)}<b>${entry.label}</b> <span class="help">${entry.summary}</span>
  </button>`;
  return html`<button
      type="button"
      class="tab"
      id="more-tabs"
      popovertarget="other-tabs"
      title="The tabs that this scene has less use for."
      @click=${hangFromButton}
    >
      ${icon("more")}More
    </button>
    <div id="other-tabs" class="other-tabs hanging" popover role="group" aria-label="More tabs">
      ${others.map(renderEntry)}
    </div>`;
}

/**
 * @param {App} app
 * @param {State} state
 */
export function renderTabs(app, state) {
  const { tab } = state;
  const { shown, others } = splitTabs(state);
  /** @param {KeyboardEvent} event */
  const moveWithArrows = (event) => {
    const index = shown.findIndex(({ id }) => id === tab);
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted !== undefined && isForControl(app, event)) {
      event.preventDefault();
      openAndFocus(app, shown[(wanted + shown.length) % shown.length].id);
    }
  };
  /** @param {PanelEntry} entry */
  const renderTab = (entry) => html`<button
    type="button"
    class="tab"
    role="tab"
    id="tab-${entry.id}"
    title=${entry.summary}
    aria-controls="side-panel"
    aria-selected=${entry.id === tab}
    tabindex=${entry.id === tab ? 0 : -1}
    @click=${() => app.store.set({ tab: entry.id })}
  >
    ${icon(entry.icon)}${entry.label}
  </button>`;
  return html`<div class="tab-bar">
    <div class="tabs" role="tablist" aria-label="Settings" @keydown=${moveWithArrows}>
      ${repeat(shown, ({ id }) => id, renderTab)}
    </div>
    ${others.length > 0 ? renderMore(app, others) : nothing}
  </div>`;
}
