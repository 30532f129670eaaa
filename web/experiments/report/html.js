// A report as one HTML file, with no script and nothing to fetch.

import { escapeMarkup } from "../../figures/svg.js";
import { designText, goalText, titleOf } from "../wording.js";
import { FILE_STYLE, REPORT_STYLE } from "./style.js";
import { comparisonView, notesView, provenanceView } from "./view.js";

/** @import { Comparison, ReportHead } from "../types.js" */

/** Text that is markup already. Everything else is escaped. */
class Markup {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function textOf(value) {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(textOf).join("");
  return escapeMarkup(String(value));
}

/**
 * @param {TemplateStringsArray} strings
 * @param {unknown[]} values
 */
function html(strings, ...values) {
  const parts = strings.map((part) => part.replace(/\n\s+/g, "\n"));
  return new Markup(String.raw({ raw: parts }, ...values.map(textOf)));
}

/** @param {ReportHead} report */
export function reportHtml(report) {
  /** @type {(title: string, about: string, comparison: Comparison) => Markup} */
  const section = (title, about, comparison) =>
    html`<section class="report">
      <header><h2>${title}</h2><p>${about}</p></header>
      ${comparisonView(html, report, comparison, (svg) => new Markup(svg))}
    </section>`;
  const { scenes, perScene } = report;
  const overall = scenes.length > 1 ? section("All scenes", "Each has its own goal.", report) : "";
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${titleOf(report)} · FGC Lab</title>
        <style>${new Markup(FILE_STYLE + REPORT_STYLE)}</style>
      </head>
      <body>
        <main class="report">
          <header><h1>${titleOf(report)}</h1><p>${designText(report)}</p></header>
          ${notesView(html, report)} ${overall}
          ${scenes.map((task, index) => section(task.name, `Goal: ${goalText(task)}.`, perScene[index]))}
          ${provenanceView(html, report)}
        </main>
      </body>
    </html>
  `.text;
}
