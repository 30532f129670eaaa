/**
 * Track files: a closed centre line with widths, as rows of x, y, width to the right and width
 * to the left, in metres.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Station } from "../regions.js"
 * @import { Row } from "./number-table.js"
 * @import { Columns } from "./track-columns.js"
 * @import { Role } from "./track-headings.js"
 * @typedef {Station & { label: string, leftward: number }} TrackPoint `leftward` is how many
 *   metres to the left of the given line the middle of the road lies
 */
import { decodeText } from "../document.js";
import { around, distance, edgesOf, findCrossing, signedArea } from "../geometry.js";
import { buildCircuit } from "./builder.js";
import { withoutRepeats } from "./centerline.js";
import { isNumber, provenMark, readTable, toNumber } from "./number-table.js";
import { findColumns } from "./track-columns.js";
import { isUneven } from "./uneven-road.js";

export const MOST_TRACK_BYTES = 8 * 1024 * 1024;
const MOST_POINTS = 20_000;
/** No coordinate on Earth is larger, in metres. */
const LARGEST_VALUE = 1e8;
/** A closing gap of this many long steps suggests an open road, or a file that was cut short. */
const SUSPECT_GAP = 1.5;
/** A long step is longer than this share of the others. */
const LONG_STEP_RANK = 0.9;
/** Points closer than this share of the half-width add only work, and jitter that ties knots. */
const LEAST_STEP = 0.1;

/**
 * @param {string | Uint8Array} source the file
 * @param {{ name?: string, scale?: number, width?: number, vehicle?: string }} [options] `width`
 *   replaces the file's widths, in metres before scaling
 * @returns {{ document: SceneDocument, notes: string[] }} `notes` are worth telling the user
 */
export function importTrack(source, { name = "Imported circuit", scale, width, vehicle } = {}) {
  const line = readTrack(source, { width });
  const closingNotes = checkClosing(line);
  const document = buildCircuit(line, { name, scale, vehicle });
  return { document, notes: [...closingNotes, ...notesOn(document)] };
}

/**
 * @param {string | Uint8Array} source
 * @param {{ width?: number }} [options]
 * @returns {TrackPoint[]}
 */
export function readTrack(source, { width } = {}) {
  const { preamble, rows, delimiter } = readTable(textOf(source));
  if (rows.length === 0) {
    throw new Error(
      "The file has no rows of numbers. A track is rows of x, y, right width and left width.",
    );
  }
  if (rows.length > MOST_POINTS) {
    throw new Error(`The track has ${rows.length} points, and the limit is ${MOST_POINTS}.`);
  }
  const columns = findColumns(preamble, rows[0]);
  if (width === undefined && columns.roles.size === 2) {
    throw new Error(
      `Row ${rows[0].row} has x and y but no width. Name columns "right" and "left", or "width"; or give fgc import-track a --width.`,
    );
  }
  const mark = findDecimalMark(rows, columns) ?? (delimiter === "," ? "." : undefined);
  const points = rows.map((row) => toTrackPoint(row, columns, mark, width));
  if (columns.unread && isUneven(points)) {
    throw new Error(
      `Row ${columns.unread.row}: these headings do not say which width is on which side. Name the columns "x", "y", "right" and "left".`,
    );
  }
  return withoutRepeats(points, LEAST_STEP);
}

/** @param {string | Uint8Array} source */
function textOf(source) {
  if (source.length > MOST_TRACK_BYTES) throw new Error("A track file can be at most 8 MiB.");
  const text = typeof source === "string" ? source : decodeText(source);
  if (text.includes("\0")) {
    throw new Error(
      "The file is not text. If it is a workbook or an archive, save the track as CSV.",
    );
  }
  return text;
}

/**
 * The track's own columns show it, or else the others do.
 * @param {Row[]} rows
 * @param {Columns} columns
 */
