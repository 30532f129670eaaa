// Imports run one way. docs/architecture.md draws these tables.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { inProject } from "../../paths.js";

// Each layer, and the layers directly beneath it. A file is in the layer that its path starts with;
// the longest match counts.
const C_LAYERS = {
  "csrc/base/": [],
  "csrc/format/": ["csrc/base/"],
  "csrc/formula/": ["csrc/base/"],
  "csrc/plugins/": ["csrc/formula/"],
  "csrc/scene/": ["csrc/plugins/"],
  "csrc/solver/": ["csrc/base/"],
  "csrc/physics/": ["csrc/scene/", "csrc/solver/"],
  "csrc/mechanism/": ["csrc/physics/"],
  "csrc/task/": ["csrc/physics/"],
  "csrc/sensing/": ["csrc/task/"],
  "csrc/world/": ["csrc/sensing/", "csrc/mechanism/", "csrc/format/"],
  "csrc/search/": ["csrc/world/"],
  "csrc/learn/": ["csrc/search/"],
  "csrc/planner/": ["csrc/learn/"],
  "csrc/learn/training/": ["csrc/planner/"],
};
const API_IMPLEMENTERS = {
  "base.h": "csrc/base/",
  "format.h": "csrc/format/",
  "scene.h": "csrc/scene/",
  "engine.h": "csrc/world/",
  "problem.h": "csrc/world/",
  "inputs.h": "csrc/world/",
  "guidance.h": "csrc/world/",
  "wave.h": "csrc/search/",
  "planner.h": "csrc/planner/",
  "policy.h": "csrc/learn/",
  "training.h": "csrc/learn/training/",
  "sampling.h": "csrc/search/",
};
const JAVASCRIPT_LAYERS = {
  "visuals/names.js": [],
  "visuals/registry.js": ["visuals/names.js"],
  // The view's plane geometry, which figures share.
  "visuals/draw/plane.js": [],
  "visuals/environments/rings.js": [],
  "visuals/linkage.js": [],
  "visuals/body-shapes.js": ["visuals/draw/plane.js", "visuals/environments/rings.js"],
  "visuals/": ["visuals/registry.js", "visuals/body-shapes.js", "visuals/linkage.js"],
  "scenarios/": [],
  "wasm/": [],
  "controllers/": ["wasm/"],
  "web/scene/": ["controllers/", "scenarios/", "visuals/names.js"],
  "web/recording/": ["web/scene/"],
  "web/figures/": ["web/recording/", "visuals/body-shapes.js", "visuals/linkage.js"],
  "web/live/": ["web/figures/"],
  "web/experiments/": ["web/live/"],
  "web/learning/": ["web/experiments/"],
  "web/editor/": ["web/live/", "visuals/"],
  "web/remote/": ["web/experiments/"],
  "web/live/simulation-worker.js": ["web/remote/"],
  "index.js": ["web/learning/", "visuals/registry.js"],
  "web/": ["index.js", "web/editor/", "web/live/simulation-worker.js"],
  "tools/": ["index.js", "web/remote/"],
  // Scripts that drive the page borrow the tests' browser.
  "tests/": ["tools/"],
  "tools/bench/": ["tests/"],
  "tools/pictures/": ["tests/"],
  "tools/screenshots.js": ["tests/"],
};
/** A user's plugin is handed the whole package, which is fetched only when there is a plugin. */
const EXCEPTIONS = ["web/live/plugins.js uses index.js"];

const layerOf = (layers, file) =>
  Object.keys(layers)
    .filter((layer) => file.startsWith(layer))
    .sort((a, b) => b.length - a.length)[0];

const sees = (layers, upper, lower) =>
  upper === lower || Boolean(layers[upper]?.some((next) => sees(layers, next, lower)));

const mayUse = (layers, file, target) =>
  sees(layers, layerOf(layers, file), layerOf(layers, target));

const withoutComments = (text) => text.replace(/^\s*\/\*[\s\S]*?\*\/|(^|\s)\/\/.*$/gm, "");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const read = (file) => withoutComments(readFileSync(inProject(file), "utf8"));

const filesIn = (folder, pattern) =>
  readdirSync(inProject(folder), { recursive: true })
    .map((name) => `${folder}/${name}`)
    .filter((file) => pattern.test(file) && !file.startsWith("wasm/dist/"));

/** Any layer may read the public headers' constants, so there it is the calls that are checked. */
const PUBLIC_FUNCTIONS = new Map(
  filesIn("csrc/api", /\.h$/).flatMap((header) =>
    captures(read(header), /^FGC_API [^(]*\b(\w+)\(/gm).map((name) => [
      name,
      API_IMPLEMENTERS[posix.basename(header)] ?? header,
    ]),
  ),
);

function wrongUsesInC(file, text) {
  const headers = captures(text, /^#include "(?!api\/)([^"]+)"/gm);
  const calls = captures(text, /\b(fgc_\w+)\(/g).filter((name) => PUBLIC_FUNCTIONS.has(name));
  return [
    ...headers.filter((header) => !mayUse(C_LAYERS, file, `csrc/${header}`)),
    ...calls.filter((name) => !mayUse(C_LAYERS, file, PUBLIC_FUNCTIONS.get(name))),
  ];
}

function wrongUsesInJavaScript(file, text) {
  const local = captures(text, /(?:from |import |import\(|new URL\()\s*"(\.[^"]+\.m?js)"/g)
    .map((specifier) => posix.join(posix.dirname(file), specifier))
    .filter((target) => !mayUse(JAVASCRIPT_LAYERS, file, target));
  const mayDraw = layerOf(JAVASCRIPT_LAYERS, file) === "visuals/";
  return mayDraw ? local : [...local, ...captures(text, /from "(three)[/"]/g)];
}

const faults = (files, find) =>
  files.flatMap((file) => find(file, read(file)).map((target) => `${file} uses ${target}`));

test("C code uses only the layers beneath it", () => {
  const files = filesIn("csrc", /^csrc\/(?!api\/).+\/.+\.[ch]$/);
  assert.ok(files.length > 20);
  assert.deepEqual(faults(files, wrongUsesInC), []);
});

test("JavaScript imports only the layers beneath it", () => {
  const folders = ["wasm", "controllers", "visuals", "web", "scenarios", "tools"];
  const files = ["index.js", ...folders.flatMap((folder) => filesIn(folder, /\.js$/))];
  assert.ok(files.length > 20);
  assert.deepEqual(faults(files, wrongUsesInJavaScript), EXCEPTIONS);
});

test("planted uses in the wrong direction are found", () => {
  const c = '#include "base/lanes.h"\n#include "scene/scene.h"\nfgc_sin(0); fgc_step(engine);';
  assert.deepEqual(wrongUsesInC("csrc/format/planted.c", c), ["scene/scene.h", "fgc_step"]);

  const script = 'import "../wasm/engine.js"; import("../web/live/run.js"); import a from "three";';
  assert.deepEqual(wrongUsesInJavaScript("controllers/planted.js", script), [
    "web/live/run.js",
    "three",
  ]);
  assert.deepEqual(wrongUsesInJavaScript("visuals/planted.js", script), [
    "wasm/engine.js",
    "web/live/run.js",
  ]);
});
