// The plane that a model moves in, which becomes the scene's x and y.

import { cross, dot, length, X, Y, Z } from "./space.js";

/**
 * @import { Joint } from "./bodies.js"
 * @import { Vector } from "./space.js"
 */

/** In radians. Quaternions are often written to three digits, which tilts an axis this much. */
export const TILT_TOLERANCE = 2e-3;

export class Plane {
  /**
   * @param {string} name
   * @param {Vector} right
   * @param {Vector} up
   */
  constructor(name, right, up) {
    this.name = name;
    this.right = right;
    this.up = up;
    /** Toward the viewer, so a turn about it is anticlockwise. */
    this.normal = cross(right, up);
  }

  /**
   * @param {Vector} vector
   * @returns {import("../geometry.js").Point}
   */
  project(vector) {
    return [dot(vector, this.right), dot(vector, this.up)];
  }

  /** @param {Vector} direction Of unit length. */
  contains(direction) {
    return Math.abs(dot(direction, this.normal)) < TILT_TOLERANCE;
  }

  /** @param {Vector} direction Of unit length. */
  isCrossedBy(direction) {
    return length(cross(direction, this.normal)) < TILT_TOLERANCE;
  }

  /** @param {Joint} joint */
  holds({ isHinge, axis }) {
    return isHinge ? this.isCrossedBy(axis) : this.contains(axis);
  }
}

const PLANES = [new Plane("x–z", X, Z), new Plane("x–y", X, Y), new Plane("y–z", Y, Z)];

/**
 * The plane that holds the most joints. It must hold them all.
 * @param {Joint[]} joints
 */
export function findPlane(joints) {
  const held = PLANES.map((plane) => joints.filter((joint) => plane.holds(joint)).length);
  const plane = PLANES[held.indexOf(Math.max(...held))];
  const tilted = joints.find((joint) => !plane.holds(joint));
  if (!tilted) return plane;
  const axis = tilted.axis.map((part) => Number(part.toFixed(3))).join(" ");
  const motion = `${tilted.isHinge ? "turns about" : "slides along"} the axis ${axis}`;
  throw tilted.given.refusal(
    `${motion}, which takes it out of the ${plane.name} plane. Only planar models can be imported`,
  );
}
