import { Vector3 } from "three";

/** @import { Insets, Point } from "./types.js" */

/**
 * The canvas, in CSS pixels, and the kind of picture in it.
 * @typedef {{ width: number, height: number, insets: Insets, flat: boolean, flight: boolean,
 *   unit: number }} Picture
 */

export const FIELD_OF_VIEW = 30; // degrees, top to bottom
export const SLOPE = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
const MARGIN = 12; // CSS pixels around what is fitted
const SURROUND = 1.2; // units beyond the boundary, for the wall's thickness and height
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

/** The unit vector from the target to a camera that nobody has turned. @param {Picture} picture */
export function homeDirection({ flat, flight, width, height }) {
  if (flat) return new Vector3(0, 0, 1);
  if (flight) return new Vector3(0, 0.09, 1).normalize();
  // A narrow canvas has height to spare, so it looks down more steeply.
  const tilt = width < 1.15 * height ? 0.45 : 0.66;
  return new Vector3(0, -Math.sin(tilt), Math.cos(tilt));
}

/**
 * @param {Vector3[]} points
 * @param {Picture} picture
 */
function fit(points, picture) {
  const { width, height, insets } = picture;
  const back = homeDirection(picture);
  const usableWidth = Math.max(width / 4, width - insets.left - insets.right - 2 * MARGIN);
  const usableHeight = Math.max(height / 4, height - insets.top - insets.bottom - 2 * MARGIN);
  const slope = SLOPE / height;
  return { ...frame(points, back, slope * usableWidth, slope * usableHeight), back };
}

/**
 * @param {Point[]} boundary
 * @param {Picture} picture
 */
export function fitArena(boundary, picture) {
  const rim = SURROUND * picture.unit;
  const points = boundary.flatMap(([x, y]) => [
    new Vector3(x - rim, y - rim, 0),
    new Vector3(x + rim, y + rim, picture.flat ? 0 : rim),
  ]);
  return fit(points, picture);
}

/**
 * @param {import("./shot.js").Shot} shot
 * @param {Picture} picture
 */
export function fitShot({ centre: [x, y], size: [width, height] }, picture) {
  const corners = [-0.5, 0.5].flatMap((across) =>
    [-0.5, 0.5].map((up) => new Vector3(x + across * width, y + up * height, 0)),
  );
  return fit(corners, picture);
}
