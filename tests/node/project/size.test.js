import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../paths.js";

test("the serial module is under 500 kB", () => {
  const { size } = statSync(inProject("wasm/dist/serial.wasm"));
  assert.ok(size < 500_000, `it is ${size} bytes`);
});
