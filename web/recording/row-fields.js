/** Names for the words of a row (csrc/scene/layout.h), to say where two worlds differ. */
import { shortest } from "./numbers.js";

/** @import { Description } from "../../wasm/description.js" */

/**
 * @typedef {object} Difference
 * @property {number | null} body Null when the field belongs to no body.
 * @property {string} field
 * @property {number} recorded
 * @property {number} replayed
 */

export const POSE_FIELDS = ["x", "y", "vx", "vy", "angle", "omega"];

const HEADER = "tick random_low random_high gates pickups deliveries catches death".split(" ");
const FLOATS = [...POSE_FIELDS, "length", "load", "delivered", "value"];

/**
 * The parts of a row. Bodies come first, because a difference elsewhere mostly follows from theirs.
 * @param {Description["layout"]} layout
 */
function partsOf({ bodies, gates, tethers, pickups, auxiliary, storage, words }) {
  const loads = ["load", "returning", "delivered", "cycles"];
  return [
    { noun: "body", start: bodies, end: gates, fields: [...POSE_FIELDS, "flags"] },
    { noun: "vehicle", start: gates, end: tethers, fields: ["gates"] },
    { noun: "tether", start: tethers, end: pickups, fields: ["target", "length"] },
    { noun: "pickup", start: pickups, end: auxiliary, fields: ["x", "y", "cooldown"] },
    { noun: "plugin state", start: auxiliary, end: storage, fields: ["value"] },
    { noun: "vehicle", start: storage, end: words, fields: loads },
    { noun: "world", start: 0, end: bodies, fields: HEADER },
  ];
}

/**
 * @param {Uint32Array} row
 * @param {number} word
 * @param {string} field
 */
function valueAt(row, word, field) {
  const { buffer } = row.slice(word, word + 1);
  return FLOATS.includes(field) ? shortest(new Float32Array(buffer)[0]) : new Int32Array(buffer)[0];
}

/**
 * The first field in which two rows differ. Of unlike layouts, it compares what both have.
 * @param {{ row: Uint32Array, layout: Description["layout"] }} recorded
 * @param {{ row: Uint32Array, layout: Description["layout"] }} replayed
 * @returns {Difference | null}
 */
export function firstDifference(recorded, replayed) {
  const others = partsOf(replayed.layout);
  for (const [index, { noun, start, end, fields }] of partsOf(recorded.layout).entries()) {
    const other = others[index];
    const shared = Math.min(end - start, other.end - other.start);
    for (let offset = 0; offset < shared; offset++) {
      if (recorded.row[start + offset] === replayed.row[other.start + offset]) continue;
      const item = Math.floor(offset / fields.length);
      const name = fields[offset % fields.length];
      const owner = { body: "", world: "world " }[noun] ?? `${noun} ${item} `;
      return {
        body: noun === "body" ? item : null,
        field: owner + name,
        recorded: valueAt(recorded.row, start + offset, name),
        replayed: valueAt(replayed.row, other.start + offset, name),
      };
    }
  }
  return null;
}
