/**
 * Plane geometry for building and editing scenes. It uses + - * / and sqrt alone, which IEEE 754
 * defines exactly, so a generated scene has the same bits in every JavaScript engine.
 * @typedef {[number, number]} Point metres
 * @typedef {{ min: Point, max: Point }} Bounds
 * @typedef {{ position: Point, angle: number }} Frame a body's own coordinates
 */

/** @type {(a: Point, b: Point) => Point} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, factor: number) => Point} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor];
/** @type {(from: Point, direction: Point, metres: number) => Point} */
export const advance = (from, direction, metres) => add(from, scale(direction, metres));
/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => advance(a, subtract(b, a), share);
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point, b: Point) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
/** @type {(a: Point) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => length(subtract(a, b));
/** @type {(a: Point) => Point} */
export const leftOf = (a) => [-a[1], a[0]];
/** Turns `a` by the angle of the unit vector `turn`. @type {(a: Point, turn: Point) => Point} */
export const rotate = (a, turn) => advance(scale(a, turn[0]), leftOf(a), turn[1]);

/**
 * The unit vector from one point towards another; +x when they coincide.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point}
 */
export function heading(from, to) {
  const gap = distance(from, to);
  return gap > 0 ? scale(subtract(to, from), 1 / gap) : [1, 0];
}

/** Rounds to a thousandth, which keeps files short; never -0. @param {number} value */
export const tidy = (value) => Math.round(value * 1000) / 1000 + 0;
/** @type {(point: Point) => Point} */
export const tidyPoint = (point) => [tidy(point[0]), tidy(point[1])];
/** Rounds to a millionth, for the parts of a mechanism, which may be small. @param {number} value */
export const fine = (value) => Math.round(value * 1e6) / 1e6 + 0;
/** @type {(point: Point) => Point} */
export const finePoint = (point) => [fine(point[0]), fine(point[1])];

/**
 * The item at an index that wraps around, as on a closed ring.
 * @template T
 * @param {readonly T[]} ring
 * @param {number} index
 */
export const around = (ring, index) => ring[((index % ring.length) + ring.length) % ring.length];

/** A portable `Math.atan2`, in [-π, π]. @param {Point} vector */
export function angleOf(vector) {
  const [x, y] = vector;
  if (y === 0) return x < 0 ? Math.PI : 0;
  // tan(a / 2) in whichever form does not cancel; four more halvings make the series short.
  let tangent = x > 0 ? y / (length(vector) + x) : (length(vector) - x) / y;
  for (let halving = 0; halving < 4; halving++) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  let series = 0;
  for (let odd = 15; odd >= 1; odd -= 2) series = 1 / odd - tangent * tangent * series;
  return 32 * tangent * series;
}

/** The same direction in [-π, π]. @param {number} angle radians */
export const wrapAngle = (angle) => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));

/**
 * A portable `[Math.cos, Math.sin]`, by the series of exp(i angle).
 * @param {number} angle radians
 * @returns {Point}
 */
export function directionOf(angle) {
  const wrapped = wrapAngle(angle);
  /** @type {Point} */
  let sum = [1, 0];
  for (let order = 28; order >= 1; order--) sum = advance([1, 0], leftOf(sum), wrapped / order);
  return sum;
}

/** Where a frame's point is in the world. @type {(frame: Frame, point: Point) => Point} */
export const fromFrame = ({ position, angle }, point) =>
  add(position, rotate(point, directionOf(angle)));
/** Where a point of the world is in a frame. @type {(frame: Frame, point: Point) => Point} */
export const intoFrame = ({ position, angle }, point) =>
  rotate(subtract(point, position), directionOf(-angle));

/**
 * The point of the segment from `a` to `b` that is nearest to `point`.
 * @param {Point} point
 * @param {Point} a
 * @param {Point} b
 */
export function nearestOnSegment(point, a, b) {
  const along = subtract(b, a);
  const share = dot(subtract(point, a), along) / (dot(along, along) || 1);
  return between(a, b, Math.min(1, Math.max(0, share)));
}

