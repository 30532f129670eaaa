/** Loads the panels of the list when they are needed, and tells each when it is shown. */
import { html } from "lit-html";
import { messageOf } from "../../live/protocol.js";
import { routeFile } from "../file-routes.js";
import { button } from "../forms.js";
import { PANELS } from "../list.js";

/** @import { App, Panel, PanelEntry } from "../panel.js" */
/** @import { State, Store } from "../store.js" */

/** @param {State} state */
export function openEntry({ mode, tab }) {
  return PANELS.find(({ id, slot }) => (mode === "lab" ? id === tab : slot === mode));
}

/** @param {unknown} error */
function renderFailure(error) {
  return html`<div class="section">
    <p class="error" role="alert">This panel could not be shown: ${messageOf(error)}</p>
    ${button({ label: "Reload the page", onClick: () => location.reload() })}
  </div>`;
}

export class PanelHost {
  #store;
  #app;
  /** @type {Map<PanelEntry, Promise<Panel>>} */
  #loading = new Map();
  /** @type {Map<PanelEntry, Panel>} */
  #loaded = new Map();
  /** @type {Panel | undefined} */
  #shown;

  /**
   * @param {Store} store
   * @param {() => App} app
   */
  constructor(store, app) {
    this.#store = store;
    this.#app = app;
  }

  /** The panel on show, once it has loaded. */
  get shown() {
    return this.#shown;
  }

  /** Loads the panels that must not miss the start of a run, and then follows the store. */
  async start() {
    await Promise.all(PANELS.filter(({ eager }) => eager).map((entry) => this.#load(entry)));
    this.#store.subscribe(() => this.#follow());
    this.#follow();
  }

  /** @param {State} state */
  render(state) {
    try {
      return this.#shown?.render(state) ?? html`<p class="section help">Loading…</p>`;
    } catch (error) {
      console.error(error);
      return renderFailure(error);
    }
  }

  /** @param {State} state */
  renderDocks(state) {
    return PANELS.map((entry) => {
      const panel = this.#loaded.get(entry);
      return entry.slot === "dock" ? panel?.render(state) : panel?.renderDock?.(state);
    });
  }

  /**
   * Offers a key to the panel on show and then, in the lab, to the other tabs.
   * @param {KeyboardEvent} event
   */
  offerKey(event) {
    const inLab = this.#store.get().mode === "lab";
    const others = [...this.#loaded]
      .filter(([{ slot }]) => inLab && (slot === "tab" || slot === "dock"))
      .map(([, panel]) => panel);
    return [...new Set([this.#shown, ...others])].some((panel) => panel?.onKey?.(event));
  }

  /**
   * @param {File} given
   * @param {File[]} includes
   */
  async openFile(given, includes) {
    const { panel, file } = await routeFile(given, openEntry(this.#store.get())?.id);
    const [entry] = PANELS.filter(({ id }) => id === panel);
    await (await this.#load(entry)).openFile?.(file, includes);
    if (entry.slot === "experiments") {
      this.#store.set({ mode: entry.slot });
    }
  }

  /** @param {string} name Of the link in the address; the panel that reads it is loaded. */
  async loadForLink(name) {
    const entry = PANELS.find(({ id, links }) => id === name || links?.includes(name));
    if (entry) {
      await this.#load(entry);
    }
  }

  /** @param {PanelEntry} entry */
  #load(entry) {
    const loading = this.#loading.get(entry) ?? this.#create(entry);
    this.#loading.set(entry, loading);
    return loading;
  }

  /** @param {PanelEntry} entry */
  async #create(entry) {
    /** @type {Panel} */
    let panel;
    try {
      panel = (await entry.load()).createPanel(this.#app());
    } catch (error) {
      console.error(error);
      panel = { render: () => renderFailure(error) };
    }
    this.#loaded.set(entry, panel);
    this.#store.set({});
    return panel;
  }

  #follow() {
    const entry = openEntry(this.#store.get());
    const panel = entry && this.#loaded.get(entry);
    if (entry && !panel) {
      this.#load(entry);
    }
    if (panel !== this.#shown) {
      const leaving = this.#shown;
      this.#shown = panel;
      leaving?.hide?.();
      panel?.show?.();
    }
  }
}
