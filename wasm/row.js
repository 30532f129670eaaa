// Reads the words of a row by the names that a scene's description gives them.

/** @import { Description, RowPart } from "./description.js" */

/**
 * @param {RowPart} part
 * @param {number} item
 * @returns {number} The place in a row of the item's first word.
 */
export function itemStart({ start, fields }, item) {
  return start + item * fields.length;
}

/**
 * @param {Uint32Array} row
 * @returns {{ int: Int32Array, float: Float32Array }} Its words, as each type of field sees them.
 */
export function typedWords({ buffer, byteOffset, length }) {
  return {
    int: new Int32Array(buffer, byteOffset, length),
    float: new Float32Array(buffer, byteOffset, length),
  };
}

/**
 * The items of one part of a row, each with its fields by name. None if the scene lacks the part.
 * @param {Description} description
 * @param {Uint32Array} row
 * @param {string} name
 * @returns {Record<string, number>[]}
 */
export function readPart(description, row, name) {
  const part = description.row.parts[name];
  const words = typedWords(row);
  const items = [];
  for (let item = 0; item < (part?.count ?? 0); item++) {
    /** @type {Record<string, number>} */
    const values = {};
    let word = itemStart(part, item);
    for (const field of part.fields) {
      values[field.name] = words[field.type][word++];
    }
    items.push(values);
  }
  return items;
}
