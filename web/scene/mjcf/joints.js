// A model's joints, with their motors, as a scene's.

import { readMotors } from "./motors.js";
import { dot } from "./space.js";

/**
 * @import { Body, Joint } from "./bodies.js"
 * @import { Model } from "./model.js"
 */

/** @type {(model: Model, joint: Joint) => number} */
const unitOf = ({ settings }, { isHinge }) => (isHinge ? settings.angleUnit : 1);

/**
 * @param {Model} model
 * @param {Joint} joint
 */
function limitsOf(model, joint) {
  return joint.given.limits("range", "limited")?.map((end) => end * unitOf(model, joint));
}

/**
 * @param {Model} model
 * @param {Body} body
 * @param {Joint} joint
 */
function geometryOf(model, body, { isHinge, anchor, axis }) {
  if (!isHinge) return { axis: model.plane.project(axis) };
  const clockwise = dot(axis, model.plane.normal) < 0;
  return { anchor: model.pointOn(body, anchor), clockwise: clockwise || undefined };
}

/**
 * Whatever is zero is left unwritten.
 * @param {Model} model
 * @param {Joint} joint
 */
function forcesOf(model, joint) {
  const { given } = joint;
  const { springs, dampers, dryFriction } = model.settings.switches;
  if (given.numbers("springdamper", [0, 0]).some(Boolean)) {
    throw given.fault("springdamper", "cannot be imported. Give stiffness and damping");
  }
  /** @type {(name: string, isOn: boolean) => number | undefined} */
  const amount = (name, isOn) => given.amount(name) * Number(isOn) || undefined;
  const stiffness = amount("stiffness", springs);
  const rest = given.number("springref") * unitOf(model, joint);
  return {
    damping: amount("damping", dampers),
    ...(stiffness && { stiffness, rest }),
    friction: amount("frictionloss", dryFriction),
    armature: amount("armature", true),
  };
}

/** @param {Model} model */
export function sceneJoints(model) {
  const motors = readMotors(model, (joint) => limitsOf(model, joint));
  return model.bodies
    .filter(({ moves }) => moves)
    .flatMap((body) => {
      // As in MuJoCo, a body that hangs from something fixed can still touch it.
      const parent = body.parent?.moves ? model.nameOf(body.parent) : undefined;
      const ends = { body: model.nameOf(body), parent };
      /** @type {object[]} */
      const joints = body.joints.map((joint) => ({
        name: model.nameOf(joint),
        kind: joint.isHinge ? "hinge" : "slider",
        ...ends,
        ...geometryOf(model, body, joint),
        reference: joint.given.number("ref") * unitOf(model, joint) || undefined,
        limits: model.settings.switches.limits ? limitsOf(model, joint) : undefined,
        ...forcesOf(model, joint),
        motor: motors.get(joint),
      }));
      return joints.length > 0 ? joints : [{ kind: "weld", ...ends }];
    });
}
