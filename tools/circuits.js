#!/usr/bin/env node
/**
 * Rebuilds the shipped circuits from scenarios/circuits/designs.js: `node tools/circuits.js`.
 * @import { Design } from "../scenarios/circuits/designs.js"
 * @import { SceneDocument } from "../wasm/description.js"
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { DESIGNS } from "../scenarios/circuits/designs.js";
import { buildCircuit } from "../web/scene/circuit/builder.js";
import { roundCorners } from "../web/scene/circuit/centerline.js";
import { formatScene, parseScene } from "../web/scene/document.js";

/** The oval is the racing preset, and so lives among the presets. @param {Design} design */
export const fileOf = ({ id }) =>
  new URL(
    id === "racing" ? "../scenarios/racing.json" : `../scenarios/circuits/${id}.json`,
    import.meta.url,
  );

/**
 * A design's scene. What was tuned in the earlier file, such as rewards, vehicles, the frame limit
 * and recommended settings, stays; only what follows from the design is replaced.
 * @param {Design} design
 * @param {Partial<SceneDocument>} [earlier]
 * @returns {SceneDocument}
 */
export function rebuild(design, earlier = {}) {
  const corners = design.corners.map(([x, y, radius, width = design.width]) => ({
    point: /** @type {[number, number]} */ ([x, y]),
    radius,
    width,
  }));
  const built = buildCircuit(roundCorners(corners), design);
  const { name, description, size, presentation, circuit, gates, environment, boundary, holes } =
    built;
  const [{ position, angle }] = built.bodies;
  return {
    ...built,
    ...earlier,
    ...{ name, description, size, presentation, circuit, gates, environment, boundary, holes },
    bodies: [{ ...(earlier.bodies ?? built.bodies)[0], position, angle }],
    evaluation: { ...built.evaluation, ...earlier.evaluation, target: built.evaluation?.target },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const design of DESIGNS) {
    const file = fileOf(design);
    const earlier = existsSync(file) ? parseScene(readFileSync(file)) : undefined;
    writeFileSync(file, formatScene(rebuild(design, earlier)));
  }
}
