import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeRecord } from "../../../wasm/formats.js";
import { module, startRun } from "./support.js";

test("a sound record that there is no memory to read is never called damaged", async (t) => {
  const { shelf } = startRun().recording;
  const bytes = await shelf.get(shelf.entry("HEAD", 0));
  const { fgc_allocate: allocate, fgc_release: release } = module.native.api;
  const spare = Array.from({ length: 256 }, () => allocate(256));
  t.mock.method(WebAssembly.Memory.prototype, "grow", () => {
    throw new RangeError("There is no more memory.");
  });
  for (let size = 1 << 24; size >= 16; size >>= 1) while (allocate(size));

  const refusals = new Set();
  const isRead = spare.some((block) => {
    release(block);
    try {
      return decodeRecord(module, bytes);
    } catch (error) {
      refusals.add(`${error.code}: ${error.message}`);
      return false;
    }
  });
  assert.ok(isRead);
  assert.ok(
    [...refusals].every((text) => text.startsWith("out_of_memory")),
    [...refusals].join("\n"),
  );
  assert.ok([...refusals].some((text) => /decompress/.test(text)));
});
