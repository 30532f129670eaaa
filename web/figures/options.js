// What may be asked of a figure.

import { checkInteger } from "../../wasm/arguments.js";
import { FgcError } from "../../wasm/native.js";

/** @import { FigureOptions } from "./types.js" */

/** The least and the most of each option. Sizes are in pixels. */
export const FIGURE_LIMITS = { poses: [1, 200], width: [240, 4000], height: [120, 4000] };
export const FIGURE_VIEWS = ["auto", "arena", "action"];
export const FIGURE_WIDTH = 800;

/** @param {FigureOptions} options */
export function checkFigureOptions(options) {
  for (const [name, [low, high]] of Object.entries(FIGURE_LIMITS)) {
    const value = options[/** @type {keyof typeof FIGURE_LIMITS} */ (name)];
    if (value !== undefined) checkInteger(name, value, low, high);
  }
  if (options.view !== undefined && !FIGURE_VIEWS.includes(options.view)) {
    throw new FgcError("bad_argument", `view must be one of ${FIGURE_VIEWS.join(", ")}.`);
  }
}
