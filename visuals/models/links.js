// Bodies that are drawn as their own shapes. Each lies in a thin layer of its own, so that links
// which pass through each other overlap cleanly, a child above its parent.

import { BufferGeometry, Float32BufferAttribute } from "three";
import {
  alongSpoke,
  lookOf,
  shapeLook,
  shapesOf,
  silhouette,
  spokesOf,
  thickness,
  tyresOf,
} from "../body-shapes.js";
import { rgb } from "../draw/color.js";
import { triangulate } from "../draw/fills.js";
import { stackingOrder } from "../linkage.js";
import { RUBBER } from "./shapes.js";

/**
 * @import { Look, Shape } from "../body-shapes.js"
 * @import { Part, Point, Scene, Triple } from "../types.js"
 */

/**
 * A shape, ready to draw.
 * @typedef {object} Piece
 * @property {Shape} shape
 * @property {Look} look
 * @property {Triple | null} color Its own, if it has one.
 * @property {Point[]} ring Its edge, in the body's frame.
 * @property {number[][]} triangles Of the ring.
 * @property {number} z Of the edge.
 */

/**
 * @typedef {object} Figure
 * @property {Look} look
 * @property {Piece[]} pieces
 * @property {number} thickness Of its thickest shape.
 * @property {number} relief How far a piece swells above its edge.
 * @property {number} top The height above all its pieces.
 */

const SHOULDER_RINGS = 6;
const BEVEL = 0.28; // of a polygon's thickness
/** In the scene's units: the most for one layer and for all, and a body's height on the ground. */
const [LAYER, STACK, HEIGHT] = [0.03, 0.22, 0.45];

/**
 * @param {Scene} scene
 * @param {number} index
 * @returns {Figure}
 */
function flatFigure(scene, index) {
  const body = scene.bodies[index];
  const look = lookOf(scene, index);
  const own = ["shapes", "marker", "paint"].includes(look) ? shapesOf(body) : [];
  const tyres = look === "shapes" ? tyresOf(body).map((tyre) => ({ ...tyre, color: RUBBER })) : [];
  const pieces = [...own, ...tyres].map((shape) => {
    const ring = silhouette(shape);
    const color = shape.color ? rgb(shape.color) : null;
    return {
      shape,
      look: own.includes(shape) ? shapeLook(body, look, shape) : look,
      color,
      ring,
      triangles: triangulate(ring),
      z: 0,
    };
  });
  return { look, pieces, thickness: Math.max(0, ...own.map(thickness)), relief: 0, top: 0 };
}

/** @param {Figure} figure */
export function solidPieces({ pieces }) {
  return pieces.filter(({ look }) => look === "shapes");
}

/**
 * @param {Scene} scene
 * @param {number} unit
 * @returns {Figure[]} Of each body.
 */
export function createFigures(scene, unit) {
  const figures = scene.bodies.map((_, index) => flatFigure(scene, index));
  const stack = stackingOrder(scene)
    .map(({ body }) => figures[body])
    .filter((figure) => solidPieces(figure).length > 0);
  let layers = 0;
  for (const figure of stack) {
    // Neighbours of one colour share a layer, and so flow together.
    solidPieces(figure).forEach((piece, index, pieces) => {
      if (index === 0 || piece.shape.color !== pieces[index - 1].shape.color) layers++;
      piece.z = layers - 1;
    });
    figure.top = layers;
  }
  const step = unit * Math.min(LAYER, STACK / layers);
  const typical = stack.map((figure) => figure.thickness).sort((a, b) => a - b)[stack.length >> 1];
  const base = scene.environment.flight ? 0 : Math.min(HEIGHT * unit, 1.2 * typical);
  for (const figure of stack) {
    for (const piece of solidPieces(figure)) piece.z = base + piece.z * step;
    figure.top = base + (figure.top - 0.15) * step;
    figure.relief = 0.7 * step;
  }
  return figures;
}

/**
 * A shape with upright sides and a rounded shoulder. It is lit as if the shoulder were a quarter
 * circle, though it rises only by `relief`.
 * @param {Piece} piece
 * @param {number} relief
 * @param {number} foot The height from which its sides rise.
 */
function pillow({ shape, z }, relief, foot) {
  const spokes = spokesOf(shape);
  const isPolygon = shape.outline.length > 2;
  const bevel = isPolygon ? Math.max(shape.radius, BEVEL * thickness(shape)) : shape.radius;
  const shoulder = Array.from({ length: SHOULDER_RINGS + 1 }, (_, ring) => {
    const tilt = (ring * Math.PI) / (2 * SHOULDER_RINGS);
    const out = shape.radius - bevel * (1 - Math.cos(tilt));
    return { tilt, out: isPolygon ? out : Math.max(out, 1e-9), z: z + relief * Math.sin(tilt) };
  });
  const rings = [{ ...shoulder[0], z: Math.min(foot, z) }, ...shoulder];
  const positions = rings.flatMap((ring) =>
    spokes.flatMap((spoke) => [...alongSpoke(spoke, ring.out), ring.z]),
  );
  const normals = rings.flatMap(({ tilt }) =>
    spokes.flatMap(({ normal }) => [
      ...normal.map((part) => part * Math.cos(tilt)),
      Math.sin(tilt),
    ]),
  );
  const count = spokes.length;
  const lid = count * (rings.length - 1);
  const indices = [];
  for (let here = 0; here < lid; here++) {
    const next = here - (here % count) + ((here + 1) % count);
    indices.push(here, next, next + count, here, next + count, here + count);
  }
  if (isPolygon) {
    const firsts = shape.outline.map((point) => spokes.findIndex(({ corner }) => corner === point));
    indices.push(
      ...triangulate(shape.outline).flatMap((each) => each.map((corner) => lid + firsts[corner])),
    );
  }
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3));
}

/**
 * @param {Figure} figure
 * @param {boolean} flight
 * @returns {Part[]} In metres.
 */
export function linkParts(figure, flight) {
  return solidPieces(figure).map((piece) => ({
    geometry: pillow(piece, figure.relief, flight ? piece.z : 0),
    color: piece.shape.color,
  }));
}
