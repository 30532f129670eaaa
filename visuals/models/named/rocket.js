import { blob, CARBON, flame, GLASS, METAL, SHELL, slab, spindle } from "../shapes.js";

const AXIS = 0.4; // the height of the centre line

// biome-ignore format: outlines read best one to a line
const OUTLINES = {
  hull: [[-0.62, 0], [-0.62, 0.22], [-0.3, 0.32], [0.1, 0.35], [0.5, 0.28]],
  nose: [[0.5, 0.285], [0.72, 0.2], [0.9, 0.09], [1, 0]],
  band: [[-0.36, 0.315], [-0.22, 0.338]],
  nozzle: [[-0.82, 0.22], [-0.62, 0.13]],
  fin: [[-0.02, 0.3], [-0.5, 0.68], [-0.92, 0.72], [-0.68, 0.46], [-0.58, 0.2]],
};

/** @type {import("../../types.js").ModelFactory} */
export default function rocket() {
  const position = [0, 0, AXIS];
  const fins = [0, 0.5, 1].map((halfTurns) => ({
    geometry: slab(OUTLINES.fin, 0.07).translate(0, 0, -0.035),
    position,
    rotation: [halfTurns * Math.PI, 0, 0],
  }));
  return [
    { geometry: spindle(OUTLINES.hull), position, color: SHELL },
    { geometry: spindle(OUTLINES.nose), position },
    { geometry: spindle(OUTLINES.band), position },
    { geometry: spindle(OUTLINES.nozzle, 8), position, color: METAL },
    { geometry: blob(0.38, 0.38, 0.2), position: [0.2, 0, AXIS + 0.29], color: CARBON },
    {
      geometry: blob(0.27, 0.27, 0.16),
      position: [0.2, 0, AXIS + 0.35],
      color: GLASS,
      emissive: true,
    },
    ...fins,
    ...flame([-0.8, 0, AXIS], 1.15, 0.21),
  ];
}
