// The record containers of csrc/format/, as JavaScript values. docs/look-up/formats.md has the bytes.

import { FgcError } from "./native.js";

/** @import { FgcModule } from "./module.js" */

/**
 * @typedef {Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array
 *   | Float32Array | Float64Array} Values
 * @typedef {{ values: Values, rows: number, columns: number }} Matrix Row-major.
 */

/**
 * @typedef {object} FileRecord
 * @property {string} tag Four capital letters.
 * @property {number} key
 * @property {number} count
 * @property {Map<string, string | Matrix>} arrays
 */

/**
 * The bytes of a file, wherever they are. `read` gives fewer than asked only where the file ends.
 * @typedef {{ size: number, read(offset: number, size: number): Promise<Uint8Array> }} ByteSource
 */

/** By type code. Code 0 is text. */
export const ARRAY_TYPES = [
  { name: "text", Values: Uint8Array },
  { name: "u8", Values: Uint8Array },
  { name: "i8", Values: Int8Array },
  { name: "u16", Values: Uint16Array },
  { name: "i16", Values: Int16Array },
  { name: "u32", Values: Uint32Array },
  { name: "i32", Values: Int32Array },
  { name: "f32", Values: Float32Array },
  { name: "f64", Values: Float64Array },
];

export const CHUNK_FRAMES = 256;

const TEXT = 0;
const RUN_FILE = 0;
const FILE_HEADER_BYTES = 16;
const RECORD_HEADER_BYTES = 28;
const CRC_PIECE_BYTES = 1 << 20;

/**
 * @param {Values} values
 * @param {number} [rows]
 * @param {number} [columns]
 * @returns {Matrix}
 */
export function matrix(values, rows = values.length, columns = 1) {
  return { values, rows, columns };
}

/**
 * @param {string | Matrix} array
 * @returns {number} Its type code, or -1 when files have no such type.
 */
export function typeCode(array) {
  if (typeof array === "string") return TEXT;
  return ARRAY_TYPES.findLastIndex(({ Values }) => array.values instanceof Values);
}

