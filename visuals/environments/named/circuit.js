import { mix } from "../../draw/color.js";
import { placed } from "../../draw/plane.js";
import { ORDER } from "../../draw/quads.js";
import { Surface } from "../../draw/surface.js";
import { Gates } from "../../overlays/gates.js";
import { addGantry, addSponsor } from "../gantry.js";
import { clearance, edgesOf, offsetRings, resample } from "../rings.js";
import { addLawn, addTrees } from "../scenery.js";
import { addBands, createWalls } from "../walls.js";

/**
 * @import { Palette } from "../../palette.js"
 * @import { Point, Scene } from "../../types.js"
 */

const BARRIERS = { bottom: 0, top: 0.5, thickness: 0.4, wash: 1.8, lids: false };
const CURB_LENGTH = 1.1; // metres, of one stripe
const CURB_WIDTH = 0.6;
const CURB_RADIUS = 32; // bends tighter than this get curbs

/**
 * Stripes on the road beside a wall, wherever it bends.
 * @param {Surface} road
 * @param {Point[]} ring
 * @param {Palette} palette
 */
function addCurbs(road, ring, palette) {
  const samples = resample(ring, CURB_LENGTH);
  const points = samples.map((sample) => sample.point);
  const [inner] = offsetRings([points], CURB_WIDTH);
  const white = mix(palette.asphalt, palette.paint, palette.neon ? 0.8 : 1);
  const span = 3;
  samples.forEach((_, index) => {
    const next = (index + 1) % samples.length;
    const ahead = samples[(index + span) % samples.length];
    const behind = samples[(index - span + samples.length) % samples.length];
    const turn = Math.acos(Math.cos(ahead.angle - behind.angle));
    if (turn * CURB_RADIUS < 2 * span * CURB_LENGTH) return;
    const color = index % 2 ? palette.curb : white;
    road.band(
      { from: points[index], to: points[next], z: 0, color },
      { from: inner[index], to: inner[next], z: 0, color },
    );
  });
}

/**
 * @param {Surface} road
 * @param {Point[]} centerline
 * @param {Palette} palette
 */
function addCentreDashes(road, centerline, palette) {
  const points = resample(centerline, 1.6).map((sample) => sample.point);
  const color = mix(palette.asphalt, palette.paint, palette.neon ? 0.2 : 0.9);
  for (let index = 0; index < points.length; index += 2) {
    road.ribbon(points.slice(index, index + 2), 0.18, 0, color);
  }
}

/**
 * @param {Surface} road
 * @param {(x: number, y: number) => Point} at
 * @param {number} width
 * @param {Palette} palette
 */
function addStartLine(road, at, width, palette) {
  const squares = 12;
  const side = width / squares;
  for (let column = 0; column < 3; column++) {
    for (let row = 0; row < squares; row++) {
      const [x, y] = [(column - 1.5) * side, row * side - width / 2];
      const corners = [at(x, y), at(x + side, y), at(x + side, y + side), at(x, y + side)];
      road.fill(corners, 0, (row + column) % 2 ? palette.paint : [0.09, 0.08, 0.17]);
    }
  }
}

/**
 * @param {Surface} road
 * @param {Scene} scene
 * @param {Palette} palette
 */
function addRoad(road, scene, palette) {
  const rings = [scene.boundary, ...scene.holes];
  const line = { z: 0, color: mix(palette.asphalt, palette.paint, palette.neon ? 0.4 : 1) };
  road.fill(scene.boundary, 0, palette.asphalt, { holes: scene.holes });
  addBands(road, offsetRings(rings, 0.32), offsetRings(rings, 0.46), line, line);
  for (const ring of rings) addCurbs(road, ring, palette);
  if (scene.environment.centerline) addCentreDashes(road, scene.environment.centerline, palette);
}

/**
 * How far to one side a post must stand to be off the road, which may be wider than `width` says.
 * @param {import("../rings.js").Edge[]} walls
 * @param {Point} centre
 * @param {number} heading
 * @param {number} side 1 for the left, -1 for the right.
 * @param {number} width
 */
function postDistance(walls, centre, heading, side, width) {
  const at = placed(centre, heading);
  let distance = width / 2;
  while (distance < 2 * width && clearance(walls, at(0, side * distance)) > -0.6) distance += 0.2;
  return distance;
}

/** @type {import("../../types.js").EnvironmentFactory} */
export default function circuit(scene, studio) {
  const { palette, materials } = studio;
  const { start, sponsor, width = 8 } = scene.environment;
  const walls = [scene.boundary, ...scene.holes].flatMap(edgesOf);
  const ground = new Surface();
  const structures = new Surface();
  addLawn(ground, scene, palette);
  if (sponsor) addSponsor(ground, sponsor.position, sponsor.size ?? 11, palette);
  addRoad(ground, scene, palette);
  addTrees(structures, ground, scene, walls, palette);
  if (start) {
    const heading = start.angle ?? 0;
    const at = placed(start.position, heading);
    addStartLine(ground, at, width, palette);
    // The gantry stands past the line, so that it hides neither the line nor the grid.
    const centre = at(0.45 * width, 0);
    const reach = [1, -1].map((side) => postDistance(walls, centre, heading, side, width));
    addGantry(structures, centre, heading, reach, palette);
  }
  const gates = new Gates(scene, studio, { quiet: true });
  const group = createWalls(scene, studio, BARRIERS);
  group.add(
    ground.mesh(materials.ground, ORDER.ground),
    structures.mesh(materials.solid),
    gates.group,
  );
  return { group, replacesGates: true, update: (_, info) => gates.update(info) };
}
