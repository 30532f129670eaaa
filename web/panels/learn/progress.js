/** The head of the Learn tab: the invitation to start, or how the training stands. */
import { html, nothing } from "lit-html";
import { durationText, framesText, timeLeftText } from "../../learning/wording.js";
import { button, buttonRow, section } from "../forms.js";
import { count } from "../numbers.js";

/**
 * @import { Kept } from "../../learning/shelf.js"
 * @import { Trainings } from "../../learning/trainings.js"
 */

/**
 * @param {(() => unknown) | null} start Null while it is starting.
 * @param {unknown} options
 */
export function renderInvitation(start, options) {
  const startButton = button({
    id: "learn",
    label: start ? "Start learning" : "Starting…",
    icon: "sprout",
    kind: "primary",
    disabled: !start,
    onClick: () => start?.(),
  });
  return section("Learn a policy", [
    html`<p>
      A planner thinks ahead before every move. A <b>policy</b> practises first, and then acts at
      once. This one is a small neural network that starts out knowing nothing.
    </p>`,
    options,
    buttonRow(
      [startButton],
      "It practises on this computer, and you watch it improve in the view.",
    ),
  ]);
}

/**
 * @param {Kept} training
 * @param {Trainings["active"]} active Null unless this training is under way.
 * @param {() => unknown} toggle
 */
export function renderProgress({ progress, seconds }, active, toggle) {
  const [state, label, icon] = active
    ? ["Learning", "Pause", "pause"]
    : progress.done
      ? ["Finished", "Learn more", "plus"]
      : ["Paused", "Resume", "play"];
  const threads = active && `${active.threads} thread${active.threads > 1 ? "s" : ""}`;
  const pace = active?.speed
    ? `${count(active.speed)} frames a second on ${threads}`
    : `${durationText(seconds)} of training`;
  return html`<div class="learning-head">
      <div>
        <h2 id="learn-state" class=${active ? "under-way" : ""} role="status">${state}</h2>
        <p class="help">${pace}</p>
      </div>
      ${button({
        id: "learn",
        label,
        icon,
        kind: active || progress.done ? undefined : "primary",
        help: progress.done ? "Go on for as many frames again." : undefined,
        onClick: toggle,
      })}
    </div>
    <div class="learning-progress">
      <progress class="bar" aria-label="Frames practised" .value=${progress.frames / progress.totalFrames}></progress>
      <span id="learn-frames">${framesText(progress)}</span>
      <span>${active ? timeLeftText(progress, active.speed) : nothing}</span>
    </div>`;
}
