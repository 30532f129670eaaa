import { TorusGeometry } from "three";
import { blob, bothSides, CARBON, GLASS, METAL, SHELL } from "../shapes.js";

const REACH = 0.47; // of each rotor from the centre, along x and along y
const DECK = 0.42;

/**
 * @param {number} x
 * @param {number} y
 * @returns {import("../../types.js").Part[]}
 */
function rotor(x, y) {
  const position = [x, y, DECK + 0.06];
  const rotation = [0, 0, x + 2 * y];
  return [
    { geometry: new TorusGeometry(0.33, 0.055, 4, 14), position, emissive: x > 0 },
    { shape: "box", size: [0.54, 0.09, 0.02], position, rotation, color: SHELL, motion: "rotor" },
    { shape: "box", size: [0.12, 0.12, 0.14], position, color: CARBON },
  ];
}

/** @type {import("../../types.js").ModelFactory} */
export default function drone() {
  return [
    { geometry: blob(0.86, 0.52, 0.36), position: [0, 0, DECK + 0.04], color: SHELL },
    { geometry: blob(0.5, 0.26, 0.2), position: [-0.06, 0, DECK + 0.17] },
    {
      geometry: blob(0.22, 0.22, 0.2),
      position: [0.38, 0, DECK + 0.08],
      color: GLASS,
      emissive: true,
    },
    ...bothSides((side) => [
      {
        shape: "box",
        size: [2.83 * REACH, 0.1, 0.06],
        position: [0, 0, DECK],
        rotation: [0, 0, (side * Math.PI) / 4],
        color: METAL,
      },
      ...rotor(REACH, REACH * side),
      ...rotor(-REACH, REACH * side),
    ]),
  ];
}
