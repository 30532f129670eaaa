/** Plays a training's latest policy in the view, episode after episode, while the run waits. */
import { html, nothing } from "lit-html";
import { decodeWorld } from "../../../wasm/world.js";
import { messageOf } from "../../live/protocol.js";
import { requireScene } from "../../scene/checks.js";
import { count } from "../numbers.js";
import { renderScore } from "../shell/hud.js";
import { ask } from "./workers.js";

/**
 * @import { Description } from "../../../wasm/description.js"
 * @import { World } from "../../../wasm/world.js"
 * @import { Film } from "../../learning/rehearsal.js"
 * @import { Kept } from "../../learning/shelf.js"
 * @import { App } from "../panel.js"
 * @import { State } from "../store.js"
 */

/** Seconds. The first episodes are short, because the policy is then changing fastest. */
const WHILE_LEARNING = { shortest: 2.5, longest: 12, gainedEachSecond: 0.5 };
const LONGEST_SECONDS = 120;
/** How long an episode's last frame stays, so that its end can be read. */
const HOLD_MS = 700;
const READOUT_INTERVAL_MS = 150;
/** After a stall, such as a hidden tab, playback goes on from where it was rather than leaping. */
const LONGEST_TICK_MS = 250;

const ENDINGS = { goal: "Goal met", death: "Failed", limit: "Out of time", unfinished: "" };

/**
 * @param {Kept} training
 * @param {boolean} isLearning
 */
function episodeSeconds({ seconds }, isLearning) {
  const { shortest, longest, gainedEachSecond } = WHILE_LEARNING;
  return isLearning ? Math.min(longest, shortest + gainedEachSecond * seconds) : LONGEST_SECONDS;
}

export class Player {
  #app;
  #latest;
  #shown;
  /** @type {string | null} The id of the training on show. */
  #id = null;
  /** Counts the changes of training; a showing ends at the next. */
  #showing = 0;

  /**
   * @param {App} app
   * @param {(id: string) => { training?: Kept, isLearning: boolean }} latest
   */
  constructor(app, latest) {
    this.#app = app;
    this.#latest = latest;
    this.#shown = app.store.slice({
      world: /** @type {World | null} */ (null),
      reward: 0,
      episode: 0,
      trainedFrames: 0,
      ending: "",
      problem: "",
    });
  }

  /** @param {Kept | undefined} training Undefined hands the view back to the run. */
  show(training) {
    if ((training?.id ?? null) === this.#id) return;
    this.#id = training?.id ?? null;
    const showing = ++this.#showing;
    this.#shown.set({ world: null, episode: 0, problem: "" });
    if (!training) return this.#app.store.set({ guest: null });
    this.#playOn(training, () => showing === this.#showing).catch((error) => {
      if (showing === this.#showing) this.#shown.set({ problem: messageOf(error) });
    });
  }

  /**
   * @param {Kept} first
   * @param {() => boolean} isWanted
   */
  async #playOn(first, isWanted) {
    const { store, module, plugins } = this.#app;
    const [scene] = first.scenes;
    const { description } = requireScene(module, scene);
    store.set({ guest: description });
    for (let episode = 1; isWanted(); episode++) {
      const { training = first, isLearning } = this.#latest(first.id);
      const rehearsal = { scene, policy: training.policy, seed: episode };
      const seconds = episodeSeconds(training, isLearning);
      const film = /** @type {Film} */ (await ask("film", rehearsal, seconds, plugins));
      if (!isWanted()) return;
      this.#shown.set({ episode, trainedFrames: training.progress.frames, ending: "" });
      // Pausing or finishing brings on the latest policy at once, and resuming cuts it short.
      const isStale = () => isLearning !== this.#latest(first.id).isLearning;
      await this.#play(film, description, () => isWanted() && !isStale());
    }
  }

  /**
   * @param {Film} film
   * @param {Description} description
   * @param {() => boolean} isWanted
   */
  async #play({ frames, outcome }, description, isWanted) {
    const last = frames.length - 1;
    let elapsed = 0;
    let readAt = Number.NEGATIVE_INFINITY;
    for (let index = -1; index < last; ) {
      const jump = index < 0;
      index = Math.min(last, Math.floor(elapsed / 1000 / description.scene.physics.dt));
      const { row, readings, action, reward } = frames[index];
      const world = decodeWorld(description, row);
      this.#app.showGuest(world, { action, jump, readings });
      if (index === last || elapsed - readAt > READOUT_INTERVAL_MS) {
        readAt = elapsed;
        this.#shown.set({ world, reward, ending: index === last ? ENDINGS[outcome] : "" });
      }
      const before = performance.now();
      await new Promise(requestAnimationFrame);
      elapsed += Math.min(performance.now() - before, LONGEST_TICK_MS);
      if (!isWanted()) return;
    }
    if (ENDINGS[outcome]) await new Promise((resolve) => setTimeout(resolve, HOLD_MS));
  }

  /**
   * The score and a caption, in place of the run's.
   * @param {State} state
   */
  renderOverlay(state) {
    const { world, reward, episode, trainedFrames, ending, problem } = this.#shown.get();
    const { run, guest } = state;
    if (problem) {
      return html`<p class="legend error" role="alert">The policy cannot be shown: ${problem}</p>`;
    }
    if (!run || !guest || !world) return nothing;
    const whose =
      trainedFrames > 0
        ? html`The policy after <b>${count(trainedFrames)}</b> frames of practice`
        : "The policy before any practice";
    return [
      renderScore({ ...state, run: { ...run, description: guest }, world, reward }),
      html`<p class="legend rehearsal" id="rehearsal">
        <span class="badge">Episode ${episode}</span> <span>${whose}</span>
        ${ending ? html`<span id="rehearsal-ending">${ending}</span>` : nothing}
      </p>`,
    ];
  }
}
