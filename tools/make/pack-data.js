// Deflates a WebAssembly module's constant data, which is mostly messages and help, in place.
// Usage: node tools/make/pack-data.js MODULE.wasm
//
// The module is left with one segment at DATA_ADDRESS: the stream's length in four bytes, and the
// stream. unpack-data.js replaces it with the data before any of the module's code runs.

import { readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

const DATA_ADDRESS = 1024;
const HEADER_BYTES = 8;
const DATA_SECTION = 11;
const DATA_COUNT_SECTION = 12;
const ACTIVE_SEGMENT = 0;
const I32_CONST = 0x41;
const END = 0x0b;

class Reader {
  offset = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get done() {
    return this.offset === this.bytes.length;
  }

  /** @param {number} count */
  take(count) {
    this.offset += count;
    return this.bytes.subarray(this.offset - count, this.offset);
  }

  /** A LEB128 number that is not negative. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const [byte] = this.take(1);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  /** @param {number} byte */
  expect(byte) {
    if (this.take(1)[0] !== byte) throw new Error("A data segment has no fixed address");
  }
}

/**
 * LEB128, ended by a byte below 64 so that it reads the same as a signed number.
 * @param {number} value
 * @returns {number[]}
 */
const encode = (value) => (value < 64 ? [value] : [(value % 128) + 128, ...encode(value >> 7)]);

/**
 * What the segments put in memory, from DATA_ADDRESS on.
 * @param {Buffer} section
 */
function imageOf(section) {
  const reader = new Reader(section);
  const segments = Array.from({ length: reader.number() }, () => {
    reader.expect(ACTIVE_SEGMENT);
    reader.expect(I32_CONST);
    const offset = reader.number() - DATA_ADDRESS;
    reader.expect(END);
    return { offset, bytes: reader.take(reader.number()) };
  });
  const ends = segments.map(({ offset, bytes }) => offset + bytes.length);
  const image = Buffer.alloc(Math.max(...ends));
  for (const { offset, bytes } of segments) image.set(bytes, offset);
  return image;
}

/** @param {Buffer} section */
function packSection(section) {
  const stream = deflateSync(imageOf(section), { level: 9 });
  const length = Buffer.alloc(4);
  length.writeUInt32LE(stream.length);
  const place = [ACTIVE_SEGMENT, I32_CONST, ...encode(DATA_ADDRESS), END];
  const head = Buffer.from([1, ...place, ...encode(length.length + stream.length)]);
  return Buffer.concat([head, length, stream]);
}

/** @param {Buffer} module */
function packModule(module) {
  const reader = new Reader(module);
  const parts = [reader.take(HEADER_BYTES)];
  while (!reader.done) {
    const [id] = reader.take(1);
    let body = reader.take(reader.number());
    if (id === DATA_COUNT_SECTION) body = Buffer.from([1]);
    if (id === DATA_SECTION) body = packSection(body);
    parts.push(Buffer.from([id, ...encode(body.length)]), body);
  }
  return Buffer.concat(parts);
}

const [path] = process.argv.slice(2);
writeFileSync(path, packModule(readFileSync(path)));
