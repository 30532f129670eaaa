// What a description says of the task, which is all that its readers know of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine, readPart } from "../../../wasm/index.js";
import { module, preset } from "../live/rig.js";
import { PUCK } from "../recording/edited-run.js";

test("the parts name every word of a row once, in order", () => {
  for (const scene of [preset("harvest"), preset("ants"), PUCK]) {
    const { row, layout } = module.describe(scene);
    let next = 0;
    for (const [name, { start, count, fields }] of Object.entries(row.parts)) {
      if (count > 0) assert.equal(start, next, name);
      next += count * fields.length;
    }
    assert.equal(next, layout.words);
  }
});

test("a part is read by the names and types of its fields", () => {
  const tethers = [{ a: 0, b: -1, rest_length: 1.5 }];
  const engine = new Engine(module, { ...PUCK, tethers });
  const read = (name) => readPart(engine.description, engine.getRow(), name);
  assert.deepEqual(read("tethers"), [{ target: -1, length: 1.5 }]);
  assert.deepEqual(read("storage"), []);
  engine.dispose();
});

test("the terms that can pay are those that the task counts and the scene has a use for", () => {
  const paying = (id) =>
    module.describe(preset(id)).terms.flatMap(({ name, pays }) => (pays ? name : []));
  const always = ["progress", "distance_squared", "wall_collision"];
  assert.deepEqual(paying("harvest"), [...always, "delivery", "catch"]);
  assert.deepEqual(paying("racing"), [...always, "gate"]);
});
