// When a `step` or a `run` is over.

import { checkGoal } from "../../experiments/metrics.js";
import { judgeOf } from "./observer.js";

/** @import { Goal } from "../../experiments/metrics.js" */
/** @import { Run } from "../../live/run.js" */

/**
 * @param {Run["engine"]} engine
 * @param {string} formula
 */
function checkFormula(engine, formula) {
  try {
    engine.evaluate(formula);
  } catch (error) {
    throw Object.assign(Object(error), { message: `until: ${Object(error).message}` });
  }
}

/**
 * Checks the conditions, and makes the question to ask before the first frame and after each.
 * @param {Run} run
 * @param {{ frames: number, tick?: number, goal?: Goal, until?: string }} conditions
 * @returns {() => "death" | "goal" | "until" | "tick" | "frames" | null} The first that holds.
 */
export function endingOf(run, { frames, tick, goal, until }) {
  const { engine } = run;
  if (goal) checkGoal(goal, "goal", engine.description);
  if (until) checkFormula(engine, until);
  const judge = goal && judgeOf(run, goal);
  const last = run.frame + frames;
  return () => {
    if (run.dead) return "death";
    if (judge?.().met) return "goal";
    if (until && engine.evaluate(until)) return "until";
    if (tick !== undefined && engine.world(0).tick >= tick) return "tick";
    return run.frame >= last ? "frames" : null;
  };
}
