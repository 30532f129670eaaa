/** The Insight tab: why the planner chose what it did, and what that cost. */
import { html, nothing } from "lit-html";
import { describePolicy, policyHelp } from "../../../controllers/policy-setting.js";
import { button, buttonRow, readout, section } from "../forms.js";
import { bytes, count, figure, percent, UNKNOWN } from "../numbers.js";
import { bodyName, focusedVehicle } from "../selectors.js";
import { GUIDANCE } from "./hint-history.js";
import { seriesColor } from "./plot.js";
import { createPlots, plottedTerms } from "./plots.js";
import { restartWith } from "./setup.js";

/** @import { Description, ResolvedScene } from "../../../wasm/description.js" */
/** @import { SearchReport } from "../../live/protocol.js" */
/** @import { App, Panel } from "../panel.js" */
/** @import { State } from "../store.js" */

const PERFORMANCE_INTERVAL_MS = 1000;
/** By how many rows of the forecast are hints. */
const ASIDES = [
  "",
  " The last row steers it, and is no reward.",
  " The last two rows steer it, and are no reward.",
  " The last three rows steer it, and are no reward.",
];

/**
 * @param {number | undefined} value
 * @param {(value: number) => string} format
 */
function orUnknown(value, format) {
  return value === undefined || !Number.isFinite(value) ? UNKNOWN : format(value);
}

/**
 * @param {Description} description
 * @param {State} state
 */
function renderForecast(description, { search, cursor, status }) {
  const forecast = search?.forecast;
  const terms = plottedTerms(description, { status }).map(({ name, index }) => ({
    name,
    value: forecast?.terms[index],
  }));
  const guidance = [
    { name: GUIDANCE, value: forecast?.guidance?.paid },
    { name: "Prospects at the end", value: forecast?.guidance?.prospects },
  ];
  const learned = [{ name: "Learned value", value: forecast?.value ?? undefined }];
  const hints = [
    ...(status?.settings.guidance ? guidance : []),
    ...(policyHelp(status?.settings ?? {}).valueWeight > 0 ? learned : []),
  ];
  const parts = [...terms, ...hints];
  const widest = Math.max(1e-6, ...parts.map(({ value }) => Math.abs(value ?? 0)));
  // Zero is in the middle of the track: gains grow to the right of it, and losses to the left.
  const rows = parts.map(({ name, value }, line) => {
    const reach = (50 * (value ?? 0)) / widest;
    const place = `margin-left: ${50 + Math.min(0, reach)}%; width: ${Math.abs(reach)}%`;
    return html`<div>
      <dt>${name}</dt>
      <dd>
        <span><i style="${place}; background: ${seriesColor(line)}"></i></span>
        ${orUnknown(value, figure)}
      </dd>
    </div>`;
  });
  const total = forecast?.terms.reduce((sum, value) => sum + value, 0) ?? 0;
  const absent =
    cursor === null
      ? "Run or Step to see what the planner expects to earn."
      : "A recording does not keep what the planner expected to earn.";
  const aside = ASIDES[hints.length];
  const note = forecast
    ? `It expects ${figure(total)} in all over the next ${forecast.frames} frames.${aside}`
    : absent;
  return section(
    "The chosen plan",
    html`<dl class="forecast" id="forecast">${rows}</dl>
    <p class="help" id="forecast-total">${note}</p>`,
  );
}

/** What a policy does for the search, if there is one. @param {State} state */
function renderPolicy({ status }) {
  const facts = describePolicy(status?.settings.policy);
  if (!facts || !status || !("policy_samples" in status.settings)) {
    return nothing;
  }
  const { samples, correction, valueWeight } = policyHelp(status.settings);
  const unweighed = facts.hasValue ? "Not used" : "It has none";
  return section(
    "The policy's help",
    readout([
      { label: "Policy", value: facts.name },
      {
        id: "policy-samples",
        label: "Samples that it proposes",
        value: samples > 0 ? `${percent(samples)} of the first round` : "None",
      },
      {
        id: "policy-steers",
        label: "Steers the rollouts",
        value: correction > 0 ? `Yes, ±${percent(correction / 2)} of the range` : "No",
      },
      {
        id: "policy-value",
        label: "Weight of its value",
        value: valueWeight > 0 ? figure(valueWeight) : unweighed,
      },
    ]),
  );
}

/**
 * @param {App} app
 * @param {Description} description
 * @param {SearchReport | null} search
 */
