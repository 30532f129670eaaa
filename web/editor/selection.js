/**
 * What lies under a pointer or inside a box, and where the selection's handles are.
 * @import { Point } from "../scene/geometry.js"
 * @import { Path } from "../scene/paths.js"
 * @import { Draft } from "./draft.js"
 * @typedef {Pick<Draft, "shown" | "description">} Shown
 * @typedef {{ kind: "turn" | "radius", point: Point, pivot: Point }} Handle
 */
import { pivotOf } from "../scene/edits/transform.js";
import {
  authoredValue,
  isBody,
  isPlaced,
  isShape,
  isVertex,
  isZone,
  jointAt,
  PLACED_LISTS,
  pathsIn,
  pointsOf,
  ringAt,
  ringsOf,
  shapeAt,
  shapesOf,
  ZONE_LISTS,
} from "../scene/entities.js";
import {
  advance,
  boundsOf,
  directionOf,
  distance,
  distanceToSegment,
  edgesOf,
  heading,
  ringContains,
} from "../scene/geometry.js";
import { isHinge } from "../scene/linkage.js";
import { getAt, samePath } from "../scene/paths.js";
import { completed } from "../scene/shapes.js";
import { JOINT_REACHES, jointsAt, shapesAt, trackOf } from "./parts.js";

/** A well has no edge; this many metres around its centre stand for it. */
const WELL_RADIUS = 1;

/**
 * How far a placed entity or a shape extends beyond its points, in metres; 0 for the others.
 * @param {Shown} draft
 * @param {Path} path
 */
export function radiusOf({ shown, description }, path) {
  if (path[0] === "gravity") return WELL_RADIUS;
  if (isShape(path)) return completed(shapeAt(shown, path)).radius;
  if (isBody(path)) return description.scene.bodies[Number(path[1])].bounding_radius;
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
 * The discs under or beside a point, the one whose centre is nearest first.
 * @param {Shown} draft
 * @param {Path[]} discs
 * @param {Point} point
 * @param {number} reach metres of slack, for things that are small on the screen
 */
function discsAt(draft, discs, point, reach) {
  const gapTo = (/** @type {Path} */ path) => distance(point, pointsOf(draft.shown, path)[0]);
  return discs
    .filter((path) => gapTo(path) <= Math.max(reach, radiusOf(draft, path) + reach / 2))
    .reverse()
    .sort((a, b) => gapTo(a) - gapTo(b));
}

/**
 * The bodies under or beside a point, the likeliest first. One with shapes is hit only on them.
 * @param {Shown} draft
 * @param {Point} point
 * @param {number} reach
 * @param {string[]} [others] lists of discs that compete with the bodies
 */
export function bodiesAt(draft, point, reach, others = []) {
  const { shown } = draft;
  const paths = ["bodies", ...others].flatMap((list) => pathsIn(shown, list));
  /** @param {Path} path */
  const gapTo = (path) => {
    const isShaped = isBody(path) && shapesOf(shown, Number(path[1])).length > 0;
    if (!isShaped) return 0;
    return shapesAt(shown, Number(path[1]), point, reach / 2)[0]?.gap ?? Infinity;
  };
  // Fixed bodies are the scenery that the others stand before.
  const isFixed = (/** @type {Path} */ path) => Number(authoredValue(shown, path, "fixed") ?? 0);
  return discsAt(draft, paths, point, reach)
    .filter((path) => gapTo(path) < Infinity)
    .sort((a, b) => isFixed(a) - isFixed(b) || gapTo(a) - gapTo(b));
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
 * What a click may mean, the likeliest first. Small things win over the large ones that they lie
 * on, but a body comes before its shape.
 * @param {Shown} draft
 * @param {Point} point
 * @param {number} reach
 * @returns {Path[]}
 */
export function pickAll(draft, point, reach) {
  const { shown } = draft;
  const vertices = ringsOf(shown).flatMap((ring) =>
    ringAt(shown, ring).map((vertex, index) => ({ path: [...ring, index], vertex })),
  );
  const joints = jointsAt(shown, point, reach);
  const hinges = joints.filter((path) => isHinge(jointAt(shown, path).joint));
  const withShape = (/** @type {Path} */ path) => [
    path,
    isBody(path) ? shapesAt(shown, Number(path[1]), point, reach / 2)[0]?.path : undefined,
  ];
  const zones = ZONE_LISTS.filter((list) => list !== "pickups").flatMap((list) =>
    pathsIn(shown, list),
  );
  return [
    ...hinges,
    ...bodiesAt(draft, point, reach, ["pickups", "gravity"]).flatMap(withShape),
    ...joints.filter((path) => !hinges.includes(path)),
    nearest(vertices, ({ vertex }) => distance(point, vertex), reach)?.path,
    nearest(
      pathsIn(shown, "tethers"),
      (path) => distanceToSegment(point, ...tetherLine(draft, path)),
      reach,
    ),
    ...discsAt(draft, zones, point, reach),
    pickEdge(draft, point, reach)?.ring ??
      pathsIn(shown, "holes").find((hole) => ringContains(ringAt(shown, hole), point)),
  ].filter((path) => path !== undefined);
}

/**
 * The entity that a press takes hold of. A selected body or part keeps its hold under others.
 * @param {Pick<Draft, "shown" | "description" | "selection">} draft
 * @param {Point} point
 * @param {number} reach
 * @returns {Path | undefined}
 */
export function pick(draft, point, reach) {
  const hits = pickAll(draft, point, reach);
  return hits.filter(isStacked).find((path) => includes(draft.selection, path)) ?? hits[0];
}

/** Bodies, shapes and joints lie on each other, so repeated clicks go through them. @param {Path} path */
export const isStacked = ([list]) => list === "bodies" || list === "joints";

/** The tethers that have a place of their own. @param {Shown["shown"]} document */
export const worldTethersOf = (document) =>
  pathsIn(document, "tethers").filter((path) => getAt(document, [...path, "to_world"]));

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
    .concat(worldTethersOf(shown))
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
  const pivot = pivotOf(draft.shown, selection);
  if (selection.length === 1 && first[0] === "joints") return railHandle(draft, first, reach);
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
  const [centre] = pointsOf(draft.shown, first);
  // A hinged body is swung by its far end.
  const forward =
    distance(pivot, centre) > 0
      ? heading(pivot, centre)
      : directionOf(Number(authoredValue(draft.shown, first, "angle") ?? 0));
  return { kind: "turn", pivot, point: advance(centre, forward, radius + 3 * reach) };
}

/**
 * Of the joints only a slider has a direction. Its handle lies beyond the end of its rail.
 * @param {Draft} draft
 * @param {Path} path
 * @param {number} reach
 * @returns {Handle | undefined}
 */
function railHandle({ shown }, path, reach) {
  const { joint } = jointAt(shown, path);
  const { pivot, range, pointAt } = trackOf(shown, path, reach);
  if (joint.kind !== "slider" || !range) return undefined;
  const end = Math.max(range[1], joint.reference ?? 0);
  return { kind: "turn", pivot, point: pointAt(end + JOINT_REACHES * reach) };
}
