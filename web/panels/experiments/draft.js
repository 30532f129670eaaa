/** The experiment that the form describes: a specification, and the scenes to run it on. */
import { readTuning } from "../../../wasm/tuning.js";
import { draftExperiment } from "../../experiments/experiment.js";
import { checkList, checkRecord, FieldError } from "../../experiments/fields.js";
import { MOST_SCENES } from "../../experiments/report/file.js";
import { firstDifference } from "../../experiments/report/merge.js";
import { MOST_VARIANTS } from "../../experiments/specification.js";
import { packLink, unpackLink } from "../../live/link.js";
import { messageOf } from "../../live/protocol.js";
import { setAt } from "../../scene/paths.js";
import { dropLink } from "../files.js";
import { SUITES } from "../presets.js";
import { loadForm, saveForm } from "./saved.js";

/**
 * @import { Description } from "../../../wasm/description.js"
 * @import { ExperimentOptions } from "../../experiments/experiment.js"
 * @import { Experiment, Report, Specification } from "../../experiments/types.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { App } from "../panel.js"
 * @typedef {Pick<ExperimentOptions, "scenes" | "ids" | "fork" | "physics">} Scenes
 * @typedef {{ experiment?: Experiment, problem?: { path: string, message: string } }} Check
 */

const LINK_VERSION = 2;

/** @type {Specification} */
const FIRST_SPECIFICATION = {
  variants: [
    { algorithm: "predictive", recommended: true },
    { algorithm: "fmc", recommended: true },
  ],
  budget: 1000,
  fit: true,
};

/** The scenes of each suite, by its name. @type {Map<unknown, Scenes>} */
const SUITE_SCENES = new Map(
  Object.entries(SUITES).map(([name, presets]) => [
    name,
    { scenes: presets.map(({ document }) => document), ids: presets.map(({ id }) => id) },
  ]),
);

/**
 * Only what the form needs in order to show it. Any other fault is shown at its field.
 * @param {unknown} given
 * @returns {Specification}
 */
function editable(given) {
  const spec = checkRecord("", given);
  const variants = checkList("variants", spec.variants, 1, MOST_VARIANTS);
  return { ...spec, variants: variants.map((each, at) => checkRecord(`variants[${at}]`, each)) };
}

/**
 * The form as it was left, if the browser still has it.
 * @returns {{ spec?: Specification, scenes?: Scenes | null, report?: Report | null }}
 */
function savedState() {
  try {
    const { spec, scenes, report } = Object(loadForm());
    return { spec: editable(spec), scenes: SUITE_SCENES.get(scenes) ?? scenes, report };
  } catch {
    return {};
  }
}

