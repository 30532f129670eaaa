/** The Rewards tab: what the planner is paid for. */
import { html, nothing } from "lit-html";
import { getController } from "../../../controllers/index.js";
import { requireScene } from "../../scene/checks.js";
import {
  adjustableTerms,
  readWeights,
  withoutWeights,
  withWeights,
} from "../../scene/reward-edits.js";
import { button, buttonRow, section, sliderField } from "../forms.js";
import { applyBar, createPending } from "./pending.js";

/** @import { SceneDocument } from "../../../wasm/description.js" */
/** @import { App, Panel } from "../panel.js" */
/** @import { Pending } from "./pending.js" */

/** @typedef {Record<string, number>} Values Weights by term, and the two coefficients. */

const COEFFICIENTS = {
  distance_coef: {
    label: "Diversity coefficient",
    help: "How much a walker gains by being unlike the others.",
  },
  reward_coef: { label: "Reward coefficient", help: "How much a walker gains by its reward." },
};

/**
 * @param {App} app
 * @returns {Values}
 */
function valuesInForce({ store }) {
  const { run, status } = store.get();
  const { weights = {}, settings = {} } = status ?? {};
  const adjustable = run ? adjustableTerms(run.description) : [];
  // The engine holds 32-bit floats, in which 0.15 reads back as 0.15000000596.
  const terms = adjustable.map(({ name }) => [name, Number(weights[name]?.toPrecision(7))]);
  const coefficients = Object.keys(COEFFICIENTS).map((key) => [key, Number(settings[key] ?? 1)]);
  return Object.fromEntries([...terms, ...coefficients]);
}

/**
 * @param {App} app
 * @param {Values} changes
 */
async function applyToRun(app, changes) {
  const { run, document, status, frame } = app.store.get();
  if (!run || !document || !status) {
    return;
  }
  /** @param {boolean} wanted */
  const pick = (wanted) =>
    Object.fromEntries(Object.entries(changes).filter(([key]) => key in COEFFICIENTS === wanted));
  const weights = pick(false);
  const settings = { ...status.settings, ...pick(true) };
  const edited = withWeights(document, run.description, weights);
  if (frame === 0 && status.touches.length === 0) {
    // Nothing has happened yet, so the run can start with them and stay reproducible.
    await app.restart({ document: edited, settings, run: status.running });
    return;
  }
  if (Object.keys(pick(true)).length > 0) {
    const { algorithm, threads } = status;
    await app.send({ type: "set-controller", algorithm, settings, threads });
  }
  if (Object.keys(weights).length > 0) {
    await app.send({ type: "set-weights", weights });
    app.store.set({ document: edited });
  }
}

/**
 * @param {Pending<Values>} pending
 * @param {boolean} used Whether the controller has them.
 */
function renderCoefficients(pending, used) {
  const sliders = Object.entries(COEFFICIENTS).map(([key, words]) =>
    sliderField({
      ...pending.bind(key),
      ...words,
      id: `weight-${key}`,
      min: 0,
      max: 10,
      step: 0.05,
      curve: 2,
      disabled: !used,
    }),
  );
  const note = html`<p class="help">They apply to FMC and Wave Jump, chosen under Planner.</p>`;
  return section("FMC selection", [used ? nothing : note, sliders]);
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const pending = createPending(app, () => valuesInForce(app));
  const usesCoefficients = () => "distance_coef" in (app.store.get().status?.settings ?? {});

  /** @param {SceneDocument} source */
  function stageWeightsOf(source) {
    pending.stage(readWeights(requireScene(app.module, source).description));
  }

  /** @param {SceneDocument} document */
  function stageDefaults(document) {
    const { parameters } = getController("fmc");
    stageWeightsOf(withoutWeights(document, requireScene(app.module, document).description));
    for (const key of usesCoefficients() ? Object.keys(COEFFICIENTS) : []) {
      pending.stage({ [key]: Number(parameters[key].default) });
    }
  }

  async function apply() {
    await applyToRun(app, /** @type {Values} */ (pending.changes()));
    pending.discard();
  }

  return {
    render({ run, document, original, status }) {
      if (!run || !document || !status) {
        return nothing;
      }
      const sliders = adjustableTerms(run.description).map(({ name, label, help, high }) =>
        sliderField({
          ...pending.bind(name),
          label,
          help,
          id: `weight-${name}`,
          min: 0,
          max: high,
          step: 0.01,
          curve: 5,
        }),
      );
      const resets = buttonRow(
        [
          button({
            id: "reset-weights",
            label: "Reset defaults",
            onClick: () => app.attempt(() => stageDefaults(document)),
          }),
          button({
            id: "restore-weights",
            label: "Restore preset weights",
            onClick: () => app.attempt(() => stageWeightsOf(original ?? document)),
          }),
        ],
        "The engine's defaults for this task, or the weights that the scene came with.",
      );
      const applyButton = button({
        id: "apply-weights",
        label: "Apply to current run",
        kind: "primary",
        help: "Keep the world as it is, and plan again with these values.",
        onClick: () => app.attempt(apply),
      });
      const ownTerms = buttonRow(
        [
          button({
            id: "write-formulas",
            label: "Write your own",
            icon: "formula",
            onClick: () => app.store.set({ tab: "problem" }),
          }),
        ],
        "Add a cost, a failure or a goal as a formula, such as a speed limit.",
      );
      return html`${section("Reward weights", [sliders, resets])} ${section("Other terms", ownTerms)}
      ${renderCoefficients(pending, usesCoefficients())} ${applyBar(pending, [applyButton])}`;
    },
  };
}
