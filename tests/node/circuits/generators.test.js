import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { formatScene } from "../../../web/scene/document.js";
import { generateScene } from "../../../web/scene/generators/index.js";
import { assertDrivable } from "./support.js";

/** Of seed 1's walls and gates. People cite seeds, so what a seed gives must never change. */
const PINNED = { circuit: "350d0e71461ecb0e", cave: "3bdd63f4f17e5abb" };
/** Engines may round these differently. */
const UNPORTABLE = [
  "random",
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "atan2",
  "exp",
  "log",
  "pow",
  "hypot",
  "cbrt",
];

const geometryHash = ({ boundary, holes, gates, bodies }) =>
  createHash("sha256")
    .update(formatScene({ boundary, holes, gates, bodies }))
    .digest("hex")
    .slice(0, 16);

for (const [kind, pinned] of Object.entries(PINNED)) {
  test(`each seed gives another ${kind}, valid and without a warning`, () => {
    const scenes = [0, 2, 3, 4, 5, 0xffffffff].map((seed) => generateScene(kind, seed));
    for (const scene of scenes) assertDrivable(scene);
    assert.equal(new Set(scenes.map(geometryHash)).size, scenes.length);
  });

  test(`a ${kind} is pinned to its seed, and uses no function that engines round differently`, (t) => {
    for (const name of UNPORTABLE)
      t.mock.method(Math, name, () => assert.fail(`Math.${name} was called`));
    assert.equal(geometryHash(generateScene(kind, 1)), pinned);
  });
}

test("a bad kind or seed is refused", () => {
  assert.throws(() => generateScene("caves", 1), /Did you mean "cave"/);
  for (const seed of [-1, 0.5, 2 ** 32, Number.NaN])
    assert.throws(() => generateScene("cave", seed), /A seed is a whole number/);
});
