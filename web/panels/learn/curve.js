/** The learning curve: the score that is being raised, and the scene's own reward within it. */
import { html, nothing } from "lit-html";
import uPlot from "uplot";
import { axisStyle, resolved, seriesColor } from "../live/plot.js";
import { count, figure, UNKNOWN } from "../numbers.js";
import { legendKey } from "../shell/hud.js";

/** @import { Kept } from "../../learning/shelf.js" */

/** Pixels; learn.css keeps the room. */
const HEIGHT = 168;
/** The opacity of the shade under the score, in hexadecimal. */
const SHADE = "26";

/** @param {number} value */
const shortFigure = (value) => count(value).replace("-", "−");

export class CurvePlot {
  #element = Object.assign(document.createElement("div"), { className: "learning-curve" });
  /** @type {uPlot | null} */
  #chart = null;
  #style = "";
  /** @type {Kept["curve"] | null} */
  #drawn = null;
  /** @type {number | null} The point under the pointer. */
  #pointed = null;
  #onPoint;

  /** @param {() => void} onPoint Called when the figures under the curve should be drawn again. */
  constructor(onPoint) {
    this.#onPoint = onPoint;
    new ResizeObserver(() => {
      const width = this.#element.clientWidth;
      if (width > 0) this.#chart?.setSize({ width, height: HEIGHT });
    }).observe(this.#element);
  }

  /**
   * @param {Kept} training
   * @param {string} style
   */
  render({ curve }, style) {
    const hasHints = curve.some(({ score, reward }) => score !== reward);
    if (style !== this.#style) {
      this.#chart?.destroy();
      this.#chart = this.#create();
    }
    if (style !== this.#style || curve !== this.#drawn) {
      this.#chart?.setData([
        curve.map(({ frames }) => frames),
        curve.map(({ score }) => score),
        curve.map(({ reward }) => (hasHints ? reward : null)),
      ]);
    }
    this.#style = style;
    this.#drawn = curve;
    const pointed = this.#pointed === null ? undefined : curve.at(this.#pointed);
    const point = pointed ?? curve.at(-1);
    /** @type {(series: number, label: string, value?: number) => unknown} */
    const key = (series, label, value) => html`<span>
      ${legendKey(seriesColor(series), label)}
      <b id="learn-${label.toLowerCase()}">${value === undefined ? UNKNOWN : figure(value)}</b>
    </span>`;
    return html`<figure>
      <figcaption class="curve-keys">
        ${key(0, "Score", point?.score)} ${hasHints ? key(1, "Reward", point?.reward) : nothing}
        ${pointed ? html`<span class="help">at ${count(pointed.frames)}</span>` : nothing}
      </figcaption>
      <div role="img" aria-label="The score over the frames of practice">${this.#element}</div>
      <p class="help">
        The mean of a practice episode, by frames practised.
        ${hasHints ? "The score is the scene's reward plus its hints." : nothing}
      </p>
    </figure>`;
  }

  #create() {
    const axis = axisStyle();
    const [score, reward] = [0, 1].map((series) => resolved(seriesColor(series)).trim());
    const points = { show: false };
    /** @type {uPlot.Options} */
    const options = {
      width: this.#element.clientWidth || 320,
      height: HEIGHT,
      padding: [8, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: { time: false, range: (_chart, _least, most) => [0, most || 1] } },
      axes: [
        { ...axis, size: 20, space: 56, values: (_, ticks) => ticks.map(count) },
        { ...axis, size: 44, space: 28, values: (_, ticks) => ticks.map(shortFigure) },
      ],
      series: [
        {},
        {
          stroke: score,
          width: 2,
          points,
          fill: score + SHADE,
          fillTo: (chart) => chart.scales.y.min ?? 0,
        },
        { stroke: reward, width: 1.25, points },
      ],
      hooks: { setCursor: [({ cursor }) => this.#point(cursor.idx ?? null)] },
    };
    return new uPlot(options, [[], [], []], this.#element);
  }

  /** @param {number | null} index */
  #point(index) {
    if (index === this.#pointed) return;
    this.#pointed = index;
    this.#onPoint();
  }
}
