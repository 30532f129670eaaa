/** A run as a table, one line a frame: poses, actions and reward terms. */
import Papa from "papaparse";
import { decodeWorld } from "../../wasm/world.js";
import { eventsFromRecord } from "./event-log.js";
import { describeRun } from "./head.js";
import { shortest } from "./numbers.js";

/** @import { Recording } from "./recording.js" */
/** @import { RunEvent } from "./types.js" */

/** @param {(string | number)[][]} rows */
function lines(rows) {
  // Papa's own pattern misses a formula that has a line break in it.
  return `${Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@\t\r]/ })}\r\n`;
}

/**
 * The events of one chunk, from its record: the list in memory may have been thinned.
 * @param {Recording} recording
 * @param {number} first
 * @returns {Promise<RunEvent[]>}
 */
async function eventsOfChunk(recording, first) {
  const entry = recording.shelf.entry("EVTS", first);
  return entry ? eventsFromRecord(await recording.read(entry)) : [];
}

/**
 * The text of a CSV file, a chunk at a time.
 * @param {Recording} recording
 */
export async function* exportCsv(recording) {
  const { channels, terms, dt } = recording.head;
  const description = describeRun(recording.module, recording.head);
  const poseFields = description.row.parts.bodies.fields.filter(({ type }) => type === "float");
  const poses = description.scene.bodies.flatMap((_, body) =>
    poseFields.map(({ name }) => `body${body}_${name}`),
  );
  const rewards = ["reward", ...terms.map((term) => `reward_${term}`)];
  const counts = ["frame", "tick", "time", "decision", "cut", "dead"];
  yield lines([[...counts, ...poses, ...channels, ...rewards, "events"]]);

  recording.shelveTail();
  const markers = recording.events.filter(({ kind }) => kind === "marker");
  for await (const chunk of recording.chunks()) {
    const events = [...(await eventsOfChunk(recording, chunk.first)), ...markers];
    const rows = Array.from({ length: chunk.count }, (_, slot) => {
      const frame = chunk.frame(chunk.first + slot);
      const { tick, dead, bodies } = decodeWorld(description, frame.row);
      const reward = frame.terms.reduce((sum, term) => Math.fround(sum + term), 0);
      const time = Number((tick * dt).toFixed(6));
      const decision = frame.decision < 0 ? "" : frame.decision;
      const labels = events.filter((each) => each.frame === frame.index).map((each) => each.label);
      const values = [...bodies.flat(), ...frame.action, reward, ...frame.terms].map(shortest);
      const place = [frame.index, tick, time, decision, Number(frame.cut), Number(dead)];
      return [...place, ...values, labels.join("; ")];
    });
    yield lines(rows);
  }
}
