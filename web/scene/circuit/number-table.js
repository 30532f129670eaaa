/**
 * Finds the table of numbers in a delimited text file, whichever way it was saved.
 * @typedef {{ row: number, cells: string[] }} Row `row` counts from 1, as a spreadsheet does
 */
import Papa from "papaparse";

const DELIMITERS = [",", ";", "\t", "|", " "];
/** The delimiter is chosen on this many characters from the top of the file. */
const SAMPLE_LENGTH = 20_000;
const NUMBER = /^[-+]?(\d+([.,]\d+)*\.?|[.,]\d+)(e[-+]?\d+)?$/i;
/** What programs and spreadsheets write where a number is missing. */
const NO_VALUE = /^(nan|-?inf|n\/?a|null|none|#(n\/a|[a-z/0]+[!?]))$/i;
const GROUPED_BY_SPACES = /^[-+]?\d{1,3}([ ']\d{3})+([.,]\d+)?$/;
/** One mark before exactly three digits: 1,234 is either just over one or over a thousand. */
const TWO_READINGS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * @param {string} text
 * @returns {{ preamble: Row[], rows: Row[], delimiter: string }} `preamble` is what stands above
 *   the first row of numbers. Blank rows, later comments and repeats of the preamble are dropped.
 */
export function readTable(text) {
  const plain = text.replace(/\r\n?/g, "\n").replaceAll("\u001a", "").replaceAll("\u2212", "-");
  const fits = DELIMITERS.map((delimiter) =>
    fitOf(split(plain.slice(0, SAMPLE_LENGTH), delimiter).rows),
  );
  const delimiter = DELIMITERS[fits.indexOf(Math.max(...fits))];
  const { rows, unclosed } = split(plain, delimiter);
  if (unclosed !== undefined)
    throw new Error(`Row ${unclosed + 1} opens a quotation that never closes.`);
  let first = rows.findIndex((row) => !isComment(row) && isData(row));
  if (first < 0) return { preamble: rows, rows: [], delimiter };
  while (first > 0 && isDamagedData(rows[first - 1], rows[first])) first--;
  const preamble = rows.slice(0, first);
  const headings = new Set(preamble.map(({ cells }) => cells.join()));
  const body = rows
    .slice(first)
    .filter((row) => !isComment(row) && !headings.has(row.cells.join()));
  return { preamble, rows: body, delimiter };
}

/**
 * @param {string} text
 * @param {string} delimiter
 */
function split(text, delimiter) {
  /** @type {Papa.ParseResult<string[]>} */
  const { data, errors } = Papa.parse(text, { delimiter, newline: "\n" });
  const rows = data.map((raw, index) => {
    const cells = raw.map(cleanCell);
    const filled = cells.slice(0, cells.findLastIndex(Boolean) + 1);
    return { row: index + 1, cells: delimiter === " " ? filled.filter(Boolean) : filled };
  });
  const unclosed = errors.find(({ code }) => code === "MissingQuotes")?.row;
  return { rows: rows.filter(({ cells }) => cells.length > 0), unclosed };
}

/** @param {Row} row */
const isComment = ({ cells }) => /^(#|\/\/|%|```)/.test(cells[0]) && !NO_VALUE.test(cells[0]);

/** @param {string} cell */
function cleanCell(cell) {
  const plain = cell
    .normalize("NFKC")
    .replace(/[\u200b\ufeff]/g, "")
    .trim()
    .replace(/^"(.*)"$/, "$1");
  return GROUPED_BY_SPACES.test(plain) ? plain.replace(/[ ']/g, "") : plain;
}

/** @param {string} cell */
export const isNumber = (cell) => NUMBER.test(cell);

/**
 * A row of the table's shape with a value in it is data gone wrong, and must not pass for a title.
 * @param {Row} row
 * @param {Row} next
 */
function isDamagedData(row, next) {
  const hasValue = row.cells.some((cell) => isNumber(cell) || NO_VALUE.test(cell));
  return hasValue && !isComment(row) && row.cells.length === next.cells.length;
}

/** @param {Row} row */
function isData({ cells }) {
  const numbers = cells.filter(isNumber).length;
  return numbers >= 4 || (numbers >= 2 && 2 * numbers >= cells.filter(Boolean).length);
}

/** The right delimiter leaves the most cells that are numbers. @param {Row[]} rows */
function fitOf(rows) {
  const cells = rows.filter(isData).flatMap((row) => row.cells.filter(Boolean));
  return cells.reduce((fit, cell) => fit + (isNumber(cell) ? 1 : -0.5), 0);
}

/**
 * The decimal mark that a number can only be using, if there is one.
 * @param {string} cell
 * @param {boolean} small the value is known to be under a thousand
 */
export function provenMark(cell, small) {
  if (TWO_READINGS.test(cell) && !small) return undefined;
  const marks = cell.match(/[.,]/g) ?? [];
  return marks.at(-1) === marks.at(-2) ? undefined : marks.at(-1);
}

/**
 * @param {string} cell
 * @param {string | undefined} mark the file's decimal mark, when it is known
 * @returns {number | undefined} undefined when the marks in the cell can be read in two ways
 */
export function toNumber(cell, mark) {
  if (!/[.,]/.test(cell)) return Number(cell);
  if (!mark) return undefined;
  const [whole, fraction, ...rest] = cell.split(mark);
  if (fraction === undefined || rest.length > 0 || /[.,]/.test(fraction)) return undefined;
  if (!/^[-+]?(\d*|\d{1,3}([.,]\d{3})+)$/.test(whole)) return undefined;
  return Number(`${whole.replace(/[.,]/g, "")}.${fraction}`);
}
