/** Run, Pause, Step and Restart, and the line that says how the run is going. */
import { html, nothing } from "lit-html";
import { button } from "../forms.js";
import { clockTime, UNKNOWN } from "../numbers.js";
import { backendText } from "../selectors.js";

/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */

/** @param {App} app */
export function toggleRunning(app) {
  const { status } = app.store.get();
  return app.command({ type: status?.running ? "pause" : "run" });
}

/** @param {State} state */
function activity({ status, cursor, frame, isRemote }) {
  if (!status) {
    return "Not running";
  }
  if (cursor !== null) {
    return "Replay";
  }
  if (status.dead) {
    return "Ended";
  }
  if (isRemote) {
    return "Remote";
  }
  if (status.running) {
    return status.driving ? "Driving" : "Running";
  }
  if (status.stepping || status.searching) {
    return "Thinking";
  }
  return frame === 0 ? "Ready" : "Paused";
}

/**
 * The decision that led to the frame on show, from 0 as in the CSV.
 * @param {App} app
 */
function decisionNumber(app) {
  const decision = app.pose()?.decision ?? -1;
  return decision < 0 ? UNKNOWN : decision;
}

/**
 * @param {App} app
 * @param {State} state
 */
export function renderTransport(app, state) {
  const { status, run, world, progress, isRemote } = state;
  const running = status?.running ?? false;
  const stuck = !status || status.dead || isRemote;
  const seconds = (world?.tick ?? 0) * (run?.description.scene.physics.dt ?? 0);
  const missed = html`<span id="missed">${status?.missedDeadlines} missed</span>`;
  return html`<div class="transport">
    <div class="buttons">
      ${button({
        id: "run",
        label: running ? "Pause" : "Run",
        icon: running ? "pause" : "play",
        kind: "primary",
        help: "Take decision after decision, or stop (Space).",
        disabled: stuck,
        onClick: () => toggleRunning(app),
      })}
      ${button({
        id: "step",
        label: "Step",
        icon: "step",
        help: "Take one decision and play it (N).",
        disabled: stuck,
        onClick: () => app.command({ type: "step" }),
      })}
      ${button({
        id: "restart",
        label: "Restart",
        icon: "restart",
        help: "Start again with the same scene, seed and settings (R).",
        disabled: isRemote,
        onClick: () => app.restart(),
      })}
    </div>
    <div class="search-progress" title="How much of the current search is done.">
      <span id="activity">${activity(state)}</span>
      <progress class="bar" id="search-progress" aria-label="Search progress" .value=${progress}></progress>
    </div>
    <p class="run-figures">
      <span id="time" title="Simulated time.">${clockTime(seconds)}</span>
      <span id="decisions" title="The decision that led to this frame, counted from 0.">Decision ${decisionNumber(app)}</span>
      ${status?.clock === "realtime" ? missed : nothing}
      <span id="backend" class="badge" title=${status?.backend?.reason || "The planner's back end."}>
        ${backendText(status?.backend)}
      </span>
    </p>
  </div>`;
}
