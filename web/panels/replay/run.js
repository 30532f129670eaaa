/** The section on the current run: its name, where it is kept, exporting it and proving it. */
import { html, nothing } from "lit-html";
import { button, buttonRow, readout, section, textField } from "../forms.js";
import { bytes, clockTime, percent } from "../numbers.js";

/** @import { Timeline } from "../../live/replay/protocol.js" */
/** @import { Verdict } from "../../recording/verify.js" */
/** @import { App } from "../panel.js" */
/** @import { RunFiles } from "./files.js" */
/** @import { CurrentTimeline } from "./index.js" */

/** @param {Timeline} timeline */
function placeOf({ place, isAhead, budgetUsed, full }) {
  const share = full ? "full" : `${percent(budgetUsed)} of its budget`;
  return {
    memory: `In memory, ${share}`,
    failed: `In memory (storage failed), ${share}`,
    saving: "Being saved to this device",
    device: isAhead ? "On this device, except changes since the last frame" : "On this device",
    file: "Opened from a file",
  }[place];
}

export class RunSection {
  #app;
  #timeline;
  #files;
  #proof;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   * @param {RunFiles} files
   */
  constructor(app, timeline, files) {
    this.#app = app;
    this.#timeline = timeline;
    this.#files = files;
    this.#proof = app.store.slice({
      fraction: /** @type {number | null} */ (null),
      verdict: /** @type {Verdict | null} */ (null),
    });
    app.on("verifying", ({ fraction }) => this.#proof.set({ fraction }));
    app.on("started", () => this.#proof.set({ fraction: null, verdict: null }));
  }

  async #verify() {
    this.#proof.set({ fraction: 0, verdict: null });
    const reply = await this.#app.command({ type: "verify" });
    const verdict = /** @type {Verdict | undefined} */ (reply) ?? null;
    this.#proof.set({ fraction: null, verdict });
    if (verdict?.status === "differs") this.#app.command({ type: "seek", frame: verdict.frame });
  }

  /** @param {number} last The run may have gone on since it was verified. */
  #renderProof(last) {
    const { fraction, verdict } = this.#proof.get();
    const isOutrun = verdict?.status === "verified" && last > verdict.frames;
    const result = isOutrun ? `${verdict.message} Later frames are unchecked.` : verdict?.message;
    const text = fraction === null ? result : `Simulating again… ${percent(fraction)}`;
    return html`<p id="verdict" class="verdict" role="status" data-status=${verdict?.status ?? ""}>${text ?? nothing}</p>`;
  }

  render() {
    const timeline = this.#timeline();
    if (!timeline) return nothing;
    const { name, last, dt, parent } = timeline;
    const origin = parent
      ? [{ id: "run-parent", label: "Forked from", value: `${parent.name}, frame ${parent.frame}` }]
      : [];
    return section("This run", [
      textField({
        id: "run-name",
        label: "Name",
        help: "Its exported files and its entry in Saved runs take this name.",
        value: name,
        onChange: (text) =>
          text.trim() && this.#app.command({ type: "rename-run", name: text.trim() }),
      }),
      readout([
        { id: "run-length", label: "Length", value: `${clockTime(last * dt)} · ${last} frames` },
        { id: "run-place", label: "Kept", value: placeOf(timeline) },
        ...(timeline.bytes > 2 ** 16 ? [{ label: "Size", value: bytes(timeline.bytes) }] : []),
        ...origin,
      ]),
      buttonRow(
        [
          button({
            id: "export-run",
            label: "Export run",
            icon: "download",
            help: "Download the run, compressed, as .fgcrec.",
            onClick: () => this.#files.exportRun("fgcrec"),
          }),
          button({
            id: "open-run",
            label: "Open run",
            icon: "upload",
            help: "Open a .fgcrec or .fgclab file. You can also drop one on the page.",
            onClick: () => this.#files.choose([".fgcrec", ".fgclab"]),
          }),
          button({
            id: "verify",
            label: "Verify",
            icon: "check",
            help: "Simulate the run again from its actions, and compare every frame.",
            disabled: this.#proof.get().fraction !== null,
            onClick: () => this.#verify(),
          }),
        ],
        "Verify simulates it again and compares every bit.",
      ),
      this.#renderProof(last),
    ]);
  }
}
