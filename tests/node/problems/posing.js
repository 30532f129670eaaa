import assert from "node:assert/strict";
import { Engine } from "../../../wasm/index.js";
import { module } from "../scene/compiling.js";

export const SHIP = { name: "ship", position: [20, 20], controlled: true, drag: 0 };

/** An engine that lasts as long as the test. */
export function engineOf(t, scene, options) {
  const engine = new Engine(module, { bodies: [SHIP], ...scene }, options);
  t.after(() => engine.dispose());
  return engine;
}

export const coast = (engine, frames, options) =>
  engine.step(engine.neutralAction(), frames, options);

export function assertClose(actual, expected, tolerance = 1e-4, what = "") {
  const close = Math.abs(actual - expected) <= tolerance * (1 + Math.abs(expected));
  assert.ok(close, `${what} is ${actual}, not ${expected}`);
}