function findDecimalMark(rows, { roles }) {
  for (const { cells } of rows) {
    for (const [role, index] of roles) {
      const cell = cells[index] ?? "";
      const mark = isNumber(cell) && provenMark(cell, role !== "x" && role !== "y");
      if (mark) return mark;
    }
  }
  const numbers = rows.flatMap(({ cells }) => cells.filter(isNumber));
  return numbers.map((cell) => provenMark(cell, false)).find(Boolean);
}

/**
 * @param {Row} row
 * @param {Columns} columns
 * @param {string | undefined} mark
 * @param {number | undefined} width
 * @returns {TrackPoint}
 */
function toTrackPoint({ row, cells }, { roles, count }, mark, width) {
  if (cells.length > count) {
    throw new Error(
      `Row ${row} has ${cells.length} values in a table of ${count} columns. Numbers with decimal commas need semicolons between them.`,
    );
  }
  /** @param {Role} role */
  const read = (role) => readCell(cells[roles.get(role) ?? -1] ?? "", { row, role, mark });
  /** @type {Point} */
  const point = [read("x"), read("y")];
  const sides = () => {
    if (width !== undefined) return [width / 2, width / 2];
    if (roles.has("width")) return [read("width") / 2, read("width") / 2];
    return roles.has("half") ? [read("half"), read("half")] : [read("right"), read("left")];
  };
  const [right, left] = sides();
  if (!(right >= 0 && left >= 0 && right + left > 0)) {
    throw new Error(`Row ${row}: a width cannot be negative, nor both widths zero.`);
  }
  return {
    point,
    halfWidth: (left + right) / 2,
    leftward: (left - right) / 2,
    label: `row ${row}`,
  };
}

/**
 * @param {string} cell
 * @param {{ row: number, role: Role, mark: string | undefined }} context
 */
function readCell(cell, { row, role, mark }) {
  const what = ["right", "left", "half"].includes(role) ? `${role} width` : role;
  if (cell === "") throw new Error(`Row ${row} has no ${what}.`);
  const subject = `Row ${row}: the ${what} ${JSON.stringify(cell.slice(0, 40))}`;
  if (!isNumber(cell)) throw new Error(`${subject} is not a number.`);
  const value = toNumber(cell, mark);
  if (value === undefined) {
    throw new Error(
      `${subject} is ambiguous. Use one decimal mark throughout, and no thousands separators.`,
    );
  }
  if (!(Math.abs(value) <= LARGEST_VALUE)) throw new Error(`${subject} is too large for metres.`);
  return value;
}

/**
 * A straight joins the last point to the first. Refuses a line that this cannot make a lap of.
 * @param {TrackPoint[]} line
 * @returns {string[]} a note, if the line may not have been meant as a loop
 */
function checkClosing(line) {
  const ring = line.map(({ point }) => point);
  const steps = edgesOf(ring).map(([from, to]) => distance(from, to));
  const gap = steps.pop() ?? 0;
  const { label, halfWidth } = around(line, -1);
  if (gap <= 2 * halfWidth) return [];
  const longStep = steps.sort((a, b) => a - b)[Math.floor(LONG_STEP_RANK * steps.length)];
  const isSuspect = gap > SUSPECT_GAP * longStep;
  const finding = `The line is not closed: it ends at ${label}, ${Math.round(gap)} m from its start`;
  const isFlat = Math.abs(signedArea(ring)) < gap * halfWidth;
  const isBlocked = findCrossing([ring])?.edges.includes(ring.length - 1);
  if (line.length < 3 || (isSuspect && (isFlat || isBlocked))) {
    throw new Error(`${finding}, and the way back lies over the road. A track must be a loop.`);
  }
  return isSuspect ? [`${finding}. A straight was added to make a loop.`] : [];
}

/** @param {SceneDocument} document */
function notesOn(document) {
  const [vehicle] = Object.keys(document.agent_types ?? {});
  const note = `The road is narrow, so the ${vehicle} is scaled down to fit. A larger scale gives a full-size ${vehicle}.`;
  return (document.rewards?.progress ?? 1) > 1 ? [note] : [];
}
