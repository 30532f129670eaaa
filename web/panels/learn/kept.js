/** The list of the trainings that this browser keeps. */
import { html, nothing } from "lit-html";
import { framesText } from "../../learning/wording.js";
import { button, section } from "../forms.js";
import { figure } from "../numbers.js";

/**
 * @import { Kept } from "../../learning/shelf.js"
 * @typedef {{ open(training: Kept): unknown, remove(training: Kept): unknown }} Actions
 */

const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Kept[]} all
 * @param {Kept | undefined} current
 * @param {Actions} actions
 */
export function renderKept(all, current, { open, remove }) {
  if (all.length === 0) return nothing;
  /** @param {Kept} training */
  const renderOne = (training) => html`<li aria-current=${training === current}>
    <div>
      <b>${training.name}</b>
      <p class="help">${framesText(training.progress)} · score ${figure(training.progress.score)}</p>
      <p class="help">Seed ${training.progress.seed} · ${when.format(training.updated)}</p>
    </div>
    ${training === current ? nothing : button({ label: "Open", onClick: () => open(training) })}
    ${button({
      label: `Delete ${training.name}`,
      icon: "trash",
      kind: "quiet",
      iconOnly: true,
      onClick: () => remove(training),
    })}
  </li>`;
  return section("Kept in this browser", html`<ul class="trainings">${all.map(renderOne)}</ul>`);
}
