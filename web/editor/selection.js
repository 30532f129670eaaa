/**
 * What lies under a pointer or inside a box, and where the selection's handles are.
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Draft } from "./draft.js"
 * @typedef {Pick<Draft, "shown" | "description">} Shown
 * @typedef {{ kind: "turn" | "radius", point: Point, pivot: Point }} Handle
 */
import { centreOf } from "../scene/edits/transform.js";
import {
  authoredValue,
  isPlaced,
  isVertex,
  isZone,
  PLACED_LISTS,
  pathsIn,
  pointsOf,
  ringAt,
  ringsOf,
  ZONE_LISTS,
} from "../scene/entities.js";
import {
  advance,
  boundsOf,
  directionOf,
  distance,
  distanceToSegment,
  edgesOf,
  ringContains,
} from "../scene/geometry.js";
import { getAt, samePath } from "../scene/paths.js";

/** A well has no edge; this many metres around its centre stand for it. */
const WELL_RADIUS = 1;

/**
 * How far a placed entity extends, in metres; 0 for the others.
 * @param {Shown} draft
 * @param {Path} path
 */
export function radiusOf({ shown, description }, path) {
  if (path[0] === "gravity") return WELL_RADIUS;
  if (path[0] === "bodies") return description.scene.bodies[Number(path[1])].bounding_radius;
  if (!isZone(path)) return 0;
  return Number(getAt(shown, [...path, "radius"]) ?? getAt(description.scene, [...path, "radius"]));
}

/**
 * A tether as a line. A detached one is drawn as a stub where its hook hangs, so that it can be picked.
 * @param {Shown} draft
 * @param {Path} path
 * @returns {[Point, Point]}
 */
export function tetherLine({ shown, description }, path) {
  const [from, to] = pointsOf(shown, path);
  if (to) return [from, to];
  const { bodies, environment } = description.scene;
  const body = bodies[shown.tethers?.[Number(path[1])].a ?? 0];
  const backward = directionOf(environment.flight ? -Math.PI / 2 : body.angle + Math.PI);
  return [from, advance(from, backward, body.bounding_radius + 2.5)];
}

/**
 * @template T
 * @param {T[]} candidates
 * @param {(candidate: T) => number} gapTo
 * @param {number} reach
 * @returns {T | undefined}
 */
function nearest(candidates, gapTo, reach) {
  let best;
  let least = reach;
  for (const candidate of candidates) {
    const gap = gapTo(candidate);
    if (gap > least) continue;
    best = candidate;
    least = gap;
  }
  return best;
}

/**
 * Of the discs under or beside a point, the one whose centre is nearest.
 * @param {Shown} draft
 * @param {string[]} lists
 * @param {Point} point
 * @param {number} reach metres of slack, for things that are small on the screen
 */
export function pickDisc(draft, lists, point, reach) {
  const gapTo = (/** @type {Path} */ path) => distance(point, pointsOf(draft.shown, path)[0]);
  const under = lists
    .flatMap((list) => pathsIn(draft.shown, list))
    .filter((path) => gapTo(path) <= Math.max(reach, radiusOf(draft, path) + reach / 2));
  return nearest(under, gapTo, Infinity);
}

/**
 * The wall edge beside a point. It runs from vertex `index` of `ring` to the next.
 * @param {Shown} draft
 * @param {Point} point
 * @param {number} reach
 */
export function pickEdge({ shown }, point, reach) {
  const edges = ringsOf(shown).flatMap((ring) =>
    edgesOf(ringAt(shown, ring)).map((ends, index) => ({ ring, index, ends })),
  );
  return nearest(edges, ({ ends }) => distanceToSegment(point, ...ends), reach);
}

/**
 * The entity that a click means. Small things win over the large ones that they lie on.
 * @param {Shown} draft
 * @param {Point} point
 * @param {number} reach
 * @returns {Path | undefined}
 */
export function pick(draft, point, reach) {
  const { shown } = draft;
  const vertices = ringsOf(shown).flatMap((ring) =>
    ringAt(shown, ring).map((vertex, index) => ({ path: [...ring, index], vertex })),
  );
  return (
    pickDisc(draft, ["bodies", "pickups", "gravity"], point, reach) ??
    nearest(vertices, ({ vertex }) => distance(point, vertex), reach)?.path ??
    nearest(
      pathsIn(shown, "tethers"),
      (path) => distanceToSegment(point, ...tetherLine(draft, path)),
      reach,
    ) ??
    pickDisc(draft, ZONE_LISTS, point, reach) ??
    pickEdge(draft, point, reach)?.ring ??
    pathsIn(shown, "holes").find((hole) => ringContains(ringAt(shown, hole), point))
  );
}

/**
 * The entities and whole holes inside a box. Only a box with none of those takes vertices, or
 * boxing some gates would tear at the walls beside them.
 * @param {Shown} draft
 * @param {[Point, Point]} box opposite corners
 * @returns {Path[]}
 */
export function pickBox({ shown }, box) {
  const { min, max } = boundsOf(box);
  const holds = (/** @type {Point} */ [x, y]) =>
    x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
  const whole = [...PLACED_LISTS, "holes"]
    .flatMap((list) => pathsIn(shown, list))
    .filter((path) => pointsOf(shown, path).every(holds));
  if (whole.length > 0) return whole;
  return ringsOf(shown).flatMap((ring) =>
    ringAt(shown, ring).flatMap((vertex, index) => (holds(vertex) ? [[...ring, index]] : [])),
  );
}

/** @type {(selection: Path[], path: Path) => boolean} */
export const includes = (selection, path) => selection.some((other) => samePath(other, path));

/** @type {(selection: Path[], path: Path) => Path[]} */
export const toggle = (selection, path) =>
  includes(selection, path)
    ? selection.filter((other) => !samePath(other, path))
    : [...selection, path];

/**
 * The handle that resizes a lone zone, or turns anything that has a direction.
 * @param {Draft} draft
 * @param {number} reach
 * @returns {Handle | undefined}
 */
export function handleOf(draft, reach) {
  const selection = draft.selection.filter((path) => path[0] !== "tethers");
  if (selection.length === 0) return undefined;
  const [first] = selection;
  const pivot = centreOf(draft.shown, selection);
  if (selection.length > 1 || !(isPlaced(first) || isVertex(first))) {
    const { max } = boundsOf(selection.flatMap((path) => pointsOf(draft.shown, path)));
    const clearance = Math.max(...selection.map((path) => radiusOf(draft, path)));
    return { kind: "turn", pivot, point: [pivot[0], max[1] + clearance + 3 * reach] };
  }
  const radius = radiusOf(draft, first);
  if (isZone(first)) {
    return { kind: "radius", pivot, point: advance(pivot, [1, 0], Math.max(radius, 2.5 * reach)) };
  }
  if (first[0] !== "bodies") return undefined;
  const forward = directionOf(Number(authoredValue(draft.shown, first, "angle") ?? 0));
  return { kind: "turn", pivot, point: advance(pivot, forward, radius + 3 * reach) };
}
