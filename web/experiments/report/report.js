// Makes a report from an experiment's trials, and writes it as JSON.

import { sceneText } from "../../scene/document.js";
import { playingOrder } from "../grid.js";
import { notesOn } from "../wording.js";
import { TrialTable } from "./summary.js";

/** @import { Experiment, Report, TrialResult } from "../types.js" */

export const REPORT_FORMAT = "fgc-lab-report";
export const REPORT_VERSION = 2;

/**
 * The experiment alone, out of a report.
 * @param {Experiment} report
 * @returns {Experiment}
 */
export function experimentOf(report) {
  const { packageVersion, physicsVersion, plannerVersion = 1 } = report;
  const { plugins, spec, scenes, variants, shard } = report;
  return { packageVersion, physicsVersion, plannerVersion, plugins, spec, scenes, variants, shard };
}

/**
 * @template {Iterable<TrialResult>} Results
 * @param {Experiment} experiment
 * @param {Results} results In grid order. They are read once here, and none is held.
 * @returns {Report<Results>}
 */
export function buildReport(experiment, results) {
  const table = new TrialTable(experiment);
  let firstError = null;
  let firstWarning = null;
  let warned = 0;
  for (const result of results) {
    table.add(result);
    firstError ??= result.error;
    firstWarning ??= result.warnings[0] ?? null;
    warned += Math.min(result.warnings.length, 1);
  }
  const { scenes } = experiment;
  const overall = table.compare([...scenes.keys()]);
  const perScene = scenes.map(({ name }, index) => ({
    scene: name,
    ...(scenes.length === 1 ? overall : table.compare([index])),
  }));
  const comparisons = { ...overall, perScene };
  const tally = { played: table.size, firstError, warned, firstWarning };
  return {
    format: REPORT_FORMAT,
    version: REPORT_VERSION,
    complete: table.size === playingOrder(experiment).length,
    notes: notesOn(experiment, comparisons, tally),
    ...experimentOf(experiment),
    ...comparisons,
    results,
  };
}

/**
 * The text of a report's file, in pieces. Each trial, scene and summary has a line to itself.
 * @param {Report<Iterable<TrialResult>>} report
 */
export function* reportJson(report) {
  let opening = "{";
  for (const [key, value] of Object.entries(report)) {
    yield `${opening}\n  ${JSON.stringify(key)}: `;
    opening = ",";
    if (typeof value === "object" && value !== null && Symbol.iterator in value) {
      const write = key === "scenes" ? sceneText : JSON.stringify;
      yield* listLines(/** @type {Iterable<unknown>} */ (value), write);
    } else {
      yield JSON.stringify(value);
    }
  }
  yield "\n}\n";
}

/**
 * @param {Iterable<unknown>} items
 * @param {(item: unknown) => string} write
 */
function* listLines(items, write) {
  let opening = "[";
  for (const item of items) {
    yield `${opening}\n    ${write(item)}`;
    opening = ",";
  }
  yield opening === "[" ? "[]" : "\n  ]";
}
