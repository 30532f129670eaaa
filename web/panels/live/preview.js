/** A thumbnail of a scene, drawn from its own geometry. */
import { html, svg } from "lit-html";

/** @import { Point, SceneDocument, Zone } from "../../../wasm/description.js" */

/** @type {WeakMap<SceneDocument, unknown>} */
const drawn = new WeakMap();

/**
 * @param {string} kind
 * @param {Partial<Zone>[]} zones
 * @param {number} least The smallest radius that can be seen.
 */
function discs(kind, zones, least) {
  return zones.map(
    ({ position: [x, y] = [0, 0], radius = 0 }) =>
      svg`<circle class=${kind} cx=${x} cy=${y} r=${Math.max(radius, least)}></circle>`,
  );
}

/** @param {SceneDocument} scene */
function draw(scene) {
  const { size: [width, height] = [64, 44], bases = [], refineries = [], bodies } = scene;
  /** @type {Point[]} */
  const box = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const rings = [scene.boundary ?? box, ...(scene.holes ?? [])];
  const dot = Math.max(width, 1.5 * height) / 40;
  const gates = scene.environment?.kind === "circuit" ? [] : (scene.gates ?? []);
  const rocks = bodies.filter(({ cargo }) => cargo);
  const vehicles = bodies.filter(({ cargo }) => !cargo);
  return html`<svg class="preview" viewBox="0 0 ${width} ${height}" aria-hidden="true">
    ${svg`<g transform="matrix(1 0 0 -1 0 ${height})">
      <path d=${rings.map((ring) => `M${ring.join(" ")}Z`).join("")}></path>
      ${discs("zone", [...bases, ...refineries, ...gates], dot)}
      ${discs("food", scene.pickups ?? [], dot / 2)}
      ${discs("rock", rocks, dot * 0.8)}
      ${discs("vehicle", vehicles, dot)}
    </g>`}
  </svg>`;
}

/** @param {SceneDocument} scene */
export function renderPreview(scene) {
  if (!drawn.has(scene)) {
    drawn.set(scene, draw(scene));
  }
  return drawn.get(scene);
}
