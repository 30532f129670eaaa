/** How a recorded run stood: what it takes to show a frame's search, or to go on from the end. */
import { CHUNK_FRAMES } from "../../wasm/formats.js";
import { byName } from "./editions.js";

/** @import { Recording } from "./recording.js" */

/**
 * The number that the run's next decision takes. Cuts and driving by hand have none.
 * @param {Recording} recording
 */
export async function nextDecision(recording) {
  for (let frame = recording.length - 1; frame >= 0; frame -= CHUNK_FRAMES) {
    const { decisions, count } = await recording.chunk(frame);
    const latest = Math.max(...decisions.subarray(0, count));
    if (latest >= 0) return latest + 1;
  }
  return 0;
}

/**
 * The reward weights at the last frame. Every change of them begins a segment.
 * @param {Recording} recording
 */
export async function lastWeights(recording) {
  const { frame: start, terms, weights } = recording.editions.last;
  for (const { frame } of lastSegments(recording)) {
    const last = (await recording.chunk(frame)).weights.findLast(([at]) => at < recording.length);
    if (last && last[0] > start) return byName(terms, last.slice(1));
  }
  return byName(terms, weights);
}

/** @param {Recording} recording Those of its last frame, if it has hints. */
export function lastHintWeights(recording) {
  return lastSegments(recording).find(({ hintWeights }) => hintWeights)?.hintWeights;
}

/** @param {Recording} recording Its segments since the last edit, the latest first. */
function lastSegments({ events, editions }) {
  const start = editions.last.frame;
  return events.filter(({ kind, frame }) => kind === "segment" && frame >= start).reverse();
}

/**
 * The decision that begins at a frame, or else is being played there, if its tree is kept.
 * @param {Recording} recording
 * @param {number} index
 */
export async function decisionAt(recording, index) {
  const { decision } = await recording.frame(index);
  for (let frame = index; ; frame--) {
    const entry = recording.shelf.entry("TREE", frame);
    if (entry) return { frame, decision: entry.count };
    if (decision < 0 || frame === 0) return null;
    if ((await recording.frame(frame)).decision !== decision) return null;
  }
}
