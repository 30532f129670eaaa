/** Says where two worlds differ, by the names that their descriptions give the words of a row. */

import { shortest } from "../../wasm/numbers.js";
import { itemStart, typedWords } from "../../wasm/row.js";

/** @import { Description, RowPart } from "../../wasm/description.js" */

/**
 * @typedef {object} Difference
 * @property {number | null} body Null when the field belongs to no body.
 * @property {string} field
 * @property {number} recorded
 * @property {number} replayed
 */

/** @typedef {{ row: Uint32Array, description: Description }} DescribedRow */

/**
 * @param {string} name The part's.
 * @param {RowPart} part
 * @param {number} item
 * @param {string} field
 */
function placeOf(name, { noun, names }, item, field) {
  if (name === "bodies") return { body: item, field };
  const owner = name === "header" ? noun : `${noun} ${names?.[item] ?? item}`;
  return { body: null, field: `${owner} ${field}` };
}

/**
 * @param {string} name
 * @param {DescribedRow} recorded
 * @param {DescribedRow} replayed
 * @returns {Difference | null}
 */
function differenceInPart(name, recorded, replayed) {
  const part = recorded.description.row.parts[name];
  const other = replayed.description.row.parts[name];
  for (let item = 0; other && item < part.count; item++) {
    const match = part.names && other.names ? other.names.indexOf(part.names[item]) : item;
    if (match < 0 || match >= other.count) continue;
    for (const [offset, field] of part.fields.entries()) {
      const ours = itemStart(part, item) + offset;
      const theirs = itemStart(other, match) + offset;
      if (recorded.row[ours] === replayed.row[theirs]) continue;
      const shown = field.type === "float" ? shortest : Number;
      return {
        ...placeOf(name, part, item, field.name),
        recorded: shown(typedWords(recorded.row)[field.type][ours]),
        replayed: shown(typedWords(replayed.row)[field.type][theirs]),
      };
    }
  }
  return null;
}

/**
 * The first field in which two rows differ. Of unlike layouts, it compares what both have.
 * @param {DescribedRow} recorded
 * @param {DescribedRow} replayed
 * @returns {Difference | null}
 */
export function firstDifference(recorded, replayed) {
  // Causes come before what follows from them: joints, then bodies, and the header last.
  const [header, ...others] = Object.keys(recorded.description.row.parts);
  others.sort((a, b) => Number(b === "joints") - Number(a === "joints"));
  for (const name of [...others, header]) {
    const difference = differenceInPart(name, recorded, replayed);
    if (difference) return difference;
  }
  return null;
}
