/** Pushing a body by hand, to see the planner recover. */
import { decodeWorld } from "../../../wasm/world.js";

/** @import { App } from "../panel.js" */

/** A drag gives the speed that would cover it in this long. */
const DRAG_SECONDS = 0.6;
/** In m/s. Enough to upset any plan, and no more. */
const FASTEST = 30;

/**
 * @param {App} app
 * @param {number} body
 * @param {number[]} velocity What to add to its own, in m/s, whatever its mass.
 */
export function shove(app, body, [x, y]) {
  const { run, cursor } = app.store.get();
  if (cursor !== null) {
    app.notify({ text: "A recorded frame cannot be shoved. Go back to live, or continue here." });
  } else if (run) {
    const { mass } = run.description.scene.bodies[body];
    app.command({ type: "shove", body, x: x * mass, y: y * mass });
  }
}

/**
 * @param {App} app
 * @param {number} body
 * @param {number[]} point Where the drag ended.
 */
export function shoveTowards(app, body, point) {
  const { run } = app.store.get();
  const pose = app.pose();
  if (!run || !pose) {
    return;
  }
  const [x, y] = decodeWorld(run.description, pose.row).bodies[body];
  const drag = [point[0] - x, point[1] - y];
  const perMetre = Math.min(1 / DRAG_SECONDS, FASTEST / Math.hypot(...drag));
  shove(app, body, [drag[0] * perMetre, drag[1] * perMetre]);
}
