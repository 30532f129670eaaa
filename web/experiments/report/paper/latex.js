// A report's table for LaTeX.

import { countText, intervalText, valueText } from "../../wording.js";
import { titleText } from "./axes.js";
import { chooseMeasures, chooseSections } from "./choice.js";

/** @import { Measure } from "../../measures.js" */
/** @import { ReportHead, VariantSummary } from "../../types.js" */

const COLUMNS = ["success", "cappedSeconds", "reward", "spent"];

/** What is not safe after a backslash alone. Braces keep a sign out of ligatures and options. */
const SPELLED = new Map([
  ["\\", "\\textbackslash{}"],
  ["^", "\\textasciicircum{}"],
  ["~", "\\textasciitilde{}"],
  ["<", "\\textless{}"],
  [">", "\\textgreater{}"],
  ["|", "\\textbar{}"],
  ['"', "\\texttt{\\char34}"],
  ["`", "\\textasciigrave{}"],
  ["[", "{[}"],
  ["*", "{*}"],
  ["−", "$-$"],
  ["–", "\\textendash{}"],
  ["≥", "$\\geq$"],
  ["≤", "$\\leq$"],
  ["×", "$\\times$"],
  ...[..."#$%&_{}"].map((sign) => /** @type {const} */ ([sign, `\\${sign}`])),
]);

/** Text that LaTeX sets as it is written, on one line. @param {string} text */
export function escapeLatex(text) {
  const letters = [...text.replace(/[\s\p{Cc}]+/gu, " ")];
  const spelled = letters.map((letter) => SPELLED.get(letter) ?? letter).join("");
  return spelled.replace(/([-'])(?=\1)/g, "$1{}");
}

/** @param {string[]} cells */
const row = (cells) => `${cells.join(" & ")} \\\\`;

/**
 * A line of means, and under it a line of their intervals.
 * @param {Measure[]} measures
 * @param {VariantSummary} entry
 */
function variantRows(measures, { variant, measures: estimates }) {
  const means = measures.map((each) => {
    // The heading has the unit.
    const text = valueText(each, estimates[each.key].mean);
    return each.unit ? text.replace(each.unit, "").trim() : text;
  });
  const first = row([variant, ...means].map(escapeLatex));
  const intervals = measures.map((each) => escapeLatex(intervalText(each, estimates[each.key])));
  if (!intervals.some(Boolean)) return [first];
  const second = row(["", ...intervals.map((text) => text && `{\\scriptsize ${text}}`)]);
  return [`${first}[-0.8ex]`, `${second}[0.5ex]`];
}

/**
 * A `tabular` for the booktabs package, to go inside a paper's own `table`.
 * @param {ReportHead} report
 * @param {import("./choice.js").PaperOptions} [options]
 */
export function reportLatex(report, options = {}) {
  const measures = chooseMeasures(report, options, COLUMNS);
  const sections = chooseSections(report, options);
  const body = sections.flatMap(({ title, comparison }) => {
    const name = `\\multicolumn{${measures.length + 1}}{l}{\\textit{${escapeLatex(title)}}}`;
    const rows = comparison.summary.flatMap((entry) => variantRows(measures, entry));
    return ["\\midrule", ...(sections.length > 1 ? [row([name])] : []), ...rows];
  });
  const part = report.complete && !report.shard ? [] : ["% Not all trials were played."];
  return [
    `% Means over ${countText(report.spec.seeds.length, "seed")}, above their 95% intervals.`,
    ...part,
    "% It needs \\usepackage{booktabs}.",
    `\\begin{tabular}{l${"r".repeat(measures.length)}}`,
    "\\toprule",
    row(["Variant", ...measures.map(titleText)].map(escapeLatex)),
    ...body,
    "\\bottomrule",
    "\\end{tabular}\n",
  ].join("\n");
}
