// The line under a figure: a scale bar, and the times that the fading stands for.

import { COLORS, INK } from "./colors.js";
import { FOOTER, MARGIN } from "./layout.js";
import { faded, pathsOf } from "./paths.js";
import { label, line, pen, textWidth } from "./svg.js";

/** @import { Drawing } from "./types.js" */

const LONGEST_BAR = 0.18; // of the page's width
const [RAMP_STEPS, RAMP_STEP] = [8, 7];
const GAP = 7;

/** The greatest of 1, 2 and 5 times a power of ten that is no more than this. @param {number} size */
function roundDown(size) {
  const unit = 10 ** Math.floor(Math.log10(size));
  return Number((unit * ([5, 2].find((step) => step * unit <= size) ?? 1)).toPrecision(1));
}

/** @param {number} metres */
function lengthText(metres) {
  /** @type {[number, string]} */
  const [unit, name] = metres >= 1 ? [1, "m"] : metres >= 0.01 ? [0.01, "cm"] : [0.001, "mm"];
  return `${Number((metres / unit).toPrecision(1))} ${name}`;
}

/**
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} y
 */
function drawScaleBar({ scale }, width, y) {
  const metres = roundDown((LONGEST_BAR * width) / scale);
  const ends = [MARGIN + 1, MARGIN + 1 + scale * metres];
  const ticks = ends.map((x) =>
    line(
      [
        [x, y - 3.5],
        [x, y + 3.5],
      ],
      pen(INK, 1.1),
    ),
  );
  const bar = line(
    ends.map((x) => [x, y]),
    pen(INK, 1.1),
  );
  return [bar, ...ticks, label([ends[1] + GAP, y], lengthText(metres))];
}

/**
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} y
 */
function drawTimes(drawing, width, y) {
  const { moments, scene } = drawing;
  const [first, last] = [moments[0], moments[moments.length - 1]].map(
    ({ tick }) => `${Number((tick * scene.physics.dt).toFixed(2))} s`,
  );
  const right = width - MARGIN;
  if (moments.length === 1) return [label([right, y], `t = ${last}`, { anchor: "end" })];
  const colors = new Set(
    pathsOf(drawing).flatMap(({ color, width }) => (width === 1 ? [] : color)),
  );
  const [color] = colors.size === 1 ? colors : [COLORS.muted];
  const start = right - textWidth(last) - GAP - RAMP_STEPS * RAMP_STEP;
  const ramp = Array.from({ length: RAMP_STEPS }, (_, step) => {
    const ends = [step, step + 1].map((place) => [start + place * RAMP_STEP, y]);
    return line(ends, pen(faded(color, 1 - step / (RAMP_STEPS - 1)), 3));
  });
  return [
    label([start - GAP, y], `t = ${first}`, { anchor: "end" }),
    ...ramp,
    label([right - textWidth(last), y], last),
  ];
}

/**
 * @param {Drawing} drawing
 * @param {number} width
 * @param {number} height
 */
export function drawFooter(drawing, width, height) {
  const y = height - FOOTER / 2 + 1;
  return [...drawScaleBar(drawing, width, y), ...drawTimes(drawing, width, y)];
}
