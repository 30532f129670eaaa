// Files that are wrong in ways that their checksums do not show.
import { crc32, encodeRecord, readRunFile, writeRunFile } from "../../../wasm/formats.js";
import { bytesSource } from "../../../web/recording/sources.js";
import { bytesOf, module } from "./support.js";

export async function recordsOf(file) {
  const found = [];
  for await (const each of readRunFile(module, bytesSource(file))) found.push(each);
  return found;
}

/** `change` edits the list of records in place. */
export async function forge(file, change, physics = module.physicsVersion) {
  const records = (await recordsOf(file)).map(({ record }) => record);
  change(records);
  const encoded = records.map((record) => encodeRecord(module, record));
  return bytesOf(writeRunFile(module, physics, encoded));
}

export const chunkAt = (records, first) =>
  records.find(({ tag, key }) => tag === "CHNK" && key === first);

/** Sets a word of the header that starts at `start` and is `size` long, and mends its checksum. */
export function patchHeader(file, start, size, offset, value) {
  const copy = file.slice();
  const view = new DataView(copy.buffer);
  view.setUint32(start + offset, value, true);
  view.setUint32(start + size - 4, crc32(module, copy.subarray(start, start + size - 4)), true);
  return copy;
}

/** The file with the lowest bit of body 1's vx changed at frame 300. */
export const withAlteredRow = (file) =>
  forge(file, (records) => {
    const { values, columns } = chunkAt(records, 256).arrays.get("rows");
    values[(300 - 256) * columns + 8 + 7 + 2] ^= 1;
  });
