/**
 * Works out which column of a track file is which.
 * @import { Row } from "./number-table.js"
 * @typedef {"x" | "y" | "right" | "left" | "width"} Role `width` is the whole road's
 * @typedef {{ roles: Map<Role, number>, count: number }} Columns each role's index, and how many
 *   cells a row may have
 */

/** @type {Role[]} */
const USUAL_ORDER = ["x", "y", "right", "left"];

/** The words that give a heading its role; the first line to match wins. @type {[Role, string[]][]} */
const ROLE_WORDS = [
  ["x", ["x", "easting"]],
  ["y", ["y", "northing"]],
  ["right", ["right", "wr"]],
  ["left", ["left", "wl"]],
  ["width", ["width", "w"]],
];
const DEGREE_WORDS = ["lat", "latitude", "lon", "lng", "longitude"];
const OTHER_UNITS = ["mm", "cm", "km", "ft", "feet", "yd", "px"];

/** "# wTrRight_m" is w, tr, right and m. @param {string} heading */
function wordsOf(heading) {
  const spaced = heading.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return [...(spaced.match(/\p{L}+/gu) ?? [])];
}

/** @param {string} heading */
function roleOf(heading) {
  const words = wordsOf(heading);
  return ROLE_WORDS.find(([, names]) => names.some((name) => words.includes(name)))?.[0];
}

/**
 * @param {Row[]} preamble the rows above the numbers
 * @param {Row} firstRow
 * @returns {Columns}
 */
export function findColumns(preamble, firstRow) {
  const candidates = preamble
    .map(({ row, cells }) => ({
      row,
      cells: cells[0] === "#" && cells.length > firstRow.cells.length ? cells.slice(1) : cells,
    }))
    .filter(({ cells }) => cells.filter(Boolean).length >= 2);
  const header = candidates.findLast(({ cells }) =>
    ["x", "y"].every((role) => cells.some((cell) => roleOf(cell) === role)),
  );
  if (header) return namedColumns(header);
  const last = candidates.at(-1);
  if (last?.cells.some((cell) => wordsOf(cell).some((word) => DEGREE_WORDS.includes(word)))) {
    throw new Error(
      `Row ${last.row} names latitude or longitude. Convert the line to x and y in metres.`,
    );
  }
  return unnamedColumns(firstRow);
}

/**
 * @param {Row} header
 * @returns {Columns}
 */
function namedColumns({ row, cells }) {
  /** @type {Map<Role, number>} */
  const roles = new Map();
  for (const [index, heading] of cells.entries()) {
    const role = roleOf(heading);
    if (!role) continue;
    const rival = roles.get(role);
    if (rival !== undefined) {
      throw new Error(
        `Row ${row}: both "${cells[rival]}" and "${heading}" could be the ${role} column. Remove or rename one.`,
      );
    }
    if (wordsOf(heading).some((word) => OTHER_UNITS.includes(word))) {
      throw new Error(
        `Row ${row}: "${heading}" is not in metres. Convert it, or drop the unit from its name and give a scale.`,
      );
    }
    roles.set(role, index);
  }
  if (roles.has("left") !== roles.has("right")) {
    throw new Error(
      `Row ${row} names the width on one side only. Name a "right" and a "left" column, or one "width".`,
    );
  }
  if (roles.has("left")) roles.delete("width");
  return { roles, count: cells.length };
}

/**
 * @param {Row} firstRow
 * @returns {Columns}
 */
function unnamedColumns({ row, cells }) {
  // An empty first column is a spreadsheet's margin.
  const margin = cells.findIndex(Boolean);
  const count = cells.length - margin;
  if (count !== 2 && count !== 4) {
    throw new Error(
      `Row ${row} has ${count} values, and no header says which is which. Add one such as ` +
        '"x,y,right,left" or "x,y,width". Numbers with decimal commas need semicolons between them.',
    );
  }
  const roles = new Map(USUAL_ORDER.slice(0, count).map((role, index) => [role, margin + index]));
  return { roles, count: cells.length };
}
