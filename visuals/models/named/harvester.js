import { CylinderGeometry, IcosahedronGeometry } from "three";
import { bothSides, CARBON, GLASS, LAMP, METAL, mirrored, SHELL, slab, wheel } from "../shapes.js";

/** @import { Part } from "../../types.js" */

// biome-ignore format: outlines read best one to a line
const OUTLINES = {
  hull: [[0.52, 0.3], [0.42, 0.42], [-0.7, 0.42], [-0.78, 0.32]],
  cab: [[0.48, 0.24], [0.4, 0.33], [0.04, 0.33]],
};

/**
 * The paddles at the front, which turn with the wheels.
 * @returns {Part[]}
 */
function reel() {
  const position = [0.7, 0, 0.22];
  /** @type {Part[]} */
  const paddles = [0, 1, 2].map((index) => ({
    shape: "box",
    size: [0.34, 0.96, 0.03],
    position,
    rotation: [0, (index * Math.PI) / 3, 0],
    color: SHELL,
    motion: "wheel",
  }));
  const geometry = new CylinderGeometry(0.1, 0.1, 1, 6);
  return [...paddles, { geometry, position, color: CARBON }];
}

/** @type {import("../../types.js").ModelFactory} */
export default function harvester() {
  return [
    { geometry: slab(mirrored(OUTLINES.hull), 0.3, 0.96), position: [0, 0, 0.16] },
    {
      geometry: slab(mirrored(OUTLINES.cab), 0.2, 0.8),
      position: [0, 0, 0.46],
      color: GLASS,
    },
    { shape: "box", size: [0.32, 0.54, 0.05], position: [0.24, 0, 0.68], color: SHELL },
    { shape: "box", size: [0.09, 0.2, 0.06], position: [0.24, 0, 0.73], emissive: true },
    { shape: "box", size: [0.66, 0.66, 0.04], position: [-0.37, 0, 0.47], color: CARBON },
    { shape: "box", size: [0.06, 0.74, 0.2], position: [-0.72, 0, 0.55] },
    { shape: "box", size: [0.06, 0.74, 0.2], position: [-0.02, 0, 0.55] },
    {
      geometry: new IcosahedronGeometry(0.36).scale(1, 1, 0.9),
      position: [-0.37, 0, 0.52],
      color: "#4fe8b4",
      motion: "load",
    },
    ...reel(),
    ...bothSides((side) => [
      { shape: "box", size: [0.74, 0.06, 0.2], position: [-0.37, 0.36 * side, 0.55] },
      { shape: "box", size: [0.44, 0.05, 0.26], position: [0.68, 0.51 * side, 0.22] },
      { shape: "box", size: [1, 0.06, 0.08], position: [0, 0.44 * side, 0.24], color: METAL },
      {
        shape: "box",
        size: [0.06, 0.12, 0.07],
        position: [0.5, 0.22 * side, 0.47],
        color: LAMP,
        emissive: true,
      },
      ...wheel(0.2, 0.53 * side, 0.21, 0.2, "steered-wheel"),
      ...wheel(-0.42, 0.54 * side, 0.27, 0.24, "wheel"),
    ]),
  ];
}
