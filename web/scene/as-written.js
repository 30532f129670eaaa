/**
 * Remembers what `JSON.parse` forgets: the digits of a number that no double holds, and the order
 * of keys that look like integers, which JavaScript sorts. An object that has either carries a note
 * under a symbol. Edits copy objects by spreading them, so the note follows its object.
 * @import { Path } from "./paths.js"
 *
 * @typedef {object} Note
 * @property {string[]} keys in the order of the text
 * @property {Map<string, string>} numbers their text, by the JSON of their path from the object
 *
 * @typedef {object} Place where a value is, seen from the nearest object that holds it
 * @property {Note["numbers"]} [numbers] that object's
 * @property {Path} way
 */
import { getAt } from "./paths.js";

const NOTE = Symbol("as written");

/** Strings, numbers, words and brackets. Commas and colons say nothing more in valid JSON. */
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\w.+]+|[[\]{}]/g;

/** @type {Place} */
export const ROOT = { way: [] };

/** The sign and significant digits, so that 1.50e2 and 150 agree. @param {string} number */
const digitsOf = (number) => number.replace(/e.*|\./gi, "").replace(/^(-?)0*(\d*?)0*$/, "$1$2");

/** @type {(place: Place, index: number) => Place} */
export const placeOfItem = ({ numbers, way }, index) => ({ numbers, way: [...way, index] });

/**
 * Reads the tokens of one value, and leaves notes in what `JSON.parse` made of it.
 * @param {string} first
 * @param {() => string} next
 * @param {unknown} value
 * @param {Place} place
 */
function annotate(first, next, value, place) {
  if (first === "{") {
    annotateObject(next, value);
  } else if (first === "[") {
    for (let index = 0, token = next(); token !== "]"; index++, token = next()) {
      annotate(token, next, getAt(value, [index]), placeOfItem(place, index));
    }
  } else if (typeof value === "number" && first !== String(value)) {
    const isRounded = digitsOf(first) !== digitsOf(String(value));
    if (isRounded) place.numbers?.set(JSON.stringify(place.way), first);
  }
}

/**
 * @param {() => string} next
 * @param {unknown} object
 * @param {string} [lastKey] The members after it are left unread.
 */
function annotateObject(next, object, lastKey) {
  /** @type {Note} */
  const note = { keys: [], numbers: new Map() };
  for (let token = next(); token !== "}"; token = next()) {
    const key = JSON.parse(token);
    note.keys.push(key);
    annotate(next(), next, getAt(object, [key]), { numbers: note.numbers, way: [key] });
    if (key === lastKey) return;
  }
  const isReordered = Object.keys(Object(object)).some((key, index) => key !== note.keys[index]);
  if (isReordered || note.numbers.size > 0) Reflect.set(Object(object), NOTE, note);
}

/** @param {string} text */
function tokenReader(text) {
  const tokens = text.matchAll(TOKENS);
  return () => String(tokens.next().value?.[0]);
}

/** As `JSON.parse`, with notes. @param {string} text */
export function parseAsWritten(text) {
  const value = JSON.parse(text);
  const next = tokenReader(text);
  annotate(next(), next, value, ROOT);
  return value;
}

/**
 * Leaves notes in one member of an object, without reading the rest of a long text.
 * @param {string} text
 * @param {object} object What `JSON.parse` made of it.
 * @param {string} key
 */
export function annotateMember(text, object, key) {
  const next = tokenReader(text);
  next();
  annotateObject(next, object, key);
}

/**
 * An object's members in the order of its text, and then those added since.
 * @param {object} object
 * @returns {{ key: string, value: unknown, place: Place }[]}
 */
export function membersAsWritten(object) {
  /** @type {Partial<Note>} */
  const { keys = [], numbers } = Reflect.get(object, NOTE) ?? {};
  return [...new Set([...keys, ...Object.keys(object)])]
    .map((key) => ({ key, value: getAt(object, [key]), place: { numbers, way: [key] } }))
    .filter(({ value }) => value !== undefined);
}

/**
 * The JSON of a number, a string, a flag or null. A number that was not edited keeps its digits.
 * @param {unknown} value
 * @param {Place} place
 */
export function scalarAsWritten(value, { numbers, way }) {
  const written = numbers?.get(JSON.stringify(way));
  return written && Object.is(Number(written), value) ? written : JSON.stringify(value);
}
