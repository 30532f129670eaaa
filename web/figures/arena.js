// What stands still in a figure: walls, zones, gates, and what holds a mechanism to the world.

import { farthest } from "../../visuals/body-shapes.js";
import { placed } from "../../visuals/draw/plane.js";
import { movingJoints } from "../../visuals/linkage.js";
import { pointAt } from "./actors.js";
import { COLORS, INK, PAPER } from "./colors.js";
import { circle, element, label, line, pathData, pen, polygon, rounded, textWidth } from "./svg.js";

/** @import { Point, Zone } from "../../wasm/types/scene.js" */
/** @import { Drawing, Moment } from "./types.js" */

/** Pixels of wall that show beyond the boundary. */
export const WALL = 7;
const HAIR = 9; // pixels from the middle of a crosshair to each of its ends
const SMALL_TEXT = 10;
const MOUNT = /** @type {Point[]} */ ([
  [0, 0],
  [-8, 14],
  [8, 14],
]);

/** @param {Drawing} drawing */
const isCircuit = ({ scene }) => scene.environment.kind === "circuit";

/** @param {Drawing} drawing */
export function drawWalls(drawing) {
  const { scene, toPage } = drawing;
  const [boundary, ...holes] = [scene.boundary, ...scene.holes].map((ring) => ring.map(toPage));
  const d = [boundary, ...holes].map((ring) => `${pathData(ring)}Z`).join("");
  const floor = { d, "fill-rule": "evenodd", ...pen(INK, 1.1) };
  if (isCircuit(drawing)) return [element("path", { ...floor, fill: COLORS.road })];
  const rock = polygon(boundary, { fill: COLORS.wall, ...pen(COLORS.wall, 2 * WALL) });
  return [rock, element("path", { ...floor, fill: PAPER })];
}

/**
 * @param {Drawing} drawing
 * @param {Zone} zone
 * @param {string} color
 * @param {string} name Written in it, if it fits.
 * @param {string} [dashes]
 */
function drawZone({ toPage, scale }, { position, radius }, color, name, dashes) {
  const centre = toPage(position);
  const style = { fill: color, "fill-opacity": 0.08, ...pen(color, 1, dashes) };
  const fits = textWidth(name, SMALL_TEXT) < 1.8 * scale * radius && scale * radius > 6;
  const words = fits
    ? label(centre, name, { anchor: "middle", size: SMALL_TEXT, fill: color })
    : "";
  return circle(centre, scale * radius, style) + words;
}

/**
 * A route may pass one place twice, which then has both numbers.
 * @param {Drawing} drawing
 */
function drawGates(drawing) {
  /** @type {Map<string, { gate: Zone, numbers: number[] }>} */
  const places = new Map();
  for (const [index, gate] of drawing.scene.gates.entries()) {
    const numbers = [...(places.get(String(gate.position))?.numbers ?? []), index + 1];
    places.set(String(gate.position), { gate, numbers });
  }
  return [...places.values()].map(({ gate, numbers }) =>
    // A circuit's gates fill its road, and rings would hide the line that was driven.
    isCircuit(drawing)
      ? circle(drawing.toPage(gate.position), 1.6, { fill: COLORS.gate, "fill-opacity": 0.6 })
      : drawZone(drawing, gate, COLORS.gate, numbers.join(", "), "4 3"),
  );
}

/** @param {Drawing} drawing */
function drawStartLine({ scene, toPage }) {
  const { start, width } = scene.environment;
  if (!start || !width) return "";
  const at = placed(start.position, start.angle ?? 0, width / 2);
  const style = { ...pen(INK, 3, "3 3"), "stroke-linecap": "butt" };
  return line([at(0, -1), at(0, 1)].map(toPage), style);
}

/** Rings that thin out, since a source has no edge. @param {Drawing} drawing */
function drawWells({ scene, scale, toPage }) {
  return scene.gravity.flatMap(({ position, strength, softening }) => {
    const color = strength < 0 ? COLORS.repulsor : COLORS.well;
    const rings = [0.35, 0.8, 1.4].map((share) => {
      const style = { fill: "none", ...pen(color, 0.8), "stroke-opacity": 0.75 - 0.4 * share };
      return circle(toPage(position), share * softening * scale, style);
    });
    return [...rings, circle(toPage(position), 2.5, { fill: color })];
  });
}

