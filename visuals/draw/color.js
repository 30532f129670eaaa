// Colours are sRGB triples from 0 to 1, which the shaders write to the canvas unconverted.

import { Color, SRGBColorSpace } from "three";

/** @import { Triple } from "../types.js" */

/**
 * @param {string} css
 * @returns {Triple}
 */
export function rgb(css) {
  const { r, g, b } = new Color(css).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b];
}

/**
 * @param {Triple} from
 * @param {Triple} to
 * @param {number} share
 * @returns {Triple}
 */
export function mix(from, to, share) {
  return [
    from[0] + (to[0] - from[0]) * share,
    from[1] + (to[1] - from[1]) * share,
    from[2] + (to[2] - from[2]) * share,
  ];
}

/**
 * @param {Triple} color
 * @param {number} brightness
 */
export function shade(color, brightness) {
  return mix([0, 0, 0], color, brightness);
}

/**
 * @param {Triple[]} stops Evenly spaced.
 * @param {number} value 0 to 1.
 */
export function ramp(stops, value) {
  const place = Math.min(1, Math.max(0, value || 0)) * (stops.length - 1);
  const index = Math.min(stops.length - 2, Math.floor(place));
  return mix(stops[index], stops[index + 1], place - index);
}
