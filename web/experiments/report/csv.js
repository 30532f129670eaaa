// A report as tables for a spreadsheet: its trials, or its estimates.

import Papa from "papaparse";
import { TRIAL_NUMBERS } from "../trial.js";

/** @import { Report, ReportHead, TrialResult } from "../types.js" */

/** Tells a spreadsheet that the file is UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

/** Text that a spreadsheet would run as a formula, or turn into a number, a date or a truth value. */
const NOT_TEXT = /^\s*([=+\-@\t\r]|[\d.][\d\s.,:/%e+-]*$|(true|false)\s*$)/i;

/** @param {unknown[]} cells */
function line(cells) {
  return `${Papa.unparse([cells], { escapeFormulae: NOT_TEXT })}\r\n`;
}

/**
 * One line for each trial.
 * @param {Report<Iterable<TrialResult>>} report
 */
export function* trialsCsv({ spec, scenes, results }) {
  const place = ["index", "scene", "variant", "algorithm", "seed", "success", "outcome"];
  const keys = [...place, ...TRIAL_NUMBERS];
  const metrics = spec.metrics.map((metric) => `metrics.${metric}`);
  const own = scenes.some(({ document }) => "problem" in document) ? ["failure"] : [];
  yield BYTE_ORDER_MARK + line([...keys, ...metrics, "hash", "warnings", "error", ...own]);
  for (const result of results) {
    const cells = { ...result, success: Number(result.success) };
    yield line([
      ...keys.map((key) => Reflect.get(cells, key)),
      ...spec.metrics.map((metric) => result.metrics[metric]),
      result.hash,
      result.warnings.join(" "),
      result.error,
      ...own.map((key) => Reflect.get(result, key)),
    ]);
  }
}

/**
 * One line for each estimate. One with a baseline is a paired difference, and one with no scene is
 * over them all.
 * @param {ReportHead} report
 */
export function* summaryCsv(report) {
  const names = ["scene", "variant", "baseline", "measure"];
  yield BYTE_ORDER_MARK + line([...names, "count", "mean", "low", "high", "p"]);
  const overall = report.scenes.length > 1 ? [{ ...report, scene: "" }] : [];
  for (const { scene, summary, differences } of [...overall, ...report.perScene]) {
    for (const entry of [...summary, ...differences]) {
      const baseline = "baseline" in entry ? entry.baseline : "";
      for (const [key, estimate] of Object.entries(entry.measures)) {
        const { count, mean, interval } = estimate;
        const p = "p" in estimate ? estimate.p : null;
        const [low, high] = interval ?? [];
        yield line([scene, entry.variant, baseline, key, count, mean, low, high, p]);
      }
    }
  }
}
