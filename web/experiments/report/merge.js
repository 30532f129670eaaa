// Joins the shards of one experiment, and refuses any set but the whole one.

import { messageOf } from "../../live/protocol.js";
import { formatPath, getAt } from "../../scene/paths.js";
import { playingOrder } from "../grid.js";
import { readTrials } from "./file.js";
import { buildReport } from "./report.js";

/** @import { Experiment, Report, TrialResult } from "../types.js" */

/** @typedef {{ name: string, experiment: Experiment, results: TrialResult[] }} Part */

const MOST_LISTED = 10;

/**
 * The first field in which two JSON values differ, whatever the order of their keys.
 * @param {unknown} a
 * @param {unknown} b
 * @param {(string | number)[]} [path]
 * @returns {string | null}
 */
export function firstDifference(a, b, path = []) {
  if (a === b) return null;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return formatPath(path);
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const step = Array.isArray(a) ? Number(key) : key;
    const found = firstDifference(getAt(a, [step]), getAt(b, [step]), [...path, step]);
    if (found !== null) return found;
  }
  return null;
}

/** A whole report is the only shard of one. @param {Part} part */
const shardOf = ({ experiment }) => experiment.shard ?? { index: 1, count: 1 };

/**
 * @param {Part} part
 * @param {Part} first
 */
function checkBelongs(part, first) {
  const [ours, theirs] = [part, first].map((each) => ({
    ...each.experiment,
    shard: { count: shardOf(each).count },
  }));
  const field = firstDifference(ours, theirs);
  if (field === null) return;
  throw new Error(`${part.name} is of another experiment than ${first.name}: ${field} differs.`);
}

/** @param {Part} part */
function checkFinished({ name, experiment, results }) {
  const own = playingOrder(experiment).sort();
  if (results.length < own.length) {
    throw new Error(`${name} is unfinished: it has ${results.length} of ${own.length} trials.`);
  }
  if (results.some(({ index }, place) => index !== own[place])) {
    throw new Error(`${name} has trials that are not its shard's.`);
  }
}

/** @param {Part[]} parts */
function checkEachOnce(parts) {
  const { count } = shardOf(parts[0]);
  /** @type {Map<number, string>} */
  const names = new Map();
  for (const part of parts) {
    const { index } = shardOf(part);
    const twin = names.get(index);
    if (twin) throw new Error(`Shard ${index}/${count} is repeated: ${twin} and ${part.name}.`);
    names.set(index, part.name);
  }
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((at) => !names.has(at));
  if (missing.length === 0) return;
  const listed = missing.slice(0, MOST_LISTED).map((index) => `${index}/${count}`);
  const rest = missing.length > MOST_LISTED ? ` and ${missing.length - MOST_LISTED} more` : "";
  throw new Error(`Shards are missing: ${listed.join(", ")}${rest}.`);
}

/**
 * @param {Iterable<unknown>} reports In any order: objects, JSON text or the bytes of files.
 * @param {string[]} [names] What to call each in an error.
 * @returns {Report}
 */
export function mergeReports(reports, names = []) {
  const parts = Array.from(reports, (report, index) => {
    const name = names[index] ?? `reports[${index}]`;
    try {
      return { name, ...readTrials(report) };
    } catch (cause) {
      throw new Error(`${name}: ${messageOf(cause)}`, { cause });
    }
  });
  if (parts.length === 0) throw new Error("There are no reports to merge.");
  for (const part of parts) checkBelongs(part, parts[0]);
  checkEachOnce(parts);
  parts.forEach(checkFinished);
  const results = parts.flatMap((part) => part.results).sort((a, b) => a.index - b.index);
  return buildReport({ ...parts[0].experiment, shard: null }, results);
}
