import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../paths.js";

test("the serial module is under 500 kB", () => {
  const { size } = statSync(inProject("wasm/dist/serial.wasm"));
  assert.ok(size < 500_000, `it is ${size} bytes`);
});

/** The folders at or under this one that hold more than `most` files. */
function crowded(folder, most) {
  const entries = readdirSync(inProject(folder), { withFileTypes: true });
  const inner = entries.filter((entry) => entry.isDirectory() && entry.name !== "__pycache__");
  const own = entries.filter((entry) => entry.isFile()).length > most ? [folder] : [];
  return [...own, ...inner.flatMap(({ name }) => crowded(`${folder}/${name}`, most))];
}

test("no folder of sources or tests holds more than 25 files", () => {
  const roots = ["controllers", "csrc", "tests", "tools", "visuals", "wasm", "web"];
  assert.ok(crowded("csrc", 5).includes("csrc/api"));
  assert.deepEqual(
    roots.flatMap((root) => crowded(root, 25)),
    [],
  );
});