/** @param {ArrayBufferView} view */
function bytesOf(view) {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** @param {string} text */
function cString(text) {
  return new TextEncoder().encode(`${text}\0`);
}

/**
 * @param {FgcModule} module
 * @param {number} pointer
 * @param {string} name
 * @param {string | Matrix} array
 */
export function addArray({ native }, pointer, name, array) {
  const type = typeCode(array);
  const { values, rows, columns } =
    typeof array === "string" ? matrix(new TextEncoder().encode(array)) : array;
  if (type < 0 || values.length !== rows * columns) {
    throw new FgcError("bad_record", `"${name}" is not a typed array of the shape it declares.`);
  }
  native.withArrays([cString(name), bytesOf(values)], (text, data) =>
    native.check(native.api.fgc_record_add(pointer, text, type, rows, columns, data)),
  );
}

/**
 * @param {FgcModule} module
 * @param {FileRecord} record
 * @param {(pointer: number) => number} encode Returns the encoded size.
 */
function pack(module, { tag, key, count, arrays }, encode) {
  const { native } = module;
  const pointer = native.withArrays([cString(tag)], (text) =>
    native.api.fgc_record_create(text, key, count),
  );
  native.check(pointer);
  try {
    for (const [name, array] of arrays) {
      addArray(module, pointer, name, array);
    }
    const size = encode(pointer);
    if (size < 0) throw native.error();
    return native.read(Uint8Array, native.api.fgc_record_bytes(pointer), size);
  } finally {
    native.api.fgc_record_destroy(pointer);
  }
}

/**
 * @param {FgcModule} module
 * @param {number} pointer
 * @returns {FileRecord}
 */
export function copyRecord({ native }, pointer) {
  const { api } = native;
  /** @type {FileRecord["arrays"]} */
  const arrays = new Map();
  for (let i = 0; i < api.fgc_record_arrays(pointer); i++) {
    const type = api.fgc_array_type(pointer, i);
    const rows = api.fgc_array_rows(pointer, i);
    const columns = api.fgc_array_columns(pointer, i);
    const { Values } = ARRAY_TYPES[type];
    const size = rows * columns * Values.BYTES_PER_ELEMENT;
    const bytes = native.read(Uint8Array, api.fgc_array_values(pointer, i), size);
    const buffer = /** @type {ArrayBuffer} */ (bytes.buffer);
    const array =
      type === TEXT ? new TextDecoder().decode(bytes) : matrix(new Values(buffer), rows, columns);
    arrays.set(native.string(api.fgc_array_name(pointer, i)), array);
  }
  return {
    tag: native.string(api.fgc_record_tag(pointer)),
    key: api.fgc_record_key(pointer),
    count: api.fgc_record_count(pointer),
    arrays,
  };
}

/**
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 * @param {(data: number) => number} decode Returns a record that the caller owns.
 */
function unpack(module, bytes, decode) {
  const pointer = module.native.withArrays([bytes], decode);
  module.native.check(pointer);
  try {
    return copyRecord(module, pointer);
  } finally {
    module.native.api.fgc_record_destroy(pointer);
  }
}

/**
 * @param {FgcModule} module
 * @param {FileRecord} record
 */
export function encodeRecord(module, record) {
  return pack(module, record, module.native.api.fgc_record_encode);
}

/**
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 */
export function decodeRecord(module, bytes) {
  return unpack(module, bytes, (data) => module.native.api.fgc_record_decode(data, bytes.length));
}

/**
 * The bytes of a .fgcp file.
 * @param {FgcModule} module
 * @param {FileRecord} record
 * @param {number} physics The version that the search runs.
 */
export function encodeCheckpointFile(module, record, physics) {
  const { api } = module.native;
  return pack(module, record, (pointer) => api.fgc_checkpoint_encode(pointer, physics));
}

/**
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 * @param {{ anyPhysics?: boolean }} [options] Also accept a search that this build cannot resume.
 */
export function decodeCheckpointFile(module, bytes, { anyPhysics = false } = {}) {
  const physics = anyPhysics ? -1 : module.physicsVersion;
  return unpack(module, bytes, (data) =>
    module.native.api.fgc_checkpoint_decode(data, bytes.length, physics),
  );
}

/**
 * Checks a .fgcs file without its scene, and reads its header.
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 */
export function describeState({ native }, bytes) {
  const worlds = native.withArrays([bytes], (data) =>
    native.api.fgc_state_worlds(data, bytes.length),
  );
  if (worlds < 0) throw native.error();
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  return {
    physics: header.getUint16(6, true),
    worlds,
    rowWords: header.getUint32(12, true),
    identity: header.getBigUint64(16, true).toString(16).padStart(16, "0"),
  };
}

/**
 * @param {FgcModule} module
 * @param {Uint8Array} bytes
 * @param {number} [start] The CRC-32 of the bytes before these.
 */
export function crc32({ native }, bytes, start = 0) {
  let crc = start;
  for (let offset = 0; offset < bytes.length; offset += CRC_PIECE_BYTES) {
    const piece = bytes.subarray(offset, offset + CRC_PIECE_BYTES);
    crc = native.withArrays([piece], (data) => native.api.fgc_crc32(crc, data, piece.length));
  }
  return crc >>> 0;
}

/**
 * @param {FgcModule} module
 * @param {number} size
 * @param {(out: number) => unknown} write
 */
function written({ native }, size, write) {
  return native.withArrays([new Uint8Array(size)], (out) => {
    write(out);
    return native.read(Uint8Array, out, size);
  });
}

/**
 * Frames encoded records as a .fgcrec file.
 * @param {FgcModule} module
 * @param {number} physics
 * @param {AsyncIterable<Uint8Array> | Iterable<Uint8Array>} records
 * @returns {AsyncGenerator<Uint8Array>}
 */
export async function* writeRunFile(module, physics, records) {
  const { native } = module;
  let seal = 0;
  yield written(module, FILE_HEADER_BYTES, (out) =>
    native.api.fgc_file_header(RUN_FILE, physics, out),
  );
  for await (const bytes of records) {
    const header = bytes.subarray(0, RECORD_HEADER_BYTES);
    seal = native.withArrays([header], (data) => native.api.fgc_file_seal(seal, data));
    yield bytes;
  }
  yield written(module, RECORD_HEADER_BYTES, (out) => native.api.fgc_file_end(seal, out));
}

/**
 * Checks a .fgcrec file from end to end, giving each record and its place as soon as it is sound.
 * @param {FgcModule} module
 * @param {ByteSource} source
 * @returns {AsyncGenerator<{ record: FileRecord, offset: number, size: number, physics: number }>}
 */
export async function* readRunFile(module, source) {
  const { native } = module;
  const reader = native.api.fgc_reader_create(RUN_FILE);
  native.check(reader);
  try {
    let offset = 0;
    while (native.api.fgc_reader_wants(reader) > 0) {
      const size = Math.min(native.api.fgc_reader_wants(reader), source.size - offset);
      const bytes = await source.read(offset, size);
      native.withArrays([bytes], (data) =>
        native.check(native.api.fgc_reader_feed(reader, data, bytes.length)),
      );
      const pointer = native.api.fgc_reader_record(reader);
      if (pointer) {
        yield {
          record: copyRecord(module, pointer),
          offset: offset - RECORD_HEADER_BYTES,
          size: RECORD_HEADER_BYTES + size,
          physics: native.api.fgc_reader_physics(reader),
        };
      }
      offset += size;
    }
  } finally {
    native.api.fgc_reader_destroy(reader);
  }
}
