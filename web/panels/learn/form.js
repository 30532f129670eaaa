/** What the next training will be: its scenes, its settings and its seed. */
import { nothing } from "lit-html";
import { describePolicy } from "../../../controllers/index.js";
import { MAX_SEED, MAX_THREADS } from "../../../wasm/arguments.js";
import { trainingSettings } from "../../../wasm/training.js";
import { companions } from "../../learning/companions.js";
import { policyName } from "../../learning/wording.js";
import { sceneText } from "../../scene/document.js";
import { withTuning } from "../../scene/reward-edits.js";
import { button, buttonRow, foldingSection, numberField, switchField } from "../forms.js";
import { parameterField } from "../live/parameter-field.js";
import { ask } from "./workers.js";

/**
 * @import { Parameters } from "../../../controllers/types.js"
 * @import { TrainingSettings } from "../../../wasm/training.js"
 * @import { Task } from "../../learning/trainings.js"
 * @import { App } from "../panel.js"
 * @import { State } from "../store.js"
 */

const COMPANIONS = 8;
/** More gain little on the default population, and each is a worker to start. */
const MOST_USUAL_THREADS = 8;

/** One core is left to the view. */
const usualThreads = () =>
  Math.max(1, Math.min(MOST_USUAL_THREADS, (navigator.hardwareConcurrency ?? 1) - 1));

/**
 * The open scene, with its sliders as they stand.
 * @param {State} state
 */
export function openSceneText({ document, run, status }) {
  return document && run && status ? sceneText(withTuning(document, run.description, status)) : "";
}

/** The text of the policy that the run's controller has, if any. @param {State} state */
const policyInUse = ({ status }) => String(status?.settings.policy ?? "") || undefined;

export class TrainingForm {
  #app;
  #values;
  /** @type {{ scene: string, table: Parameters } | undefined} */
  #known;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#values = app.store.slice({
      settings: /** @type {TrainingSettings} */ ({}),
      seed: /** @type {number | undefined} */ (undefined),
      threads: usualThreads(),
      /** The generator whose scenes fit the open one, or "". */
      kind: "",
      withCompanions: false,
      fromPolicy: false,
    });
  }

  get threads() {
    return this.#values.get().threads;
  }

  /** Settings that suit one scene seldom suit the next. */
  reset() {
    this.#values.set({ settings: {}, withCompanions: false, fromPolicy: false });
  }

  /**
   * @param {State} state
   * @returns {Task}
   */
  task(state) {
    const {
      settings,
      seed = state.run?.seed ?? 0,
      kind,
      withCompanions,
      fromPolicy,
    } = this.#values.get();
    const saved = fromPolicy ? policyInUse(state) : undefined;
    const others = kind && withCompanions ? companions(kind, COMPANIONS) : [];
    const scenes = [openSceneText(state), ...others];
    const sceneName = state.run?.description.scene.name ?? "";
    const name = policyName(sceneName, scenes.length);
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return { id, name, sceneName, scenes, seed, settings, saved, seconds: 0 };
  }

  /**
   * @param {string} key
   * @param {number | boolean} value
   */
  #set(key, value) {
    this.#values.set({ settings: { ...this.#values.get().settings, [key]: value } });
  }

  /** @param {string} scene */
  #tableFor(scene) {
    if (this.#known?.scene === scene) return this.#known.table;
    const table = trainingSettings(this.#app.module, scene);
    this.#known = { scene, table };
    this.#app.attempt(async () => {
      const kind = (await ask("companionKind", scene)) ?? "";
      if (this.#known?.scene === scene) this.#values.set({ kind: String(kind) });
    });
    return table;
  }

  /**
   * The choices that are not folded away.
   * @param {State} state
   */
  renderOptions(state) {
    return [this.#renderCompanions(), this.#renderStart(state)];
  }

  /** @param {State} state */
  #renderStart(state) {
    const name = describePolicy(policyInUse(state))?.name;
    if (!name) return nothing;
    return switchField({
      id: "learn-from-policy",
      label: "Start from the run's policy",
      help: `It improves ${name}, and keeps the shape of its network.`,
      value: this.#values.get().fromPolicy,
      onChange: (on) => this.#values.set({ fromPolicy: on }),
    });
  }

  #renderCompanions() {
    const { kind, withCompanions } = this.#values.get();
    if (!kind) return nothing;
    return switchField({
      id: "learn-companions",
      label: `Practise on ${COMPANIONS} generated ${kind}s too`,
      help: "The policy then learns the skill, and not only this one course.",
      value: withCompanions,
      onChange: (on) => this.#values.set({ withCompanions: on }),
    });
  }

  /**
   * @param {State} state
   * @param {(() => unknown) | null} startAgain Null while the scene has no training.
   */
  render(state, startAgain) {
    const values = this.#values;
    const { settings, seed = state.run?.seed, threads } = values.get();
    const fields = Object.entries(this.#tableFor(state.run?.scene ?? "")).map(([key, parameter]) =>
      parameterField(parameter, {
        id: `training-${key}`,
        value: settings[key] ?? parameter.default,
        onChange: (value) => this.#set(key, /** @type {number | boolean} */ (value)),
      }),
    );
    const again = (/** @type {() => unknown} */ onClick) =>
      buttonRow(
        [button({ id: "learn-again", label: "Start again", icon: "restart", onClick })],
        "With the settings below. The present training is kept.",
      );
    return foldingSection(startAgain ? "Start again, with other settings" : "Settings", [
      startAgain ? [again(startAgain), this.renderOptions(state)] : nothing,
      fields,
      numberField({
        id: "training-seed",
        label: "Seed",
        help: "The same scenes, settings and seed give the same policy on every computer.",
        value: seed,
        min: 0,
        max: MAX_SEED,
        integer: true,
        onChange: (value) => values.set({ seed: value }),
      }),
      numberField({
        id: "training-threads",
        label: "Threads",
        help: "They change only the speed, from the next start or resumption.",
        value: threads,
        min: 1,
        max: MAX_THREADS,
        integer: true,
        onChange: (value) => values.set({ threads: value }),
      }),
    ]);
  }
}
