/** The fields of a specification, beside its variants. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { readJson } from "../../experiments/fields.js";
import { listEvaluationMetrics, listOwnMetrics } from "../../experiments/metrics.js";
import { DEFAULT_SEED_COUNT } from "../../experiments/specification.js";
import { goalText } from "../../experiments/wording.js";
import { formatScene } from "../../scene/document.js";
import { button, foldingSection, section, selectField, switchField, textField } from "../forms.js";
import { fieldAt, flagField, readSeeds, readValue, seedsText, valueField } from "./entries.js";

/**
 * @import { App } from "../panel.js"
 * @import { Draft } from "./draft.js"
 */

const MOST_SCENES_LISTED = 8;

/** @param {Draft} draft */
function renderGallerySwitch(draft) {
  return switchField({
    id: "whole-gallery",
    label: "With the classic problems",
    help: "Adds the rest of the gallery to the six tasks of hauling, teams and racing.",
    value: draft.suite === "gallery",
    onChange: (whole) => draft.chooseScenes(whole ? "gallery" : "all"),
  });
}

/** @param {Draft} draft */
function renderScenes(draft) {
  const scenes = draft.check().experiment?.scenes ?? [];
  const rest = scenes.length - MOST_SCENES_LISTED;
  const back = () => draft.chooseScenes(null);
  return html`<ul class="task-list" id="experiment-scenes">
      ${scenes
        .slice(0, MOST_SCENES_LISTED)
        .map(
          (task) => html`<li><b>${task.name}</b> <span class="help">${goalText(task)}</span></li>`,
        )}
      ${rest > 0 ? html`<li class="help">and ${rest} more</li>` : nothing}
    </ul>
    ${
      draft.usesOpenedScenes
        ? button({ id: "use-lab-scene", label: "Use the lab's scene instead", onClick: back })
        : nothing
    }
    ${switchField({
      id: "all-presets",
      label: "All preset scenes",
      value: draft.usesAllPresets,
      onChange: (all) => draft.chooseScenes(all ? "all" : null),
    })}
    ${draft.usesAllPresets ? renderGallerySwitch(draft) : nothing}`;
}

/** @param {Draft} draft */
function renderGoal(draft) {
  const { goal } = draft.spec;
  const scenes = draft.check().experiment?.scenes ?? [];
  const own = draft.descriptions().flatMap(listOwnMetrics);
  const metrics = new Set([
    ...listEvaluationMetrics(),
    ...own,
    ...(goal ? [String(goal.metric)] : []),
  ]);
  /** @param {string} metric */
  function choose(metric) {
    const known = scenes.find((task) => task.goal.metric === metric)?.goal.target;
    const target = known ?? (metric === "survival" ? scenes[0]?.maxFrames : 1) ?? 1;
    draft.edit([["goal"], metric ? { metric, target } : undefined]);
  }
  return [
    selectField({
      ...fieldAt(draft, ["goal", "metric"]),
      value: String(goal?.metric ?? ""),
      options: [
        { value: "", label: "The scene's own" },
        ...[...metrics].map((value) => ({ value, label: value })),
      ],
      onChange: choose,
    }),
    goal ? valueField(draft, ["goal", "target"], { placeholder: "" }) : nothing,
    valueField(draft, ["maxFrames"], { placeholder: "scene's" }),
    textField({
      ...fieldAt(draft, ["seeds"]),
      help: "How many, a range or a list: 10, 1-10 or 7 11 19. Every variant plays the same ones.",
      value: seedsText(draft.spec.seeds ?? DEFAULT_SEED_COUNT),
      onChange: (text) => draft.edit([["seeds"], readSeeds(text)]),
    }),
  ];
}

/**
 * The name of each parameter of the scenes, with its value there as text.
 * @param {Draft} draft
 */
function parametersOf(draft) {
  const declared = draft.descriptions().flatMap(({ problem }) => problem?.parameters ?? []);
  const isShared = draft.descriptions().length > 1;
  return new Map(declared.map(({ name, value }) => [name, isShared ? "scene's" : String(value)]));
}

/** @param {Draft} draft */
function renderParameters(draft) {
  const fields = [...parametersOf(draft)].map(([name, placeholder]) =>
    valueField(draft, ["parameters", name], { placeholder }),
  );
  const help = html`<p class="help">Several values, such as 10 20 30, play every variant with each.</p>`;
  return fields.length > 0 ? section("Parameters", [fields, help]) : nothing;
}

/** @param {Draft} draft */
export function renderTask(draft) {
  return [section("Task", [renderScenes(draft), renderGoal(draft)]), renderParameters(draft)];
}

/** @param {Draft} draft */
export function renderCompute(draft) {
  /** @param {string} text */
  function setBudget(text) {
    const budget = readValue(text);
    draft.edit([["budget"], budget], [["fit"], budget === undefined ? undefined : draft.spec.fit]);
  }
  return section("Equal compute", [
    valueField(draft, ["budget"], {
      help: "World-frames that a controller may simulate for each frame it plays. Several, such as 100 300 1000, plot the results against the budget.",
      placeholder: "none",
      onChange: setBudget,
    }),
    flagField(draft, ["fit"], {
      disabled: !draft.spec.budget && !draft.spec.fit,
    }),
  ]);
}

/** @param {Draft} draft */
export function renderHonesty(draft) {
  /** @type {(key: string, help?: string) => unknown} */
  const factor = (key, help) =>
    valueField(draft, ["mismatch", key], {
      unit: "×",
      placeholder: "1",
      help,
    });
  return foldingSection("Honest trials", [
    valueField(draft, ["jitter", "position"], {
      unit: "m",
      placeholder: "0",
    }),
    valueField(draft, ["jitter", "angle"], {
      unit: "rad",
      placeholder: "0",
      help: "Each seed moves and turns the vehicles and joints by up to this much.",
    }),
    flagField(draft, ["blind"], {
      help: "A search cannot foresee the world's random draws.",
    }),
    factor("mass"),
    factor("thrust"),
    factor("drag", "Controllers plan with these factors on the world's values."),
    [...parametersOf(draft).keys()].map((name) =>
      valueField(draft, ["mismatch", "parameters", name], {
        placeholder: "true value",
      }),
    ),
  ]);
}

/**
 * @param {App} app
 * @param {Draft} draft
 */
export function renderJson(app, draft) {
  /** @param {Event} event */
  const commit = (event) => {
    const { value } = /** @type {HTMLTextAreaElement} */ (event.target);
    app.attempt(() => draft.replace(readJson(value)));
  };
  const { seeds } = draft.spec;
  const isCount = Array.isArray(seeds) && seeds.every((seed, at) => seed === at + 1);
  const text = formatScene(isCount ? { ...draft.spec, seeds: seeds.length } : draft.spec);
  // Keyed, so that text which was refused stays to be mended until the specification changes.
  const area = html`<textarea
    id="experiment-json"
    aria-label="Specification as JSON"
    rows="12"
    spellcheck="false"
    .value=${text}
    @change=${commit}
  ></textarea>`;
  return foldingSection("As JSON", [
    keyed(text, area),
    html`<p class="help">The whole specification, as <code>fgc bench</code> reads it.</p>`,
  ]);
}
