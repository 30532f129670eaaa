/**
 * The fields of the scene as a whole.
 * @import { Context } from "./context.js"
 */
import { html } from "lit-html";
import { PLACED_LISTS } from "../../scene/entities.js";
import { button } from "../forms.js";
import { fold, isGroup, renderFields } from "./field-groups.js";

/** Drawn in the world, written in the Problem tab, or of no effect. They remain in the scene's JSON. */
const NOT_IN_THE_FORM = [
  ...PLACED_LISTS,
  "joints",
  "tethers",
  "boundary",
  "holes",
  "problem",
  "$schema",
  "version",
  "rock_options",
  "metadata",
];
const FIRST_FIELDS = ["name", "description", "task", "size", "origin"];
const FIRST_GROUPS = [
  "evaluation",
  "physics",
  "environment",
  "points",
  "rewards",
  "cargo",
  "formation_pairs",
];

/** @param {Context} context */
export function renderSceneTab(context) {
  const form = { ...context, roots: [[]] };
  const fields = context.table.scene.filter(({ name = "" }) => !NOT_IN_THE_FORM.includes(name));
  const named = (/** @type {string[]} */ names) =>
    names.flatMap((wanted) => fields.filter(({ name }) => name === wanted));
  const rest = fields.filter(({ name = "" }) => ![...FIRST_FIELDS, ...FIRST_GROUPS].includes(name));
  return html`<section class="section">
      ${renderFields(form, named(FIRST_FIELDS))}
      ${button({ label: "Scene JSON", icon: "braces", onClick: () => context.editJson([]) })}
      <p class="help">Costs and goals as formulas are written in the lab, under Problem, while the world runs.</p>
    </section>
    ${renderFields(form, named(FIRST_GROUPS))}
    ${fold(form, { id: "rules", title: "Other rules" }, () =>
      renderFields(
        form,
        rest.filter((field) => !isGroup(field)),
      ),
    )}
    ${renderFields(form, rest.filter(isGroup))}`;
}
