/** Free places for more vehicles and for grown rocks. The same scene always gives the same places. */
import {
  advance,
  angleOf,
  boundsOf,
  directionOf,
  distance,
  distanceToSegment,
  edgesOf,
  heading,
  leftOf,
  nearestOnSegment,
  ringContains,
  tidy,
  tidyPoint,
} from "./geometry.js";

/** @import { Point, ResolvedScene } from "../../wasm/description.js" */
/** @typedef {{ position: Point, angle: number }} Place */
/** @typedef {{ position: Point, radius: number }} Disc */
/** @typedef {{ radius: number, hook?: { drop: number, radius: number } }} Shape */

/** The gaps tried between hulls, in vehicle radii. A crowd that does not fit is packed closer. */
const GAPS = [1.5, 0.6, 0.1];
/** Grid lines tried on each side of the first vehicle, which bounds the work in a vast arena. */
const GRID_REACH = 64;

/**
 * Grid points of the arena, nearest first.
 * @param {ResolvedScene} scene
 * @param {Place} first
 * @param {number} spacing
 * @returns {Place[]}
 */
function arenaPlaces(scene, { position: origin, angle }, spacing) {
  const { min, max } = boundsOf(scene.boundary);
  const offsets = Array.from({ length: 2 * GRID_REACH + 1 }, (_, line) => line - GRID_REACH);
  const [columns, rows] = [0, 1].map((axis) =>
    offsets
      .map((line) => origin[axis] + line * spacing)
      .filter((value) => value > min[axis] && value < max[axis]),
  );
  return rows
    .flatMap((y) => columns.map((x) => ({ position: tidyPoint([x, y]), angle })))
    .sort((a, b) => distance(a.position, origin) - distance(b.position, origin));
}

/**
 * A starting grid: rows across the road, going back round the lap from the first vehicle.
 * @param {Point[]} centerline
 * @param {number} width
 * @param {Place} first
 * @param {number} spacing
 * @returns {Place[]}
 */
function gridPlaces(centerline, width, first, spacing) {
  const edges = edgesOf(centerline);
  const gaps = edges.map(([a, b]) => distanceToSegment(first.position, a, b));
  const home = gaps.indexOf(Math.min(...gaps));
  const lanes = Math.floor(width / 2 / spacing);
  const sideways = Array.from({ length: 2 * lanes + 1 }, (_, lane) => (lane - lanes) * spacing);
  /** @type {Place[]} */
  const places = [];
  // How far before the end of the current edge the next row lies.
  let back = distance(nearestOnSegment(first.position, ...edges[home]), edges[home][1]);
  for (let count = 0; count < edges.length; count++) {
    const [from, to] = edges[(home - count + edges.length) % edges.length];
    const forward = heading(from, to);
    for (; back < distance(from, to); back += spacing) {
      for (const offset of sideways) {
        const position = advance(advance(to, forward, -back), leftOf(forward), offset);
        places.push({ position: tidyPoint(position), angle: tidy(angleOf(forward)) });
      }
    }
    back -= distance(from, to);
  }
  return places;
}

/**
 * The discs that a vehicle starts on: its own, and that of its free hook.
 * @param {Place} place
 * @param {Shape} shape
 * @param {boolean} flight The hook then hangs from the tail instead of trailing behind it.
 * @returns {Disc[]}
 */
function footprint({ position, angle }, { radius, hook }, flight) {
  if (!hook) {
    return [{ position, radius }];
  }
  const forward = directionOf(angle);
  const tail = advance(position, forward, -radius);
  const end = advance(tail, flight ? [0, 1] : forward, -hook.drop);
  return [
    { position, radius },
    { position: end, radius: hook.radius },
  ];
}

/**
 * Whether a disc lies in the playable space, more than `margin` metres from walls and from `taken`.
 * @param {ResolvedScene} scene
 * @param {Disc} disc
 * @param {Disc[]} taken
 * @param {number} margin
 */
function isFree({ boundary, holes }, { position, radius }, taken, margin) {
  const clears = (/** @type {Point[]} */ ring) =>
    edgesOf(ring).every(([a, b]) => distanceToSegment(position, a, b) > radius + margin);
  return (
    taken.every((disc) => distance(position, disc.position) > disc.radius + radius + margin) &&
    ringContains(boundary, position) &&
    clears(boundary) &&
    holes.every((hole) => !ringContains(hole, position) && clears(hole))
  );
}

/**
 * The free place nearest to a disc, which may be where it is.
 * @param {ResolvedScene} scene
 * @param {Disc} disc
 * @param {Disc[]} taken
 * @returns {Point | undefined}
 */
export function nearestFreePlace(scene, { position, radius }, taken) {
  const fits = (/** @type {Point} */ point) => isFree(scene, { position: point, radius }, taken, 0);
  if (fits(position)) return position;
  const places = arenaPlaces(scene, { position, angle: 0 }, radius / 8);
  return places.map((place) => place.position).find(fits);
}

/**
 * @param {ResolvedScene} scene
 * @param {Shape & { first: Place, count: number, taken: Disc[] }} request `taken` is where the
 *   bodies that stay are.
 * @returns {Place[]} Throws when there is no room for them all.
 */
export function placeVehicles(scene, { first, radius, hook, count, taken }) {
  const { environment } = scene;
  /** @type {Place[]} */
  let places = [];
  for (const gap of GAPS.map((radii) => radii * radius)) {
    const spacing = 2 * radius + gap;
    const discs = [...taken];
    const { centerline, width } = environment;
    const candidates =
      centerline && width
        ? gridPlaces(centerline, width, first, spacing)
        : arenaPlaces(scene, first, spacing);
    places = [];
    for (const place of candidates) {
      const needed = footprint(place, { radius, hook }, environment.flight);
      if (places.length < count && needed.every((disc) => isFree(scene, disc, discs, gap / 2))) {
        places.push(place);
        discs.push(...needed);
      }
    }
    if (places.length === count) {
      return places;
    }
  }
  throw new Error(`This arena has room for only ${places.length} more vehicles of that size.`);
}
