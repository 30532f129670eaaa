// Plane geometry of a scene's rings. Playable space is on the left of every edge.

/** @import { Point } from "../types.js" */

const LONGEST_MITRE = 2; // in widths of the band

/** @param {Point[]} ring */
export function extent(ring) {
  const xs = ring.map(([x]) => x);
  const ys = ring.map(([, y]) => y);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [bottom, top] = [Math.min(...ys), Math.max(...ys)];
  /** @type {Point} */
  const centre = [(left + right) / 2, (bottom + top) / 2];
  return { left, right, bottom, top, centre, width: right - left, height: top - bottom };
}

/**
 * Each edge of a closed ring, with its length and unit direction.
 * @param {Point[]} ring
 */
export function edgesOf(ring) {
  return ring.map((from, index) => {
    const to = ring[(index + 1) % ring.length];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1e-9;
    return { from, to, length, x: (to[0] - from[0]) / length, y: (to[1] - from[1]) / length };
  });
}

/** @typedef {ReturnType<typeof edgesOf>[number]} Edge */

/**
 * How wide the band may be at each vertex, so that it stops halfway to any wall that it faces.
 * @param {Edge[]} edges Of all rings.
 * @param {number} side
 * @param {number} width
 */
function roomAt(edges, side, width) {
  const room = new Map(edges.map((edge) => [edge.from, width]));
  const byX = edges.map((edge) => edge.from).sort((a, b) => a[0] - b[0]);
  const reach = 2 * width;
  for (const { from, to, length, x, y } of edges) {
    const last = Math.max(from[0], to[0]) + reach;
    let index = firstFrom(byX, Math.min(from[0], to[0]) - reach);
    for (; index < byX.length && byX[index][0] <= last; index++) {
      const point = byX[index];
      const along = (point[0] - from[0]) * x + (point[1] - from[1]) * y;
      const across = side * ((point[1] - from[1]) * x - (point[0] - from[0]) * y);
      if (across < 1e-6 || across > reach || along < -1e-6 || along > length + 1e-6) continue;
      for (const corner of [from, to, point]) {
        room.set(corner, Math.min(room.get(corner) ?? width, across / 2));
      }
    }
  }
  return room;
}

/**
 * @param {Point[]} byX
 * @param {number} x
 * @returns {number} The first point at or beyond x.
 */
function firstFrom(byX, x) {
  let [low, high] = [0, byX.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (byX[middle][0] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The far edge of a band along each ring, vertex for vertex. The band narrows where there is no
 * room, so a wall's thickness never covers playable space.
 * @param {Point[][]} rings
 * @param {number} width Positive reaches into playable space, and negative into the wall.
 * @returns {Point[][]}
 */
export function offsetRings(rings, width) {
  const side = Math.sign(width);
  const ringEdges = rings.map(edgesOf);
  const room = roomAt(ringEdges.flat(), side, Math.abs(width));
  return ringEdges.map((edges) =>
    edges.map((edge, index) => {
      const before = edges.at(index - 1) ?? edge;
      const [x, y] = [-before.y - edge.y, before.x + edge.x];
      const length = Math.hypot(x, y) || 1;
      const mitre = Math.min(LONGEST_MITRE, 2 / length);
      const reach = (side * (room.get(edge.from) ?? 0) * mitre) / length;
      return [edge.from[0] + x * reach, edge.from[1] + y * reach];
    }),
  );
}

/**
 * Metres to the nearest wall: positive in playable space, negative outside it.
 * @param {Edge[]} edges Of all rings.
 * @param {Point} point
 */
export function clearance(edges, [pointX, pointY]) {
  let least = Infinity;
  let inside = false;
  for (const { from, to, length, x, y } of edges) {
    const dx = pointX - from[0];
    const dy = pointY - from[1];
    const along = Math.max(0, Math.min(length, dx * x + dy * y));
    least = Math.min(least, (dx - along * x) ** 2 + (dy - along * y) ** 2);
    if (from[1] > pointY !== to[1] > pointY && dx < (dy * x) / y) inside = !inside;
  }
  return inside ? Math.sqrt(least) : -Math.sqrt(least);
}

/**
 * Points evenly spaced along a closed ring, about `spacing` apart. There is an even number of them,
 * so that alternating stripes meet.
 * @param {Point[]} ring
 * @param {number} spacing
 */
export function resample(ring, spacing) {
  const edges = edgesOf(ring);
  const total = edges.reduce((sum, edge) => sum + edge.length, 0);
  const count = 2 * Math.max(2, Math.round(total / spacing / 2));
  /** @type {{ point: Point, angle: number }[]} */
  const samples = [];
  let along = 0;
  for (const { from, length, x, y } of edges) {
    for (; along < length && samples.length < count; along += total / count) {
      samples.push({ point: [from[0] + x * along, from[1] + y * along], angle: Math.atan2(y, x) });
    }
    along -= length;
  }
  return samples;
}
