// No file needs, by way of others, itself; and no folder is too full to survey.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { inProject } from "../../paths.js";

const FOLDERS = ["csrc", "wasm", "controllers", "visuals", "web", "tools"];
const MOST_FILES = 25;

const SOURCES = FOLDERS.flatMap((folder) =>
  readdirSync(inProject(folder), { recursive: true }).map((name) => `${folder}/${name}`),
).filter((file) => /\.(c|h|js|css|py)$/.test(file) && !/\/(dist|build)\//.test(file));

const withoutComments = (text) => text.replace(/\/\*[\s\S]*?\*\/|(^|\s)\/\/.*$/gm, "");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const textsOf = (pattern) =>
  SOURCES.filter((file) => pattern.test(file)).map((file) => [
    file,
    withoutComments(readFileSync(inProject(file), "utf8")),
  ]);

/** From each C file, to those whose functions it names. */
function callsOf(texts) {
  const definition = /^(?!static|FGC_INLINE|FGC_OUT_OF_LINE)\w[^\n;=(]*\b(fgc_\w+)\([^;{]*\{/gm;
  const homes = new Map(
    texts.flatMap(([file, text]) => captures(text, definition).map((name) => [name, file])),
  );
  const needs = (text) => captures(text, /\b(fgc_\w+)/g).map((name) => homes.get(name));
  return new Map(texts.map(([file, text]) => [file, needs(text).filter((home) => home !== file)]));
}

function importsOf(texts) {
  const needs = (file, text) =>
    captures(text, /(?:from |import |import\()"(\.[^"]+)"/g).map((specifier) =>
      posix.join(posix.dirname(file), specifier),
    );
  return new Map(texts.map(([file, text]) => [file, needs(file, text)]));
}

/** The files of some circle, in order, or null. */
function circleIn(graph) {
  const cleared = new Set();
  const follow = (file, path) => {
    if (path.includes(file)) return path.slice(path.indexOf(file));
    if (cleared.has(file)) return null;
    const circle = followAny(graph.get(file) ?? [], [...path, file]);
    cleared.add(file);
    return circle;
  };
  const followAny = (files, path) =>
    files.reduce((circle, file) => circle ?? follow(file, path), null);
  return followAny([...graph.keys()], []);
}

test("no C files call each other in a circle", () => {
  const calls = callsOf(textsOf(/^csrc\/.*\.c$/));
  assert.ok(calls.get("csrc/scene/value.c").includes("csrc/scene/compiler.c"));
  assert.equal(circleIn(calls), null);
});

test("no modules import each other in a circle", () => {
  const imports = importsOf(textsOf(/\.js$/));
  assert.ok(imports.get("wasm/load.js").includes("wasm/module.js"));
  assert.equal(circleIn(imports), null);
});

test("planted circles are found", () => {
  const c = [
    ["a.c", "void fgc_a(void) {\n  fgc_b();\n}"],
    ["b.c", "bool fgc_b(int x,\n           int y) {\n  fgc_a();\n}"],
  ];
  assert.deepEqual(circleIn(callsOf(c)), ["a.c", "b.c"]);
  const modules = [
    ["x/a.js", 'import { b } from "../b.js";'],
    ["b.js", 'import("./x/a.js");'],
  ];
  assert.deepEqual(circleIn(importsOf(modules)), ["x/a.js", "b.js"]);
});

test(`no folder has over ${MOST_FILES} source files`, () => {
  const folders = SOURCES.map((file) => posix.dirname(file));
  const count = (folder) => folders.filter((other) => other === folder).length;
  assert.deepEqual([...new Set(folders.filter((folder) => count(folder) > MOST_FILES))], []);
});
