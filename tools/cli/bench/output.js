// What `fgc bench` and `fgc merge` make of a report: its files, and a summary for the terminal.

import { resolve } from "node:path";
import { measuresOf } from "../../../web/experiments/measures.js";
import { summaryCsv, trialsCsv } from "../../../web/experiments/report/csv.js";
import { reportHtml } from "../../../web/experiments/report/html.js";
import {
  chooseMeasures,
  chooseScenes,
  POOLED,
  requireBudgets,
} from "../../../web/experiments/report/paper/choice.js";
import { reportLatex } from "../../../web/experiments/report/paper/latex.js";
import { budgetSvg, reportSvg } from "../../../web/experiments/report/paper/sheets.js";
import { usualMeasures } from "../../../web/experiments/report/plots.js";
import { reportJson } from "../../../web/experiments/report/report.js";
import {
  designText,
  goalText,
  intervalText,
  titleOf,
  valueText,
  verdictOf,
} from "../../../web/experiments/wording.js";
import { UsageError } from "../arguments.js";
import { checkOutput, writeOutput } from "../files.js";
import { PNG_ZOOM, svgToPng } from "../png.js";
import { printable } from "../terminal.js";

/**
 * @import { Measure } from "../../../web/experiments/measures.js"
 * @import { PaperOptions } from "../../../web/experiments/report/paper/choice.js"
 * @import { Arguments } from "../arguments.js"
 * @import { Comparison, Estimate, Experiment, Report, TrialResult } from "../../../web/experiments/types.js"
 * @typedef {Report<Iterable<TrialResult>>} StreamedReport
 */

/** @type {Record<string, import("../arguments.js").Option>} */
export const OUTPUT_OPTIONS = {
  csv: { value: "FILE", help: "Also write a table with a line for each trial" },
  "summary-csv": { value: "FILE", help: "Also write a table of the means and differences" },
  html: { value: "FILE", help: "Also write one self-contained page, with plots" },
  svg: { value: "FILE", help: "Also write the plots, for a paper; as PNG if FILE is .png" },
  "budget-svg": { value: "FILE", help: "Also write plots of the results against the budget" },
  latex: { value: "FILE", help: "Also write the table, for a paper" },
  measure: { value: "KEY", repeat: true, help: "Those three show only this, such as reward" },
  scene: { value: "NAME", help: `They show only this scene; "${POOLED}" is the scenes pooled` },
};

const PLOT_WRITERS = { svg: reportSvg, "budget-svg": budgetSvg };
const PAPER_WRITERS = { ...PLOT_WRITERS, latex: reportLatex };

/** @type {Record<string, (report: StreamedReport, options: PaperOptions) => string | Iterable<string>>} */
const WRITERS = { csv: trialsCsv, "summary-csv": summaryCsv, html: reportHtml, ...PAPER_WRITERS };

const WITH_INTERVALS = ["success", "cappedSeconds"];
const COLUMNS = [...WITH_INTERVALS, "progress", "reward", "contacts", "spent", "planningMs"];
/** More verdicts than this are left to the files, except those against the first variant. */
const MOST_VERDICTS = 6;

/** @type {(given: Arguments) => PaperOptions} */
const paperOptions = (given) => ({ scene: given.text("scene"), measures: given.list("measure") });

/**
 * Refuses, before any trial is played, a plot or a table that the experiment could not fill.
 * @param {Experiment} experiment
 * @param {Arguments} given
 */
export function checkPaperOptions(experiment, given) {
  const idle = ["measure", "scene"].find((name) => given.has(name));
  if (idle && !Object.keys(PAPER_WRITERS).some((name) => given.has(name))) {
    throw new UsageError(`--${idle} goes only with --svg, --budget-svg or --latex.`);
  }
  chooseScenes(experiment, paperOptions(given));
  chooseMeasures(experiment, paperOptions(given));
  if (given.has("budget-svg")) requireBudgets(experiment);
}

/**
 * Refuses now a file that could not be written later.
 * @param {string | undefined} reportPath
 * @param {Arguments} given
 * @param {string[]} inputs
 * @returns {(report: StreamedReport) => Promise<void>} Writes the files and prints the summary.
 */
export function prepareOutputs(reportPath, given, inputs) {
  const extras = Object.entries(WRITERS).flatMap(([name, write]) =>
    given
      .list(name)
      .map((path) => ({ path, write, isPng: name in PLOT_WRITERS && /\.png$/i.test(path) })),
  );
  const outputs =
    reportPath === undefined
      ? extras
      : [{ path: reportPath, write: reportJson, isPng: false }, ...extras];
  for (const [index, { path }] of outputs.entries()) {
    checkOutput(path, inputs);
    if (outputs.slice(0, index).some((other) => resolve(other.path) === resolve(path))) {
      throw new UsageError(`${path} is named for two outputs.`);
    }
  }
  return async (report) => {
    for (const { path, write, isPng } of outputs) {
      const text = write(report, paperOptions(given));
      await writeOutput(path, isPng ? await svgToPng(String(text), { zoom: PNG_ZOOM }) : text);
    }
    const wrote = `Wrote ${outputs.map(({ path }) => path).join(", ")}.`;
    // A file may itself be going to the standard output.
    const print = outputs.some(({ path }) => path === "/dev/stdout") ? console.error : console.log;
    print(printable(`${summaryText(report)}\n\n${wrote}`));
  };
}

/**
 * The first column is aligned to the left, and the others to the right.
 * @param {string[][]} rows
 */
function tableText(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  /** @type {(cell: string, column: number) => string} */
  const pad = (cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]));
  return rows.map((row) => `  ${row.map(pad).join("  ")}`).join("\n");
}

/**
 * @param {Measure} measure
 * @param {Estimate} estimate
 */
function cellText(measure, estimate) {
  const interval = WITH_INTERVALS.includes(measure.key) && intervalText(measure, estimate);
  return valueText(measure, estimate.mean) + (interval ? ` (${interval})` : "");
}

/**
 * @param {string} title
 * @param {Measure[]} measures
 * @param {Comparison} comparison
 */
function comparisonText(title, measures, { summary }) {
  const rows = summary.map((entry) => [
    entry.variant.replaceAll("\n", " "),
    ...measures.map((measure) => cellText(measure, entry.measures[measure.key])),
  ]);
  return `${title}\n${tableText([["Variant", ...measures.map(({ label }) => label)], ...rows])}`;
}

/** @param {StreamedReport} report */
function summaryText(report) {
  const { scenes, perScene, differences, variants, notes, shard } = report;
  const heading = `${titleOf(report)}: ${designText(report)}`;
  const remarks = notes.map((note) => `Note: ${note}`);
  if (shard) return [heading, ...remarks].join("\n");
  const measures = usualMeasures(measuresOf(report), COLUMNS);
  const tables = scenes.map((task, index) =>
    comparisonText(`${task.name}: ${goalText(task)}`, measures, perScene[index]),
  );
  if (scenes.length > 1) tables.push(comparisonText("All scenes", measures, report));
  const verdicts = differences
    .filter(({ baseline }) => differences.length <= MOST_VERDICTS || baseline === variants[0].name)
    .map((difference) => verdictOf(difference).text);
  const key = "Intervals are at 95%. Time counts a failed trial as the whole limit.";
  return [heading, ...tables, [key, ...verdicts, ...remarks].join("\n")].join("\n\n");
}
