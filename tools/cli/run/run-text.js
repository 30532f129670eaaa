// What `fgc run` says: its controllers' help, its progress and its summary.

import {
  DEFAULT_CONTROLLER,
  describeParameter,
  getController,
  listControllers,
  resolveController,
} from "../../../controllers/index.js";
import { shownSetting } from "../../../controllers/policy-setting.js";
import { listEvaluationMetrics, listOwnMetrics } from "../../../web/experiments/metrics.js";
import { PROBLEM_GOAL } from "../../../web/scene/own-metrics.js";
import { columns } from "../columns.js";
import { counted, printable } from "../terminal.js";

/** @import { Episode } from "../../../web/experiments/episode.js" */

const OUTCOMES = {
  goal: "Goal met",
  death: "Died",
  limit: "Goal not met",
  unfinished: "Interrupted",
};

/** @param {import("../../../controllers/types.js").Parameter} parameter */
function accepted(parameter) {
  return parameter.type === "policy" ? "a file's path" : describeParameter(parameter);
}

/**
 * Lists the controllers, and one controller's settings with their values for a scene.
 * @param {string | undefined} chosen
 * @param {import("../../../wasm/description.js").Description} [description]
 */
export function settingsHelp(chosen, description) {
  const resolved = description && resolveController(description, { algorithm: chosen });
  const { id, parameters } = getController(resolved?.algorithm ?? chosen ?? DEFAULT_CONTROLLER);
  const controllers = listControllers().map((each) => [each.id, each.help ?? each.label]);
  const settings = Object.entries(parameters).map(([key, parameter]) => [
    `${key}=${shownSetting(resolved?.settings[key] ?? parameter.default)}`,
    `${parameter.help ?? `${parameter.label}.`} Takes ${accepted(parameter)}.`,
  ]);
  const values = resolved ? "as this scene recommends" : "before a scene's recommendations";
  const metrics = [...listEvaluationMetrics(), ...(description ? listOwnMetrics(description) : [])];
  const declared =
    description?.problem?.parameters.map(({ name, value }) => `${name}=${value}`) ?? [];
  const sections = [
    `Metrics for --goal: ${metrics.join(", ")}.`,
    ...(declared.length > 0 ? [`Parameters for --parameter: ${declared.join(", ")}.`] : []),
    columns("Controllers", controllers),
    columns(`Settings of ${id} for --set, ${values}`, settings),
  ];
  return printable(sections.join("\n\n"));
}

/** @param {number} value */
const rounded = (value) => String(Number(value.toFixed(2)));

/** @param {Episode} episode */
function standing({ goal, score, engine }) {
  if (goal.metric === PROBLEM_GOAL.metric && engine.description.problem?.goal) {
    const { goalMet, goalProgress } = engine.world(0);
    if (goalMet) return "met";
    const held = Math.floor(100 * goalProgress);
    return held > 0 ? `not met, held for ${held}% of its time` : "not met";
  }
  return `${goal.metric} ${rounded(score)} of ${goal.target}`;
}

/** @param {Episode} episode */
export function progressLine(episode) {
  return `frame ${episode.statistics.frames} of ${episode.maxFrames}, ${standing(episode)}`;
}

/** @param {Episode} episode */
function outcomeText({ outcome, engine }) {
  const { cause, body, name } = engine.world(0).death ?? {};
  if (cause === "failed") return `Failed (${name})`;
  if (cause === "formula") return `Died (the formula "${name}" was not finite)`;
  return OUTCOMES[outcome] + (cause ? ` (${cause}, body ${body})` : "");
}

/**
 * A line of the summary, unless there is nothing to list.
 * @param {string} label
 * @param {Record<string, number>} values
 */
function listed(label, values) {
  const pairs = Object.entries(values).map(
    ([name, value]) => `${name} ${Number(value.toPrecision(6))}`,
  );
  return pairs.length > 0 ? [[label, pairs.join(", ")]] : [];
}

/** @param {Episode} episode */
export function summary(episode) {
  const { engine, planner, statistics } = episode;
  const { frames, reward, wallFrames, decisions, simulatorFrames, planningMs } = statistics;
  const { name, physics } = engine.description.scene;
  const seconds = frames * physics.dt;
  const percent = (100 * planningMs) / 1000 / seconds;
  const share = frames > 0 ? `, ${percent.toFixed(1)}% of the simulated time` : "";
  const heading = `${outcomeText(episode)} after ${counted(frames, "frame")} (${rounded(seconds)} s)`;
  const rows = [
    ["scene", `${name || "unnamed"}, seed ${engine.seed}`],
    ...listed("parameters", engine.parameters),
    ["controller", getController(planner.id).label],
    ...(planner.settings.policy ? [["policy", String(shownSetting(planner.settings.policy))]] : []),
    ["goal", standing(episode)],
    ["reward", rounded(reward)],
    ...listed("variables", engine.world(0).variables),
    ["on a wall", counted(wallFrames, "frame")],
    ["search", `${counted(decisions, "decision")}, ${counted(simulatorFrames, "simulated frame")}`],
    ["planning", `${rounded(planningMs / 1000)} s${share}`],
    ["hash", engine.hash(0)],
  ];
  return printable(columns(heading, rows));
}
