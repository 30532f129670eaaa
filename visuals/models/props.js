// The things that move but are not vehicles: ore, hooks and pickups.

import { BufferGeometry, OctahedronGeometry, TorusGeometry, Vector3 } from "three";
import { regularPolygon } from "../draw/plane.js";
import { scatter } from "../draw/scatter.js";

/** @import { Part } from "../types.js" */

/**
 * The facets of a boulder whose widest section is exactly `hull`.
 * @param {import("../types.js").Point[]} hull
 * @param {number} height
 * @param {number} seed
 */
function boulder(hull, height, seed) {
  const centre = new Vector3();
  for (const [x, y] of hull) centre.addScaledVector(new Vector3(x, y, 0), 1 / hull.length);
  const waist = hull.map(([x, y]) => new Vector3(x, y, 0.35 * height));
  const foot = waist.map((point) => point.clone().lerp(centre, 0.2).setZ(0));
  const shoulder = waist.map((point, index) => {
    const middle = point.clone().lerp(waist[(index + 1) % waist.length], 0.5);
    middle.lerp(centre, 0.24 + 0.2 * scatter(seed, index));
    return middle.setZ(height * (0.75 + 0.2 * scatter(index, seed + 99)));
  });
  const peak = centre.clone().setZ(1.05 * height);
  const corners = waist.flatMap((_, here) => {
    const next = (here + 1) % waist.length;
    return [
      [foot[here], foot[next], waist[next]],
      [foot[here], waist[next], waist[here]],
      [waist[here], waist[next], shoulder[here]],
      [shoulder[here], waist[next], shoulder[next]],
      [shoulder[here], shoulder[next], peak],
    ].flat();
  });
  const geometry = new BufferGeometry().setFromPoints(corners);
  geometry.computeVertexNormals();
  return { geometry, seams: shoulder.map((point) => point.clone().lerp(peak, 0.3)) };
}

/**
 * A passive body, in metres. Cargo is studded with crystals, and other bodies are bare rock.
 * @param {import("../types.js").Body} body
 * @param {number} seed
 * @param {string} crystal
 * @returns {Part[]}
 */
export function ore(body, seed, crystal) {
  const hull = body.vertices ?? regularPolygon([0, 0], body.bounding_radius, 14);
  // A plank is only as tall as it is narrow.
  const edgeDistances = hull.map(([x, y], index) => {
    const [nextX, nextY] = hull[(index + 1) % hull.length];
    return Math.abs(x * nextY - y * nextX) / Math.hypot(nextX - x, nextY - y);
  });
  const height = Math.max(Math.min(...edgeDistances), 0.2 * body.bounding_radius);
  const { geometry, seams } = boulder(hull, height, seed);
  const studs = body.cargo ? [0, 0.3, 0.62] : [];
  const crystals = studs.map((share, index) => ({
    geometry: new OctahedronGeometry(height * (0.36 - 0.05 * index)).scale(1, 0.8, 1.3),
    position: seams[Math.floor(share * seams.length)].toArray(),
    rotation: [0.3, 0.2, 6 * scatter(seed, index + 40)],
    color: crystal,
    emissive: 0.55,
  }));
  return [{ geometry }, ...crystals];
}

/**
 * A grapple of radius 1, whose claws point along +x.
 * @returns {Part[]}
 */
export function hook() {
  const claws = new TorusGeometry(1, 0.26, 5, 10, 1.45 * Math.PI).rotateZ(0.275 * Math.PI);
  return [
    { geometry: claws, position: [0.3, 0, 0] },
    { shape: "sphere", size: [0.55], position: [-0.7, 0, 0], emissive: true },
  ];
}

/**
 * A crystal of radius 1.
 * @returns {Part[]}
 */
export function pickup() {
  return [
    { geometry: new OctahedronGeometry(1).scale(1, 1, 1.35), position: [0, 0, 1.4], emissive: 0.4 },
  ];
}
