// The few numbers that more than one language must know, and that no description carries.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inProject } from "../../paths.js";

const MEBIBYTE = 2 ** 20;
const PYTHON = "tools/python/fgc_lab";

/** Works out the arithmetic that a file gives for a name. */
function constant(file, name) {
  const source = readFileSync(inProject(file), "utf8");
  const [, arithmetic] = source.match(new RegExp(`\\b${name}(?: =)? (\\d[\\d *+<]*)`)) ?? [];
  assert.ok(arithmetic, `${file} does not define ${name}`);
  return new Function(`return ${arithmetic}`)();
}

test("each copy of a limit or default equals its source", () => {
  const threads = constant("csrc/api/engine.h", "FGC_MAX_THREADS");
  const frames = constant("csrc/api/engine.h", "FGC_MAX_STEP_FRAMES");
  const bytes = MEBIBYTE * constant("csrc/scene/limits.h", "FGC_MOST_SCENE_MEBIBYTES");
  const episode = constant("web/experiments/episode-setup.js", "DEFAULT_MAX_FRAMES");
  const copies = [
    ["wasm/arguments.js", "MAX_THREADS", threads],
    [`${PYTHON}/_arguments.py`, "MAX_THREADS", threads],
    ["wasm/engine.js", "MAX_STEP_FRAMES", frames],
    [`${PYTHON}/_arguments.py`, "MAX_STEP_FRAMES", frames],
    ["wasm/arguments.js", "MOST_DOCUMENT_BYTES", bytes],
    ["tools/native/run.c", "MOST_POLICY_BYTES", bytes],
    [`${PYTHON}/_files.py`, "_MAX_BYTES_READ", bytes + 1],
    ["wasm/scene-input.js", "NESTING_LIMIT", constant("csrc/scene/limits.h", "FGC_MOST_LEVELS")],
    [`${PYTHON}/_arguments.py`, "DEFAULT_SEED", constant("wasm/arguments.js", "DEFAULT_SEED")],
    [`${PYTHON}/_episodes.py`, "DEFAULT_MAX_FRAMES", episode],
    ["tools/native/goal.c", "DEFAULT_MAX_FRAMES", episode],
  ];
  for (const [file, name, expected] of copies) {
    assert.equal(constant(file, name), expected, `${name} in ${file}`);
  }
});
