// Warns of colours that the view cannot read, and so would draw white.

import COLOR_NAMES from "color-name";
import { formatPath } from "./paths.js";

/** @import { Diagnostic, SceneDocument } from "../../wasm/description.js" */

/** The forms that three.js reads, besides the names. */
const COLOR = /^(#[\da-f]{3}|#[\da-f]{6}|(rgb|hsl)a?\(\s*[\d.]+%?(\s*,\s*[\d.]+%?){2,3}\s*\))$/i;
const MOST_WARNINGS = 50;

/** @param {string} text */
export const isColor = (text) => COLOR.test(text) || Object.hasOwn(COLOR_NAMES, text.toLowerCase());

/**
 * Each colour that a body or a type gives in its `visual` or its shapes, with the way to it.
 * @param {(string | number)[]} way
 * @param {unknown} owner
 * @returns {Generator<{ keys: (string | number)[], color: string | undefined }>}
 */
function* colorsOf(way, owner) {
  const { color, parts = [] } = Object(Object(owner).visual);
  yield { keys: [...way, "visual", "color"], color };
  for (const [index, part] of parts.entries()) {
    yield { keys: [...way, "visual", "parts", index, "color"], color: part.color };
  }
  for (const [index, shape] of (Object(owner).shapes ?? []).entries()) {
    yield { keys: [...way, "shapes", index, "color"], color: shape.color };
  }
}

/**
 * @param {SceneDocument} document One that the compiler has accepted.
 * @returns {Diagnostic[]}
 */
export function checkColors({ agent_types: types = {}, bodies }) {
  const colors = [
    ...Object.entries(types).flatMap(([name, type]) => [
      ...colorsOf(["agent_types", name], type),
      ...colorsOf(["agent_types", name, "physics"], type.physics),
    ]),
    ...bodies.flatMap((body, index) => [...colorsOf(["bodies", index], body)]),
  ];
  return colors
    .filter(({ color }) => color !== undefined && !isColor(color))
    .slice(0, MOST_WARNINGS)
    .map(({ keys, color }) => {
      const path = formatPath(keys);
      const advice = 'write one such as "#6ffff1", "teal" or "rgb(255, 180, 70)"';
      const message = `${path} is ${JSON.stringify(color)}, which is not a colour; ${advice}`;
      return { severity: "warning", path, code: "unknown_color", message };
    });
}
