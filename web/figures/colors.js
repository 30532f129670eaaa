// The colours of a figure on white paper.

import COLOR_NAMES from "color-name";
import { vehicleColor } from "../../visuals/names.js";
import { isColor } from "../scene/color-checks.js";

export const INK = "#23222e";
export const PAPER = "#ffffff";
export const COLORS = {
  muted: "#6f6d80",
  rule: "#dddce5",
  wall: "#e6e5ed",
  road: "#f0eff5",
  fixture: "#b4b2c4",
  rock: "#a8a3bd",
  gate: "#0886a5",
  base: "#0b9a68",
  refinery: "#d97706",
  well: "#a63aa6",
  repulsor: "#2a5fd8",
  death: "#d81b47",
};

/** The most luminance that a thin line may have and still show on white. */
const LIGHTEST_LINE = 0.58;

/** @param {number} series */
export const seriesColor = (series) => vehicleColor(series, "light");

/** @param {number[]} hsl Degrees, and two percentages. */
function fromHsl([hue, saturation, lightness]) {
  const reach = (saturation / 100) * Math.min(lightness, 100 - lightness);
  return [0, 8, 4].map((offset) => {
    const place = (offset + hue / 30) % 12;
    return 2.55 * (lightness - reach * Math.max(-1, Math.min(place - 3, 9 - place, 1)));
  });
}

/**
 * @param {string} color One that `isColor` accepts.
 * @returns {number[]} Red, green and blue, from 0 to 255.
 */
function channelsOf(color) {
  const text = color.toLowerCase();
  if (text.startsWith("#")) {
    const digits = text.length === 4 ? text.replace(/\w/g, "$&$&") : text;
    return [1, 3, 5].map((start) => Number.parseInt(digits.slice(start, start + 2), 16));
  }
  const parts = text.match(/[\d.]+%?/g)?.slice(0, 3);
  if (!parts) return COLOR_NAMES[/** @type {keyof typeof COLOR_NAMES} */ (text)];
  if (text.startsWith("hsl")) return fromHsl(parts.map(Number.parseFloat));
  return parts.map((part) => Number.parseFloat(part) * (part.endsWith("%") ? 2.55 : 1));
}

/** @param {number[]} channels */
function hex(channels) {
  const bytes = channels.map((value) => Math.min(255, Math.max(0, Math.round(value) || 0)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * A scene's colour in the one form that every reader of SVG knows. Other text never reaches a file.
 * @param {string | undefined} color
 */
export const authoredColor = (color) =>
  color !== undefined && isColor(color) ? hex(channelsOf(color)) : undefined;

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mixed(from, to, share) {
  const target = channelsOf(to);
  return hex(channelsOf(from).map((value, index) => value + share * (target[index] - value)));
}

/** Scenes choose colours for a dark screen, and some are too pale for a line. @param {string} color */
export function lineColor(color) {
  const [red, green, blue] = channelsOf(color);
  const luminance = (0.21 * red + 0.72 * green + 0.07 * blue) / 255;
  return mixed(color, "#000", Math.max(0, 1 - LIGHTEST_LINE / luminance));
}