/**
 * @param {Drawing} drawing
 * @param {Moment} last Pickups are drawn where it has them.
 */
export function drawZones(drawing, last) {
  const { scene, scale, toPage } = drawing;
  const pickups = last.pickups.map(({ x, y, active }, index) => {
    const radius = Math.max(2, scale * scene.pickups[index].radius);
    return active
      ? circle(toPage([x, y]), radius, { fill: COLORS.base, "fill-opacity": 0.55 })
      : "";
  });
  return [
    ...scene.bases.map((zone) => drawZone(drawing, zone, COLORS.base, zone.name ?? "base")),
    ...scene.refineries.map((zone) =>
      drawZone(drawing, zone, COLORS.refinery, zone.name ?? "refinery"),
    ),
    ...drawGates(drawing),
    drawStartLine(drawing),
    ...drawWells(drawing),
    ...pickups,
  ];
}

/**
 * @param {Drawing} drawing
 * @param {Point} pivot
 */
function drawMount({ scene, toPage }, pivot) {
  const centre = toPage(pivot);
  const style = { fill: COLORS.wall, ...pen(INK, 0.9) };
  if (!scene.environment.flight) return circle(centre, 9, style);
  const at = placed(centre, 0);
  const hatches = [-9, -4, 1, 6, 11].map((x) => line([at(x, 14), at(x - 4, 19)], pen(INK, 0.7)));
  const foot = line([at(-13, 14), at(13, 14)], pen(INK, 0.9));
  return (
    polygon(
      MOUNT.map((point) => at(...point)),
      style,
    ) +
    foot +
    hatches.join("")
  );
}

/**
 * Whether a joint is its body's only one, and to the world.
 * @param {Drawing["scene"]} scene
 * @param {Drawing["scene"]["joints"][number]} joint
 */
export function isFixing({ joints }, joint) {
  const isAlone = joints.filter(({ body_index }) => body_index === joint.body_index).length === 1;
  return joint.parent_index < 0 && isAlone;
}

/**
 * The brackets and rails that hold bodies to the world.
 * @param {Drawing} drawing
 * @param {Moment} moment
 */
export function drawFixings(drawing, moment) {
  const { scene, toPage } = drawing;
  return movingJoints(scene).map((joint, index) => {
    const { body_index: body, anchor, axis, limits } = joint;
    if (!isFixing(scene, joint)) return "";
    const pivot = pointAt(moment, body, anchor);
    if (joint.kind === "hinge") return drawMount(drawing, pivot);
    const [q] = moment.joints[index];
    const { reach } = farthest(scene.bodies[body], anchor);
    const along = placed(pivot, moment.bodies[body][4] + Math.atan2(axis[1], axis[0]));
    const [low, high] = limits ?? [q - reach, q + reach];
    const ends = [low - q - reach, high - q + reach];
    const stop = 5 / drawing.scale;
    const stops = ends.map((end) =>
      line([along(end, -stop), along(end, stop)].map(toPage), pen(INK, 1.6)),
    );
    const rail = line(
      ends.map((end) => toPage(along(end, 0))),
      pen(COLORS.muted, 1.2),
    );
    return rail + (limits ? stops.join("") : "");
  });
}

/**
 * A crosshair on each marked point, which is often a problem's only sign of its target.
 * @param {Drawing} drawing
 * @param {Moment} moment
 */
export function drawMarks({ description, toPage }, moment) {
  const style = { ...pen(COLORS.base, 1.4), fill: "none" };
  return description.marks.map(({ body, point }) => {
    const [x, y] = toPage(pointAt(moment, body, point));
    const cross = `M${rounded(x - HAIR)} ${rounded(y)}h${2 * HAIR}m${-HAIR} ${-HAIR}v${2 * HAIR}`;
    return circle([x, y], HAIR / 2, style) + element("path", { d: cross, ...style });
  });
}
