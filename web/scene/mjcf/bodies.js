// The model's tree of bodies with their joints, geoms and sites, all placed in the world's frame.

import { Attributes } from "./attributes.js";
import { direction, readPose } from "./poses.js";
import { childrenOf, ModelError } from "./source.js";
import { compose, IDENTITY, place, rotate, Z, ZERO } from "./space.js";

/**
 * @import { DefaultClasses } from "./attributes.js"
 * @import { Settings } from "./settings.js"
 * @import { Element } from "./source.js"
 * @import { Pose, Vector } from "./space.js"
 */

/**
 * @typedef {object} Body
 * @property {Attributes} given
 * @property {Body} [parent] Only the world has none.
 * @property {Pose} pose
 * @property {boolean} moves Whether a joint lies between it and the world.
 * @property {Joint[]} joints
 * @property {Geom[]} geoms
 * @property {Site[]} sites
 * @property {Attributes} [inertial]
 *
 * @typedef {{ given: Attributes, isHinge: boolean, anchor: Vector, axis: Vector }} Joint
 * @typedef {{ given: Attributes, body: Body, type: string, sizes: number[], pose: Pose,
 *   group: number }} Geom
 * @typedef {Geom} Site A site has a geom's form, but no substance.
 *
 * @typedef {{ body: Body, frame: Pose, childClass?: string }} Within Where an element stands.
 */

/** The search for pairs that can touch is quadratic in the geoms. */
const MOST_PARTS = 1024;

/** How many sizes each type needs. The first type is the default. */
const SIZE_COUNTS = {
  sphere: 1,
  capsule: 2,
  cylinder: 2,
  ellipsoid: 3,
  box: 3,
  plane: 0,
  mesh: 0,
  hfield: 0,
  sdf: 0,
};
const TYPES = /** @type {(keyof typeof SIZE_COUNTS)[]} */ (Object.keys(SIZE_COUNTS));
const SITE_SIZES = [0.005, 0.005, 0.005];
const PASSED_OVER = ["camera", "light"];

class TreeReader {
  /** @type {Body[]} */
  bodies = [];
  partCount = 0;

  /**
   * @param {DefaultClasses} classes
   * @param {Settings} settings
   */
  constructor(classes, settings) {
    this.classes = classes;
    this.settings = settings;
  }

  /**
   * @param {Element} parent
   * @param {Within} within
   */
  readChildren(parent, within) {
    const childClass = parent.attributes.childclass ?? within.childClass;
    for (const element of parent.children.filter(({ tag }) => !PASSED_OVER.includes(tag))) {
      if (++this.partCount > MOST_PARTS) {
        const limit = `at most ${MOST_PARTS} bodies, joints, geoms and sites in all`;
        throw new ModelError(element, `a model can have ${limit}.`);
      }
      this.readChild(element, { ...within, childClass });
    }
  }

  /**
   * @param {Element} element
   * @param {Within} within
   */
  readChild(element, within) {
    const { body, childClass } = within;
    const given = this.classes.of(element, childClass);
    switch (element.tag) {
      case "body":
        return this.readBody(element, within);
      case "frame":
        return this.readChildren(element, { ...within, frame: this.poseOf(given, within) });
      case "joint":
        return body.joints.push(readJoint(given, within));
      case "geom":
        return body.geoms.push(this.readGeom(given, within, ZERO));
      case "site":
        return body.sites.push(this.readGeom(given, within, SITE_SIZES));
      case "inertial":
        body.inertial = given;
        return;
      case "freejoint":
        throw leavesThePlane(given, "free");
      default:
        throw given.refusal("cannot be imported");
    }
  }

  /**
   * @param {Attributes} given
   * @param {Within} within
   */
  poseOf(given, { frame }) {
    return compose(frame, readPose(given, this.settings));
  }

  /**
   * @param {Element} element
   * @param {Within} within
   */
  readBody(element, within) {
    const given = new Attributes(element);
    if (given.number("gravcomp") !== 0) throw given.fault("gravcomp", "cannot be imported");
    const body = this.addBody(given, this.poseOf(given, within), within.body);
    this.readChildren(element, { ...within, body, frame: body.pose });
  }

  /**
   * @param {Attributes} given
   * @param {Pose} pose
   * @param {Body} [parent]
   */
  addBody(given, pose, parent) {
    /** @type {Body} */
    const body = { given, parent, pose, moves: false, joints: [], geoms: [], sites: [] };
    this.bodies.push(body);
    return body;
  }

  /**
   * @param {Attributes} given
   * @param {Within} within
   * @param {number[]} defaultSizes
   * @returns {Geom}
   */
  readGeom(given, { body, frame }, defaultSizes) {
    // A primitive that names a mesh takes its size from it.
    const type = given.setter("mesh") ? "mesh" : given.choice("type", TYPES);
    const local = readPose(given, this.settings);
    const sizes = given.numbers("size", defaultSizes, 1);
    const count = SIZE_COUNTS[type];
    if (local.halfLength !== undefined) {
      if (count < 2) throw given.fault("fromto", `cannot place a ${type}`);
      sizes.fill(sizes[0])[count - 1] = local.halfLength;
    }
    if (sizes.slice(0, count).some((size) => size <= 0)) {
      throw given.fault("size", `needs ${count} positive ${count > 1 ? "numbers" : "number"}`);
    }
    return { given, body, type, sizes, pose: compose(frame, local), group: given.number("group") };
  }
}

/**
 * @param {Attributes} given
 * @param {string} type
 */
function leavesThePlane(given, type) {
  const advice = type === "free" ? "Use two sliders and a hinge" : "Use a hinge";
  return given.refusal(`is of the type ${type}, and moves in three dimensions. ${advice}`);
}

/**
 * @param {Attributes} given
 * @param {Within} within
 * @returns {Joint}
 */
function readJoint(given, { body, frame }) {
  if (!body.parent) throw given.refusal("belongs to the world, which cannot move");
  const type = given.choice("type", ["hinge", "slide", "ball", "free"]);
  if (type === "ball" || type === "free") throw leavesThePlane(given, type);
  return {
    given,
    isHinge: type === "hinge",
    anchor: place(frame, given.numbers("pos", ZERO)),
    axis: rotate(frame.axes, direction(given, "axis", given.numbers("axis", Z))),
  };
}

/**
 * @param {Element} root
 * @param {DefaultClasses} classes
 * @param {Settings} settings
 * @returns {Body[]} The world first, and each body after its parent.
 */
export function readBodies(root, classes, settings) {
  const reader = new TreeReader(classes, settings);
  const world = reader.addBody(new Attributes(root, []), IDENTITY);
  for (const element of childrenOf([root], "worldbody")) {
    reader.readChildren(element, { body: world, frame: IDENTITY });
  }
  for (const body of reader.bodies) {
    body.moves = body.joints.length > 0 || Boolean(body.parent?.moves);
  }
  return reader.bodies;
}
