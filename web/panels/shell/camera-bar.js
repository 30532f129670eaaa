/** The camera's buttons and the layer switches, in the corner of the view. */
import { html, nothing } from "lit-html";
import { FORMATION_SCALE } from "../../../visuals/names.js";
import { button, switchField } from "../forms.js";
import { icon } from "../icons.js";
import { hangFromButton } from "./hanging.js";
import { inspectorKeys, legendKey } from "./hud.js";

/** @import { LayerName } from "../../../visuals/names.js" */
/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */

/** @type {{ name: LayerName, label: string, help: string }[]} */
const LAYERS = [
  { name: "paths", label: "Rollout paths", help: "The futures tried, coloured by their return." },
  { name: "plan", label: "Chosen plan", help: "Where the best sequence of actions leads." },
  { name: "cloud", label: "Future-state cloud", help: "Where each simulated world ended up." },
  {
    name: "trails",
    label: "Trails",
    help: "Where the vehicles, or the traced points, have just been.",
  },
  {
    name: "tethers",
    label: "Tethers & formation",
    help: "Tow lines and ropes, and the lines of a formation.",
  },
  {
    name: "sensors",
    label: "Sensors",
    help: "What the scene's sensors read, and what a policy sees while it drives.",
  },
  { name: "collision", label: "Collision geometry", help: "The shapes that the physics uses." },
  { name: "inspector", label: "Physics inspector", help: "What acts on the selected body." },
];

/** @param {App} app */
export function toggleCameraMode({ store }) {
  const { camera } = store.get();
  store.set({ camera: { ...camera, mode: camera.mode === "2d" ? "3d" : "2d" } });
}

/** @param {App} app */
export function toggleFollow({ store }) {
  const { camera } = store.get();
  store.set({ camera: { ...camera, follow: !camera.follow } });
}

/** @param {App} app */
export function showWholeArena({ store, view }) {
  store.set({ camera: { ...store.get().camera, follow: false } });
  view()?.showWholeArena();
}

/**
 * @param {LayerName} name
 * @param {State} state
 */
function layerLegend(name, { run, style }) {
  if (name === "tethers" && run?.description.scene.task === "tandem") {
    return legendKey(FORMATION_SCALE, "Pair quality: 0 — 0.5 — 1 · Perfect");
  }
  return name === "inspector" ? inspectorKeys(style) : null;
}

/**
 * @param {App} app
 * @param {State} state
 */
function renderLayers({ store }, state) {
  const { layers } = state;
  return LAYERS.map(({ name, ...words }) => {
    const legend = layers[name] && layerLegend(name, state);
    return html`<div>
      ${switchField({
        ...words,
        id: `layer-${name}`,
        value: layers[name],
        onChange: (on) => store.set({ layers: { ...layers, [name]: on } }),
      })}
      ${legend ? html`<p class="legend-keys">${legend}</p>` : nothing}
    </div>`;
  });
}

/**
 * @param {App} app
 * @param {State} state
 */
export function renderCameraBar(app, state) {
  const { camera, run } = state;
  const flat = camera.mode === "2d";
  const [flatName, deepName] = run?.description.scene.environment.flight
    ? ["Overhead", "Side"]
    : ["2D", "3D"];
  return html`<div class="camera-bar segmented" role="group" aria-label="View">
      ${button({
        id: "camera-mode",
        label: flat ? flatName : deepName,
        icon: flat ? "square" : "cube",
        help: `Switch to the ${flat ? deepName : flatName} view (V). Right-drag orbits; the wheel zooms.`,
        onClick: () => toggleCameraMode(app),
      })}
      ${button({
        id: "follow",
        label: "Follow agent",
        icon: "target",
        help: "Keep the selected vehicle, or the mechanism, in view (F).",
        pressed: camera.follow,
        onClick: () => toggleFollow(app),
      })}
      ${button({
        id: "whole-arena",
        label: "Whole arena",
        icon: "frame",
        help: "Fit the whole arena in view (H).",
        onClick: () => showWholeArena(app),
      })}
      <button
        type="button"
        id="layers"
        class="button"
        popovertarget="layer-list"
        title="Choose what is drawn over the world."
        @click=${hangFromButton}
      >
        ${icon("layers")}<span class="button-label">Layers</span>
      </button>
    </div>
    <div id="layer-list" class="layer-list hanging" popover role="group" aria-label="Layers">
      ${renderLayers(app, state)}
    </div>`;
}
