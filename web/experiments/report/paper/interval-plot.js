// One measure of each variant, as a dot on its interval.

import { circle, label, line, pen, shortened, textWidth } from "../../../figures/svg.js";
import { valueText } from "../../wording.js";
import { axisOf } from "../plots.js";
import { PAPER_INKS as INKS, SMALL, ticksOf, tickText, titleText } from "./axes.js";

/** @import { Measure } from "../../measures.js" */
/** @import { PlotRow } from "../plots.js" */

const [TITLE, ROW, TICKS, GAP] = [22, 18, 20, 10]; // pixels
const MOST_FOR_NAMES = 0.46; // of the width
const [VALUE_WIDTH, TICK_WIDTH] = [50, 38];

/**
 * @param {Measure} measure
 * @param {PlotRow[]} rows
 * @param {number} width
 * @returns {import("./axes.js").Block}
 */
export function intervalPlot(measure, rows, width) {
  const axis = axisOf(measure, rows);
  const longest = Math.max(...rows.map((row) => textWidth(row.label, SMALL)));
  const names = Math.min(longest, MOST_FOR_NAMES * width);
  const [left, right] = [names + GAP, width - VALUE_WIDTH - GAP];
  const bottom = TITLE + ROW * rows.length;
  const place = (/** @type {number} */ value) =>
    left + ((right - left) * (value - axis.low)) / (axis.high - axis.low);
  const ticks = ticksOf(axis, (right - left) / TICK_WIDTH).map((value) => {
    const ends = [TITLE, bottom].map((y) => [place(value), y]);
    const style = /** @type {const} */ ({ anchor: "middle", size: SMALL - 1, fill: INKS.muted });
    const text = label([place(value), bottom + GAP], tickText(measure, value), style);
    return line(ends, pen(value === 0 ? INKS.muted : INKS.rule, 0.8)) + text;
  });
  const marks = rows.flatMap(
    ({ label: name, series, estimate: { mean, interval }, faint }, row) => {
      const y = TITLE + ROW * (row + 0.5);
      const color = INKS.series[series % INKS.series.length];
      const dot = { fill: faint ? INKS.paper : color, ...pen(color, 1.4) };
      return [
        label([0, y], shortened(name, names, SMALL), { size: SMALL }),
        interval
          ? line(
              interval.map((end) => [place(end), y]),
              pen(color, 1.6),
            )
          : "",
        mean === null ? "" : circle([place(mean), y], 3, dot),
        label([width, y], valueText(measure, mean), { anchor: "end", size: SMALL }),
      ];
    },
  );
  const title = label([left, TITLE / 2 - 2], shortened(titleText(measure), width - left));
  return { height: bottom + TICKS, parts: [title, ...ticks, ...marks] };
}
