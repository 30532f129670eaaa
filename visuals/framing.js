import { Vector3 } from "three";

const UP = new Vector3(0, 1, 0);
const CENTRING_PASSES = 4;

/**
 * The offset along one screen axis that centres the points, and the least distance that fits them.
 * A point at offset s and depth z is in view when |s - centre| ≤ slope × (distance - z).
 * @param {number[]} offsets
 * @param {number[]} depths Toward the camera.
 * @param {number} slope The tangent of half the field of view.
 */
function fitAxis(offsets, depths, slope) {
  let high = -Infinity;
  let low = Infinity;
  offsets.forEach((offset, index) => {
    high = Math.max(high, offset + slope * depths[index]);
    low = Math.min(low, offset - slope * depths[index]);
  });
  return { centre: (high + low) / 2, distance: (high - low) / (2 * slope) };
}

/**
 * Evens out the margins on an axis that has room to spare, where perspective makes them unequal.
 * @param {number[]} offsets
 * @param {number[]} depths
 * @param {number} start
 * @param {number} distance
 */
function centreAxis(offsets, depths, start, distance) {
  let centre = start;
  for (let pass = 0; pass < CENTRING_PASSES; pass++) {
    let high = -Infinity;
    let low = Infinity;
    offsets.forEach((offset, index) => {
      const projected = (offset - centre) / (distance - depths[index]);
      high = Math.max(high, projected);
      low = Math.min(low, projected);
    });
    centre += ((high + low) / 2) * distance;
  }
  return centre;
}

/**
 * Where a camera must look, on the plane z = 0, and from how far, to just contain the points.
 * @param {Vector3[]} points
 * @param {Vector3} back The unit vector from the target to the camera; world y is up on screen.
 * @param {number} slopeX The tangents of half the usable fields of view.
 * @param {number} slopeY
 */
export function frame(points, back, slopeX, slopeY) {
  const right = UP.clone().cross(back).normalize();
  const up = back.clone().cross(right);
  // Depths are taken from the first point, so that `distance` is of the scene's own size.
  const origin = points[0];
  const relative = points.map((point) => point.clone().sub(origin));
  const [xs, ys, depths] = [right, up, back].map((axis) => relative.map((each) => each.dot(axis)));
  const across = fitAxis(xs, depths, slopeX);
  const along = fitAxis(ys, depths, slopeY);
  const reach = Math.max(across.distance, along.distance);
  const eye = origin
    .clone()
    .addScaledVector(right, centreAxis(xs, depths, across.centre, reach))
    .addScaledVector(up, centreAxis(ys, depths, along.centre, reach))
    .addScaledVector(back, reach);
  const distance = eye.z / back.z;
  return { target: eye.addScaledVector(back, -distance), distance };
}
