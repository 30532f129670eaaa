// What `fgc train` says: its settings, its progress, its learning curve and its summary.

import { describeParameter } from "../../../controllers/index.js";
import { framesText, timeLeftText } from "../../../web/learning/wording.js";
import { columns } from "../columns.js";
import { counted, printable } from "../terminal.js";

/**
 * @import { Parameters } from "../../../controllers/types.js"
 * @import { Curve, Learner } from "../../../web/learning/learner.js"
 * @typedef {{ scene: string, episodes: number, successes: number, reward: number }} Trial
 */

/** A cell filled by none to eight eighths. */
const BLOCKS = " ▁▂▃▄▅▆▇█";
const EIGHTHS = BLOCKS.length - 1;
const CHART = { width: 60, height: 8 };
const SPARKLINE = { width: 20, height: 1 };

/** @param {number} value */
const rounded = (value) => String(Number(value.toPrecision(4)));

/**
 * The mean score in each of at most `width` equal parts of the curve.
 * @param {Curve} curve
 * @param {number} width
 */
function binned(curve, width) {
  const length = Math.min(width, curve.length);
  const edge = (/** @type {number} */ bin) => Math.floor((bin * curve.length) / length);
  return Array.from({ length }, (_, bin) => {
    const points = curve.slice(edge(bin), edge(bin + 1));
    return points.reduce((sum, { score }) => sum + score, 0) / points.length;
  });
}

/**
 * The scores as bars, from the top line down. The lowest bar still shows.
 * @param {Curve} curve
 * @param {{ width: number, height: number }} size
 */
function bars(curve, { width, height }) {
  const scores = binned(curve, width);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const eighths = scores.map((score) => {
    return 1 + Math.round(((score - low) / (high - low || 1)) * (EIGHTHS * height - 1));
  });
  const lines = Array.from({ length: height }, (_, line) => {
    const beneath = EIGHTHS * (height - 1 - line);
    return eighths.map((bar) => BLOCKS[Math.max(0, Math.min(EIGHTHS, bar - beneath))]).join("");
  });
  return { lines, low, high };
}

/** @param {Curve} curve */
export function chart(curve) {
  if (curve.length < 2) return "";
  const { lines, low, high } = bars(curve, CHART);
  const labels = [rounded(high), ...Array(CHART.height - 2).fill(""), rounded(low)];
  const margin = Math.max(...labels.map(({ length }) => length)) + 2;
  return lines
    .map((line, index) => `${labels[index].padStart(margin)} │${line}`.trimEnd())
    .join("\n");
}

/** @param {Learner} learner */
export function progressLine({ progress, curve, speed }) {
  const score = `score ${rounded(progress.score)} ${bars(curve, SPARKLINE).lines[0]}`;
  return [framesText(progress), timeLeftText(progress, speed), score].filter(Boolean).join(", ");
}

/**
 * @param {Parameters} table
 * @param {boolean} forScene
 */
export function settingsHelp(table, forScene) {
  const rows = Object.entries(table).map(([key, parameter]) => [
    `${key}=${parameter.default}`,
    `${parameter.help} Takes ${describeParameter(parameter)}.`,
  ]);
  return columns(`Settings for --set${forScene ? ", with this scene's defaults" : ""}`, rows);
}

/** @param {Trial} trial */
function trialText({ scene, episodes, successes, reward }) {
  const goal = `goal met in ${successes} of ${counted(episodes, "episode")}`;
  return `${scene}: ${goal}, mean reward ${rounded(reward)}`;
}

/**
 * @param {Learner} learner
 * @param {string} heading
 * @param {Trial[]} trials
 */
export function summary({ progress, curve }, heading, trials) {
  const rows = [
    ["trained", `${framesText(progress)}, ${counted(progress.generation, "generation")}`],
    [
      "score",
      `${rounded(progress.score)} in training, of which reward ${rounded(progress.reward)}`,
    ],
    ...trials.map((trial, index) => [index === 0 ? "tried" : "", trialText(trial)]),
  ];
  const picture = chart(curve);
  const parts = [picture && `Score, over ${framesText({ ...progress, done: true })}:\n${picture}`];
  return printable([...parts, columns(heading, rows)].filter(Boolean).join("\n\n"));
}
