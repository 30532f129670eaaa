/**
 * Track files: a closed centre line with widths, as rows of x, y, width to the right and width
 * to the left, in metres.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Station } from "../regions.js"
 * @import { Row } from "./number-table.js"
 * @import { Columns, Role } from "./track-columns.js"
 * @typedef {Station & { label: string, leftward: number }} TrackPoint `leftward` is how many
 *   metres to the left of the given line the middle of the road lies
 */
import { decodeText } from "../document.js";
import { advance, around, distance, edgesOf, heading, leftOf } from "../geometry.js";
import { buildCircuit } from "./builder.js";
import { withoutRepeats } from "./centerline.js";
import { isNumber, provenMark, readTable, toNumber } from "./number-table.js";
import { findColumns } from "./track-columns.js";

export const MOST_TRACK_BYTES = 8 * 1024 * 1024;
const MOST_POINTS = 20_000;
/** No coordinate on Earth is larger, in metres. */
const LARGEST_VALUE = 1e8;
/** A closing gap of this many times the longest step suggests a file that was cut short. */
const SUSPECT_GAP = 10;
/** Points closer than this share of the half-width add only work, and jitter that ties knots. */
const LEAST_STEP = 0.1;

/**
 * @param {string | Uint8Array} source the file
 * @param {{ name?: string, scale?: number, width?: number }} [options] `width` replaces the
 *   file's widths, in metres before scaling
 * @returns {{ document: SceneDocument, notes: string[] }} `notes` are worth telling the user
 */
export function importTrack(source, { name = "Imported circuit", scale, width } = {}) {
  const line = readTrack(source, { width });
  const document = buildCircuit(line, { name, scale });
  return { document, notes: notesOn(line, document) };
}

/**
 * @param {string | Uint8Array} source
 * @param {{ width?: number }} [options]
 * @returns {(Station & { label: string })[]} the middle of the road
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
  const points = withoutRepeats(
    rows.map((row) => toTrackPoint(row, columns, mark, width)),
    LEAST_STEP,
  );
  return points.map(({ point, halfWidth, leftward, label }, index) => {
    const forward = heading(around(points, index - 1).point, around(points, index + 1).point);
    return { point: advance(point, leftOf(forward), leftward), halfWidth, label };
  });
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
  return undefined;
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
  const whole = width ?? (roles.has("width") ? read("width") : undefined);
  const [right, left] =
    whole === undefined ? [read("right"), read("left")] : [whole / 2, whole / 2];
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
  const what = role === "right" || role === "left" ? `${role} width` : role;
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
 * @param {(Station & { label: string })[]} line
 * @param {SceneDocument} document
 */
function notesOn(line, document) {
  const notes = [];
  const steps = edgesOf(line.map(({ point }) => point)).map(([from, to]) => distance(from, to));
  const gap = steps.pop() ?? 0;
  if (steps.every((step) => gap > SUSPECT_GAP * step)) {
    notes.push(
      `The line ends at ${around(line, -1).label}, ${Math.round(gap)} m from its start; a straight closes the lap.`,
    );
  }
  if ((document.rewards?.progress ?? 1) > 1) {
    notes.push(
      "The road is narrow, so the kart is scaled down to fit. A larger scale gives a full-size kart.",
    );
  }
  return notes;
}
