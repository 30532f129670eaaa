/** Saving and opening runs, states and planner checkpoints. */

import { describeState } from "../../../wasm/formats.js";
import { messageOf } from "../../live/protocol.js";
import { decodeCheckpoint, MAX_CHECKPOINT_BYTES } from "../../recording/checkpoint.js";
import { fileStem } from "../../scene/document.js";
import { download, pickFile } from "../files.js";
import { button, buttonRow, section } from "../forms.js";

/** @import { ExportFormat, RunSource } from "../../live/replay/protocol.js" */
/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */
/** @import { CurrentTimeline } from "./index.js" */

const MEDIA_TYPES = { fgcrec: undefined, fgclab: "application/json", csv: "text/csv" };

/**
 * A state or a checkpoint, which is read whole.
 * @param {File} file
 */
async function bytesOf(file) {
  if (file.size > MAX_CHECKPOINT_BYTES) {
    throw new Error(`It is over the limit of ${MAX_CHECKPOINT_BYTES >> 20} MiB.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

export class RunFiles {
  #app;
  #timeline;

  /**
   * @param {App} app
   * @param {CurrentTimeline} timeline
   */
  constructor(app, timeline) {
    this.#app = app;
    this.#timeline = timeline;
  }

  /**
   * @param {import("../../live/protocol.js").Request} request Its reply is the file's content.
   * @param {string} ending
   * @param {string} [type]
   */
  async #save(request, ending, type) {
    const name = `${fileStem(this.#timeline() ?? {})}${ending}`;
    const content = await this.#app.command(request);
    if (content) download(name, /** @type {BlobPart} */ (content), type);
  }

  /** @param {ExportFormat} format */
  exportRun(format) {
    return this.#save({ type: "export-run", format }, `.${format}`, MEDIA_TYPES[format]);
  }

  /** @param {string[]} endings */
  async choose(endings) {
    const file = await pickFile(endings);
    if (file) await this.#app.attempt(() => this.open(file));
  }

  /** @param {File} file */
  async open(file) {
    const name = file.name.toLowerCase();
    try {
      if (name.endsWith(".fgcs")) {
        await this.#loadState(await bytesOf(file));
      } else if (name.endsWith(".fgcp")) {
        await this.#loadCheckpoint(await bytesOf(file));
      } else {
        await this.#openRun({ file });
      }
    } catch (error) {
      if (error instanceof Error) error.message = `Cannot open ${file.name}. ${messageOf(error)}`;
      throw error;
    }
  }

  /** @param {RunSource} source */
  openRun(source) {
    return this.#app.attempt(() => this.#openRun(source));
  }

  /** @param {RunSource} source */
  async #openRun(source) {
    const app = this.#app;
    const fault = await app.send({ type: "read-run", source });
    if (fault && "file" in source) {
      const question = { title: "Open part of this run?", confirm: "Open those frames" };
      if (!(await app.confirm({ ...question, text: String(fault) }))) return;
      await app.send({ type: "read-run", source: { ...source, salvage: true } });
    }
    if (!(await app.mayDiscardRun())) return;
    await app.replaceRun({ type: "open-run" });
    app.store.set({ mode: "lab" });
    await app.send({ type: "seek", frame: 0 });
  }

  /** @param {Uint8Array} bytes */
  async #loadState(bytes) {
    const worlds = await this.#app.send({ type: "load-state", bytes });
    const text =
      worlds === 1 ? "State loaded." : `Loaded the first of the file's ${worlds} worlds.`;
    this.#showLoaded(`${text} A state holds no plan, so the controller starts afresh.`);
  }

  /** @param {string} text A file can be dropped on any part of the page, and belongs in the lab. */
  #showLoaded(text) {
    this.#app.store.set({ mode: "lab" });
    this.#app.notify({ key: "loaded", text });
  }

  /** @param {Uint8Array} bytes */
  async #loadCheckpoint(bytes) {
    const app = this.#app;
    const checkpoint = decodeCheckpoint(app.module, bytes);
    const { run } = app.store.get();
    const request = /** @type {const} */ ({ type: "load-checkpoint", checkpoint });
    const { physics } = describeState(app.module, checkpoint.root);
    if (
      run?.scene === checkpoint.scene &&
      run.seed === checkpoint.seed &&
      run.physics === physics
    ) {
      await app.send(request);
    } else if (await app.mayDiscardRun()) {
      await app.replaceRun(request);
    } else {
      return;
    }
    this.#showLoaded("Checkpoint loaded. Its search goes on from where it was.");
  }

  /** @param {State} state */
  render({ cursor, frame }) {
    const saveState = () => {
      const pose = this.#app.pose();
      return pose && this.#save({ type: "save-state", row: pose.row }, `-${pose.frame}.fgcs`);
    };
    const checkpoint = this.#timeline()?.events.findLast(
      (event) => event.kind === "checkpoint" && event.frame <= (cursor ?? frame),
    );
    const resume = (/** @type {number} */ at) =>
      button({
        id: "resume-checkpoint",
        label: `Resume the one at frame ${at}`,
        kind: "quiet",
        onClick: () => this.#app.command({ type: "resume-checkpoint", frame: at }),
      });
    return section("Files", [
      buttonRow(
        [
          button({ id: "save-state", label: "Save state", onClick: saveState }),
          button({ id: "load-state", label: "Load state", onClick: () => this.choose([".fgcs"]) }),
        ],
        "The displayed world, as .fgcs. It loads into the same scene.",
      ),
      buttonRow(
        [
          button({
            id: "save-checkpoint",
            label: "Save planner checkpoint",
            disabled: cursor !== null,
            onClick: () => this.#save({ type: "save-checkpoint" }, ".fgcp"),
          }),
          button({
            id: "load-checkpoint",
            label: "Load checkpoint",
            onClick: () => this.choose([".fgcp"]),
          }),
          ...(checkpoint ? [resume(checkpoint.frame)] : []),
        ],
        cursor === null
          ? "The live search with its scene and settings, as .fgcp. It resumes to the same decisions."
          : "A past frame has no search to save. Choose Continue here or Back to live first.",
      ),
      buttonRow(
        [
          button({ id: "export-csv", label: "Export CSV", onClick: () => this.exportRun("csv") }),
          button({
            id: "export-json",
            label: "Export JSON",
            onClick: () => this.exportRun("fgclab"),
          }),
        ],
        "A table of poses, actions and reward terms, or the whole run as .fgclab.",
      ),
    ]);
  }
}
