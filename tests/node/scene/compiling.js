import assert from "node:assert/strict";
import { loadModule } from "../../../wasm/index.js";

export const module = await loadModule();

export const VEHICLE = { position: [10, 10], controlled: true };

/** A valid scene with some root fields added or replaced. */
export const sceneWith = (fields) => ({ bodies: [VEHICLE], ...fields });

/** A valid scene with some fields added to its one vehicle. */
export const bodyWith = (fields) => ({ bodies: [{ ...VEHICLE, ...fields }] });

export const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];

/** The description of a scene that must be valid. */
export function accepted(scene) {
  const description = module.describe(scene);
  assert.ok(description.valid, description.diagnostics[0]?.message);
  return description;
}

/** The first error of a scene that must be refused. */
export function refused(scene) {
  const { valid, diagnostics } = module.describe(scene);
  assert.equal(valid, false, "the scene was accepted");
  assert.equal(diagnostics[0].severity, "error");
  return diagnostics[0];
}

/** "code path" of a scene's first error. */
export function fault(scene) {
  const { code, path } = refused(scene);
  return `${code} ${path}`;
}

/** "code path" of each warning of a valid scene. */
export const warnings = (scene) =>
  accepted(scene).diagnostics.map(({ code, path }) => `${code} ${path}`);
