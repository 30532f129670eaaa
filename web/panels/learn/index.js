/** The Learn tab: trains a policy on the open scene, and shows it playing meanwhile. */
import { html, nothing } from "lit-html";
import { Trainings } from "../../learning/trainings.js";
import { parseScene } from "../../scene/document.js";
import { switchField } from "../forms.js";
import { CurvePlot } from "./curve.js";
import { openSceneText, TrainingForm } from "./form.js";
import { renderKept } from "./kept.js";
import { Player } from "./player.js";
import { renderInvitation, renderProgress } from "./progress.js";
import { renderUses } from "./uses.js";
import { startWorker } from "./workers.js";
import "./learn.css";

/**
 * @import { Kept } from "../../learning/shelf.js"
 * @import { Task } from "../../learning/trainings.js"
 * @import { App, Panel } from "../panel.js"
 * @import { State } from "../store.js"
 */

/** A training belongs to the scenes of its name, so it outlives their edits. @param {State} state */
const sceneNameOf = ({ run }) => run?.description.scene.name;

/**
 * Whether the user has just done something with the run, and so wants to see it.
 * @param {State} state
 * @param {State} previous
 */
function turnsToRun({ run, status, cursor }, previous) {
  const isBusy = (/** @type {State["status"]} */ each) => each?.running || each?.searching;
  const isSeeking = cursor !== null && cursor !== previous.cursor;
  return run !== previous.run || isSeeking || (isBusy(status) && !isBusy(previous.status));
}

/** @implements {Panel} */
class LearnPanel {
  #app;
  #local;
  #trainings;
  #form;
  #player;
  #curve;

