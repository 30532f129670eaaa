// The view's models as flat signs, nose to the right, within a circle of radius 1.

/** @import { Point } from "../../wasm/description.js" */

/**
 * An outline grown by a radius, in the body's colour, or darker or lighter than that.
 * @typedef {{ outline: Point[], radius: number, tone?: "dark" | "light" }} Stroke
 */

/** @type {(half: Point[]) => Point[]} An anticlockwise outline from its left half, nose first. */
const mirrored = (half) => [
  ...half,
  ...half.flatMap(([x, y]) => (y > 0 ? [/** @type {Point} */ ([x, -y])] : [])).reverse(),
];

/** @type {(tone: Stroke["tone"], radius: number, ...outline: Point[]) => Stroke} */
const rod = (tone, radius, ...outline) => ({ outline, radius, tone });

/** @type {(tone: Stroke["tone"], ...half: Point[]) => Stroke} */
const plate = (tone, ...half) => ({ outline: mirrored(half), radius: 0, tone });

/** @type {(make: (x: number, y: number) => Stroke) => Stroke[]} */
const atCorners = (make) => [1, -1].flatMap((x) => [1, -1].map((y) => make(x, y)));

/** @type {Record<string, Stroke[]>} */
const GLYPHS = {
  rocket: [
    plate("dark", [-0.1, 0.3], [-0.8, 0.62], [-0.62, 0.2]),
    plate(undefined, [1, 0], [0.72, 0.22], [0.3, 0.36], [-0.3, 0.36], [-0.72, 0.24]),
    rod("light", 0.16, [0.3, 0]),
  ],
  kart: [
    ...atCorners((x, y) => rod("dark", 0.13, [0.4 * x, 0.52 * y], [0.62 * x, 0.52 * y])),
    plate(undefined, [1, 0.16], [0.3, 0.38], [-0.85, 0.42]),
    rod("light", 0.19, [-0.2, 0]),
  ],
  drone: [
    ...atCorners((x, y) => rod("light", 0.34, [0.47 * x, 0.47 * y])),
    ...atCorners((x, y) => rod("dark", 0.06, [0, 0], [0.47 * x, 0.47 * y])),
    plate(undefined, [0.6, 0], [0.15, 0.3], [-0.38, 0.26]),
  ],
  harvester: [
    ...[1, -1].map((y) => rod("dark", 0.16, [-0.6, 0.52 * y], [0.4, 0.52 * y])),
    plate(undefined, [0.88, 0.45], [0.55, 0.34], [0.45, 0.44], [-0.8, 0.44]),
    plate("light", [0.35, 0.26], [0.02, 0.26]),
  ],
};

const DART = [plate(undefined, [1, 0], [-0.75, 0.65], [-0.4, 0])];

/** A model that has no sign of its own is a dart. */
export const glyphOf = (model = "") => (Object.hasOwn(GLYPHS, model) ? GLYPHS[model] : DART);
