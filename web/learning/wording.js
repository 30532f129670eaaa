/** A training's figures in words, the same in the page and in the terminal. */

/** @import { Progress } from "./learner.js" */

/** A scene's title may be of any length, and the engine refuses a policy with a very long name. */
const LONGEST_TITLE = 100;

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Such as "12.5M of 200M frames". @param {Progress} progress */
export function framesText({ frames, totalFrames, done }) {
  return `${compact.format(frames)}${done ? "" : ` of ${compact.format(totalFrames)}`} frames`;
}

/** Such as "40 s", "3 min" or "1 h 5 min". @param {number} seconds */
export function durationText(seconds) {
  if (seconds < 99.5) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * @param {Progress} progress
 * @param {number} speed Frames a second; 0 while it is unknown.
 */
export function timeLeftText({ frames, totalFrames, done }, speed) {
  return speed > 0 && !done ? `${durationText((totalFrames - frames) / speed)} left` : "";
}

/**
 * What a policy is called.
 * @param {string} first The name of its first scene.
 * @param {number} scenes How many it is trained on.
 */
export function policyName(first, scenes) {
  const letters = [...(first || "Unnamed scene")];
  const title = letters.slice(0, LONGEST_TITLE).join("");
  const more = scenes > 1 ? ` and ${scenes - 1} more` : "";
  return title + (letters.length > LONGEST_TITLE ? "…" : "") + more;
}
