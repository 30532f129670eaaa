// One moment of a figure: bodies, with the pins and tethers between them.

import { shapeLook, shapesOf, silhouette, thickness, tyresOf } from "../../visuals/body-shapes.js";
import { cablePath } from "../../visuals/draw/plane.js";
import { onlyFrees } from "../../visuals/linkage.js";
import { pointAt } from "./actors.js";
import { authoredColor, COLORS, INK, lineColor, mixed, PAPER } from "./colors.js";
import { glyphOf } from "./glyphs.js";
import { circle, group, line, pen, polygon, rounded } from "./svg.js";

/** @import { Shape } from "../../visuals/body-shapes.js" */
/** @import { Point } from "../../wasm/description.js" */
/** @import { Attributes } from "./svg.js" */
/** @import { Actor, Drawing, Moment } from "./types.js" */

/**
 * A drawing, with the white that is mixed into each colour of one moment. An older pose is pale
 * rather than clear, because many clear poses on top of each other turn to mud.
 * @typedef {Drawing & { tint: (color: string) => string }} Tinted
 */

/** Pixels: a smaller vehicle is drawn at this radius, so that its heading shows. */
const LEAST_VEHICLE = 9;
const [LEAST_PIN, LARGEST_PIN] = [1, 3.5];

/**
 * @param {Pick<Shape, "outline" | "radius">} shape
 * @param {number} scale Pixels to one of its units.
 * @param {Attributes} style
 */
function drawShape({ outline, radius }, scale, style) {
  const toPixels = (/** @type {Point} */ [x, y]) => [scale * x, -scale * y];
  if (outline.length === 1) return circle(toPixels(outline[0]), scale * radius, style);
  return polygon(silhouette({ outline, radius, solid: true }).map(toPixels), style);
}

/**
 * @param {string} look
 * @param {string} color
 * @param {Tinted["tint"]} tint
 * @returns {Attributes}
 */
function styleOf(look, color, tint) {
  if (look === "paint") return { fill: color, "fill-opacity": 0.16 };
  if (look !== "marker") return { fill: tint(color), ...pen(tint(mixed(color, INK, 0.65)), 0.8) };
  return { fill: color, "fill-opacity": 0.12, ...pen(tint(lineColor(color)), 1.2, "4 3") };
}

/**
 * A body about its own origin.
 * @param {Tinted} drawing
 * @param {Actor} actor
 */
function drawBody({ scene, scale, tint }, { body: index, look, color }) {
  const body = scene.bodies[index];
  if (look === "model") {
    const size = Math.max(LEAST_VEHICLE, scale * body.bounding_radius * body.visual.scale);
    const tones = { dark: mixed(color, INK, 0.65), light: mixed(color, PAPER, 0.8) };
    return glyphOf(body.visual.model).map(({ tone, ...shape }) =>
      drawShape(shape, size, {
        fill: tint(tone ? tones[tone] : color),
        ...pen(tint(tones.dark), 0.6),
      }),
    );
  }
  const shapes = shapesOf(body).map((shape) => {
    const style = styleOf(shapeLook(body, look, shape), authoredColor(shape.color) ?? color, tint);
    return drawShape(shape, scale, style);
  });
  const tyres = look === "shapes" ? tyresOf(body) : [];
  return [...shapes, ...tyres.map((tyre) => drawShape(tyre, scale, { fill: tint(INK) }))];
}

/**
 * The pins of a body's hinges.
 * @param {Tinted} drawing
 * @param {Actor} actor
 */
function drawPins({ scene, scale, tint }, { body, look }) {
  const own = scene.joints.filter(({ body_index }) => body_index === body);
  const hinges = own.filter((joint) => joint.kind === "hinge" && !onlyFrees(joint, own));
  const room = 0.55 * scale * Math.max(...shapesOf(scene.bodies[body]).map(thickness));
  if (look !== "shapes" || room < LEAST_PIN) return [];
  return hinges.map(({ anchor: [x, y] }) =>
    circle([scale * x, -scale * y], Math.min(room, LARGEST_PIN), {
      fill: PAPER,
      ...pen(tint(INK), 0.8),
    }),
  );
}

/**
 * @param {Tinted} drawing
 * @param {Moment} moment
 * @param {(body: number) => boolean} isShown
 */
function drawTethers({ scene, toPage, tint }, moment, isShown) {
  return moment.tethers.map(({ a, b, length }, index) => {
    const { cable, rope, rigid, to_world, anchor_a, anchor_b } = scene.tethers[index];
    const isTied = to_world ? b < -1 : moment.bodyStates[b]?.active;
    if (!isTied || !moment.bodyStates[a].active || !(isShown(a) || isShown(b))) return "";
    const from = pointAt(moment, a, cable ? [-scene.bodies[a].bounding_radius, 0] : anchor_a);
    const to = pointAt(moment, b, anchor_b);
    const path = cable || rope ? cablePath(from, to, length) : [from, to];
    const eye = to_world ? circle(toPage(to), 3, { fill: PAPER, ...pen(INK, 1) }) : "";
    return line(path.map(toPage), pen(tint(INK), rigid ? 2 : 1)) + eye;
  });
}

/**
 * @param {Drawing} drawing
 * @param {Moment} moment
 * @param {Actor[]} actors
 * @param {{ tethers?: boolean, white?: number }} [options] `white` is the share mixed into each colour.
 */
export function drawMoment(drawing, moment, actors, { tethers = true, white = 0 } = {}) {
  const tinted = { ...drawing, tint: (/** @type {string} */ color) => mixed(color, PAPER, white) };
  const present = actors.filter(({ body }) => moment.bodyStates[body].active);
  const bodies = present.map((actor) => {
    const pose = moment.bodies[actor.body];
    const [x, y] = drawing.toPage(pose).map(rounded);
    const transform = `translate(${x} ${y}) rotate(${rounded((-180 * pose[4]) / Math.PI)})`;
    return group({ transform }, [...drawBody(tinted, actor), ...drawPins(tinted, actor)]);
  });
  const shown = new Set(present.map(({ body }) => body));
  return [...(tethers ? drawTethers(tinted, moment, (body) => shown.has(body)) : []), ...bodies];
}

/**
 * A cross on the body that ended the world.
 * @param {Drawing} drawing
 * @param {Moment} moment
 */
export function drawDeath({ toPage }, { death, bodies }) {
  const pose = bodies[death?.body ?? -1];
  if (!pose) return "";
  const [x, y] = toPage(pose);
  const arm = (/** @type {number} */ slope) => [-5, 5].map((out) => [x + out, y + slope * out]);
  const pens = [pen(PAPER, 4.5), pen(COLORS.death, 2)];
  return pens.map((style) => line(arm(1), style) + line(arm(-1), style)).join("");
}
