/** Recorded trials, side by side on one cursor. One that is shorter holds its last frame. */

import { html, nothing } from "lit-html";
import { sceneShot } from "../../../visuals/shot.js";
import { Engine } from "../../../wasm/engine.js";
import { decodeWorld } from "../../../wasm/world.js";
import { seriesStyle } from "../../experiments/report/view.js";
import { outcomeText } from "../../experiments/wording.js";
import { messageOf } from "../../live/protocol.js";
import { openRun } from "../../recording/run-file.js";
import { blobSource } from "../../recording/sources.js";
import { requireScene } from "../../scene/checks.js";
import { sceneReadout } from "../../scene/presentation.js";
import { button } from "../forms.js";
import { clockTime, figure } from "../numbers.js";

/**
 * @import { View } from "../../../visuals/view.js"
 * @import { RecordedTrial } from "../../experiments/trial-worker.js"
 * @import { App } from "../panel.js"
 * @typedef {RecordedTrial & { series: number }} Branch
 * @typedef {Awaited<ReturnType<typeof openScreen>>} Screen
 */

/** After a stall, such as a hidden tab, playback goes on from where it was rather than leaping. */
const LONGEST_TICK_MS = 500;

/**
 * @param {App} app
 * @param {Branch} branch
 */
async function openScreen({ module, store }, branch) {
  const recording = await openRun(module, blobSource(branch.file));
  const { description } = requireScene(module, recording.head.scene);
  const host = Object.assign(document.createElement("div"), { className: "screen-view" });
  /** @type {View | null} */
  let view = null;
  let problem = "";
  try {
    const { View, loadBuiltIns } = await import("../../../visuals/index.js");
    await loadBuiltIns();
    const { style, camera } = store.get();
    view = new View(host, { style, cameraMode: camera.mode });
    view.setScene(description.scene, description);
    view.follow(sceneShot(description.scene)?.follow ?? null);
  } catch (error) {
    problem = `There is no picture. ${messageOf(error)}`;
  }
  const hasSensors = description.sensors.some(({ declared }) => declared);
  const reader = hasSensors ? new Engine(module, recording.head.scene) : null;
  return { ...branch, recording, description, host, view, reader, problem };
}

export class Theatre {
  #app;
  #state;
  /** Counts the user's moves; playback ends at the next one, and a late frame is dropped. */
  #move = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#state = app.store.slice({
      /** @type {Screen[]} */
      screens: [],
      /** @type {string[]} */
      scores: [],
      frame: 0,
      playing: false,
    });
    app.store.subscribe(({ style }) => {
      for (const { view } of this.#state.get().screens) view?.setStyle(style);
    });
  }

  get #last() {
    return Math.max(0, ...this.#state.get().screens.map(({ recording }) => recording.length - 1));
  }

  /** @param {Branch[]} branches */
  async open(branches) {
    const screens = await Promise.all(branches.map((branch) => openScreen(this.#app, branch)));
    this.close();
    this.#state.set({ screens });
    await this.seek(0);
    document.getElementById("theatre")?.scrollIntoView({ block: "nearest" });
    document.getElementById("theatre-play")?.focus({ preventScroll: true });
  }

  close() {
    this.pause();
    for (const { view, reader } of this.#state.get().screens) {
      view?.dispose();
      reader?.dispose();
    }
    this.#state.set({ screens: [], scores: [], frame: 0 });
  }

  pause() {
    this.#move++;
    this.#state.set({ playing: false });
  }

  /** @param {number} frame */
  seek(frame) {
    this.pause();
    return this.#show(frame, true);
  }

  /**
   * @param {number} frame
   * @param {boolean} jump
   */
  async #show(frame, jump) {
    const move = this.#move;
    const { screens } = this.#state.get();
    this.#state.set({ frame });
    const stored = await Promise.all(
      screens.map(({ recording }) => recording.frame(Math.min(frame, recording.length - 1))),
    );
    if (move !== this.#move) return;
    const scores = screens.map(({ view, reader, description }, index) => {
      const { row, action, terms } = stored[index];
      const world = decodeWorld(description, row);
      reader?.setRows(row);
      const readings = reader
        ?.readings()
        .filter((_, sensor) => description.sensors[sensor].declared);
      view?.setWorld(world, { action, jump, readings });
      const reward = terms.reduce((sum, term) => sum + term, 0);
      const { score, progress } = sceneReadout(description.scene, world, reward);
      const next = progress ? ` · ${progress.label} ${progress.value} / ${progress.of}` : "";
      return `${score.label} ${figure(score.value)}${next}`;
    });
    this.#state.set({ scores });
  }

  /** Plays from the cursor, or from the start when the cursor is at the end. */
  async play() {
    const move = ++this.#move;
    const { frame, screens } = this.#state.get();
    let position = frame < this.#last ? frame : 0;
    let then = performance.now();
    this.#state.set({ playing: true });
    while (move === this.#move) {
      await this.#show(Math.floor(position), position === 0);
      if (position >= this.#last) break;
      await new Promise(requestAnimationFrame);
      const seconds = Math.min(performance.now() - then, LONGEST_TICK_MS) / 1000;
      then = performance.now();
      position = Math.min(position + seconds / screens[0].recording.head.dt, this.#last);
    }
    if (move === this.#move) this.pause();
  }

  /**
   * @param {Screen} screen
   * @param {number} index
   */
  #renderScreen({ result, series, host, problem, file, recording }, index) {
    const { frame, scores } = this.#state.get();
    const isOver = frame >= recording.length - 1;
    return html`<figure class="screen" style=${seriesStyle(series)}>
      <figcaption>
        <div>
          <span class="series">${result.variant}</span>
          <span class="help">Seed ${result.seed} · ${outcomeText(result)}</span>
        </div>
        ${button({
          label: "Open in the lab",
          kind: "quiet",
          help: "Open this recording on the lab's timeline, to inspect, export or continue it.",
          onClick: () => this.#app.openFile(new File([file], "trial.fgcrec")),
        })}
      </figcaption>
      ${problem ? html`<p class="screen-problem help">${problem}</p>` : host}
      <p class="screen-score">
        ${scores[index]} ${isOver ? html`<span class="badge">Ended</span>` : nothing}
      </p>
    </figure>`;
  }

  render() {
    const { screens, frame, playing } = this.#state.get();
    if (screens.length === 0) return nothing;
    const last = this.#last;
    /** @param {Event} event */
    const scrub = (event) =>
      this.seek(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
    return html`<section class="theatre" id="theatre" aria-label="Recorded trials">
      <div class="screens">${screens.map((screen, index) => this.#renderScreen(screen, index))}</div>
      <div class="theatre-controls">
        ${button({
          id: "theatre-play",
          label: playing ? "Pause" : screens.length > 1 ? "Play both" : "Play",
          icon: playing ? "pause" : "play",
          kind: "primary",
          onClick: () => (playing ? this.pause() : this.#app.attempt(() => this.play())),
        })}
        <input
          id="theatre-cursor"
          type="range"
          min="0"
          max=${last}
          aria-label="Frame"
          style="--filled: ${(100 * frame) / (last || 1)}%"
          .value=${String(frame)}
          @input=${scrub}
        />
        <span id="theatre-time">${clockTime(frame * screens[0].recording.head.dt)}</span>
        ${button({
          id: "theatre-close",
          label: "Close the recordings",
          icon: "close",
          kind: "quiet",
          iconOnly: true,
          onClick: () => this.close(),
        })}
      </div>
    </section>`;
  }
}
