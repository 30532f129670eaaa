// Runs each example of docs/look-up/javascript.md. A comment after console.log is the line it must print.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../paths.js";

const page = readFileSync(inProject("docs/look-up/javascript.md"), "utf8");
const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
assert.ok(examples.length > 0);

test("docs/look-up/javascript.md lists every export, and no others", async () => {
  const listed = page.split("## Every export")[1].match(/(?<=`)\w+(?=`)/g);
  assert.deepEqual(listed.sort(), Object.keys(await import("../../../index.js")).sort());
});

for (const [index, input] of examples.entries()) {
  test(`example ${index + 1} of docs/look-up/javascript.md prints what it says`, () => {
    const expected = [...input.matchAll(/^console\.log.*; \/\/ (.*)$/gm)].map((match) => match[1]);
    const options = { input, cwd: inProject(), encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      ["--input-type=module"],
      options,
    );
    assert.equal(status, 0, stderr);
    assert.deepEqual(stdout.trimEnd().split("\n"), expected);
  });
}