function renderSearch(app, { scene: { physics }, problem }, search) {
  const { metrics = {}, risk } = search ?? {};
  const figures = readout([
    {
      id: "dead-ratio",
      label: "Dead ratio",
      value: orUnknown(metrics.deadRatio, percent),
      help: "The share of the search's worlds that ended.",
    },
    {
      id: "risk",
      label: "Selected-action risk",
      value: risk ? `${risk.deaths} of ${risk.samples}` : UNKNOWN,
      help: risk
        ? `Deaths within ${risk.frames} frames when a random action follows it. None is no guarantee.`
        : "Measured at each decision while this tab is open.",
    },
    {
      id: "effective-samples",
      label: "Effective sample size",
      value: orUnknown(metrics.effectiveSamples, figure),
      help: "How many samples shaped the plan; for a swarm, how many first actions survive.",
    },
  ]);
  const makeLethal = () => {
    const run = app.store.get().status?.running;
    return app.attempt(() => restartWith(app, { lethalWalls: true }, { run }));
  };
  const harmless = buttonRow(
    [button({ id: "make-lethal", label: "Make walls lethal and restart", onClick: makeLethal })],
    "Nothing in this scene is lethal, so dead ratio and risk stay at zero.",
  );
  const lethal = physics.lethal_walls || physics.lethal_bodies || problem?.fails.length;
  return section("The search", [figures, lethal ? nothing : harmless]);
}

/**
 * The physics inspector's figures, for the body that its arrows are drawn on.
 * @param {App} app
 * @param {State} state
 * @param {ResolvedScene} scene
 */
function renderInspector(app, state, scene) {
  const body = state.selectedBody ?? focusedVehicle(state) ?? 0;
  const lines = app.pose()?.inspection;
  if (!state.layers.inspector || !lines || !state.world) {
    return nothing;
  }
  const rows = Array.from({ length: lines.length / 8 }, (_, row) =>
    lines.subarray(8 * row, 8 * row + 8),
  );
  /** @param {number} kind 0 for a force, 1 for a contact and 2 for a tether. */
  const sizes = (kind) =>
    rows
      .filter((row) => row[0] === kind && (row[1] === body || row[2] === body))
      .map((row) => row[7]);
  const [x, y, vx, vy, , spin] = state.world.bodies[body];
  const newtons = (/** @type {number[]} */ forces) => `${figure(Math.max(0, ...forces))} N`;
  return section(
    `Inspector · ${bodyName(scene, body)}`,
    readout([
      { label: "Position", value: `${figure(x)}, ${figure(y)} m` },
      { id: "inspected-speed", label: "Speed", value: `${figure(Math.hypot(vx, vy))} m/s` },
      { label: "Spin", value: `${figure(spin)} rad/s` },
      { id: "inspected-force", label: "External force", value: newtons(sizes(0)) },
      { label: "Strongest tether", value: newtons(sizes(2)) },
      { label: "Nearby contacts", value: sizes(1).length },
    ]),
  );
}

/**
 * @param {App} app
 * @param {ResolvedScene} scene
 * @param {SearchReport | null} search
 */
function renderPerformance(app, { physics }, search) {
  const view = app.view()?.statistics();
  const frames = search?.actions.reduce((sum, slot) => sum + slot.frames, 0) ?? 0;
  const simulatedMs = frames * physics.dt * 1000;
  const planning = search && frames > 0 ? search.planningMs : undefined;
  const rate = search ? (1000 * search.simulatedFrames) / search.planningMs : undefined;
  return section(
    "Performance",
    readout([
      {
        id: "planning-time",
        label: "Planning time",
        value: orUnknown(planning, (ms) => `${figure(ms)} ms for ${figure(simulatedMs)} ms`),
        help: "For the simulated time that the decision covers. While it is less, the run keeps up.",
      },
      { id: "throughput", label: "World-frames a second", value: orUnknown(rate, count) },
      {
        label: "Tracked engine buffers",
        value: orUnknown(search?.trackedBytes || undefined, bytes),
      },
      {
        label: "Frame rate",
        value: orUnknown(view?.fps, (fps) => (fps ? `${figure(fps)} fps` : "At rest")),
      },
      {
        label: "Render submission",
        value: orUnknown(view?.submitMs, (ms) => `${figure(ms)} ms`),
        help: "Processor time for a frame, not time on the GPU.",
      },
      { id: "draw-calls", label: "Draw calls", value: orUnknown(view?.drawCalls, figure) },
      { label: "Triangles", value: orUnknown(view?.triangles, count) },
      {
        label: "Picture quality",
        value: view?.quality ?? UNKNOWN,
        help: "It drops by itself while drawing is slow.",
      },
    ]),
  );
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const renderPlots = createPlots(app);
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  return {
    // The view's figures change without any news from the store.
    show() {
      timer = setInterval(() => app.store.set({}), PERFORMANCE_INTERVAL_MS);
    },
    hide: () => clearInterval(timer),

    render(state) {
      const { run, search } = state;
      if (!run) {
        return nothing;
      }
      const { scene } = run.description;
      return [
        renderInspector(app, state, scene),
        renderForecast(run.description, state),
        renderPolicy(state),
        renderPlots(state, run.description),
        renderSearch(app, run.description, search),
        renderPerformance(app, scene, search),
      ];
    },
  };
}
