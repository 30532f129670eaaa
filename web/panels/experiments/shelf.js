/** The list of earlier reports. None leaves it unless the user deletes it. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { messageOf } from "../../live/protocol.js";
import { button } from "../forms.js";
import { deleteReport, listReports, packReport, storeReport, unpackReport } from "./saved.js";

/**
 * @import { Report } from "../../experiments/types.js"
 * @import { App } from "../panel.js"
 * @import { Kept } from "./saved.js"
 */

export class ReportShelf {
  #app;
  #state;
  #show;
  #restored;

  /**
   * @param {App} app
   * @param {(report: Report | null) => unknown} show
   */
  constructor(app, show) {
    this.#app = app;
    this.#show = show;
    this.#state = app.store.slice({
      /** @type {Kept[]} Newest first. */
      kept: [],
      /** @type {Kept | undefined} */
      shown: undefined,
    });
    this.#restored = app.attempt(() => this.#restore());
  }

  /** Whether closing the tab would lose a report. */
  get hasUnstored() {
    return this.#state.get().kept.some(({ key }) => key === undefined);
  }

  async #restore() {
    const kept = await listReports().catch(() => []);
    this.#state.set({ kept });
    if (kept.length > 0) await this.#choose(kept[0]);
  }

  /** @param {Kept | undefined} shown */
  async #choose(shown) {
    const report = shown ? await unpackReport(shown) : null;
    this.#state.set({ shown });
    this.#show(report);
  }

  /** Shows a new report, and stores it. @param {Report} report */
  async add(report) {
    await this.#restored;
    const shown = packReport(report);
    const earlier = this.#state.get().kept;
    this.#state.set({ shown, kept: [shown, ...earlier] });
    await storeReport(shown).catch((error) => {
      const text = `The report is not stored, so export it before you leave. ${messageOf(error)}`;
      this.#app.notify({ level: "warning", text });
    });
    const others = earlier.filter(({ key }) => key === undefined || key !== shown.key);
    this.#state.set({ kept: [shown, ...others] });
    await this.#show(report);
  }

  /** @param {Kept} doomed */
  async #delete(doomed) {
    const text = `"${doomed.label}" will be gone from this browser. Exported files are not touched.`;
    if (!(await this.#app.confirm({ title: "Delete this report?", text, confirm: "Delete" })))
      return;
    await deleteReport(doomed);
    const kept = this.#state.get().kept.filter((each) => each !== doomed);
    this.#state.set({ kept });
    await this.#choose(kept[0]);
  }

  render() {
    const { kept, shown } = this.#state.get();
    if (!shown) return nothing;
    /** @param {Event} event */
    const choose = (event) => {
      const { selectedIndex } = /** @type {HTMLSelectElement} */ (event.target);
      this.#app.attempt(() => this.#choose(kept[selectedIndex]));
    };
    const options = kept.map(
      (each, at) =>
        html`<option .selected=${live(each === shown)}>${kept.length - at}. ${each.label}</option>`,
    );
    const list = html`<select id="kept-reports" aria-label="Earlier reports" @change=${choose}>
      ${options}
    </select>`;
    const remove = button({
      id: "delete-report",
      label: "Delete",
      kind: "quiet",
      help: "Remove this report from the browser.",
      onClick: () => this.#app.attempt(() => this.#delete(shown)),
    });
    return html`<div class="buttons report-shelf">${list} ${remove}</div>`;
  }
}
