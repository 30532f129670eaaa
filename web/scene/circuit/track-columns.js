/**
 * Works out which column of a track file is which.
 * @import { Row } from "./number-table.js"
 * @import { Role } from "./track-headings.js"
 * @typedef {object} Columns
 * @property {Map<Role, number>} roles each role's index
 * @property {number} count how many cells a row may have
 * @property {Row} [unread] a header that does not say which width is on which side
 */
import {
  declaresOtherUnit,
  namesDegrees,
  namesOtherUnit,
  readHeading,
  wordsOf,
} from "./track-headings.js";

/** @type {Role[]} */
const USUAL_ORDER = ["x", "y", "right", "left"];
/** The ways to give a road's width. Of two that are as plainly named, the earlier wins. @type {Role[][]} */
const WIDTH_FORMS = [["right", "left"], ["width"], ["half"]];

/**
 * @param {Row[]} preamble the rows above the numbers
 * @param {Row} firstRow
 * @returns {Columns}
 */
export function findColumns(preamble, firstRow) {
  const lines = preamble.map(({ row, cells }) => ({
    row,
    cells: cells[0] === "#" && cells.length > firstRow.cells.length ? cells.slice(1) : cells,
  }));
  const candidates = lines.filter(({ cells }) => cells.filter(Boolean).length >= 2);
  const header = candidates.findLast(({ cells }) =>
    ["x", "y"].every((role) => cells.some((cell) => readHeading(cell)?.role === role)),
  );
  const fitting = candidates.filter(({ cells }) => cells.length === firstRow.cells.length);
  const degrees = [...fitting, ...candidates.slice(-1)].find(({ cells }) =>
    cells.some(namesDegrees),
  );
  if (degrees && !header) {
    throw new Error(
      `Row ${degrees.row} names latitude or longitude. Convert the line to x and y in metres.`,
    );
  }
  const columns = header ? namedColumns(header) : placedColumns(fitting, firstRow);
  checkUnits(lines, header ? candidates.filter(({ row }) => row >= header.row) : fitting, columns);
  return columns;
}

/**
 * @param {Row[]} lines all that stands above the numbers
 * @param {Row[]} headers those that label the columns: names, and perhaps a row of units
 * @param {Columns} columns
 */
function checkUnits(lines, headers, { roles }) {
  const advice = "Convert the file, or remove the unit and give a scale (0.3048 for feet).";
  for (const { row, cells } of headers) {
    const cell = [...roles.values()].map((index) => cells[index] ?? "").find(namesOtherUnit);
    if (cell) throw new Error(`Row ${row}: "${cell}" is not in metres. ${advice}`);
  }
  for (const { row, cells } of lines.filter((line) => !headers.includes(line))) {
    const title = cells.filter(Boolean).join(" ");
    if (!declaresOtherUnit(title)) continue;
    throw new Error(`Row ${row}: "${title.slice(0, 80)}" is not in metres. ${advice}`);
  }
}

/**
 * The column that is most plainly named for a role.
 * @param {Row} header
 * @param {Role} role
 */
function bestFor({ row, cells }, role) {
  const [best, rival] = cells
    .map((cell, index) => ({ index, doubt: Infinity, ...readHeading(cell) }))
    .filter((column) => column.role === role)
    .sort((a, b) => a.doubt - b.doubt);
  if (!rival || rival.doubt > best.doubt) return /** @type {typeof best | undefined} */ (best);
  throw new Error(
    `Row ${row}: both "${cells[best.index]}" and "${cells[rival.index]}" could be the ${role} column. Remove or rename one.`,
  );
}

/**
 * @param {Row} header
 * @returns {Role[]} none when it names no width
 */
function widthRoles(header) {
  const headings = header.cells.flatMap((cell) => readHeading(cell) ?? []);
  const doubtOf = (/** @type {Role} */ role) =>
    Math.min(...headings.filter((each) => each.role === role).map(({ doubt }) => doubt));
  const doubts = WIDTH_FORMS.map((roles) => Math.max(...roles.map(doubtOf)));
  const least = Math.min(...doubts);
  const [right, left] = WIDTH_FORMS[0].map(doubtOf);
  if (
    doubts[0] === Infinity &&
    Math.min(right, left) < Infinity &&
    Math.min(right, left) <= least
  ) {
    throw new Error(
      `Row ${header.row} names the width on one side only. Name a "right" and a "left" column, or one "width".`,
    );
  }
  return least === Infinity ? [] : WIDTH_FORMS[doubts.indexOf(least)];
}

/**
 * @param {Row} header
 * @returns {Columns}
 */
function namedColumns(header) {
  /** @type {(role: Role) => [Role, number]} */
  const place = (role) => [role, Number(bestFor(header, role)?.index)];
  const roles = new Map([place("x"), place("y"), ...widthRoles(header).map(place)]);
  return { roles, count: header.cells.length };
}

/**
 * With no names for x and y, they are the first two columns. The widths go by name if they can.
 * @param {Row[]} headers
 * @param {Row} firstRow
 * @returns {Columns}
 */
function placedColumns(headers, { row, cells }) {
  // An empty first column is a spreadsheet's margin.
  const margin = cells.findIndex(Boolean);
  const isWidth = (/** @type {string} */ cell) => /^[^xy]/.test(readHeading(cell)?.role ?? "");
  const header = headers.findLast((each) => each.cells.some(isWidth));
  if (header && !header.cells.slice(margin, margin + 2).some(readHeading)) {
    return namedColumns({ ...header, cells: header.cells.toSpliced(margin, 2, "x", "y") });
  }
  const count = cells.length - margin;
  if (header || (count !== 2 && count !== 4)) {
    throw new Error(
      `Row ${row} has ${count} values, and no header says which is which. Add one such as ` +
        '"x,y,right,left" or "x,y,width". Numbers with decimal commas need semicolons between them.',
    );
  }
  const roles = new Map(USUAL_ORDER.slice(0, count).map((role, index) => [role, margin + index]));
  const isUnit = (/** @type {string} */ cell) => /^(m|met(er|re)s?)?$/.test(wordsOf(cell).join(""));
  const unread = headers.findLast((each) => !each.cells.every(isUnit));
  return { roles, count: cells.length, unread };
}
