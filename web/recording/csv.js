/** A run as a table, one line a frame: poses, actions, reward terms, and what its scene adds. */
import Papa from "papaparse";
import { shortest } from "../../wasm/numbers.js";
import { readPart } from "../../wasm/row.js";
import { REWARD_TERMS } from "../../wasm/weights.js";
import { decodeWorld } from "../../wasm/world.js";
import { describeEdition } from "./editions.js";
import { eventsFromRecord } from "./event-log.js";

/** @import { Description } from "../../wasm/description.js" */
/** @import { World } from "../../wasm/world.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Edition, Frame, RunEvent } from "./types.js" */

/** @typedef {[name: string, read: (frame: Frame, world: World) => number]} Column */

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
 * Names such as body0_x, for the floats of one part of a row.
 * @param {Description} description
 * @param {string} name
 */
function floatsOf({ row }, name) {
  const { noun = "", count = 0, fields = [] } = row.parts[name] ?? {};
  const floats = fields.filter(({ type }) => type === "float");
  return Array.from({ length: count }, (_, item) =>
    floats.map((field) => ({ column: `${noun}${item}_${field.name}`, item, field: field.name })),
  ).flat();
}

/**
 * The columns that only some scenes have.
 * @param {Edition} edition
 * @param {Description} description
 * @returns {Map<Column[0], Column[1]>}
 */
function ownColumns({ terms, parameters }, description) {
  const { problem } = description;
  /** @type {Map<Column[0], Column[1]>} */
  const columns = new Map();
  for (const { column, item, field } of floatsOf(description, "joints")) {
    columns.set(column, ({ row }) => readPart(description, row, "joints")[item][field]);
  }
  for (const [index, name] of [...terms.entries()].slice(REWARD_TERMS.length)) {
    columns.set(`reward_${name}`, (frame) => frame.terms[index]);
  }
  for (const name of problem?.variables ?? []) {
    columns.set(`variable_${name}`, (_, world) => world.variables[name]);
  }
  for (const [index, name] of parameters.entries()) {
    columns.set(`parameter_${name}`, (frame) => frame.parameters[index]);
  }
  if (problem?.goal) columns.set("goal_met", (_, world) => Number(world.goalMet));
  return columns;
}

/**
 * The cells that every run has, before its events.
 * @param {Frame} frame
 * @param {World} world
 * @param {number} dt
 */
function commonCells({ index, decision, cut, action, terms }, { tick, dead, bodies }, dt) {
  const reward = terms.reduce((sum, term) => Math.fround(sum + term), 0);
  const values = [...bodies.flat(), ...action, reward, ...terms.subarray(0, REWARD_TERMS.length)];
  const time = Number((tick * dt).toFixed(6));
  const place = [index, tick, time, decision < 0 ? "" : decision, Number(cut), Number(dead)];
  return [...place, ...values.map(shortest)];
}

/**
 * The text of a CSV file, a chunk at a time. A cell is empty while the scene lacks its column.
 * @param {Recording} recording
 */
export async function* exportCsv(recording) {
  const { module, head, editions } = recording;
  const scenes = editions.list.map((edition) => {
    const description = describeEdition(module, edition, editions.actionDim);
    return { frame: edition.frame, description, columns: ownColumns(edition, description) };
  });
  const own = [...new Set(scenes.flatMap(({ columns }) => [...columns.keys()]))];
  const poses = floatsOf(scenes[0].description, "bodies").map(({ column }) => column);
  const rewards = ["reward", ...REWARD_TERMS.map((term) => `reward_${term}`)];
  const counts = ["frame", "tick", "time", "decision", "cut", "dead"];
  yield lines([[...counts, ...poses, ...head.channels, ...rewards, "events", ...own]]);

  recording.shelveTail();
  const markers = recording.events.filter(({ kind }) => kind === "marker");
  for await (const chunk of recording.chunks()) {
    const events = [...(await eventsOfChunk(recording, chunk.first)), ...markers];
    const rows = Array.from({ length: chunk.count }, (_, slot) => {
      const frame = chunk.frame(chunk.first + slot);
      const scene = scenes.findLast((each) => each.frame <= frame.index) ?? scenes[0];
      const world = decodeWorld(scene.description, frame.row);
      const labels = events.filter((each) => each.frame === frame.index).map((each) => each.label);
      const ownCells = own.map((name) => {
        const read = scene.columns.get(name);
        return read ? shortest(read(frame, world)) : "";
      });
      return [...commonCells(frame, world, head.dt), labels.join("; "), ...ownCells];
    });
    yield lines(rows);
  }
}
