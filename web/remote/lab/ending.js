// When a `step` or a `run` is over.

import { checkGoal } from "../../experiments/metrics.js";
import { judge } from "./observer.js";

/** @import { Goal } from "../../experiments/metrics.js" */
/** @import { Run } from "../../live/run.js" */

/**
 * Checks the conditions, and makes the question to ask before the first frame and after each.
 * @param {Run} run
 * @param {{ frames: number, tick?: number, goal?: Goal, until?: string }} conditions
 * @returns {() => "death" | "goal" | "until" | "tick" | "frames" | null} The first that holds.
 */
export function endingOf(run, { frames, tick, goal, until }) {
  const { engine } = run;
  if (goal) checkGoal(goal, "goal", engine.description);
  if (until) engine.evaluate(until);
  const last = run.frame + frames;
  return () => {
    if (run.dead) return "death";
    if (goal && judge(run, goal).met) return "goal";
    if (until && engine.evaluate(until)) return "until";
    if (tick !== undefined && engine.world(0).tick >= tick) return "tick";
    return run.frame >= last ? "frames" : null;
  };
}
