/** A card for each variant: its controller, and the settings that it changes or sweeps. */
import { html, nothing } from "lit-html";
import { listControllers, needsPolicy, recommendedSettings } from "../../../controllers/index.js";
import { shownSetting, withPolicyFrames } from "../../../controllers/policy-setting.js";
import { VARIANT_OPTIONS } from "../../experiments/sweep.js";
import { getAt } from "../../scene/paths.js";
import { button, buttonRow, section, selectField, textField } from "../forms.js";
import { policyField } from "../live/policy-field.js";
import { fieldAt, flagField, valueField, valueText } from "./entries.js";

/**
 * @import { Parameter, RegisteredController } from "../../../controllers/types.js"
 * @import { Description } from "../../../wasm/description.js"
 * @import { Path } from "../../scene/paths.js"
 * @import { Draft } from "./draft.js"
 */

/**
 * A switch or a choice, which may also be left alone or swept over all of its values.
 * @param {Draft} draft
 * @param {Path} path
 * @param {Parameter} parameter
 * @param {string} fallback
 */
function choiceField(draft, path, parameter, fallback) {
  const switches = [true, false].map((value) => ({ value, label: value ? "On" : "Off" }));
  const choices = parameter.type === "choice" ? parameter.choices : switches;
  const usual = choices.find(({ value }) => String(value) === fallback)?.label ?? fallback;
  const given = getAt(draft.spec, path);
  const offers = [
    { value: undefined, label: `Default (${usual})` },
    ...choices,
    { value: choices.map(({ value }) => value), label: "Each in turn" },
  ];
  const isOffered = offers.some(({ value }) => valueText(value) === valueText(given));
  const all = isOffered ? offers : [...offers, { value: given, label: valueText(given) }];
  return selectField({
    ...fieldAt(draft, path),
    help: parameter.help,
    value: valueText(given),
    options: all.map(({ value, label }) => ({ value: valueText(value), label })),
    onChange: (text) =>
      draft.edit([path, all.find(({ value }) => valueText(value) === text)?.value]),
  });
}

/**
 * @param {Draft} draft
 * @param {number} index
 * @param {RegisteredController} controller
 * @param {Description | null} description Of the lab's scene, when that is the one to be played.
 */
function settingFields(draft, index, { id, parameters }, description) {
  const variant = draft.spec.variants[index];
  const recommended =
    variant.recommended && description ? recommendedSettings(description, id) : {};
  const advice = { ...recommended, ...withPolicyFrames({ policy: variant.policy }) };
  return Object.entries(parameters).map(([key, parameter]) => {
    const isGrouped =
      VARIANT_OPTIONS.includes(key) || getAt(variant, ["settings", key]) !== undefined;
    const path = ["variants", index, ...(isGrouped ? ["settings"] : []), key];
    const isScenes = variant.recommended && !description;
    const fallback = isScenes ? "scene's" : String(advice[key] ?? parameter.default);
    if (parameter.type === "boolean" || parameter.type === "choice") {
      return choiceField(draft, path, parameter, fallback);
    }
    if (parameter.type === "policy") {
      return policyField({
        ...fieldAt(draft, path),
        help: parameter.help,
        value: getAt(draft.spec, path),
        required: parameter.required,
        onChange: (text) => draft.edit([path, text || undefined]),
        onError: (error) => draft.complain(error),
      });
    }
    const isFitted = key === "walkers" && (variant.fit ?? draft.spec.fit) === true;
    const help = isFitted ? "Scaled to the budget. Turn that off to set it." : parameter.help;
    const placeholder = isFitted ? "fitted" : fallback;
    return valueField(draft, path, { help, placeholder });
  });
}

/**
 * Settings that the new controller does not have are dropped.
 * @param {Draft} draft
 * @param {number} index
 * @param {RegisteredController} controller
 */
function changeController(draft, index, { id, parameters }) {
  const { settings, ...variant } = draft.spec.variants[index];
  const kept = Object.entries(variant).filter(
    ([key]) => VARIANT_OPTIONS.includes(key) || Object.hasOwn(parameters, key),
  );
  draft.edit([["variants", index], { ...Object.fromEntries(kept), algorithm: id }]);
}

/**
 * @param {Draft} draft
 * @param {number} index
 * @param {Description | null} description
 */
function renderVariant(draft, index, description) {
  const { variants } = draft.spec;
  const variant = variants[index];
  const at = ["variants", index];
  const controllers = listControllers();
  const chosen = valueText(variant.algorithm);
  const controller = controllers.find(({ id }) => id === variant.algorithm);
  const options = controllers.map(({ id, label }) => ({ value: id, label }));
  if (!controller) options.unshift({ value: chosen, label: chosen || "The scene's own" });
  const changed = Object.entries(variant)
    .filter(([key]) => !["name", "algorithm", "recommended"].includes(key))
    .map(([key, value]) => `${key} ${valueText([value].flat().map(shownSetting))}`);
  return html`<div class="card variant">
    <div class="variant-head">
      ${selectField({
        ...fieldAt(draft, [...at, "algorithm"]),
        label: `Variant ${index + 1}`,
        value: chosen,
        options,
        onChange: (id) => {
          const next = controllers.find((each) => each.id === id);
          if (next) changeController(draft, index, next);
        },
      })}
      ${button({
        label: `Remove variant ${index + 1}`,
        icon: "close",
        kind: "quiet",
        iconOnly: true,
        disabled: variants.length === 1,
        onClick: () => draft.edit([at, undefined]),
      })}
    </div>
    ${flagField(draft, [...at, "recommended"])}
    <details ?open=${controller && needsPolicy(controller.id)}>
      <summary>Settings <span class="help">${changed.join(", ") || nothing}</span></summary>
      <p class="help">Several values, such as 8 16 32, make a variant of each.</p>
      ${textField({
        ...fieldAt(draft, [...at, "name"]),
        value: valueText(variant.name),
        placeholder: chosen,
        onChange: (name) => draft.edit([[...at, "name"], name.trim() || undefined]),
      })}
      ${controller ? settingFields(draft, index, controller, description) : nothing}
    </details>
  </div>`;
}

/**
 * @param {Draft} draft
 * @param {Description | null} description
 */
export function renderVariants(draft, description) {
  const { variants } = draft.spec;
  const unused = listControllers().find(
    ({ id }) => !needsPolicy(id) && !variants.some((v) => v.algorithm === id),
  );
  const another = unused ? { algorithm: unused.id, recommended: true } : variants.at(-1);
  const add = () => draft.edit([["variants", variants.length], another]);
  return section("Variants", [
    variants.map((_, index) => renderVariant(draft, index, description)),
    buttonRow([button({ id: "add-variant", label: "Add a variant", icon: "plus", onClick: add })]),
  ]);
}
