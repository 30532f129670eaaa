import { mix, rgb } from "../draw/color.js";
import { bodyHues } from "../linkage.js";
import { vehicleColor } from "../names.js";
import { solidPieces } from "./links.js";

/**
 * @import { Palette } from "../palette.js"
 * @import { Scene, Triple } from "../types.js"
 * @import { Figure } from "./links.js"
 */

const WHITE = /** @type {Triple} */ ([1, 1, 1]);
const PALE = 0.4; // the white in every other link of a limb

/**
 * The colour of a body that has no part in the action.
 * @param {Scene["bodies"][number]} body
 * @param {Figure} figure
 * @param {Palette} palette
 */
function sceneryColor(body, figure, palette) {
  if (body.hook) return palette.cable;
  if (figure.look === "rock") return palette.rock;
  if (figure.look === "paint") return palette.muted;
  if (figure.look !== "model" && solidPieces(figure).length === 0) return palette.base;
  return body.fixed ? palette.fixture : null;
}

/**
 * @param {Scene} scene
 * @param {Figure[]} figures
 * @param {Palette} palette
 * @returns {Triple[]} Of each body.
 */
export function bodyColors(scene, figures, palette) {
  const plain = scene.bodies.map((body, index) => sceneryColor(body, figures[index], palette));
  return bodyHues(scene, (body) => plain[body] !== null).map((hue, body) => {
    const { hook, visual } = scene.bodies[body];
    if (visual.color && !hook) return rgb(visual.color);
    if (!hue) return plain[body] ?? WHITE;
    return mix(rgb(vehicleColor(hue.index, palette.name)), WHITE, hue.pale ? PALE : 0);
  });
}
