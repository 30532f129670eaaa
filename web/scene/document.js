/**
 * Scene documents as text: reading them as people save them, and writing them to be read.
 * @import { SceneDocument } from "../../wasm/description.js"
 */

const LINE_WIDTH = 100;

/**
 * Decodes UTF-8 or UTF-16, with or without a byte order mark; failing that, Windows-1252.
 * @param {Uint8Array} bytes
 */
export function decodeText(bytes) {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Parses without checking. `checkScene` does both, and says better what is wrong.
 * @param {string | Uint8Array} source
 * @returns {SceneDocument}
 */
export function parseScene(source) {
  return JSON.parse(
    typeof source === "string" ? source.replace(/^\uFEFF/, "") : decodeText(source),
  );
}

/**
 * The text of a scene file. Keys keep their order, and unknown ones are written like any other.
 * @param {unknown} document a scene, or any part of one
 */
export function formatScene(document) {
  return `${formatValue(document, "", LINE_WIDTH)}\n`;
}

/**
 * A name for the file of a scene or a run, without an extension.
 * @param {{ name?: string }} named
 */
export function fileStem({ name = "" }) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scene"];
  return words.join("-").slice(0, 80);
}

/**
 * @param {unknown} value
 * @param {string} indent
 * @param {number} room the columns left on this line
 * @returns {string}
 */
function formatValue(value, indent, room) {
  const inline = formatInline(value);
  if (inline.length < room || typeof value !== "object" || value === null) return inline;
  const inner = `${indent}  `;
  const width = LINE_WIDTH - inner.length;
  /** @type {(open: string, lines: string[], close: string) => string} */
  const block = (open, lines, close) =>
    `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (Array.isArray(value)) {
    const items = value.map((item) => formatValue(item, inner, width));
    return block("[", value.every(isNumeric) ? fillLines(items, width) : items, "]");
  }
  const members = membersOf(value).map(
    ([key, member]) => key + formatValue(member, inner, width - key.length),
  );
  return block("{", members, "}");
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function formatInline(value) {
  if (Array.isArray(value)) return `[${value.map(formatInline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = membersOf(value).map(([key, member]) => key + formatInline(member));
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** @type {(object: object) => [string, unknown][]} */
const membersOf = (object) =>
  Object.entries(object)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => [`${JSON.stringify(key)}: `, member]);

/** A number or a point: short enough to share a line. @param {unknown} item */
const isNumeric = (item) => [item].flat().every((part) => typeof part === "number");

/**
 * @param {string[]} items
 * @param {number} width
 */
function fillLines(items, width) {
  const lines = items.slice(0, 1);
  for (const item of items.slice(1)) {
    const longer = `${lines.at(-1)}, ${item}`;
    if (longer.length < width) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines;
}
