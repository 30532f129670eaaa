import assert from "node:assert/strict";
import { test } from "node:test";
import { createController } from "../../../controllers/create.js";
import { getController } from "../../../controllers/index.js";
import { inFieldWords } from "../../../web/panels/live/parameter-field.js";
import { createPending } from "../../../web/panels/live/pending.js";
import { keepsKey } from "../../../web/panels/shell/focus.js";
import { createStore } from "../../../web/panels/store.js";
import { readNumber } from "../../../web/panels/typed-input.js";
import { module, preset } from "../live/rig.js";

test("a number is read with a point or a comma, and never as another number", () => {
  const read = (text, limits = {}) =>
    readNumber(text, limits).problem || readNumber(text, limits).value;
  assert.deepEqual(
    ["0,3", " -1.5 ", "0,125", "−2", ",5", "1e3"].map((text) => read(text)),
    [0.3, -1.5, 0.125, -2, 0.5, 1000],
  );
  for (const text of ["", "1,2,3", "1.000,5", "0x10", "3 4", "Infinity", "1e999", "2kg"]) {
    assert.equal(read(text), "Enter a number.", text);
  }
  assert.equal(read("1,000"), "Write 1000 or 1.");
  assert.equal(read("2,5", { integer: true }), "Enter a whole number.");
  assert.equal(read("200", { max: 128 }), "The most is 128.");
});

test("a clicked control lets keys pass, and one reached by Tab keeps those that work it", () => {
  const kept = (kind, wasClicked, isDriving = false) =>
    [" ", "Enter", "ArrowUp", "k"].filter((key) => keepsKey(kind, key, { wasClicked, isDriving }));
  assert.deepEqual([kept("button", true), kept("list", true)], [[], []]);
  assert.deepEqual(kept("button", false), [" ", "Enter"]);
  assert.deepEqual(kept("list", false), [" ", "Enter", "ArrowUp"]);
  assert.deepEqual([kept("slider", true), kept("tab", true, true)], [["ArrowUp"], []]);
  assert.equal(kept("text", true).length, 4);
});

test("a pending edit outlives another tab's edit, but not its own or another scene", () => {
  const runOf = (scene) => ({ scene: JSON.stringify(scene), description: { scene } });
  const store = createStore({ run: runOf({ name: "A", count: 1, weight: 1 }) });
  const pending = createPending({ store }, ({ count }) => ({ count }));
  pending.stage({ count: 3 });
  store.set({ run: runOf({ name: "A", count: 1, weight: 2 }) });
  assert.deepEqual(pending.changes(), { count: 3 });
  store.set({ run: runOf({ name: "A", count: 3, weight: 2 }) });
  store.set({ run: runOf({ name: "A", count: 1, weight: 1 }) });
  assert.deepEqual(pending.changes(), {});
  pending.stage({ count: 3 });
  store.set({ run: runOf({ name: "B", count: 1, weight: 1 }) });
  assert.deepEqual(pending.changes(), {});
});

test("a controller's refusal calls settings what their fields do", () => {
  const { parameters } = getController("cem");
  const largest = { walkers: parameters.walkers.max, horizon: parameters.horizon.max };
  for (const settings of [{ walkers: 0 }, largest]) {
    assert.throws(
      () => createController(module, preset("ants"), "cem", settings),
      ({ message }) => /Samples/.test(inFieldWords(message, parameters)),
    );
  }
  assert.equal(inFieldWords("It lasts 3 frames.", parameters), "It lasts 3 frames.");
});
