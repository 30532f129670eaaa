// A report's figures and findings in words, alike in the terminal, the page and the HTML file.

import { PROBLEM_GOAL } from "../scene/own-metrics.js";
import { playingOrder } from "./grid.js";
import { LEAST_TELLING_SEEDS } from "./report/statistics.js";
import { DEFAULT_SEED_COUNT } from "./specification.js";

/**
 * @import { Measure } from "./measures.js"
 * @import { Comparison, Difference, Estimate, Experiment, Task, TrialResult } from "./types.js"
 */

/** Spending this share of the budget, or more, passes for spending it all. */
const FAIR_SHARE = 0.8;
const MOST_NAMED = 4;

const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const series = new Intl.ListFormat("en-GB");

/** Three significant digits, or the whole part if that is longer. @param {number} value */
export function numberText(value) {
  const size = Math.abs(value);
  const format = size >= 1e5 ? compact : size >= 100 ? whole : digits;
  return format.format(size < 1e-9 ? 0 : value).replace("-", "−");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function countText(count, noun) {
  return `${whole.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {Measure} measure
 * @param {number} value
 */
function bareText({ unit }, value) {
  return numberText(unit === "%" ? Math.round(value * 100) : value);
}

/**
 * @param {Measure} measure
 * @param {number | null} value
 */
export function valueText(measure, value) {
  if (value === null) return "–";
  const { unit } = measure;
  return `${bareText(measure, value)}${unit === "%" ? unit : unit ? ` ${unit}` : ""}`;
}

/**
 * @param {Measure} measure
 * @param {Estimate} estimate
 */
export function intervalText(measure, { interval }) {
  return interval?.map((end) => bareText(measure, end)).join(" to ") ?? "";
}

/** @param {number} seconds */
function durationText(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** @param {Task} task */
export function goalText({ goal, maxFrames }) {
  const isOwn = goal.metric === PROBLEM_GOAL.metric && goal.target === PROBLEM_GOAL.target;
  const aim = isOwn ? "solve the problem" : `${goal.metric} ≥ ${numberText(goal.target)}`;
  return `${aim} within ${countText(maxFrames, "frame")}`;
}

/** @param {TrialResult} result */
export function outcomeText({ outcome, failure, seconds, error }) {
  if (failure) return `Failed (${failure}) after ${numberText(seconds ?? 0)} s`;
  if (outcome === "error") return `Error: ${error}`;
  const verb = { goal: "Goal met in", death: "Died after", limit: "Goal not met in" }[outcome];
  return `${verb} ${numberText(seconds ?? 0)} s`;
}

/** The size of an experiment, and what it does to keep its trials honest. @param {Experiment} experiment */
export function designText({ scenes, variants, spec }) {
  const { position = 0, angle = 0 } = spec.jitter ?? {};
  const { parameters: planned, ...scales } = spec.mismatch ?? {};
  const values = (/** @type {object} */ parameters = {}) =>
    Object.entries(parameters).map(([name, value]) => `${name} = ${[value].flat().join(" or ")}`);
  const factors = [
    ...Object.entries(scales).map(([key, by]) => `${key} × ${by}`),
    ...values(planned),
  ];
  const size = [
    countText(scenes.length, "scene"),
    countText(variants.length, "variant"),
    countText(spec.seeds.length, "seed"),
  ];
  const budgets = [spec.budget].flat().map((each) => (each ? numberText(each) : "none"));
  const isForked = scenes.some(({ fork }) => fork);
  return [
    size.join(" × "),
    ...values(spec.parameters),
    isForked && "from a forked world",
    spec.budget && `${spec.fit ? "fitted to" : "capped at"} a budget of ${budgets.join(" or ")}`,
    !isForked && position + angle > 0 && `start jitter ${position} m and ${angle} rad`,
    spec.blind && "blind rollouts",
    factors.length > 0 && `planning with ${series.format(factors)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * Says which of two variants did better at the task, or that the data cannot tell.
 * @param {Difference} difference
 * @returns {{ text: string, distinct: boolean }}
 */
export function verdictOf({ variant, baseline, measures }) {
  const { success, cappedSeconds, progress } = measures;
  const findings = [
    { ...success, sign: 1, scale: 100, claim: "succeeds more often than", unit: "points" },
    { ...cappedSeconds, sign: -1, scale: 1, claim: "is faster than", unit: "s" },
    { ...progress, sign: 1, scale: 100, claim: "gets further than", unit: "points" },
  ];
  const found = findings.find(({ distinct }) => distinct);
  if (!found?.mean || !found.interval) {
    const doubt = `The data cannot tell ${baseline} and ${variant} apart`;
    const basis = countText(success.count, "pair");
    const text =
      success.count < LEAST_TELLING_SEEDS
        ? `${doubt}: with ${basis} of trials, no difference can show, however large.`
        : `${doubt} on success, time or progress (${basis} of trials).`;
    return { text, distinct: false };
  }
  const { mean, interval, sign, scale, claim, unit } = found;
  const [winner, loser] = mean * sign > 0 ? [variant, baseline] : [baseline, variant];
  const ends = interval.map((end) => Math.abs(end) * scale).sort((a, b) => a - b);
  const range = ends.map(numberText).join(" to ");
  const margin = `by ${numberText(Math.abs(mean) * scale)} ${unit} (${range})`;
  return { text: `${winner} ${claim} ${loser}, ${margin}.`, distinct: true };
}

/** @param {string[]} names */
function someOf(names) {
  const rest = names.length - MOST_NAMED;
  return series.format(rest > 0 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names);
}

/** @param {Comparison} comparison */
const spendingIn = ({ summary }) => summary.map(({ measures }) => measures.spent.mean ?? 0);

/**
 * The share of its budget that each variant spent on each scene. A mean over the scenes would hide
 * one that is unfair.
 * @param {Experiment} experiment
 * @param {Comparison[]} perScene
 */
function budgetShares({ variants, scenes }, perScene) {
  return perScene.map(spendingIn).flatMap((spending, scene) => {
    const where = scenes.length > 1 ? ` on ${scenes[scene].name}` : "";
    return variants.flatMap(({ name, fit, budget }, at) =>
      budget && spending[at] > 0 ? { name: name + where, fit, share: spending[at] / budget } : [],
    );
  });
}

/** @param {ReturnType<typeof budgetShares>} shares */
function budgetNotes(shares) {
  const under = shares.filter(({ share }) => share < FAIR_SHARE);
  const over = shares.filter(({ share }) => share > 1 / FAIR_SHARE);
  const [frugal, lavish] = [under, over].map((list) => someOf(list.map(({ name }) => name)));
  const advice = under.every(({ fit }) => fit)
    ? "Set walkers by hand, with fit off, to use the rest."
    : 'More walkers would use the rest, and "fit" scales them to it.';
  return [
    under.length > 0 &&
      `${frugal} spent under ${FAIR_SHARE * 100}% of the budget, which only caps a search. ${advice}`,
    over.length > 0 &&
      `${lavish} spent over ${100 / FAIR_SHARE}% of the budget: a decision is paid in advance, and the trials ended before that was made up.`,
  ];
}

/**
 * @param {Experiment} experiment
 * @param {Comparison} comparison
 */
function computeNote({ variants }, comparison) {
  const searching = spendingIn(comparison).filter((spent, at) => spent > 0 && !variants[at].budget);
  const ratio = Math.max(...searching) / Math.min(...searching);
  return (
    ratio > 1 / FAIR_SHARE &&
    `Compute is not equal: one variant simulated ${numberText(ratio)} times as much as another for each frame. A budget with "fit" makes it equal.`
  );
}

/** @param {number} seeds */
function seedsNote(seeds) {
  const advice = `Run a benchmark with ${DEFAULT_SEED_COUNT} seeds or more.`;
  if (seeds === 1) return `One seed gives an example, and cannot tell variants apart. ${advice}`;
  if (seeds < LEAST_TELLING_SEEDS) {
    return `With only ${seeds} seeds no difference can show, however large: that takes ${LEAST_TELLING_SEEDS}. ${advice}`;
  }
  return (
    seeds < DEFAULT_SEED_COUNT && `With only ${seeds} seeds, only large differences show. ${advice}`
  );
}

/**
 * What a reader should know before believing the figures.
 * @param {Experiment} experiment
 * @param {Comparison & { perScene: Comparison[] }} comparison
 * @param {{ played: number, firstError: string | null, warned: number, firstWarning: string | null }} tally
 * @returns {string[]}
 */
export function notesOn(experiment, comparison, { played, firstError, warned, firstWarning }) {
  const { shard, spec, scenes } = experiment;
  const planned = playingOrder(experiment).length;
  const errors = comparison.summary.reduce((sum, each) => sum + each.errors, 0);
  const pairs = comparison.differences.length;
  const notes = [
    shard && `This is shard ${shard.index} of ${shard.count}. Merge them all before comparing.`,
    played < planned && `Only ${whole.format(played)} of ${countText(planned, "trial")} finished.`,
    seedsNote(
      shard || played === 0 ? spec.seeds.length : Math.ceil((spec.seeds.length * played) / planned),
    ),
    scenes.some(({ fork }) => fork) &&
      "The trials start from one chosen world, which says little about other starts.",
    errors > 0 &&
      `${countText(errors, "trial")} ended in an error: a failure, timed at the limit and left out of the other means. The first: ${firstError}`,
    warned > 0 && `${countText(warned, "trial")} had a warning. The first: ${firstWarning}`,
    ...budgetNotes(budgetShares(experiment, comparison.perScene)),
    computeNote(experiment, comparison),
    pairs > 3 &&
      `There are ${pairs} comparisons. Between equal variants, up to 1 in 20 on each measure looks distinct by chance.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

/** @param {Experiment} experiment */
export function titleOf({ spec, scenes }) {
  const where = scenes.length === 1 ? scenes[0].name : countText(scenes.length, "scene");
  return spec.name ?? `Experiment on ${where}`;
}

/** @param {{ done: number, total: number, secondsLeft: number | null }} progress */
export function progressText({ done, total, secondsLeft }) {
  const left = secondsLeft ? `, about ${durationText(secondsLeft)} left` : "";
  return `${whole.format(done)} of ${countText(total, "trial")}${left}`;
}

/**
 * Why an earlier report's trials may not come out the same now; "" when they must.
 * @param {Pick<Experiment, "packageVersion" | "physicsVersion" | "plannerVersion">} then
 * @param {Pick<Experiment, "packageVersion" | "physicsVersion" | "plannerVersion">} now
 */
export function driftText(then, now) {
  const [before, after] = [then, now].map(
    (each) =>
      `FGC Lab ${each.packageVersion} with physics version ${each.physicsVersion} ` +
      `and planner version ${each.plannerVersion}`,
  );
  return before === after
    ? ""
    : `The report was made by ${before}, and this is ${after}. Trials may differ.`;
}
