// What `fgc run` says: its controllers' help, its progress and its summary.

import {
  DEFAULT_CONTROLLER,
  describeParameter,
  getController,
  listControllers,
  resolveController,
} from "../../controllers/index.js";
import { listEvaluationMetrics } from "../../web/experiments/metrics.js";
import { columns } from "./help.js";
import { counted, printable } from "./terminal.js";

/** @import { Episode } from "../../web/experiments/episode.js" */

const OUTCOMES = {
  goal: "Goal met",
  death: "Died",
  limit: "Goal not met",
  unfinished: "Interrupted",
};

/**
 * Lists the controllers, and one controller's settings with their values for a scene.
 * @param {string | undefined} chosen
 * @param {import("../../wasm/description.js").Description} [description]
 */
export function settingsHelp(chosen, description) {
  const resolved = description && resolveController(description, { algorithm: chosen });
  const { id, parameters } = getController(resolved?.algorithm ?? chosen ?? DEFAULT_CONTROLLER);
  const controllers = listControllers().map((each) => [each.id, each.help ?? each.label]);
  const settings = Object.entries(parameters).map(([key, parameter]) => [
    `${key}=${resolved?.settings[key] ?? parameter.default}`,
    `${parameter.help ?? `${parameter.label}.`} Takes ${describeParameter(parameter)}.`,
  ]);
  const values = resolved ? "as this scene recommends" : "before a scene's recommendations";
  const sections = [
    `Metrics for --goal: ${listEvaluationMetrics().join(", ")}.`,
    columns("Controllers", controllers),
    columns(`Settings of ${id} for --set, ${values}`, settings),
  ];
  return printable(sections.join("\n\n"));
}

/** @param {number} value */
const rounded = (value) => String(Number(value.toFixed(2)));

/** @param {Episode} episode */
function standing({ goal, score }) {
  return `${goal.metric} ${rounded(score)} of ${goal.target}`;
}

/** @param {Episode} episode */
export function progressLine(episode) {
  return `frame ${episode.statistics.frames} of ${episode.maxFrames}, ${standing(episode)}`;
}

/** @param {Episode} episode */
export function summary(episode) {
  const { engine, planner, statistics } = episode;
  const { frames, reward, wallFrames, decisions, simulatorFrames, planningMs } = statistics;
  const { name, physics } = engine.description.scene;
  const { death } = engine.world(0);
  const seconds = frames * physics.dt;
  const percent = (100 * planningMs) / 1000 / seconds;
  const share = frames > 0 ? `, ${percent.toFixed(1)}% of the simulated time` : "";
  const heading =
    `${OUTCOMES[episode.outcome]}${death ? ` (${death.cause}, body ${death.body})` : ""} ` +
    `after ${counted(frames, "frame")} (${rounded(seconds)} s)`;
  const rows = [
    ["scene", `${name || "unnamed"}, seed ${engine.seed}`],
    ["controller", getController(planner.id).label],
    ["goal", standing(episode)],
    ["reward", rounded(reward)],
    ["on a wall", counted(wallFrames, "frame")],
    ["search", `${counted(decisions, "decision")}, ${counted(simulatorFrames, "simulated frame")}`],
    ["planning", `${rounded(planningMs / 1000)} s${share}`],
    ["hash", engine.hash(0)],
  ];
  return printable(columns(heading, rows));
}
