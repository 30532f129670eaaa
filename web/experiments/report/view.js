// A report's findings, table and plots. The page and the HTML file draw them alike, each with a
// template tag of its own that keeps users' text as text.

import { shownSetting } from "../../../controllers/policy-setting.js";
import { element } from "../../figures/svg.js";
import { measuresOf } from "../measures.js";
import { countText, goalText, intervalText, numberText, valueText, verdictOf } from "../wording.js";
import { AGAINST_BUDGET, budgetCurves, hasBudgets } from "./budgets.js";
import { titleText } from "./paper/axes.js";
import { budgetKey, budgetPlot } from "./paper/budget-plot.js";
import { axisOf, DIFFERENCE_HELP, differencePlotsOf, meanRows, usualMeasures } from "./plots.js";
import { SERIES_COLOURS } from "./style.js";

/**
 * @import { Measure } from "../measures.js"
 * @import { Comparison, Estimate, ReportHead } from "../types.js"
 * @import { PlotRow } from "./plots.js"
 * @typedef {(markup: string) => unknown} Trust Lets the tag take our own SVG as markup.
 * @typedef {(strings: TemplateStringsArray, ...values: unknown[]) => unknown} Tag
 */

const MOST_OPEN_VERDICTS = 6;
/** These have a table of their own: with them, one table is wider than a laptop's panel. */
const COSTS = ["contacts", "wallFrames", "effort", "spent", "simulatorFrames", "planningMs"];

const BUDGET_SHEET = {
  width: 420,
  inks: {
    text: "var(--text)",
    muted: "var(--text-muted)",
    rule: "var(--line)",
    paper: "var(--surface)",
    series: SERIES_COLOURS.map((_, index) => `var(--series-${index + 1})`),
  },
};

/** @param {number} series */
export const seriesStyle = (series) =>
  `--series: var(--series-${(series % SERIES_COLOURS.length) + 1})`;

/**
 * @param {Tag} html
 * @param {Measure} measure
 * @param {PlotRow[]} rows
 */
function intervalPlot(html, measure, rows) {
  const { low, high } = axisOf(measure, rows);
  const place = (/** @type {number} */ value) => (100 * (value - low)) / (high - low);
  /** @param {PlotRow} row */
  function line({ label, series, estimate, faint }) {
    const { mean, interval } = estimate;
    const [from, to] = (interval ?? [mean ?? 0, mean ?? 0]).map(place);
    const places = `--from: ${from}%; --to: ${to}%; --mean: ${place(mean ?? 0)}%`;
    return html`<div class="${faint ? "range faint" : "range"}" style="${seriesStyle(series)}">
      <span class="range-label" title="${label}">${label}</span>
      <span class="range-track" style="${places}" title="${intervalText(measure, estimate)}">
        ${mean === null ? "" : html`<i></i><b></b>`}
      </span>
      <span class="range-value">${valueText(measure, mean)}</span>
    </div>`;
  }
  return html`<figure class="ranges" style="--zero: ${place(0)}%">
    <figcaption><b>${measure.label}</b> ${measure.help}</figcaption>
    <div class="range-rows">
      ${rows.map(line)}
      <div class="range-axis">
        <span>${valueText(measure, low)}</span><span>${valueText(measure, high)}</span>
      </div>
    </div>
  </figure>`;
}

/**
 * @param {Tag} html
 * @param {"Outcomes" | "Costs"} title
 * @param {Measure[]} all
 * @param {Comparison} comparison
 */
function summaryTable(html, title, all, { summary }) {
  const isCosts = title === "Costs";
  const measures = all.filter(({ key }) => COSTS.includes(key) === isCosts);
  /** @type {(measure: Measure, estimate: Estimate) => unknown} */
  const cell = (measure, estimate) =>
    html`<td>${valueText(measure, estimate.mean)}<small>${intervalText(measure, estimate)}</small></td>`;
  const rows = summary.map((entry, series) => {
    const { variant, trials, successes, deaths, errors } = entry;
    const mishaps = [
      deaths > 0 && countText(deaths, "death"),
      errors > 0 && countText(errors, "error"),
    ];
    const tally = [`${successes} of ${trials} met the goal`, ...mishaps].filter(Boolean).join(", ");
    return html`<tr>
      <th scope="row" style="${seriesStyle(series)}">
        <span class="series">${variant}</span><small>${isCosts ? "" : tally}</small>
      </th>
      ${measures.map((measure) => cell(measure, entry.measures[measure.key]))}
    </tr>`;
  });
  return html`<div class="report-table" tabindex="0" role="group" aria-label="${title}">
    <table>
      <thead>
        <tr>
          <th scope="col">${title}</th>
          ${measures.map(({ label, help }) => html`<th scope="col" title="${help}">${label}</th>`)}
        </tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>
  </div>`;
}

/**
 * @param {Tag} html
 * @param {Comparison} comparison
 */
