/** The live plots of reward by term and of the actions. */
import { html, nothing } from "lit-html";
import { isOwnTerm, termsInPlay } from "../../scene/reward-edits.js";
import { section } from "../forms.js";
import { figure, UNKNOWN } from "../numbers.js";
import { bodyName, focusedChannels, focusedVehicle } from "../selectors.js";
import { legendKey } from "../shell/hud.js";
import { HintHistory, plottedHints, weighHints } from "./hint-history.js";
import { History } from "./history.js";
import { Plot, seriesColor } from "./plot.js";

/** @import { Description } from "../../../wasm/description.js" */
/** @import { Samples } from "../../live/protocol.js" */
/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */

/** Frames across a plot: ten seconds at the usual rate. */
const WINDOW = 600;
const MOST_CHANNELS = 8;
const HINTS_CAPTION = "What the planner also counts. No reward includes it.";

/**
 * The terms worth showing, each with its place among all terms.
 * @param {Description} description
 * @param {Pick<State, "status">} state
 */
export function plottedTerms(description, { status }) {
  return termsInPlay(description, status?.weights ?? {}).map((term) => ({
    name: isOwnTerm(term) ? term.label : term.label.replace(/ (penalty|bonus|reward)$/, ""),
    index: term.index,
  }));
}

/** @param {App} app */
export function createPlots(app) {
  const history = new History(4 * WINDOW);
  const hintHistory = new HintHistory(4 * WINDOW);
  let liveFrame = 0;
  let fetched = "";
  let drawn = "";
  let arrivals = 0;
  /** @param {number} frame */
  const seek = (frame) => frame <= liveFrame && app.command({ type: "seek", frame });
  const plots = { terms: new Plot(seek), hints: new Plot(seek), actions: new Plot(seek) };

  function forget() {
    history.clear();
    hintHistory.clear();
    fetched = "";
    arrivals++;
  }

  app.on("started", forget);
  // The terms may be others now, so the past is read again.
  app.on("edited", forget);
  app.on("pose", ({ pose, recorded, samples }) => {
    liveFrame = recorded ? liveFrame : pose.frame;
    if (samples) {
      history.add(samples);
    }
    const { run, status } = app.store.get();
    if (run && status && (pose.readouts || pose.guidance !== null)) {
      hintHistory.add(pose.frame, samples?.count ?? 1, weighHints(run.description, status, pose));
    }
  });

  /**
   * Reads frames that have left the history from the recording.
   * @param {number[]} frames
   */
  async function fetchMissing(frames) {
    const missing = frames.filter(
      (frame) => frame > 0 && frame <= liveFrame && !history.has(frame),
    );
    const request = { first: missing[0], count: (missing.at(-1) ?? 0) - missing[0] + 1 };
    if (missing.length > 0 && JSON.stringify(request) !== fetched) {
      fetched = JSON.stringify(request);
      // A recording that cannot supply them leaves a gap in the plot, and has said why itself.
      const samples = await app.send({ type: "samples", ...request }).catch(() => null);
      if (samples) {
        history.add(/** @type {Samples} */ (samples));
        arrivals++;
        app.store.set({});
      }
    }
  }

  /** @param {State} state */
  function visibleFrames({ frame, cursor }) {
    const last = cursor === null ? frame : Math.min(liveFrame, cursor + WINDOW / 2);
    const first = Math.max(0, last - WINDOW);
    const length = Math.max(last - first, WINDOW / 5) + 1;
    return Array.from({ length }, (_, index) => first + index);
  }

  /** @type {(kind: keyof typeof plots, column: number, frames: number[]) => (number | null)[]} */
  const series = (kind, column, frames) =>
    kind === "hints" ? hintHistory.series(column, frames) : history.series(kind, column, frames);

  /**
   * @param {keyof typeof plots} kind
   * @param {{ name: string, index: number }[]} lines
   * @param {number} frame
   * @param {string} caption
   */
  function renderPlot(kind, lines, frame, caption) {
    const keys = lines.map(({ name, index }, line) => {
      const [value] = series(kind, index, [frame]);
      return html`<div>
        <dt>${legendKey(seriesColor(line), name)}</dt>
        <dd>${value === null ? UNKNOWN : figure(value)}</dd>
      </div>`;
    });
    return html`<figure id="plot-${kind}">
      ${plots[kind].element}
      <dl class="plot-keys">${keys}</dl>
      <figcaption class="help">${caption}</figcaption>
    </figure>`;
  }

  /**
   * @param {State} state
   * @param {Description} description
   */
  return function render(state, description) {
    const { frame, cursor, style } = state;
    const body = focusedVehicle(state);
    const terms = plottedTerms(description, state);
    const hints = plottedHints(description, state.status);
    const channels = focusedChannels(state).slice(0, MOST_CHANNELS);
    const key = JSON.stringify([frame, cursor, style, body, arrivals, terms.length, hints.length]);
    if (key !== drawn) {
      drawn = key;
      const frames = visibleFrames(state);
      const shared = { frames, cursor, style };
      const low = Math.min(0, ...channels.map((channel) => channel.low));
      const high = Math.max(1, ...channels.map((channel) => channel.high));
      // A term that paid nothing would only draw over the others, along the axis.
      const rewards = terms
        .map(({ index }) => history.series("terms", index, frames))
        .map((values) => (values.some(Boolean) ? values : values.fill(null)));
      const actions = channels.map(({ index }) => history.series("actions", index, frames));
      plots.terms.draw({ ...shared, columns: rewards, range: null });
      const advice = hints.map(({ index }) => series("hints", index, frames));
      plots.hints.draw({ ...shared, columns: advice, range: null });
      plots.actions.draw({ ...shared, columns: actions, range: [low, high] });
      fetchMissing(frames);
    }
    const who = body === null ? "" : ` · ${bodyName(description.scene, body)}`;
    return [
      section(
        "Reward by term",
        renderPlot(
          "terms",
          terms,
          frame,
          "What each frame earned. Click a plot to go to that frame.",
        ),
      ),
      hints.length > 0
        ? section("Hints", renderPlot("hints", hints, frame, HINTS_CAPTION))
        : nothing,
      section(
        `Actions${who}`,
        renderPlot("actions", channels, frame, "What each channel was set to."),
      ),
    ];
  };
}
