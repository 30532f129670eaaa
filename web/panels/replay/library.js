/** Storage on this device: its switches, and the list of saved runs. */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { listControllers } from "../../../controllers/registry.js";
import { messageOf } from "../../live/protocol.js";
import { Library } from "../../recording/library.js";
import { button, buttonRow, section, switchField } from "../forms.js";
import { bytes, clockTime } from "../numbers.js";

/** @import { StorageOptions } from "../../live/replay/protocol.js" */
/** @import { RunSummary } from "../../recording/types.js" */
/** @import { App } from "../panel.js" */
/** @import { RunFiles } from "./files.js" */
/** @import { CurrentTimeline } from "./index.js" */

const ON_DEVICE_KEY = "fgc-lab.store-runs";
/** Other tabs change the library too, and say nothing of it. */
const REFRESH_MS = 2000;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
function dateText(time) {
  return Number.isNaN(Date.parse(time)) ? "" : dates.format(new Date(time));
}

/**
 * Reads the user's choice, after changing it if one is given. It is off where storage is denied.
 * @param {boolean} [choice]
 */
function remembered(choice) {
  try {
    if (choice !== undefined) localStorage.setItem(ON_DEVICE_KEY, String(choice));
    return localStorage.getItem(ON_DEVICE_KEY) === "true";
  } catch {
    return false;
  }
}

/**
 * Whether the browser has promised not to clear the library when space runs short.
 * @param {"persist" | "persisted"} how The first asks it to, and it may ask the user.
 */
async function isPersistent(how) {
  return (await navigator.storage?.[how]?.().catch(() => false)) ?? false;
}

export class LibrarySection {
  #app;
  #timeline;
  #files;
  #library = new Library();
  #options;
  #list;
  #promise;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   * @param {RunFiles} files
   */
  constructor(app, timeline, files) {
    this.#app = app;
    this.#timeline = timeline;
    this.#files = files;
    this.#options = app.store.slice({ onDevice: remembered(), keepAllTrees: false });
    this.#list = app.store.slice({ runs: /** @type {RunSummary[]} */ ([]), problem: "" });
    this.#promise = app.store.slice({ persistent: false });
    this.#checkPersistence("persisted");
    // With every run, because the worker may have been replaced since the last.
    app.on("started", () => this.#configure({}));
  }

  /** @param {boolean} isShown */
  watch(isShown) {
    clearInterval(this.#timer);
    if (!isShown) return;
    this.#timer = setInterval(() => this.#refresh(), REFRESH_MS);
    this.#refresh();
  }

  async #refresh() {
    const list = await this.#library.list().then(
      (runs) => ({ runs, problem: "" }),
      (error) => ({ runs: [], problem: messageOf(error) }),
    );
    if (JSON.stringify(list) !== JSON.stringify(this.#list.get())) this.#list.set(list);
    const open = this.#timeline();
    const isRenamed = list.runs.some(({ id, name }) => id === open?.id && name !== open.name);
    if (isRenamed) await this.#app.command({ type: "refresh-name" });
  }

  /** @param {"persist" | "persisted"} how */
  async #checkPersistence(how) {
    this.#promise.set({ persistent: await isPersistent(how) });
  }

  /** @param {() => Promise<unknown>} work Its failure becomes a notice. */
  async #change(work) {
    await this.#app.attempt(work);
    await this.#refresh();
  }

  /** @param {Partial<StorageOptions>} changes */
  #configure(changes) {
    this.#options.set(changes);
    remembered(changes.onDevice);
    if (changes.onDevice) this.#checkPersistence("persist");
    this.#app.command({ type: "set-storage", options: this.#options.get() });
  }

  #save() {
    this.#checkPersistence("persist");
    return this.#change(async () => {
      await this.#app.send({ type: "save-run" });
      this.#app.notify({
        key: "saved",
        text: "Saved. What this run records next is saved as it comes.",
      });
    });
  }

  /**
   * @param {RunSummary} run
   * @param {HTMLInputElement} input
   */
  #rename({ id, name: old }, input) {
    const name = input.value.trim() || old;
    input.value = name;
    const isOpen = id === this.#timeline()?.id;
    return this.#change(() =>
      isOpen ? this.#app.send({ type: "rename-run", name }) : this.#library.rename(id, name),
    );
  }

  /** @param {RunSummary} run */
  async #delete({ id, name }) {
    const text = `"${name}" will be removed from this device. This cannot be undone.`;
    if (await this.#app.confirm({ title: "Delete this run?", text, confirm: "Delete" })) {
      await this.#change(() => this.#library.delete(id));
    }
  }

  /** @param {RunSummary} run */
  #renderRun(run) {
    const isOpen = run.id === this.#timeline()?.id;
    const controller = listControllers().find(({ id }) => id === run.controller)?.label;
    const facts = [clockTime(run.seconds), controller ?? run.controller, bytes(run.bytes)];
    const parent = run.parent && html`<br />From ${run.parent.name}, frame ${run.parent.frame}`;
    /** @param {Event} event */
    const rename = (event) => this.#rename(run, /** @type {HTMLInputElement} */ (event.target));
    const controls = isOpen
      ? html`<span class="badge">Open now</span>`
      : [
          button({ label: "Open", onClick: () => this.#files.openRun({ saved: run.id }) }),
          button({
            label: `Delete ${run.name}`,
            icon: "trash",
            kind: "quiet",
            iconOnly: true,
            onClick: () => this.#delete(run),
          }),
        ];
    return html`<li class="card saved-run">
      <input
        type="text"
        maxlength="200"
        aria-label="Name of the saved run"
        title="Click to rename."
        .value=${run.name}
        @change=${rename}
      />
      <div class="buttons">${controls}</div>
      <p class="help">${facts.join(" · ")}<br />${dateText(run.created)}${parent ?? nothing}</p>
    </li>`;
  }

  #renderPrevious() {
    const previous = this.#timeline()?.previous;
    if (!previous) return nothing;
    const reopen = () => this.#files.openRun({ previous: true });
    return html`<div class="card saved-run" id="previous-run">
      <b>${previous.name}</b>
      <div class="buttons">${button({ label: "Reopen", onClick: reopen })}</div>
      <p class="help">${clockTime(previous.seconds)} · The run before this one, in memory only.</p>
    </div>`;
  }

  render() {
    const { onDevice, keepAllTrees } = this.#options.get();
    const { runs, problem } = this.#list.get();
    const save = button({ id: "save-run", label: "Save recording", onClick: () => this.#save() });
    const safety = this.#promise.get().persistent
      ? "Saved runs stay in this browser until its site data is cleared. Export for a copy."
      : "This browser may clear saved runs when space is short, or after a time unused. Export what matters.";
    const entries = repeat(
      runs,
      ({ id }) => id,
      (run) => this.#renderRun(run),
    );
    return section("Saved runs", [
      switchField({
        id: "store-runs",
        label: "Store runs on this device",
        help: "Saves every run as it happens, however long. Memory alone holds 64 MiB of motion.",
        value: onDevice,
        onChange: (value) => this.#configure({ onDevice: value }),
      }),
      switchField({
        id: "keep-trees",
        label: "Keep all decisions",
        help: "In memory, keeps search trees up to 64 MiB instead of the latest 32.",
        value: keepAllTrees,
        onChange: (value) => this.#configure({ keepAllTrees: value }),
      }),
      buttonRow([save], safety),
      problem ? html`<p class="help error" id="library-problem">${problem}</p>` : nothing,
      this.#renderPrevious(),
      runs.length > 0 ? html`<ul class="saved-runs" id="saved-runs">${entries}</ul>` : nothing,
    ]);
  }
}