function findings(html, { differences }) {
  const verdicts = differences.map(verdictOf).sort((a, b) => +b.distinct - +a.distinct);
  const list = html`<ul class="findings">
    ${verdicts.map(({ text, distinct }) => html`<li class="${distinct ? "distinct" : ""}">${text}</li>`)}
  </ul>`;
  if (verdicts.length <= MOST_OPEN_VERDICTS) return verdicts.length > 0 ? list : "";
  const distinct = verdicts.filter((verdict) => verdict.distinct).length;
  return html`<details>
    <summary>The data tell ${distinct} of ${verdicts.length} pairs of variants apart</summary>
    ${list}
  </details>`;
}

/**
 * @param {Tag} html
 * @param {Measure[]} measures
 * @param {Comparison} comparison
 */
function differencePlots(html, measures, comparison) {
  const plots = differencePlotsOf(measures, comparison).map(({ measure, rows }) =>
    intervalPlot(html, { ...measure, help: DIFFERENCE_HELP }, rows),
  );
  if (plots.length === 0) return "";
  return html`<h3>Differences from ${comparison.summary[0].variant}</h3>
    <div class="report-plots">${plots}</div>`;
}

/**
 * @param {Tag} html
 * @param {ReportHead} report
 * @param {Comparison} comparison
 * @param {Trust} trust
 */
function budgetPlots(html, report, comparison, trust) {
  if (!hasBudgets(report)) return "";
  const curves = budgetCurves(report);
  /** @type {(block: import("./paper/axes.js").Block, name: string) => unknown} */
  const picture = ({ height, parts }, name) => {
    const viewBox = `0 0 ${BUDGET_SHEET.width} ${height}`;
    return trust(element("svg", { viewBox, role: "img", "aria-label": name }, parts));
  };
  const key = budgetKey(curves, BUDGET_SHEET);
  const plots = usualMeasures(measuresOf(report), AGAINST_BUDGET).map((measure) => {
    const plot = budgetPlot(measure, curves, comparison, BUDGET_SHEET);
    return html`<figure class="ranges">
      <figcaption><b>${titleText(measure)}</b></figcaption>
      ${picture(plot, `${measure.label} against the budget. The tables have its figures.`)}
      ${picture(key, curves.map(({ label }) => label).join(", "))}
    </figure>`;
  });
  return html`<h3>Against the budget</h3><div class="report-plots budget-plots">${plots}</div>`;
}

/**
 * @param {Tag} html
 * @param {ReportHead} report
 * @param {Comparison} comparison The report itself, or one of its `perScene`.
 * @param {Trust} trust
 */
export function comparisonView(html, report, comparison, trust) {
  const measures = measuresOf(report);
  const plots = usualMeasures(measures).map((measure) =>
    intervalPlot(html, measure, meanRows(measure, comparison)),
  );
  return html`${findings(html, comparison)}
    ${budgetPlots(html, report, comparison, trust)}
    <h3>Means, with 95% intervals</h3>
    ${summaryTable(html, "Outcomes", measures, comparison)}
    ${summaryTable(html, "Costs", measures, comparison)}
    <div class="report-plots">${plots}</div>
    ${differencePlots(html, measures, comparison)}`;
}

/**
 * @param {Tag} html
 * @param {ReportHead} report
 */
export function notesView(html, { notes }) {
  if (notes.length === 0) return "";
  return html`<ul class="report-notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>`;
}

/**
 * What was played, and with which settings.
 * @param {Tag} html
 * @param {ReportHead} report
 */
export function provenanceView(html, { scenes, variants, plugins, ...versions }) {
  /** @param {Record<string, unknown>} values */
  const pairs = (values) =>
    Object.entries(values).map(([key, value]) => `${key}=${shownSetting(value)}`);
  const blocks = scenes.map((task, scene) => {
    const lines = variants.map(({ name, controllers, budget, blind, mismatch }) => {
      const { algorithm, settings } = controllers[scene];
      const limits = [budget && `budget=${numberText(budget)}`, blind && "blind"].filter(Boolean);
      const factors = pairs(mismatch).map((pair) => `mismatch.${pair}`);
      const words = [algorithm, ...pairs(settings), ...limits, ...factors];
      return html`<dt>${name}</dt><dd>${words.join(" ")}</dd>`;
    });
    return html`<h3>${task.name}: ${goalText(task)}</h3><dl>${lines}</dl>`;
  });
  const made = [
    `FGC Lab ${versions.packageVersion}`,
    `physics version ${versions.physicsVersion}`,
    `planner version ${versions.plannerVersion}`,
    ...plugins.map(({ name, sha256 }) => `plugin ${name} (${sha256.slice(0, 12)})`),
  ];
  return html`<details class="provenance">
    <summary>Settings and versions</summary>
    <p>Made with ${made.join(", ")}.</p>
    ${blocks}
  </details>`;
}