export class Draft {
  #app;
  #state;
  /** @type {{ inputs: unknown[], check: Check } | undefined} */
  #checked;
  /** @type {{ scenes: unknown[], descriptions: Description[] }} */
  #described = { scenes: [], descriptions: [] };
  /** Whether closing the tab would lose the form. */
  isUnsaved = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#state = app.store.slice({
      spec: FIRST_SPECIFICATION,
      /** @type {Scenes | null} Null is the lab's scene. */
      scenes: null,
      /** @type {Report | null} While nothing is edited, its settings are the ones played. */
      report: null,
      ...savedState(),
    });
    app.store.subscribe(({ document }, { document: before }) => {
      if (before && document !== before && !this.#state.get().scenes) dropLink("experiments");
    });
  }

  /** @param {{ spec?: Specification, scenes?: Scenes | null, report: Report | null }} patch */
  #change(patch) {
    this.#state.set(patch);
    const { spec, scenes, report } = this.#state.get();
    this.isUnsaved = !saveForm({
      spec,
      scenes: this.suite ?? scenes,
      report: report && { ...report, results: [] },
    });
    // A reload would open the link again, over this form.
    dropLink("experiments");
  }

  /** Shows a fault that belongs to no field. @param {unknown} error */
  complain(error) {
    this.#app.notify({ level: "error", failure: true, text: messageOf(error) });
  }

  get spec() {
    return this.#state.get().spec;
  }

  /** The name of the suite of presets in use, if one is. */
  get suite() {
    const { scenes } = this.#state.get();
    return Object.keys(SUITES).find((name) => SUITE_SCENES.get(name) === scenes);
  }

  get usesAllPresets() {
    return this.suite !== undefined;
  }

  /** Whether the scenes came with a report or a link. */
  get usesOpenedScenes() {
    return this.#state.get().scenes !== null && !this.usesAllPresets;
  }

  /** @param {keyof typeof SUITES | null} suite Null for the lab's scene. */
  chooseScenes(suite) {
    this.#change({ scenes: SUITE_SCENES.get(suite) ?? null, report: null });
  }

  /** @param {[Path, unknown][]} changes Undefined removes a field. */
  edit(...changes) {
    this.replace(changes.reduce((spec, [path, value]) => setAt(spec, path, value), this.spec));
  }

  /** @param {unknown} spec */
  replace(spec) {
    this.#change({ spec: editable(spec), report: null });
  }

  /** @param {Report} report */
  adopt(report) {
    const scenes = {
      scenes: report.scenes.map(({ document }) => document),
      ids: report.scenes.map(({ id }) => id),
      fork: report.scenes[0].fork,
      physics: report.physicsVersion,
    };
    this.#change({ spec: report.spec, scenes, report });
  }

  /** @returns {Scenes} */
  #labScene() {
    const { document, presetId } = this.#app.store.get();
    return { scenes: document ? [document] : [], ids: [presetId] };
  }

  /** @returns {ExperimentOptions} */
  options() {
    const { spec, scenes, report } = this.#state.get();
    return { ...(scenes ?? this.#labScene()), spec: report ? { ...report, results: [] } : spec };
  }

  /** A fork plays the lab's scene, so it is offered only while the form lists that one. */
  get listsLabScene() {
    const { scenes } = this.#state.get();
    const { document } = this.#app.store.get();
    return (
      !scenes?.scenes || scenes.scenes.some((each) => firstDifference(each, document) === null)
    );
  }

  /**
   * One trial of each variant, with the first seed, from the world that the lab displays.
   * @returns {ExperimentOptions}
   */
  forkOptions() {
    const pose = this.#app.pose();
    const { run, status, presetId, document } = this.#app.store.get();
    if (!pose || !status) throw new Error("The lab has no world to fork yet.");
    const { goals = {}, jitter, seeds, ...rest } = this.spec;
    const own = Object.entries(goals).filter(([key]) => [presetId, document?.name].includes(key));
    const spec = {
      ...rest,
      goals: Object.fromEntries(own),
      seeds: Array.isArray(seeds) ? seeds.slice(0, 1) : 1,
    };
    const fork = { row: [...pose.row], ...readTuning(status) };
    return { ...this.#labScene(), spec, fork, physics: run?.physics };
  }

  /** Of each valid scene to be played, whether or not the specification is sound. */
  descriptions() {
    const { scenes = [] } = this.#state.get().scenes ?? this.#labScene();
    const known = this.#described;
    if (
      known.scenes.length !== scenes.length ||
      known.scenes.some((each, at) => each !== scenes[at])
    ) {
      const described = scenes.map((scene) => this.#app.module.describe(scene));
      this.#described = { scenes, descriptions: described.filter((each) => each.valid) };
    }
    return this.#described.descriptions;
  }

  /** What would be run, or why it would be refused. */
  check() {
    const inputs = [this.#state.get(), this.#app.store.get().document];
    if (!this.#checked || this.#checked.inputs.some((input, at) => input !== inputs[at])) {
      this.#checked = { inputs, check: this.#checkAfresh() };
    }
    return this.#checked.check;
  }

  /** @returns {Check} */
  #checkAfresh() {
    const options = this.options();
    if (options.scenes?.length === 0) return {};
    try {
      return { experiment: draftExperiment(this.#app.module, options).experiment };
    } catch (error) {
      const path = error instanceof FieldError ? error.path : "";
      return { problem: { path, message: messageOf(error) } };
    }
  }

  packLink() {
    const { physics = this.#app.module.physicsVersion, ...options } = this.options();
    return packLink({ ...options, spec: this.spec, physics, version: LINK_VERSION });
  }

  /** @param {string} text */
  async openLink(text) {
    // The first version of a link names no physics, as there was only one.
    const { version, spec, scenes, ids, fork, physics = 1 } = Object(await unpackLink(text));
    try {
      if (version !== 1 && version !== LINK_VERSION)
        throw new Error("It was made by another version of the lab.");
      const opened = { scenes, ids, fork, physics };
      checkList("scenes", scenes, 1, MOST_SCENES);
      checkList("ids", ids, scenes.length, scenes.length);
      this.#change({ spec: editable(spec), scenes: opened, report: null });
    } catch (cause) {
      throw new Error(`This link cannot be opened. ${messageOf(cause)}`, { cause });
    }
  }
}
