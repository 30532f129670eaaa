// The examples of docs/do/replay.md run as written.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject, scratchFolder } from "../../paths.js";

const page = readFileSync(inProject("docs/do/replay.md"), "utf8");
const blocks = (language) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n([^\`]*)\`\`\``, "g"))].map((match) => match[1]);

function assertRuns(words, cwd) {
  const { status, stderr } = spawnSync(process.execPath, words, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${words.join(" ")}\n${stderr}`);
}

test("its commands succeed", (t) => {
  const folder = scratchFolder(t);
  const lines = blocks("sh").join("").trim().split("\n");
  assert.equal(lines.length, 6);
  for (const line of lines) {
    assertRuns([inProject("tools/cli/main.js"), ...line.split(" ").slice(1)], folder);
  }
});

test("its JavaScript passes its own assertions", () => {
  const [source] = blocks("js");
  assertRuns(["--input-type=module", "--eval", source], inProject());
});
