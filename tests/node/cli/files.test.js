import assert from "node:assert/strict";
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkOutput, readInput, writeOutput } from "../../../tools/cli/files.js";
import { scratchFolder } from "../../paths.js";

test("a write that fails halfway leaves the old file, and nothing else", async (t) => {
  const folder = scratchFolder(t);
  const path = join(folder, "out");
  await writeOutput(path, "old");
  async function* failing() {
    yield "new";
    throw new Error("no more");
  }
  await assert.rejects(writeOutput(path, failing()), /no more/);
  assert.equal(readFileSync(path, "utf8"), "old");
  assert.deepEqual(readdirSync(folder), ["out"]);
});

test("a link is written through, and counts as its target", async (t) => {
  const folder = scratchFolder(t);
  const [target, link] = [join(folder, "target"), join(folder, "link")];
  writeFileSync(target, "old");
  symlinkSync(target, link);
  assert.throws(() => checkOutput(link, [target]), /also an input/);
  await writeOutput(link, ["n", "ew"]);
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.equal(readFileSync(target, "utf8"), "new");
});

test("files that cannot be read or written are explained", (t) => {
  const folder = scratchFolder(t);
  const big = join(folder, "big");
  writeFileSync(big, Buffer.alloc(2 ** 20 + 1));
  assert.throws(() => readInput(big, 2 ** 20), /over the limit of 1 MiB/);
  assert.equal(readInput(big, 2 ** 20 + 1).length, 2 ** 20 + 1);
  assert.throws(() => readInput(folder, 10), /it is a folder/);
  assert.throws(() => checkOutput(folder), /it is a folder/);
  assert.throws(() => checkOutput(join(folder, "absent", "out")), /no such file or folder/);
});
