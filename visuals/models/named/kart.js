import {
  blob,
  bothSides,
  CARBON,
  flame,
  mirrored,
  SHELL,
  slab,
  TAIL_LAMP,
  wheel,
} from "../shapes.js";

// biome-ignore format: outlines read best one to a line
const OUTLINES = {
  floor: [[0.7, 0.2], [0.25, 0.3], [0.2, 0.56], [-0.3, 0.56], [-0.36, 0.3], [-0.8, 0.3]],
  body: [[0.92, 0.1], [0.3, 0.24], [0.16, 0.5], [-0.28, 0.52], [-0.38, 0.28], [-0.76, 0.22]],
  frontWing: [[1, 0.2], [0.92, 0.56], [0.78, 0.56]],
};

/** @type {import("../../types.js").ModelFactory} */
export default function kart() {
  return [
    { geometry: slab(mirrored(OUTLINES.floor), 0.06), position: [0, 0, 0.08], color: CARBON },
    { geometry: slab(mirrored(OUTLINES.body), 0.2, 0.86), position: [0, 0, 0.14] },
    { geometry: slab(mirrored(OUTLINES.frontWing), 0.05), position: [0, 0, 0.1], color: SHELL },
    { shape: "box", size: [0.56, 0.09, 0.02], position: [0.5, 0, 0.345], color: SHELL },
    { shape: "box", size: [0.58, 0.38, 0.06], position: [-0.1, 0, 0.34], color: CARBON },
    { geometry: blob(0.34, 0.32, 0.32), position: [-0.14, 0, 0.52], color: SHELL },
    { geometry: blob(0.2, 0.26, 0.14), position: [-0.04, 0, 0.55], color: CARBON },
    { shape: "box", size: [0.1, 0.3, 0.3], position: [-0.76, 0, 0.42], color: CARBON },
    { shape: "box", size: [0.24, 1.02, 0.04], position: [-0.84, 0, 0.59] },
    {
      shape: "box",
      size: [0.05, 0.4, 0.07],
      position: [-0.82, 0, 0.24],
      color: TAIL_LAMP,
      emissive: true,
    },
    ...flame([-0.84, 0, 0.22], 0.5, 0.1),
    ...bothSides((side) => [
      { shape: "box", size: [0.3, 0.05, 0.16], position: [-0.84, 0.52 * side, 0.58], color: SHELL },
      ...wheel(0.5, 0.47 * side, 0.19, 0.2, "steered-wheel"),
      ...wheel(-0.54, 0.5 * side, 0.22, 0.28, "wheel"),
    ]),
  ];
}
