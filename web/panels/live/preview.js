/** A thumbnail of a scene, drawn from its own geometry. */
import { html, nothing, svg } from "lit-html";
import { ringAt, ringsOf } from "../../scene/entities.js";
import { completed, coreOf } from "../../scene/shapes.js";
import "./preview.css";

/** @import { BodyDocument, Point, SceneDocument, Zone } from "../../../wasm/types/scene.js" */

/** @type {WeakMap<SceneDocument, unknown>} */
const drawn = new WeakMap();

const DEGREES = 180 / Math.PI;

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

/** @param {Point[]} points */
const ring = (points) => `M${points.join(" ")}Z`;

/** @param {{ position?: Point, angle?: number }} pose */
const placement = ({ position = [0, 0], angle = 0 }) =>
  `translate(${position}) rotate(${angle * DEGREES})`;

/** What a body is to the eye, which chooses its colour. @param {BodyDocument} body */
function kindOf({ cargo, fixed, path, solid, visual }) {
  if (cargo) return "rock";
  if (visual?.look === "paint" || visual?.look === "hidden") return "unseen";
  if (!fixed && !path) return "vehicle";
  return solid === false ? "target" : "obstacle";
}

/**
 * @param {BodyDocument} body
 * @param {number} dot The radius of a body without shapes, unless it is larger.
 */
function drawBody(body, dot) {
  const kind = kindOf(body);
  const least = kind === "vehicle" ? dot : 0.8 * dot;
  const shapes = body.shapes ?? [{ radius: Math.max(body.radius ?? 0, least) }];
  const strokes = shapes.map((shape) => {
    const core = coreOf(shape);
    const { radius } = completed(shape);
    const width = core.length > 2 ? 2 * radius : Math.max(2 * radius, dot);
    return svg`<path d=${ring(core)} stroke-width=${width}></path>`;
  });
  return svg`<g class="body ${kind}" transform=${placement(body)}>${strokes}</g>`;
}

/**
 * @param {SceneDocument} scene
 * @param {BodyDocument[]} bodies
 */
function drawTethers({ tethers = [] }, bodies) {
  return tethers.map(({ a = 0, b = -1, automatic }) => {
    const [from, to] = [bodies[a]?.position, bodies[b]?.position];
    return from && to && !automatic
      ? svg`<path class="line" d=${ring([from, to])}></path>`
      : nothing;
  });
}

/**
 * The rail of each slider that has ends.
 * @param {SceneDocument} scene
 * @param {BodyDocument[]} bodies
 */
function drawRails({ joints = [] }, bodies) {
  return joints.map(({ kind, body, limits, axis: [x, y] = [1, 0] }) => {
    const carried = bodies.find(({ name }) => name === body);
    if (kind !== "slider" || !limits || !carried) return nothing;
    const ends = ring(limits.map((travel) => [travel * x, travel * y]));
    return svg`<path class="line" d=${ends} transform=${placement(carried)}></path>`;
  });
}

/**
 * The lower left corner and the size of what is shown: the scene's own shot, or its whole arena.
 * @param {SceneDocument} scene
 * @returns {[Point, Point]}
 */
function frameOf({ origin = [0, 0], size = [64, 44], presentation, environment }) {
  const { center, size: shot } = presentation?.camera ?? {};
  if (!center || !shot || environment?.kind === "circuit") return [origin, size];
  return [[center[0] - shot[0] / 2, center[1] - shot[1] / 2], shot];
}

/** @param {SceneDocument} scene */
function draw(scene) {
  const { bases = [], refineries = [] } = scene;
  const [[left, bottom], [width, height]] = frameOf(scene);
  const rings = ringsOf(scene).map((path) => ringAt(scene, path));
  const dot = Math.max(width, 1.5 * height) / 40;
  const gates = scene.environment?.kind === "circuit" ? [] : (scene.gates ?? []);
  const bodies = scene.bodies.map((body) => ({
    ...scene.agent_types?.[body.agent_type ?? ""]?.physics,
    ...body,
  }));
  const box = [left, -bottom - height, width, height];
  return html`<svg class="preview" viewBox=${box.join(" ")} aria-hidden="true">
    ${svg`<g transform="scale(1 -1)">
      <path class="arena" d=${rings.map(ring).join("")}></path>
      ${discs("zone", [...bases, ...refineries, ...gates], dot)}
      ${discs("food", scene.pickups ?? [], dot / 2)}
      ${drawTethers(scene, bodies)} ${drawRails(scene, bodies)}
      ${bodies.toReversed().map((body) => drawBody(body, dot))}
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
