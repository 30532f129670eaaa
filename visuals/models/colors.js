import { mix, rgb } from "../draw/color.js";
import { vehicleColor } from "../names.js";
import { solidPieces, stackingOrder } from "./links.js";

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
 * Vehicles take the first hues, and then each tree does. At a fork, each limb has a new one.
 * @param {Scene} scene
 * @param {Figure[]} figures
 * @param {Palette} palette
 * @returns {Triple[]} Of each body.
 */
export function bodyColors(scene, figures, palette) {
  let taken = 0;
  const newHue = () => ({ hue: rgb(vehicleColor(taken++, palette.name)), pale: false });
  const hues = scene.bodies.map(({ controlled }) => (controlled ? newHue() : null));
  const order = stackingOrder(scene);
  /** @type {Triple[]} */
  const colors = [];
  for (const { body, parent } of order) {
    const { visual } = scene.bodies[body];
    const plain = hues[body] ? null : sceneryColor(scene.bodies[body], figures[body], palette);
    const above = hues[parent];
    const continues = above && order.filter((link) => link.parent === parent).length === 1;
    if (!plain) hues[body] ??= continues ? { ...above, pale: !above.pale } : newHue();
    const { hue = WHITE, pale = false } = hues[body] ?? {};
    colors[body] = visual.color ? rgb(visual.color) : (plain ?? mix(hue, WHITE, pale ? PALE : 0));
    if (scene.bodies[body].hook) colors[body] = palette.cable;
  }
  return colors;
}
