/** Which controller plays a run, and with what settings. */

/** @import { Recording } from "./recording.js" */
/** @import { Choice } from "./types.js" */

const CHANGED = "Controller changed: ";

/**
 * @param {Choice} a
 * @param {Choice} b
 */
export function sameChoice(a, b) {
  const names = Object.keys({ ...a.settings, ...b.settings });
  return a.algorithm === b.algorithm && names.every((key) => a.settings[key] === b.settings[key]);
}

/**
 * The one in force at a recording's end. Older files name a new controller in the label alone, and
 * its settings are then empty.
 * @param {Recording} recording
 * @returns {Choice}
 */
export function lastChoice({ events, head }) {
  for (const { kind, label, choice } of events.reverse()) {
    if (choice) return choice;
    if (kind === "segment" && label.startsWith(CHANGED)) {
      return { algorithm: label.slice(CHANGED.length), settings: {} };
    }
  }
  return { algorithm: head.info.controller, settings: head.info.settings };
}

/**
 * Notes who plays from the next frame on, if that is news.
 * @param {Recording} recording
 * @param {Choice} choice
 */
export function recordChoice(recording, { algorithm, settings }) {
  const choice = { algorithm, settings };
  const last = lastChoice(recording);
  if (sameChoice(choice, last)) return;
  if (recording.length === 1) {
    recording.amend({ info: { ...recording.head.info, controller: algorithm, settings } });
    return;
  }
  const label = algorithm === last.algorithm ? "Planner settings changed" : CHANGED + algorithm;
  recording.addEvent({ kind: "segment", label, choice });
}
