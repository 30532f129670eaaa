/** What is written over the world: the score, the legend, and why there is no picture. */
import { html, nothing } from "lit-html";
import { FORMATION_SCALE, LEGEND_COLORS } from "../../../visuals/names.js";
import { cargoStatus, sceneReadout } from "../../scene/presentation.js";
import { vehicleIndices } from "../../scene/setup-edits.js";
import { button } from "../forms.js";
import { figure, percent } from "../numbers.js";
import { bodyName, focusedVehicle, sensorsOnShow } from "../selectors.js";

/** @import { State } from "../store.js" */
/** @import { Shell } from "./app.js" */

/**
 * @param {string} id
 * @param {string} label
 * @param {unknown} value
 */
function stat(id, label, value) {
  return html`<div><dt>${label}</dt><dd id=${id}>${value}</dd></div>`;
}

/** @param {State} state */
function renderCargo(state) {
  const { run, world } = state;
  const body = focusedVehicle(state);
  const cargo = run && world && body !== null && cargoStatus(run.description.scene, world, body);
  if (!cargo) {
    return nothing;
  }
  const name = bodyName(run.description.scene, body);
  if (cargo.load === undefined) {
    return stat("cargo", name, html`<span class="words">${cargo.phase}</span>`);
  }
  const load = html`${figure(Math.round(cargo.load * 10) / 10)}<small> / ${cargo.capacity}</small>`;
  return stat("cargo", `${name} · ${cargo.phase}`, load);
}

/**
 * How the scene's own problem stands: what failed, or else how far its goal has been held.
 * @param {State} state
 */
function renderOutcome({ run, world }) {
  const { cause, name } = world?.death ?? {};
  if (name !== undefined) {
    const label = cause === "failed" ? "Failed" : "Not finite";
    return stat("failure", label, html`<span class="error">${name}</span>`);
  }
  if (!world || !run?.description.problem?.goal) {
    return nothing;
  }
  const held = world.goalMet ? 1 : world.goalProgress;
  const words = world.goalMet ? "Met" : held > 0 ? "Holding" : "Not yet";
  const ring = html`<i class="goal-ring" style="--held: ${percent(held)}"></i>`;
  return stat(
    "goal",
    "Goal",
    html`<span class="goal ${world.goalMet ? "met" : ""}">${ring}${words}</span>`,
  );
}

/** @param {State} state */
export function renderScore(state) {
  const { run, world, reward } = state;
  if (!run || !world) {
    return nothing;
  }
  const { scene } = run.description;
  const { task, body, score, progress } = sceneReadout(scene, world, reward, focusedVehicle(state));
  const whose = body === null ? "" : ` · ${bodyName(scene, body)}`;
  const next = progress && html`${progress.value}<small> / ${progress.of}</small>`;
  return html`<div class="hud">
    <div class="hud-title">
      <p id="task-label">${task}${whose}</p>
      <h2 id="scene-name">${scene.name}</h2>
    </div>
    <dl class="hud-stats">
      ${stat("score", score.label, figure(score.value))}
      ${progress ? stat("score-progress", progress.label, next) : nothing} ${renderCargo(state)}
      ${renderOutcome(state)}
    </dl>
  </div>`;
}

/**
 * A sample of a colour or a ramp, and what it means.
 * @param {string | string[]} color
 * @param {string} meaning
 */
export function legendKey(color, meaning) {
  const ramp = Array.isArray(color);
  const paint = ramp ? `linear-gradient(to right, ${color.join(", ")})` : color;
  return html`<span class="legend-key">
    <i class=${ramp ? "ramp" : ""} style="background: ${paint}"></i>${meaning}
  </span>`;
}

/** @param {State["style"]} style */
export function inspectorKeys(style) {
  const colors = LEGEND_COLORS[style];
  return [
    legendKey(colors.velocity, "Velocity"),
    legendKey(colors.force, "Force"),
    legendKey(colors.contact, "Contact"),
    legendKey(colors.tether, "Tether"),
  ];
}

/** A key for each colour that is in the picture now. @param {State} state */
function keysInUse({ run, layers, style, search, status }) {
  const colors = LEGEND_COLORS[style];
  const thinking = search?.thinking;
  const futures = layers.paths ? (thinking?.tree ?? thinking?.paths) : null;
  const scene = run?.description.scene;
  const hasPairs = scene?.task === "tandem" && vehicleIndices(scene).length > 1;
  const hasSensors = sensorsOnShow(run?.description, status?.settings).length > 0;
  return [
    futures && legendKey(colors.returns, "Futures, worst to best"),
    futures?.dead.some(Boolean) && legendKey(colors.death, "Fatal"),
    layers.plan && thinking && legendKey(colors.plan, "Chosen plan"),
    layers.tethers && hasPairs && legendKey(FORMATION_SCALE, "Pair quality"),
    layers.sensors && hasSensors && legendKey(colors.sensor, "Sensors"),
    layers.inspector && inspectorKeys(style),
  ].filter(Boolean);
}

/** @param {State} state */
export function renderLegend(state) {
  const { search, status, frame, cursor } = state;
  if (status && !status.running && !search && frame === 0 && cursor === null) {
    return html`<p class="legend" id="hint">
      <span>Press <b>Run</b> to watch the planner try its futures and choose one.</span>
    </p>`;
  }
  const keys = keysInUse(state);
  const untouched = status?.running && status.touches.length === 0;
  return [
    keys.length > 0 ? html`<p class="legend" id="legend">${keys}</p>` : nothing,
    untouched && !state.layers.inspector
      ? html`<p class="legend tip">Drag a ${state.run?.description.joints.length ? "link" : "vehicle"} to shove it.</p>`
      : nothing,
  ];
}

/** @param {Shell} app */
export function renderViewProblem({ viewport }) {
  const { text } = viewport.problem.get();
  if (!text) {
    return nothing;
  }
  return html`<div class="view-problem" role="alert">
    <h2>There is no picture</h2>
    <p>${text}</p>
    <p class="help">The run, its score, the plots and the experiments all work without it.</p>
    ${button({ label: "Try again", kind: "primary", onClick: () => viewport.open() })}
  </div>`;
}
