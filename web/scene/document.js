/**
 * Scene documents as text: reading them as people save them, and writing them to be read.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { Place } from "./as-written.js"
 */
import {
  membersAsWritten,
  parseAsWritten,
  placeOfItem,
  ROOT,
  scalarAsWritten,
} from "./as-written.js";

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
  return parseAsWritten(
    typeof source === "string" ? source.replace(/^\uFEFF/, "") : decodeText(source),
  );
}

/**
 * The text of a scene file. Keys keep their order, and unknown ones are written like any other.
 * @param {unknown} document a scene, or any part of one
 */
export function formatScene(document) {
  return `${formatValue(document, ROOT, "", LINE_WIDTH)}\n`;
}

/**
 * As `JSON.stringify`, but with the digits and the order of keys that the scene's file had.
 * @param {unknown} document
 */
export function sceneText(document) {
  return formatInline(document, ROOT, "");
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
 * @param {Place} place
 * @param {string} indent
 * @param {number} room the columns left on this line
 * @returns {string}
 */
function formatValue(value, place, indent, room) {
  const inline = formatInline(value, place, " ");
  if (inline.length < room || typeof value !== "object" || value === null) return inline;
  const inner = `${indent}  `;
  const width = LINE_WIDTH - inner.length;
  /** @type {(open: string, lines: string[], close: string) => string} */
  const block = (open, lines, close) =>
    `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (Array.isArray(value)) {
    const items = value.map((item, index) =>
      formatValue(item, placeOfItem(place, index), inner, width),
    );
    return block("[", value.every(isNumeric) ? fillLines(items, width) : items, "]");
  }
  const members = membersAsWritten(value).map((member) => {
    const key = `${JSON.stringify(member.key)}: `;
    return key + formatValue(member.value, member.place, inner, width - key.length);
  });
  return block("{", members, "}");
}

/**
 * @param {unknown} value
 * @param {Place} place
 * @param {string} gap a space, or nothing
 * @returns {string}
 */
function formatInline(value, place, gap) {
  if (typeof value !== "object" || value === null) return scalarAsWritten(value, place);
  if (Array.isArray(value)) {
    const items = value.map((item, index) => formatInline(item, placeOfItem(place, index), gap));
    return `[${items.join(`,${gap}`)}]`;
  }
  const members = membersAsWritten(value).map(
    (member) =>
      `${JSON.stringify(member.key)}:${gap}${formatInline(member.value, member.place, gap)}`,
  );
  return members.length > 0 ? `{${gap}${members.join(`,${gap}`)}${gap}}` : "{}";
}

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
