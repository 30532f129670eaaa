/** @import { Point } from "../types.js" */

/** Each glyph is strokes of "xy" points on a grid 4 wide and 6 high. @type {Record<string, string>} */
const GLYPHS = {
  0: "10 01 05 16 36 45 41 30 10",
  1: "15 26 20",
  2: "05 16 36 45 44 01 00 40",
  3: "05 16 36 45 44 33 23,33 42 41 30 10 01",
  4: "30 36 02 42",
  5: "46 06 03 34 43 41 30 10 01",
  6: "36 16 05 01 10 30 41 42 33 03",
  7: "06 46 10",
  8: "13 04 05 16 36 45 44 33 13 02 01 10 30 41 42 33",
  9: "10 30 41 45 36 16 05 04 13 43",
  "-": "13 43",
  ".": "20 21",
  A: "00 04 26 44 40,02 42",
  B: "00 06 36 45 44 33 03,33 42 41 30 00",
  C: "45 36 16 05 01 10 30 41",
  F: "00 06 46,03 33",
  G: "45 36 16 05 01 10 30 41 43 23",
  L: "06 00 40",
};

const ADVANCE = 6;

/**
 * Digits and the lab's name as polylines, one unit high and centred on the origin. Lines stay sharp
 * at any zoom and need no texture.
 * @param {string} text
 * @returns {Point[][]}
 */
export function lettering(text) {
  const left = -(text.length * ADVANCE - 2) / 2;
  return [...text].flatMap((character, index) =>
    (GLYPHS[character]?.split(",") ?? []).map((stroke) =>
      stroke.split(" ").map(([x, y]) => {
        /** @type {Point} */
        const point = [(left + index * ADVANCE + Number(x)) / 6, (Number(y) - 3) / 6];
        return point;
      }),
    ),
  );
}
