/** One round of a search: for a shooting controller, its samples and what it learnt from them. */
import { html, nothing, svg } from "lit-html";
import { policyHelp } from "../../../controllers/policy-setting.js";
import { figure, percent } from "../numbers.js";
import { focusedChannels } from "../selectors.js";
import { legendKey } from "../shell/hud.js";

/** @import { Round } from "../../../controllers/types.js" */
/** @import { Channel } from "../../../wasm/description.js" */
/** @import { SearchReport } from "../../live/protocol.js" */
/** @import { State } from "../store.js" */

/** More lines than this merge into a smear. */
const MOST_LINES = 48;
const MOST_POINTS = 64;
const MOST_CHANNELS = 4;

/**
 * How much each sample counted in the refit, with the greatest at 1.
 * @param {Round} round
 */
function influenceOf({ samples, weights, elites }) {
  const influence = new Float32Array(samples);
  if (weights) {
    const greatest = weights.reduce((most, weight) => Math.max(most, weight), 0) || 1;
    influence.set(weights.subarray(0, samples).map((weight) => weight / greatest));
  }
  for (const elite of elites ?? []) {
    influence[elite] = 1;
  }
  return influence;
}

/**
 * @param {Round} round
 * @param {Channel & { index: number }} channel
 * @param {number} width Channels in the joint action.
 * @param {number} correction Above 0, the samples correct a policy by up to so many half ranges.
 */
function renderChannel(round, { name, low, high, index }, width, correction) {
  const { mean, sigma, actions, samples } = round;
  const horizon = (mean?.length ?? (actions?.length ?? 0) / samples) / width;
  const count = Math.min(Math.max(horizon, 2), MOST_POINTS);
  /** @param {(at: number) => number} read Given a place in a [horizon][width] array. */
  const points = (read) =>
    Array.from({ length: count }, (_, point) => {
      const along = point / (count - 1);
      const share = (read(Math.round(along * (horizon - 1)) * width + index) - low) / (high - low);
      return `${along.toFixed(3)},${(1 - Math.min(1, Math.max(0, share || 0))).toFixed(3)}`;
    });
  const influence = influenceOf(round);
  const ranked = [...influence.keys()].sort((a, b) => influence[b] - influence[a]);
  const lines = ranked
    .slice(0, actions ? MOST_LINES : 0)
    .reverse()
    .map((sample) => {
      const line = points((at) => actions?.[sample * horizon * width + at] ?? 0).join(" ");
      const counted = influence[sample] > 0.05;
      const opacity = counted ? 0.25 + 0.55 * influence[sample] : 0.22;
      return svg`<polyline class=${counted ? "elite" : "sample"} opacity=${opacity} points=${line}></polyline>`;
    });
  /** @param {number} sigmas */
  const edge = (sigmas) => points((at) => (mean?.[at] ?? 0) + sigmas * (sigma?.[at] ?? 0));
  const fit = () => svg`<polygon points=${[...edge(1), ...edge(-1).reverse()].join(" ")}></polygon>
    <polyline class="mean" points=${edge(0).join(" ")}></polyline>`;
  const range =
    correction > 0
      ? `corrected by ±${figure((correction * (high - low)) / 2)}`
      : `${figure(low)} to ${figure(high)}`;
  return html`<figure class="round-chart">
    <figcaption><span>${name}</span><span>${range}</span></figcaption>
    <svg viewBox="0 -0.04 1 1.08" preserveAspectRatio="none" role="img" aria-label="Sampled plans for ${name}">
      ${lines} ${mean ? fit() : nothing}
    </svg>
  </figure>`;
}

/** @param {SearchReport} report */
function summary({ metrics, thinking, done }) {
  const round = thinking?.round;
  const facts = [
    metrics.iterations !== undefined && `${round ? "Round" : "Iteration"} ${metrics.iterations}`,
    round && `${round.samples} samples`,
    round?.elites && `${round.elites.length} elite`,
    metrics.cloneRatio !== undefined && `${percent(metrics.cloneRatio)} cloned`,
    Number.isFinite(metrics.bestReturn) && `best return ${figure(metrics.bestReturn)}`,
    done && "decided",
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {State} state */
export function renderRound(state) {
  const { search, run, status } = state;
  if (!search || !run || status?.running) {
    return nothing;
  }
  const round = search.thinking?.round;
  const line = html`<p id="round-summary" role="status">${summary(search)}</p>`;
  if (!round || round.samples === 0) {
    return line;
  }
  const width = run.description.channels.length;
  const channels = focusedChannels(state).slice(0, MOST_CHANNELS);
  const { correction } = policyHelp(status?.settings ?? {});
  return html`${line} ${channels.map((channel) => renderChannel(round, channel, width, correction))}
    <p class="legend-keys">
      ${legendKey("var(--text-muted)", "Samples")}
      ${legendKey("var(--series-2)", round.elites ? "Elites" : "By weight")}
      ${legendKey("var(--accent)", "Mean ± sigma")}
    </p>`;
}