/** @type {(point: Point, a: Point, b: Point) => number} */
export const distanceToSegment = (point, a, b) => distance(point, nearestOnSegment(point, a, b));

/**
 * A point that two segments share, or null. Touching and overlapping count.
 * @param {[Point, Point]} first
 * @param {[Point, Point]} second
 * @returns {Point | null}
 */
export function segmentsMeet([a, b], [c, d]) {
  const turn = cross(subtract(b, a), subtract(d, c));
  if (turn === 0) {
    const touching = 1e-9;
    const onFirst = [c, d].find((end) => distanceToSegment(end, a, b) < touching);
    return onFirst ?? [a, b].find((end) => distanceToSegment(end, c, d) < touching) ?? null;
  }
  const alongFirst = cross(subtract(c, a), subtract(d, c)) / turn;
  const alongSecond = cross(subtract(c, a), subtract(b, a)) / turn;
  const within = alongFirst >= 0 && alongFirst <= 1 && alongSecond >= 0 && alongSecond <= 1;
  return within ? between(a, b, alongFirst) : null;
}

/** @type {(ring: Point[]) => [Point, Point][]} */
export const edgesOf = (ring) => ring.map((point, index) => [point, around(ring, index + 1)]);

/** Positive when the ring runs counterclockwise. @param {Point[]} ring */
export const signedArea = (ring) => edgesOf(ring).reduce((sum, [a, b]) => sum + cross(a, b), 0) / 2;

/**
 * @param {Point[]} ring
 * @param {Point} point
 */
export function ringContains(ring, point) {
  const crossings = edgesOf(ring).filter(([a, b]) => {
    const straddles = a[1] > point[1] !== b[1] > point[1];
    return straddles && cross(subtract(b, a), subtract(point, a)) > 0 === b[1] > a[1];
  });
  return crossings.length % 2 === 1;
}

/**
 * @param {Point[]} points at least one
 * @returns {Bounds}
 */
export function boundsOf(points) {
  /** @type {Bounds} */
  const bounds = { min: [Infinity, Infinity], max: [-Infinity, -Infinity] };
  for (const [x, y] of points) {
    bounds.min = [Math.min(bounds.min[0], x), Math.min(bounds.min[1], y)];
    bounds.max = [Math.max(bounds.max[0], x), Math.max(bounds.max[1], y)];
  }
  return bounds;
}

/**
 * Where closed rings meet themselves or each other, with each edge's index in its ring; else null.
 * @param {Point[][]} rings
 * @returns {{ point: Point, edges: [number, number] } | null}
 */
export function findCrossing(rings) {
  const edges = rings
    .flatMap((ring) =>
      edgesOf(ring).map((ends, index) => ({ ring, ends, index, ...boundsOf(ends) })),
    )
    .sort((a, b) => a.min[0] - b.min[0]);
  for (const [rank, edge] of edges.entries()) {
    for (let next = rank + 1; next < edges.length && edges[next].min[0] <= edge.max[0]; next++) {
      const other = edges[next];
      if (other.min[1] > edge.max[1] || other.max[1] < edge.min[1]) continue;
      const apart = Math.abs(edge.index - other.index);
      if (edge.ring === other.ring && (apart === 1 || apart === edge.ring.length - 1)) continue;
      const point = segmentsMeet(edge.ends, other.ends);
      const first = Math.min(edge.index, other.index);
      if (point) return { point, edges: [first, first + apart] };
    }
  }
  return null;
}

/**
 * Unit vectors along the shorter arc between two unit vectors, both ends included.
 * @param {Point} from
 * @param {Point} to
 * @param {number} step the largest angle between neighbours, in radians
 * @returns {Point[]}
 */
export function arcBetween(from, to, step) {
  const sweep = angleOf([dot(from, to), cross(from, to)]);
  const count = Math.max(1, Math.ceil(Math.abs(sweep) / step));
  const inner = Array.from({ length: count - 1 }, (_, index) =>
    rotate(from, directionOf((sweep * (index + 1)) / count)),
  );
  return [from, ...inner, to];
}
