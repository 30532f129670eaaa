import assert from "node:assert/strict";
import { loadModule } from "../../../wasm/index.js";
import { checkScene } from "../../../web/scene/checks.js";
import { edgesOf, segmentsMeet } from "../../../web/scene/geometry.js";

export const module = await loadModule();

/** Compiles without a warning, and no wall stands between one gate and the next. */
export function assertDrivable(document, { walls = [document.boundary, ...document.holes] } = {}) {
  assert.deepEqual(checkScene(module, document).diagnostics, [], document.name);
  const edges = walls.flatMap(edgesOf);
  for (const leg of edgesOf(document.gates.map(({ position }) => position))) {
    assert.ok(
      !edges.some((edge) => segmentsMeet(leg, edge)),
      `${document.name}: a wall crosses ${JSON.stringify(leg)}`,
    );
  }
}

/** A lap with a dent in it, as rows of x, y, right width and left width. */
export const KIDNEY = Array.from({ length: 60 }, (_, step) => {
  const angle = (step * Math.PI) / 30;
  const radius = 40 + 12 * Math.cos(2 * angle) + 5 * Math.sin(3 * angle);
  const row = [radius * Math.cos(angle), radius * Math.sin(angle), 3.5 + Math.sin(angle), 4.25];
  return row.map((value) => Number(value.toFixed(3)) + 0);
});

export const toCsv = (rows, delimiter = ",") =>
  rows.map((row) => `${row.join(delimiter)}\n`).join("");
