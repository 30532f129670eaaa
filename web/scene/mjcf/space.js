// Vectors, rotations and poses in a model's three dimensions.

/**
 * @typedef {number[]} Vector
 * @typedef {Vector[]} Rotation The images of the x, y and z axes.
 * @typedef {{ position: Vector, axes: Rotation }} Pose
 */

export const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const ZERO = [0, 0, 0];

/** @type {Pose} */
export const IDENTITY = { position: ZERO, axes: [X, Y, Z] };

/** @type {(a: Vector, b: Vector) => Vector} */
export const add = (a, b) => a.map((value, axis) => value + b[axis]);

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => a.map((value, axis) => value - b[axis]);

/** @type {(a: Vector, factor: number) => Vector} */
export const scale = (a, factor) => a.map((value) => value * factor);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);

/** @type {(a: Vector) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Vector) => Vector} */
export const unit = (a) => scale(a, 1 / length(a));

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = ([ax, ay, az], [bx, by, bz]) => [
  ay * bz - az * by,
  az * bx - ax * bz,
  ax * by - ay * bx,
];

/** @type {(axes: Rotation, a: Vector) => Vector} */
export const rotate = (axes, a) => axes.map((axis, index) => scale(axis, a[index])).reduce(add);

/** @type {(outer: Rotation, inner: Rotation) => Rotation} */
export const combine = (outer, inner) => inner.map((axis) => rotate(outer, axis));

/** @type {(pose: Pose, point: Vector) => Vector} */
export const place = (pose, point) => add(pose.position, rotate(pose.axes, point));

/** @type {(outer: Pose, inner: Pose) => Pose} */
export const compose = (outer, inner) => ({
  position: place(outer, inner.position),
  axes: combine(outer.axes, inner.axes),
});

/**
 * @param {number[]} quaternion Of unit length, with the real part first.
 * @returns {Rotation}
 */
export function fromQuaternion([real, ...imaginary]) {
  return IDENTITY.axes.map((axis) => {
    const twice = scale(cross(imaginary, axis), 2);
    return add(add(axis, scale(twice, real)), cross(imaginary, twice));
  });
}

/**
 * @param {Vector} axis Of unit length.
 * @param {number} angle
 */
export function aboutAxis(axis, angle) {
  return fromQuaternion([Math.cos(angle / 2), ...scale(axis, Math.sin(angle / 2))]);
}

/** The least rotation that takes z to a direction. @param {Vector} direction */
export function fromZAxis(direction) {
  const axis = cross(Z, direction);
  const angle = Math.atan2(length(axis), direction[2]);
  return aboutAxis(length(axis) > 1e-10 ? unit(axis) : X, angle);
}
