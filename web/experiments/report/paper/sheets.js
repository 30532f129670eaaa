// A report's plots as SVG files.

import { FIGURE_WIDTH } from "../../../figures/options.js";
import { group, label, shortened, svgFile } from "../../../figures/svg.js";
import { countText, titleOf } from "../../wording.js";
import { AGAINST_BUDGET, budgetCurves } from "../budgets.js";
import { DIFFERENCE_HELP, differencePlotsOf, meanRows } from "../plots.js";
import { PAPER_INKS as INKS, SMALL, titleText } from "./axes.js";
import { budgetKey, budgetPlot } from "./budget-plot.js";
import { chooseMeasures, chooseSections, requireBudgets } from "./choice.js";
import { intervalPlot } from "./interval-plot.js";

/** @import { ReportHead } from "../../types.js" */
/** @import { Block } from "./axes.js" */
/** @import { PaperOptions } from "./choice.js" */

const [MARGIN, GUTTER, LINE] = [10, 28, 20]; // pixels
const COLUMNS = 2;
const PLOT_WIDTH = (FIGURE_WIDTH - 2 * MARGIN - GUTTER) / COLUMNS;

/** One plot is a sheet of one column, as a paper's is. @param {number} plots */
const widthFor = (plots) => Math.min(plots, COLUMNS) * (PLOT_WIDTH + GUTTER) - GUTTER;

/** @type {(x: number, y: number, block: Block) => string} */
const moved = (x, y, { parts }) => group({ transform: `translate(${x} ${y})` }, parts);

/**
 * @param {Block[]} blocks
 * @returns {Block} One under another.
 */
function stacked(blocks, gap = 0) {
  let y = 0;
  const parts = blocks.map((block) => {
    const part = moved(0, y, block);
    y += block.height + gap;
    return part;
  });
  return { height: y - gap, parts };
}

/** @param {Block[]} plots */
function grid(plots) {
  const rows = Array.from({ length: Math.ceil(plots.length / COLUMNS) }, (_, row) => {
    const cells = plots.slice(row * COLUMNS, (row + 1) * COLUMNS);
    const parts = cells.map((cell, column) => moved(column * (PLOT_WIDTH + GUTTER), 0, cell));
    return { height: Math.max(...cells.map(({ height }) => height)), parts };
  });
  return stacked(rows, MARGIN);
}

/**
 * @param {string} text
 * @param {number} width
 * @param {import("../../../figures/svg.js").Attributes & { size?: number }} [style]
 * @returns {Block}
 */
function textLine(text, width, style = {}) {
  const parts = [label([0, LINE / 2], shortened(text, width, style.size), style)];
  return { height: LINE, parts };
}

/** @type {(text: string, width: number) => Block} */
const heading = (text, width) => textLine(text, width, { size: 14, "font-weight": "600" });

/** @type {(text: string, width: number) => Block} */
const note = (text, width) => textLine(text, width, { size: SMALL, fill: INKS.muted });

/**
 * @param {ReportHead} report
 * @param {number} width
 * @param {Block[]} blocks
 */
function sheet(report, width, blocks) {
  const seeds = countText(report.spec.seeds.length, "seed");
  const part = report.complete && !report.shard ? "" : " Not all trials were played.";
  const all = stacked(
    [...blocks, note(`Means and 95% intervals, ${seeds}.${part}`, width)],
    MARGIN,
  );
  const size = { width: width + 2 * MARGIN, height: Math.ceil(all.height + 2 * MARGIN) };
  return svgFile({ ...size, title: titleOf(report), ink: INKS.text }, [moved(MARGIN, MARGIN, all)]);
}

/**
 * Each variant's means with their intervals, and its differences from the first variant.
 * @param {ReportHead} report
 * @param {PaperOptions} [options]
 * @returns {string} The text of an SVG file.
 */
export function reportSvg(report, options = {}) {
  const measures = chooseMeasures(report, options);
  const width = widthFor(measures.length);
  const blocks = chooseSections(report, options).flatMap(({ title, comparison }) => {
    const means = measures.map((each) =>
      intervalPlot(each, meanRows(each, comparison), PLOT_WIDTH),
    );
    const differences = differencePlotsOf(measures, comparison).map(({ measure, rows }) =>
      intervalPlot(measure, rows, PLOT_WIDTH),
    );
    const own = [heading(title, width), grid(means)];
    if (differences.length === 0) return own;
    const about = textLine(`Differences from ${comparison.summary[0].variant}`, width);
    return [...own, stacked([about, note(DIFFERENCE_HELP, width), grid(differences)])];
  });
  return sheet(report, width, blocks);
}

/**
 * Results against the budget, for an experiment that has two budgets or more.
 * @param {ReportHead} report
 * @param {PaperOptions} [options]
 * @returns {string} The text of an SVG file.
 */
export function budgetSvg(report, options = {}) {
  requireBudgets(report);
  const measures = chooseMeasures(report, options, AGAINST_BUDGET);
  const width = widthFor(measures.length);
  const curves = budgetCurves(report);
  const blocks = chooseSections(report, options).flatMap(({ title, comparison }) => {
    const plots = measures.map((measure) =>
      stacked([
        textLine(titleText(measure), PLOT_WIDTH),
        budgetPlot(measure, curves, comparison, { width: PLOT_WIDTH, inks: INKS }),
      ]),
    );
    return [
      stacked([heading(title, width), budgetKey(curves, { width, inks: INKS })]),
      grid(plots),
    ];
  });
  return sheet(report, width, blocks);
}
