/** A thumbnail of a scene, drawn from its own geometry. */
import { html, svg } from "lit-html";
import { arenaOf, frameOf, ringAt, ringsOf, shapesOf } from "../../scene/entities.js";
import { advance, boundsOf, fromFrame, subtract } from "../../scene/geometry.js";
import { outlineOf } from "../../scene/shapes.js";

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

/** @param {Point[][]} rings */
const pathOf = (rings) => rings.map((ring) => `M${ring.join(" ")}Z`).join("");

/**
 * The outline of each shape of a body, in the world.
 * @param {SceneDocument} scene
 * @param {number} body
 */
function outlinesOf(scene, body) {
  const frame = frameOf(scene, body);
  return shapesOf(scene, body).map((shape) =>
    outlineOf(shape).map((point) => fromFrame(frame, point)),
  );
}

/**
 * The arena; but a scene that is all mechanism is shown from close by, as it may be small in it.
 * @param {SceneDocument} scene
 * @param {Point[][][]} outlines of each body
 */
function shownPart(scene, outlines) {
  if (outlines.some((shapes) => shapes.length === 0) || scene.gates) return arenaOf(scene);
  const { min, max } = boundsOf(outlines.flat(2));
  const margin = Math.max(...subtract(max, min)) / 8;
  return { min: advance(min, [-1, -1], margin), max: advance(max, [1, 1], margin) };
}

/** @param {SceneDocument} scene */
function draw(scene) {
  const { bases = [], refineries = [] } = scene;
  const outlines = scene.bodies.map((_, body) => outlinesOf(scene, body));
  const bodies = scene.bodies.filter((_, body) => outlines[body].length === 0);
  const { min, max } = shownPart(scene, outlines);
  const [width, height] = subtract(max, min);
  const rings = ringsOf(scene).map((ring) => ringAt(scene, ring));
  const dot = Math.max(width, 1.5 * height) / 40;
  const gates = scene.environment?.kind === "circuit" ? [] : (scene.gates ?? []);
  const rocks = bodies.filter(({ cargo }) => cargo);
  const vehicles = bodies.filter(({ cargo }) => !cargo);
  return html`<svg class="preview" viewBox="${min[0]} ${-max[1]} ${width} ${height}" aria-hidden="true">
    ${svg`<g transform="scale(1 -1)">
      <path d=${pathOf(rings)}></path>
      ${discs("zone", [...bases, ...refineries, ...gates], dot)}
      ${discs("food", scene.pickups ?? [], dot / 2)}
      ${discs("rock", rocks, dot * 0.8)}
      ${discs("vehicle", vehicles, dot)}
      ${outlines.flat().map((ring) => svg`<polygon class="vehicle" points=${ring.join(" ")}></polygon>`)}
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
