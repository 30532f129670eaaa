import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { importTrack } from "../../../web/scene/circuit/track-file.js";
import { formatScene } from "../../../web/scene/document.js";
import { generateScene } from "../../../web/scene/generators/index.js";
import { inProject, scratchFolder } from "../../paths.js";
import { KIDNEY, toCsv } from "./support.js";

const fgc = (...words) =>
  spawnSync(process.execPath, [inProject("tools/cli/main.js"), ...words], { encoding: "utf8" });

test("fgc import-track writes a circuit that the default controller laps", (t) => {
  const [track, scene] = ["old_harbour.csv", "harbour.json"].map((name) =>
    join(scratchFolder(t), name),
  );
  writeFileSync(track, toCsv(KIDNEY));
  assert.equal(fgc("import-track", track, "--scale", "0.5", "--output", scene).status, 0);
  const { document } = importTrack(toCsv(KIDNEY), { name: "old harbour", scale: 0.5 });
  assert.equal(readFileSync(scene, "utf8"), formatScene(document));
  assert.equal(JSON.parse(fgc("run", scene, "--json").stdout).success, true);
});

test("a refused track leaves an older output as it was", (t) => {
  const [track, scene] = ["eight.csv", "scene.json"].map((name) => join(scratchFolder(t), name));
  writeFileSync(track, "0,0,4,4\n90,90,4,4\n90,0,4,4\n0,90,4,4\n");
  writeFileSync(scene, "older");
  const { status, stderr } = fgc("import-track", track, "--output", scene);
  assert.deepEqual([status, readFileSync(scene, "utf8")], [1, "older"]);
  assert.match(stderr, /crosses itself at \(45\.0, 45\.0\)/);
});

test("fgc generate prints the scene of its seed", () => {
  assert.equal(
    fgc("generate", "cave", "--seed", "12").stdout,
    formatScene(generateScene("cave", 12)),
  );
});
