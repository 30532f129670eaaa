/** .fgclab: the records of a .fgcrec, uncompressed, as one line of JSON that ends in a checksum. */
import {
  ARRAY_TYPES,
  crc32,
  encodeRecord,
  matrix,
  typeCode,
  writeRunFile,
} from "../../wasm/formats.js";
import { FgcError } from "../../wasm/native.js";
import { shortest } from "../../wasm/numbers.js";
import { isObject } from "../scene/paths.js";
import { damaged, isCount } from "./fields.js";
import { blobSource, collect } from "./sources.js";

/** @import { ByteSource, FileRecord, Matrix } from "../../wasm/formats.js" */
/** @import { FgcModule } from "../../wasm/module.js" */
/** @import { Recording } from "./recording.js" */

/** JSON is parsed whole, and a JavaScript string holds little more than twice this. */
export const MAX_JSON_BYTES = 256 << 20;

const FORMAT = "fgc-lab-run";
const VERSION = 2;
const OPENING = `{"format":"${FORMAT}"`;
const NOT_FINITE = ["NaN", "Infinity", "-Infinity"];

/** @param {number} crc */
function closing(crc) {
  return `,"crc32":"${crc.toString(16).padStart(8, "0")}"}`;
}

function tooLarge() {
  const limit = `A .fgclab file holds at most ${MAX_JSON_BYTES >> 20} MiB.`;
  return new FgcError("file_too_large", `${limit} Use .fgcrec for a run this long.`);
}

/** @param {number} value */
function numberText(value) {
  if (Object.is(value, -0)) return "-0.0";
  return Number.isFinite(value) ? String(value) : `"${value}"`;
}

/** @param {string | Matrix} array */
function arrayText(array) {
  if (typeof array === "string") return JSON.stringify(array);
  const { values, rows, columns } = array;
  const isSingle = values instanceof Float32Array;
  const texts = Array.from(values, (value) => numberText(isSingle ? shortest(value) : value));
  const type = ARRAY_TYPES[typeCode(array)].name;
  return `{"type":"${type}","rows":${rows},"columns":${columns},"values":[${texts.join()}]}`;
}

/** @param {Recording} recording */
async function* textPieces(recording) {
  yield `${OPENING},"version":${VERSION},"physics":${recording.head.physics},"records":[`;
  for (const [index, entry] of recording.fileOrder().entries()) {
    const { tag, key, count, arrays } = await recording.read(entry);
    const members = [...arrays].map(([name, each]) => `${JSON.stringify(name)}:${arrayText(each)}`);
    const comma = index > 0 ? "," : "";
    yield `${comma}{"tag":"${tag}","key":${key},"count":${count},"arrays":{${members.join()}}}`;
  }
  yield "]";
}

/**
 * The bytes of a .fgclab file.
 * @param {Recording} recording
 */
export async function* exportJson(recording) {
  const encoder = new TextEncoder();
  let crc = 0;
  let size = closing(0).length;
  for await (const text of textPieces(recording)) {
    const bytes = encoder.encode(text);
    crc = crc32(recording.module, bytes, crc);
    size += bytes.length;
    if (size > MAX_JSON_BYTES) throw tooLarge();
    yield bytes;
  }
  yield encoder.encode(closing(crc));
}

/** @param {ByteSource} source */
export async function isJson(source) {
  const start = new TextDecoder().decode(await source.read(0, Math.min(source.size, 64)));
  return /^\s*[{[]/.test(start);
}

/**
 * Says what a JSON file is, given that it does not begin as ours do.
 * @param {string} text
 */
function refusal(text) {
  if (/"format"\s*:\s*"fgc-lab-run"/.test(text)) {
    return damaged("it was reformatted or edited, so its checksum no longer holds");
  }
  const what = /"fractal-control/.test(text)
    ? "JSON saved by the fractal-control lab, another program with its own formats"
    : "JSON of some other kind";
  return new FgcError("foreign_file", `Expected a recorded run, but the file is ${what}.`);
}

/**
 * @param {FgcModule} module
 * @param {string} text
 * @returns {Record<string, unknown>}
 */
function parseChecked(module, text) {
  if (!text.startsWith(OPENING) && !OPENING.startsWith(text)) throw refusal(text);
  const body = text.slice(0, -closing(0).length);
  if (!text.startsWith(',"crc32":"', body.length) || !text.endsWith('"}')) {
    throw new FgcError("truncated_file", "The file is truncated: it stops before its checksum.");
  }
  if (!text.endsWith(closing(crc32(module, new TextEncoder().encode(body))))) {
    throw damaged("it fails its checksum");
  }
  try {
    return JSON.parse(text);
  } catch {
    throw damaged("it is not valid JSON");
  }
}

/**
 * @param {unknown} array
 * @returns {string | Matrix}
 */
function arrayOf(array) {
  if (typeof array === "string") return array;
  const { type, rows, columns, values } = isObject(array) ? array : {};
  const Values = ARRAY_TYPES.find(({ name }) => name === type)?.Values;
  /** @param {unknown} value */
  const isNumber = (value) =>
    typeof value === "number" || NOT_FINITE.some((name) => name === value);
  if (!Values || !isCount(rows) || !isCount(columns) || !Array.isArray(values)) {
    throw damaged("an array has no valid type, shape or values");
  }
  if (!values.every(isNumber)) throw damaged("an array holds something that is not a number");
  return matrix(new Values(values.map(Number)), rows, columns);
}

/**
 * @param {unknown} record
 * @returns {FileRecord}
 */
function recordOf(record) {
  const { tag, key, count, arrays } = isObject(record) ? record : {};
  if (typeof tag !== "string" || !isCount(key) || !isCount(count) || !isObject(arrays)) {
    throw damaged("a record has no valid tag, key, count or arrays");
  }
  const named = Object.entries(arrays).map(([name, array]) => [name, arrayOf(array)]);
  return { tag, key, count, arrays: new Map(/** @type {[string, string | Matrix][]} */ (named)) };
}

/**
 * Converts a .fgclab to a .fgcrec, so that one reader checks both.
 * @param {FgcModule} module
 * @param {ByteSource} source
 */
export async function jsonToRunFile(module, source) {
  if (source.size > MAX_JSON_BYTES) throw tooLarge();
  // An editor may add a byte-order mark or a last newline, and neither changes the run.
  const text = new TextDecoder().decode(await source.read(0, source.size)).trimEnd();
  const { version, physics, records } = parseChecked(module, text);
  if (version !== 1 && version !== VERSION) {
    const versions = `format version ${Number(version)}, and this release reads up to ${VERSION}`;
    throw new FgcError("newer_file", `The file has ${versions}. Open it with a newer release.`);
  }
  if (!isCount(physics) || !Array.isArray(records)) throw damaged("it has no physics or records");
  const encoded = records.map((record) => encodeRecord(module, recordOf(record)));
  return blobSource(await collect(writeRunFile(module, physics, encoded)));
}