  /** @param {App} app */
  constructor(app) {
    const redraw = () => app.store.set({});
    this.#app = app;
    this.#local = app.store.slice({ isShown: false, isWatching: true, chosen: "", openScene: "" });
    this.#trainings = new Trainings({ startWorker, onChange: redraw });
    this.#form = new TrainingForm(app);
    this.#curve = new CurvePlot(redraw);
    this.#player = new Player(app, (id) => ({
      training: this.#trainings.all.find((kept) => kept.id === id),
      isLearning: this.#trainings.active?.task.id === id,
    }));
    app.store.subscribe((state, previous) => this.#follow(state, previous));
  }

  /** The training of the open scene that was chosen, or else its latest. */
  get #current() {
    const name = sceneNameOf(this.#app.store.get());
    const own = this.#trainings.all.filter(({ sceneName }) => sceneName === name);
    return own.find(({ id }) => id === this.#local.get().chosen) ?? own.at(0);
  }

  /**
   * @param {State} state
   * @param {State} previous
   */
  #follow(state, previous) {
    if (sceneNameOf(state) !== sceneNameOf(previous)) this.#leaveScene();
    if (state.run !== previous.run || state.status !== previous.status) this.#noteScene();
    if (turnsToRun(state, previous)) this.#local.set({ isWatching: false });
    const { isShown, isWatching } = this.#local.get();
    this.#player.show(isShown && isWatching ? this.#current : undefined);
  }

  #leaveScene() {
    const { active } = this.#trainings;
    this.#form.reset();
    if (!active) return;
    this.#trainings.pause();
    this.#app.notify({
      text: `The training on ${active.task.name} is paused, and kept under Learn.`,
    });
  }

  #noteScene() {
    if (this.#local.get().isShown)
      this.#local.set({ openScene: openSceneText(this.#app.store.get()) });
  }

  /** @param {boolean} isWatching */
  #watch(isWatching) {
    if (isWatching && this.#app.store.get().status?.running) this.#app.command({ type: "pause" });
    this.#local.set({ isWatching });
  }

  /** @param {() => Task} makeTask */
  async #run(makeTask) {
    const app = this.#app;
    const finished = await app.attempt(async () => {
      const task = makeTask();
      this.#local.set({ chosen: task.id });
      this.#watch(true);
      return (await this.#trainings.run(task, this.#form.threads)) && task;
    });
    if (finished && !this.#local.get().isShown) {
      const action = { label: "Watch it", run: () => app.store.set({ mode: "lab", tab: "learn" }) };
      app.notify({ text: `The policy for ${finished.name} is trained.`, action });
    }
  }

  /** Pauses it, resumes it, or doubles a finished one's frames. @param {Kept} training */
  #toggle(training) {
    const { progress, settings } = training;
    if (this.#trainings.active) return this.#trainings.pause();
    const frames = (progress.done ? 2 : 1) * progress.totalFrames;
    return this.#run(() => ({ ...training, settings: { ...settings, total_frames: frames } }));
  }

  /** @param {Kept} training */
  async #open(training) {
    const isOpen = training.sceneName === sceneNameOf(this.#app.store.get());
    if (!isOpen && !(await this.#app.loadScene(parseScene(training.scenes[0])))) return;
    this.#trainings.pause();
    this.#local.set({ chosen: training.id });
    this.#watch(true);
  }

  /** @param {Kept} training */
  async #remove({ id, name }) {
    const text = `What it has learned on ${name} is lost, unless you have saved its policy.`;
    if (await this.#app.confirm({ title: "Delete this training?", text, confirm: "Delete" })) {
      await this.#trainings.delete(id);
    }
  }

  show() {
    // A run under way keeps the view.
    const isWanted = !this.#app.store.get().status?.running;
    this.#local.set({ isShown: true, isWatching: isWanted });
    this.#noteScene();
    this.#trainings.load();
  }

  hide() {
    this.#local.set({ isShown: false });
  }

  /**
   * The keys that pause a run pause the training while that is what the view shows.
   * @param {KeyboardEvent} event
   */
  onKey({ key, ctrlKey, metaKey, altKey }) {
    const training = this.#current;
    const isPause = [" ", "p"].includes(key.toLowerCase()) && !(ctrlKey || metaKey || altKey);
    if (!isPause || !this.#app.store.get().guest || !training || training.progress.done)
      return false;
    this.#toggle(training);
    return true;
  }

  /** @param {State} state */
  renderOverlay(state) {
    return this.#player.renderOverlay(state);
  }

  /**
   * @param {Kept} training
   * @param {State} state
   */
  #renderTraining(training, state) {
    const { active, storageProblem } = this.#trainings;
    const { isWatching, openScene } = this.#local.get();
    const warnings = [
      storageProblem && `A reload would lose this training, so save its policy. ${storageProblem}`,
      openScene !== training.scenes[0] &&
        "The scene has changed since this training began, and it keeps to the old one. Start again to use the changes.",
    ];
    return html`<section class="section">
        ${renderProgress(training, active, () => this.#toggle(training))}
        ${this.#curve.render(training, state.style)}
        ${warnings.map((text) => (text ? html`<p class="learning-warning">${text}</p>` : nothing))}
        ${switchField({
          id: "learn-watch",
          label: "Watch it play",
          help: "Your own run waits meanwhile, as you left it.",
          value: isWatching,
          onChange: (on) => this.#watch(on),
        })}
      </section>
      ${renderUses(this.#app, training)}`;
  }

  /** @param {State} state */
  render(state) {
    const { all, active } = this.#trainings;
    const current = this.#current;
    const kept = renderKept(all, current, {
      open: (training) => this.#open(training),
      remove: (training) => this.#remove(training),
    });
    if (!state.run?.description.channels.length) {
      return [
        html`<p class="section help">This scene has no vehicle or motor for a policy to work.</p>`,
        kept,
      ];
    }
    const start = () => this.#run(() => this.#form.task(this.#app.store.get()));
    return [
      current
        ? this.#renderTraining(current, state)
        : renderInvitation(active ? null : start, this.#form.renderOptions(state)),
      this.#form.render(state, current ? start : null),
      kept,
    ];
  }
}

/** @param {App} app */
export const createPanel = (app) => new LearnPanel(app);
